"""One game: who sits where, the moves so far, and what undo takes back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from engine.errors import RuleError
from engine.rules.game import Outcome, Result, Rules, Side, State, other, outcome_of
from engine.rules.notation import replay

HUMAN = "human"
"""The word for a person in files and flags, where they would otherwise name an opponent."""


class Seat(NamedTuple):
    """Who plays one side. Every name is only a label here.

    A `player` is one of this computer's, and no two of those share a name, though one's may be
    blank. A `guest` is any other person: a friend far away, or a player who has been removed.
    """

    kind: Literal["player", "guest", "computer"]
    name: str = ""

    @classmethod
    def of(cls, word: str, person: str = "") -> "Seat":
        return cls("player", person) if word == HUMAN else cls("computer", word)

    @property
    def is_person(self) -> bool:
        return self.kind != "computer"

    @property
    def word(self) -> str:
        return HUMAN if self.is_person else self.name

    @property
    def persons_name(self) -> str:
        return self.name if self.is_person else ""


PERSON = Seat("player")


@dataclass(frozen=True, slots=True)
class Match:
    """A game and its two seats. It is immutable, and always legal when made by `start`."""

    x: Seat
    o: Seat
    moves: tuple[int, ...]
    positions: tuple[State, ...]
    """The empty board, then the position after each move."""
    assisted: bool
    result: Result | None
    """The game's result: the position's own, a draw that was called early, or a resignation."""
    forfeited: bool = False
    """Whether the person left, or took help, when the game was already lost."""
    copied: int = 0
    """How many of the first moves were copied from another game, as in a second try."""
    opening: int = 0
    """How many of the first moves were given, for an even start. Nobody played those."""

    @classmethod
    def start(
        cls, board: Rules, x: Seat, o: Seat, moves: Iterable[int] = (), assisted: bool = False
    ) -> "Match":
        """Seat the players, and replay any moves already made."""
        if not x.is_person and not o.is_person:
            raise RuleError(f"one of the players must be {HUMAN}, not {x.name} and {o.name}")
        o = o._replace(kind="guest") if x == o else o  # Of two unnamed people, X is the player.
        moves = tuple(moves)
        positions = replay(board, moves)
        return cls(x, o, moves, tuple(positions), assisted, positions[-1].result)

    @property
    def position(self) -> State:
        return self.positions[-1]

    @property
    def board(self) -> Rules:
        return self.position.board

    @property
    def last_move(self) -> int | None:
        return self.moves[-1] if self.moves else None

    @property
    def opponent(self) -> Seat:
        """The computer or, between two people, the one who plays O."""
        return self.o if self.x.is_person else self.x

    @property
    def person(self) -> Side | None:
        """The person's side against the computer. None when two people play."""
        return None if self.opponent.is_person else "x" if self.x.is_person else "o"

    @property
    def winner(self) -> Side | None:
        return None if self.result == "d" else self.result

    @property
    def loser(self) -> Side | None:
        return other(self.winner) if self.winner else None

    @property
    def resigned(self) -> bool:
        return self.winner is not None and not self.position.result

    @property
    def people(self) -> tuple[str, ...]:
        """The names of the people in the game, X's first."""
        return tuple(seat.name for seat in (self.x, self.o) if seat.is_person)

    @property
    def players(self) -> tuple[str, ...]:
        """The names of the people in the game who are players of this computer, and not guests."""
        return tuple(seat.name for seat in (self.x, self.o) if seat.kind == "player")

    @property
    def guest(self) -> Side | None:
        return "x" if self.x.kind == "guest" else "o" if self.o.kind == "guest" else None

    @property
    def rated(self) -> Outcome | None:
        """The outcome that counts for the person's rating and ladder, or None if there is none."""
        if self.person and self.result and not self.assisted:
            return outcome_of(self.result, self.person)
        return "lost" if self.forfeited else None

    def renamed(self, new_names: Mapping[str, str]) -> "Match":
        x, o = (
            seat._replace(name=new_names.get(seat.name, seat.name))
            if seat.kind == "player"
            else seat
            for seat in (self.x, self.o)
        )
        return self if (x, o) == (self.x, self.o) else replace(self, x=x, o=o)

    def seat(self, side: Side) -> Seat:
        return self.x if side == "x" else self.o

    def side_seen_by(self, player: str) -> Side:
        """Return the side from which this player sees the game.

        That is their own side if they played. Otherwise it is the first side that a player of this
        computer had.
        """
        return "o" if self.o == Seat("player", player) or self.x.kind != "player" else "x"

    @property
    def computer_to_move(self) -> bool:
        return not self.result and not self.seat(self.position.turn).is_person

    @property
    def first_played(self) -> int:
        """The ply of the first move that was neither given nor copied."""
        return max(self.opening, self.copied)

    @property
    def has_begun(self) -> bool:
        """Whether a person has made a move."""
        return any(self.seat(at.turn).is_person for at in self.positions[self.first_played : -1])

    def from_opening(self, moves: Sequence[int]) -> "Match":
        return replace(Match.start(self.board, self.x, self.o, moves), opening=len(moves))

    def play(self, cell: int) -> "Match":
        if self.result:
            raise RuleError("the game is already over")
        after = self.position.play(cell)
        moves, positions = (*self.moves, cell), (*self.positions, after)
        return replace(self, moves=moves, positions=positions, result=after.result).drawn_if_dead()

    def drawn_if_dead(self) -> "Match":
        """Return the same match, ended as a draw if nobody can win any more."""
        return replace(self, result="d") if self.position.is_dead else self

    def resign(self, side: Side | None = None) -> "Match":
        """Return the game after `side` resigns.

        By default that is the person or, between two people, the one who is to move.
        """
        side = side or self.person or self.position.turn
        if self.result:
            raise RuleError("the game is already over")
        if not self.seat(side).is_person:
            raise RuleError(f"{self.seat(side).name} never resigns")
        return replace(self, result=other(side))

    def rewound(self, ply: int) -> "Match":
        """Return the game as it stood after `ply` moves, without any resignation."""
        if ply >= len(self.moves) and not self.resigned:
            return self
        return replace(
            self,
            moves=self.moves[:ply],
            positions=self.positions[: ply + 1],
            result=None,
            copied=min(ply, self.copied),
            opening=min(ply, self.opening),
        )

    def with_help(self) -> "Match":
        return replace(self, assisted=True)

    def undo(self) -> "Match":
        """Take back a person's last move, and the computer's reply with it."""
        if self.result:
            raise RuleError("a finished game cannot be undone")
        computer_moved_last = not self.seat(other(self.position.turn)).is_person
        ply = len(self.moves) - (2 if computer_moved_last else 1)
        if ply < self.opening:
            raise RuleError("there is nothing to undo")
        return self.rewound(ply).with_help()
