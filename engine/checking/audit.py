"""The audit, which walks every 3×3 game that a player can be led into to find how it loses."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from engine.errors import PlayerError
from engine.opponents import cunning
from engine.opponents.player import Choice, Player
from engine.rules.game import BOTH_SIDES, Side, other
from engine.rules.in_a_row import STANDARD, Position
from engine.search.budget import Budget, OutOfTimeError
from engine.solving.solver import solved

START = Position(STANDARD)

Answer = Choice | PlayerError | None
"""A player's answer in one position.

An error is a finding about that position alone. None means that the audit has stopped asking.
"""
Map = Callable[[Callable[[Position], Answer], list[Position]], Iterable[Answer]]
_Chance = Callable[[Position], Fraction]


class Slip(NamedTuple):
    """A move of the player that is worse than the best."""

    position: Position
    cell: int
    rule: str | None


class Failure(NamedTuple):
    """A position to which the player gave no usable answer."""

    position: Position
    moves: list[int]
    cause: str


@dataclass(frozen=True)
class SideReport:
    """What the audit found about a player on one side.

    If the audit is not complete, games that could not be followed count as neither won nor lost.
    """

    side: Side
    positions: int
    """How many positions the player was asked about."""
    loss_chance: Fraction
    """The chance that the player loses to the challenger that exploits it best."""
    loss_chance_after: dict[int, Fraction]
    """The `loss_chance` after each possible first move of the game."""
    win_chance: Fraction
    """The chance that the player beats a random opponent."""
    ceiling: Fraction
    """The highest `win_chance` that a player can have and never lose."""
    losing_line: list[int] | None
    turning_point: Slip | None
    """The fatal move of `losing_line`."""
    fatal_moves: list[Slip]
    missed_wins: list[Slip]
    slow_wins: list[Slip]
    failures: list[Failure]
    is_complete: bool


@dataclass
class _Interview:
    choices: dict[Position, Choice] = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)
    is_complete: bool = True


def audit(
    player: Player,
    sides: Iterable[Side] = BOTH_SIDES,
    budget: Budget | None = None,
    each: Map = map,
) -> dict[Side, SideReport]:
    """Audit the player on each of the sides.

    `each` stands in for `map`, so that a slow player can be asked in parallel.
    """

    def ask(position: Position) -> Answer:
        try:
            return player.choose(position, budget or Budget())
        except PlayerError as error:
            return error
        except OutOfTimeError:
            return None

    return {side: _report(side, _interview(partial(each, ask), side)) for side in sides}


def _interview(ask_all: Callable[[list[Position]], Iterable[Answer]], side: Side) -> _Interview:
    """Ask the player about every position that it can be led into, earliest first."""
    interview = _Interview()
    level: dict[Position, list[int]] = {START: []}
    while level:
        if next(iter(level)).turn == side:
            for (position, moves), answer in zip(level.items(), ask_all(list(level)), strict=True):
                if isinstance(answer, PlayerError):
                    interview.failures.append(Failure(position, moves, str(answer)))
                elif answer:
                    interview.choices[position] = answer
            interview.is_complete &= level.keys() <= interview.choices.keys()
        level = {
            after: [*moves, cell]
            for position, moves in level.items()
            for cell in _moves(position, side, interview.choices)
            if not (after := position.play(cell)).result
        }
    return interview


def _moves(position: Position, side: Side, choices: dict[Position, Choice]) -> list[int]:
    if position.turn != side:
        return position.legal_moves
    return sorted(choices[position].weights) if position in choices else []


def _report(side: Side, interview: _Interview) -> SideReport:
    choices = interview.choices

    def chance_of(winner: Side, challenger: Callable[[list[Fraction]], Fraction]) -> _Chance:
        @cache
        def chance(position: Position) -> Fraction:
            if position.result:
                return Fraction(position.result == winner)
            if position.turn != side:
                return challenger([chance(position.play(cell)) for cell in position.legal_moves])
            if position not in choices:
                return Fraction(0)
            weights = choices[position].weights
            weighed = (weight * chance(position.play(cell)) for cell, weight in weights.items())
            return Fraction(sum(weighed), sum(weights.values()))

        return chance

    loss_chance = chance_of(other(side), max)
    win_chance = chance_of(side, lambda chances: Fraction(sum(chances), len(chances)))
    fatal_moves = list(_slips(choices, lambda best, move: move < 0 <= best))
    losing_line = _shortest_loss(side, choices, loss_chance)
    return SideReport(
        side=side,
        positions=len(choices) + len(interview.failures),
        loss_chance=loss_chance(START),
        loss_chance_after={
            cell: loss_chance(START.play(cell)) for cell in _moves(START, side, choices)
        },
        win_chance=win_chance(START),
        ceiling=cunning.win_chance(START, side),
        losing_line=losing_line,
        turning_point=_last_slip(losing_line or [], fatal_moves),
        fatal_moves=fatal_moves,
        missed_wins=[
            slip
            for slip in (*_slips(choices, lambda best, move: best > 0 and move == 0), *fatal_moves)
            if solved(slip.position).value.final_state == side
        ],
        slow_wins=list(_slips(choices, lambda best, move: 0 < move < best)),
        failures=interview.failures,
        is_complete=interview.is_complete,
    )


def _slips(choices: dict[Position, Choice], is_one: Callable[[int, int], bool]) -> Iterator[Slip]:
    """Yield the player's moves for which `is_one(best score, the move's score)` is true."""
    for position, choice in choices.items():
        for cell in sorted(choice.weights):
            if is_one(solved(position).bounds.lower, solved(position).move_bounds[cell].lower):
                yield Slip(position, cell, choice.rule)


def _shortest_loss(
    side: Side, choices: dict[Position, Choice], loss_chance: _Chance
) -> list[int] | None:
    """Return the moves of a shortest game that the player loses, or None if it never loses.

    The breadth-first search tries the likeliest losses first, so that the game is easy to repeat.
    """
    lines: dict[Position, list[int]] = {START: []}
    while lines:
        longer: dict[Position, list[int]] = {}
        for position, line in lines.items():
            if position.result == other(side):
                return line
            reached = {cell: position.play(cell) for cell in _moves(position, side, choices)}
            for cell in sorted(reached, key=lambda cell: -loss_chance(reached[cell])):
                longer.setdefault(reached[cell], [*line, cell])
        lines = longer
    return None


def _last_slip(line: list[int], slips: list[Slip]) -> Slip | None:
    by_move = {(slip.position, slip.cell): slip for slip in slips}
    position, last = START, None
    for cell in line:
        last = by_move.get((position, cell), last)
        position = position.play(cell)
    return last
