"""This run's options and players. Choices made in this run override the remembered ones."""

from collections.abc import Mapping

from engine.errors import RuleError, quoted
from engine.opponents.ladder import AUTO
from engine.opponents.roster import is_program
from engine.rules.names import meant_name, same_name
from storage.players import NAMES_A_PLAYER, OWN_SETTINGS, Setting
from tui.game.options import Options
from tui.game.scorekeeper import Scorekeeper


class Preferences:
    def __init__(self, keeper: Scorekeeper, flags: dict[str, str]) -> None:
        self._keeper = keeper
        self.choices = dict(flags)
        """The options given by flags, and those changed since the start."""

    @property
    def options(self) -> Options:
        """The remembered options, overridden by this run's choices.

        With a locked database, the remembered ones may arrive late.
        """
        settings, choices = self._keeper.settings, self.choices
        for seat in NAMES_A_PLAYER:  # A flag may spell a known name in its own way.
            if choices.get(seat) and choices[seat] not in self._keeper.players.values():
                choices[seat] = meant_name(choices[seat], self._keeper.names)
        player = choices.get("player", settings.player)
        remembered = _without_programs(settings.of(player)) | {"player": player}
        return Options().updated(remembered).updated(choices)

    def follow(self, new_names: Mapping[str, str]) -> None:
        for seat in self.choices.keys() & NAMES_A_PLAYER:
            if self.choices[seat] or seat == "player":  # A blank rival is nobody yet.
                self.choices[seat] = new_names.get(self.choices[seat], self.choices[seat])

    @property
    def has_names(self) -> bool:
        return bool(self._keeper.names or self.options.player or self.options.rival)

    def names(self) -> list[str]:
        """List every player. The unnamed one comes first, unless nobody plays as them any more."""
        options = self.options
        unnamed = [""] if not options.player or self._keeper.unnamed_has_played() else []
        return list(
            dict.fromkeys(
                [*unnamed, *self._keeper.names, *filter(None, (options.player, options.rival))]
            )
        )

    def change(self, changes: dict[str, str]) -> None:
        """Change options for the player at the keyboard, and remember them."""
        before = self.options
        after = before.updated(changes)
        new = after.changes_from(before) | {name: getattr(after, name) for name in changes}
        self._keeper.remember(
            Setting(*each, before.player) for each in _without_programs(new).items()
        )
        self.choices |= new
        if changes.keys() & OWN_SETTINGS:  # A late reading must not change the chosen game.
            self.choices |= {name: getattr(after, name) for name in (*OWN_SETTINGS, "player")}

    def switch_to(self, player: str) -> None:
        """Switch to another player, with their own opponent, board and side."""
        shared = {name: to for name, to in self.choices.items() if name not in OWN_SETTINGS}
        self.choices = shared | {"player": player}
        self._keeper.remember([Setting("player", player)])

    def namesake(self, name: str, but_for: str = "") -> str | None:
        """Return the player who has this name, if any, other than `but_for`.

        That includes one named by a flag, who is not stored until their first game.
        """
        return next(
            (each for each in self.names() if same_name(name, each) and each != but_for), None
        )

    def add_player(self, name: str) -> None:
        if self.namesake(name):
            raise RuleError(f"there is already a player called {quoted(name)}")
        self._keeper.change_history(lambda store: store.players.add(name))
        self._keeper.remember([Setting("opponent", AUTO, name)])  # They start on the ladder.


def _without_programs(options: dict[str, str]) -> dict[str, str]:
    """Leave out an opponent that is a program. Only a flag may run one, so none is remembered."""
    return {name: to for name, to in options.items() if name != "opponent" or not is_program(to)}
