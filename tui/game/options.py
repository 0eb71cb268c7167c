"""What a player can choose, as it is remembered from run to run."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from engine.errors import GameError
from engine.opponents.ladder import AUTO
from engine.opponents.roster import PLAYERS, is_program, plays_on
from engine.rules.game import Rules
from engine.rules.in_a_row import STANDARD
from engine.rules.match import HUMAN
from engine.rules.names import is_a_name, same_name
from engine.rules.notation import parse_board

Item = TypeVar("Item")

ALTERNATE = "alternate"
OPPONENTS = (AUTO, *PLAYERS)
DIGITS = {"phone": "123456789", "numpad": "789456123"}
"""For each digit order, the key of each 3×3 cell."""
CHOICES = {
    "opponent": OPPONENTS,
    "side": ("x", "o", ALTERNATE),
    "side_with_rival": ("x", "o", ALTERNATE),
    "digits": tuple(DIGITS),
    "theme": ("dark", "light", "terminal"),
}
MAIN_GAMES = tuple(map(parse_board, ("3x3k3", "ultimate", "9x9k5")))
OTHER_GAMES = tuple(map(parse_board, ("4x4k4", "5x5k4", "6x5k4", "7x7k5")))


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

    @property
    def board(self) -> Rules:
        return parse_board(self.board_name)

    @property
    def side_in_play(self) -> str:
        return self.side_with_rival if self.opponent == HUMAN else self.side

    def updated(self, changes: dict[str, str]) -> "Options":
        """With those of `changes` that make sense. The opponent always suits the board."""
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
    """The item `by` places on, wrapping round; or the first, if `current` is not among them."""
    return items[(items.index(current) + by) % len(items) if current in items else 0]
