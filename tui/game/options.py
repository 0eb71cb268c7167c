"""The options that are remembered for a player."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from engine.errors import GameError
from engine.opponents.ladder import AUTO
from engine.opponents.roster import PLAYERS, is_program, plays_on
from engine.opponents.starts import STARTS
from engine.rules.game import Rules
from engine.rules.in_a_row import STANDARD
from engine.rules.match import HUMAN
from engine.rules.names import is_a_name, same_name
from engine.rules.notation import parse_board

Item = TypeVar("Item")

ALTERNATE = "alternate"
OPPONENTS = (AUTO, *PLAYERS)
DIGITS = {"phone": "123456789", "numpad": "789456123"}
"""The keys of the nine cells of 3×3, in each digit order."""
CHOICES = {
    "opponent": OPPONENTS,
    "side": ("x", "o", ALTERNATE),
    "side_with_rival": ("x", "o", ALTERNATE),
    "digits": tuple(DIGITS),
    "bell": ("on", "off"),
    "start": ("", *STARTS),
    "theme": ("dark", "light", "terminal"),
}


class Options(NamedTuple):
    opponent: str = "perfect"
    side: str = "x"
    board_name: str = STANDARD.name
    digits: str = "phone"
    theme: str = "dark"
    player: str = ""
    rival: str = ""
    """The second person, when two play."""
    side_with_rival: str = ALTERNATE
    bell: str = "on"
    start: str = ""
    """The start, `empty` or `even`, on a board that has both. If blank, the opponent decides."""

    @property
    def board(self) -> Rules:
        return parse_board(self.board_name)

    @property
    def side_in_play(self) -> str:
        return self.side_with_rival if self.opponent == HUMAN else self.side

    def updated(self, changes: dict[str, str]) -> "Options":
        """Return a copy with the valid `changes`, adjusted so the opponent suits the board."""
        options = self._replace(**{name: to for name, to in changes.items() if _valid(name, to)})
        if options.player and same_name(options.player, options.rival):
            options = options._replace(rival="")
        if suits(options.opponent, options.board):
            return options
        if "board_name" in changes:
            return options._replace(opponent=Options().opponent)
        return options._replace(board_name=STANDARD.name)

    def changes_from(self, earlier: "Options") -> dict[str, str]:
        return {name: to for name, to in self._asdict().items() if to != getattr(earlier, name)}


def suits(opponent: str, board: Rules) -> bool:
    return opponent == AUTO or plays_on(opponent, board)


def _valid(name: str, value: str) -> bool:
    if name in ("player", "rival"):
        return is_a_name(value)
    if name == "board_name":
        with suppress(GameError):
            return parse_board(value).name == value
    return value in CHOICES.get(name, ()) or (name == "opponent" and is_program(value))


def cycled(items: Sequence[Item], current: Item, by: int = 1) -> Item:
    """Return the item `by` places on, wrapping round, or the first if `current` is not there."""
    return items[(items.index(current) + by) % len(items) if current in items else 0]
