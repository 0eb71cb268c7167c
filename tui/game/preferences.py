"""This run's options and players: what is remembered, under what was chosen since the start."""

from engine.errors import RuleError, quoted
from engine.opponents.ladder import AUTO
from engine.opponents.roster import is_program
from engine.rules.names import is_a_name, meant_name, same_name
from storage.players import OWN_SETTINGS, Setting
from tui.game.options import Options
from tui.game.scorekeeper import Scorekeeper


class Preferences:
    def __init__(self, keeper: Scorekeeper, flags: dict[str, str]) -> None:
        self._keeper = keeper
        self.choices = dict(flags)
        """The flags, and what has been changed since."""

    @property
    def options(self) -> Options:
        """The remembered ones, which a locked database may give late, under this run's choices."""
        settings = self._keeper.settings
        player = self._as_meant({"player": self.choices.get("player", settings.player)})["player"]
        remembered = self._as_meant(_without_programs(settings.of(player)))
        return (
            Options().updated(remembered | {"player": player}).updated(self._as_meant(self.choices))
        )

    @property
    def has_names(self) -> bool:
        return bool(self._keeper.names or self.options.player or self.options.rival)

    def names(self) -> list[str]:
        """Every player. The unnamed one comes first, unless nobody plays as them any more."""
        options = self.options
        unnamed = [""] if not options.player or self._keeper.unnamed_has_played() else []
        return list(
            dict.fromkeys(
                [*unnamed, *self._keeper.names, *filter(None, (options.player, options.rival))]
            )
        )

    def change(self, changes: dict[str, str]) -> None:
        """Take these for the player at the keyboard, and remember them."""
        before = self.options
        after = before.updated(changes)
        new = after.changes_from(before) | {name: getattr(after, name) for name in changes}
        self._keeper.remember(
            Setting(*each, before.player) for each in _without_programs(new).items()
        )
        self.choices |= new
        if (
            changes.keys() & OWN_SETTINGS
        ):  # A late reading must not change the game that was chosen.
            self.choices |= {name: getattr(after, name) for name in (*OWN_SETTINGS, "player")}

    def switch_to(self, player: str) -> None:
        """Their own opponent, board and side come with them."""
        shared = {name: to for name, to in self.choices.items() if name not in OWN_SETTINGS}
        self.choices = shared | {"player": player}
        self._keeper.remember([Setting("player", player)])

    def namesake(self, name: str, but_for: str = "") -> str | None:
        """The player who has this name. One from a flag joins the store only with a first game."""
        return next(
            (each for each in self.names() if same_name(name, each) and each != but_for), None
        )

    def spelling_of(self, name: str) -> str:
        return meant_name(name, self._keeper.names)

    def add_player(self, name: str) -> None:
        if self.namesake(name):
            raise RuleError(f"there is already a player called {quoted(name)}")
        self._keeper.change_history(lambda store: store.players.add(name))
        self._keeper.remember([Setting("opponent", AUTO, name)])  # They start on the ladder.

    def rename_player(self, old: str, new: str) -> None:
        is_playing = old == self.options.player
        self._keeper.rename(old, new)
        self._replace_name(old, new)
        if is_playing:
            self.choices["player"] = new
            self._keeper.remember([Setting("player", new)])

    def remove_player(self, name: str) -> None:
        successor = next((each for each in self.names() if each != name), "")
        is_playing = name == self.options.player
        self._keeper.change_history(lambda store: store.players.remove(name), reread=True)
        if is_playing:
            self.switch_to(successor)
        self._replace_name(name, "")

    def _replace_name(self, old: str, new: str) -> None:
        if old and same_name(self.choices.get("rival", ""), old):
            self.choices["rival"] = new

    def _as_meant(self, options: dict[str, str]) -> dict[str, str]:
        names = {
            seat: options[seat] for seat in ("player", "rival") if is_a_name(options.get(seat))
        }
        return options | {
            seat: meant_name(name, self._keeper.names) for seat, name in names.items()
        }


def _without_programs(options: dict[str, str]) -> dict[str, str]:
    """A program is never remembered, since only a flag may make one run."""
    return {name: to for name, to in options.items() if name != "opponent" or not is_program(to)}
