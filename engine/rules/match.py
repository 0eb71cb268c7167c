"""One game: who sits where, the moves so far, and what undo takes back."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.errors import RuleError
from engine.opponents.roster import HUMAN, check_player
from engine.rules.board import Board
from engine.rules.notation import coordinate
from engine.rules.position import Position, Result, Side, other


@dataclass(frozen=True, slots=True)
class Match:
    """Immutable, and always legal when made by `start`."""

    x: str
    o: str
    moves: tuple[int, ...]
    positions: tuple[Position, ...]
    """The empty board, then the position after each move."""
    assisted: bool

    @classmethod
    def start(
        cls, board: Board, x: str, o: str, moves: Iterable[int] = (), assisted: bool = False
    ) -> "Match":
        """Seat the players, and replay any moves already made."""
        check_player(x, board)
        check_player(o, board)
        if HUMAN not in (x, o):
            raise RuleError(f"one of the players must be {HUMAN}, but they are {x} and {o}")
        moves, positions = tuple(moves), [Position(board)]
        for number, cell in enumerate(moves, 1):
            try:
                positions.append(positions[-1].play(cell))
            except RuleError as error:
                raise RuleError(
                    f"move {number} is {coordinate(board, cell)}, but {error}"
                ) from None
        return cls(x, o, moves, tuple(positions), assisted)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def board(self) -> Board:
        return self.position.board

    @property
    def result(self) -> Result | None:
        return self.position.result

    @property
    def last_move(self) -> int | None:
        return self.moves[-1] if self.moves else None

    @property
    def opponent(self) -> str:
        return self.o if self.x == HUMAN else self.x

    @property
    def person(self) -> Side | None:
        """The person's side against the computer. None when two people play."""
        return None if self.x == self.o else "x" if self.x == HUMAN else "o"

    def player(self, side: Side) -> str:
        return self.x if side == "x" else self.o

    @property
    def computer_to_move(self) -> bool:
        return not self.result and self.player(self.position.turn) != HUMAN

    def play(self, cell: int) -> "Match":
        after = self.position.play(cell)
        return replace(self, moves=(*self.moves, cell), positions=(*self.positions, after))

    def rewound(self, ply: int) -> "Match":
        """The game as it stood after `ply` moves."""
        return replace(self, moves=self.moves[:ply], positions=self.positions[: ply + 1])

    def with_help(self) -> "Match":
        return replace(self, assisted=True)

    def undo(self) -> "Match":
        """Take back a person's last move, and the computer's reply with it."""
        if self.result:
            raise RuleError("a finished game cannot be undone")
        computer_moved_last = self.player(other(self.position.turn)) != HUMAN
        ply = len(self.moves) - (2 if computer_moved_last else 1)
        if ply < 0:
            raise RuleError("there is nothing to undo")
        return self.rewound(ply).with_help()
