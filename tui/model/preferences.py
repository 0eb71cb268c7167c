"""This run's options and players: what is remembered, under what was chosen since the start."""

from engine.errors import RuleError, quoted
from engine.opponents.roster import is_program
from engine.rules.seat import is_a_name, meant_name, same_name
from tui.model.options import GAME_OPTIONS, Options
from tui.model.scorekeeper import Scorekeeper


class Preferences:
    def __init__(self, keeper: Scorekeeper, flags: dict[str, str]) -> None:
        self._keeper = keeper
        self.choices = dict(flags)
        """The flags, and what has been changed since."""

    @property
    def options(self) -> Options:
        """The remembered ones, which a locked database may give late, under this run's choices."""
        remembered = _without_programs(self._keeper.settings)
        return Options().updated(self._as_meant(remembered)).updated(self._as_meant(self.choices))

    @property
    def names(self) -> list[str]:
        """Every player, the unnamed one first."""
        options = self.options
        return list(dict.fromkeys(["", *self._keeper.names, options.player, options.rival]))

    def change(self, options: Options) -> bool:
        """Take exactly these, remember those that changed, and say if they need a new game."""
        changes = options.changes_from(self.options)
        self._keeper.remember(_without_programs(changes))
        self.choices |= changes
        if needs_new_game := bool(changes.keys() & GAME_OPTIONS):
            self.choices |= {name: getattr(options, name) for name in GAME_OPTIONS}
        return needs_new_game

    def add_player(self, name: str) -> None:
        self._expect_new_name(name)
        self._keeper.change_history(lambda store: store.players.add(name))

    def rename_player(self, old: str, new: str) -> None:
        options = self.options
        self._expect_new_name(new, but_for=old)
        self._keeper.rename(old, new)
        if old in (options.player, options.rival or None):
            change = {"player" if old == options.player else "rival": new}
            self.choices |= change
            self._keeper.remember(change)

    def _as_meant(self, options: dict[str, str]) -> dict[str, str]:
        names = {
            seat: options[seat] for seat in ("player", "rival") if is_a_name(options.get(seat))
        }
        return options | {
            seat: meant_name(name, self._keeper.names) for seat, name in names.items()
        }

    def _expect_new_name(self, name: str, but_for: str = "") -> None:
        """The store cannot tell, since a name from a flag joins it only with its first game."""
        if any(same_name(name, known) for known in self.names if known != but_for):
            raise RuleError(f"there is already a player called {quoted(name)}")


def _without_programs(options: dict[str, str]) -> dict[str, str]:
    """A program is never remembered, since only a flag may make one run."""
    return {name: to for name, to in options.items() if name != "opponent" or not is_program(to)}
