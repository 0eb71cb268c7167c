"""The assignment `cs50`: the seven functions of CS50 AI's tictactoe.py."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from engine.checking.checks import (
    CS50,
    MOST_TIME_OUTS,
    Check,
    Fault,
    positions_in_order,
    walk_games,
)
from engine.rules.in_a_row import STANDARD, Position
from engine.solving.solver import solved

ONLY_IN_PLAY = ("player", "actions", "result")

Call = Callable[[Sequence[str], str], Mapping[str, Mapping[str, Any]]]
"""A callback that calls the named functions of the student's file on a layout.

It returns a `value` or an `error` for each function that it got as far as calling.
"""
Play = Callable[[str, bool], Mapping[str, Any]]
"""A callback that calls `minimax` on a layout in one process, which starts anew if given True."""

SIDES_IN_GAMES = "oxooo"
"""The program's side in each whole game. It has X only once, since the empty board is slow."""
IN_A_GAME = "it is right when newly loaded, but goes wrong with what it keeps from earlier moves"


class Grading:
    """The grading of one `cs50` file.

    If OutOfTimeError cuts `go` short, `checks` holds what is known so far.
    """

    def __init__(self, call: Call, play: Play) -> None:
        self._call, self._play = call, play
        self.checks = {name: Check(rule) for name, rule in CS50.items()}
        self.positions = 0
        self._stops: Counter[str] = Counter()
        self._moves: dict[Position, list[int]] = {}

    def go(self) -> None:
        """Check every function on every position.

        The six quick functions come first, so that a slow minimax cannot use up their time.
        """
        *quick, slow = CS50
        for names in (quick, [slow]):
            self.positions = 0
            for position in positions_in_order():
                self._ask(position, names)
                self.positions += 1
            for name in names:
                self.checks[name].is_thorough = True
        if self.checks[slow].faults:
            walk_games(self.checks[slow], lambda position: self._moves.get(position, []))
        elif fault := self._fault_in_games():
            self.checks[slow].faults[fault.layout], self.checks[slow].note = fault, IN_A_GAME

    def recurs(self, name: str, position: Position) -> bool:
        """Call the function once more on the position, and return whether it breaks its rule."""
        if self.checks[name].note == IN_A_GAME:
            return bool(self._fault_in_games())
        return bool(_fault(name, position, self._call([name], position.layout)[name]))

    def _fault_in_games(self) -> Fault | None:
        """Play some games one after another without loading the file again, as its runner does."""
        rng, is_first = Random(0), True
        for side in SIDES_IN_GAMES:
            position = Position(STANDARD)
            while not position.result:
                cell = rng.choice(position.legal_moves)
                if position.turn == side:
                    answer, is_first = self._play(position.layout, is_first), False
                    if fault := _fault("minimax", position, answer):
                        return fault
                    [cell] = _cells_named(position, answer["value"])
                position = position.play(cell)
        return None

    def _ask(self, position: Position, names: list[str]) -> None:
        skipped = ONLY_IN_PLAY if position.result else ("utility",)
        waiting = [
            name for name in names if name not in skipped and self._stops[name] < MOST_TIME_OUTS
        ]
        while waiting:
            for name, answer in self._call(waiting, position.layout).items():
                waiting.remove(name)
                self._stops[name] += answer.get("was_stopped", False)
                self.checks[name].add(_fault(name, position, answer))
                if name == "minimax":
                    self._moves[position] = _cells_named(position, answer.get("value"))


def _cells_named(position: Position, move: object) -> list[int]:
    return [cell for cell in position.legal_moves if move == str(divmod(cell, 3))]


def _fault(name: str, position: Position, answer: Mapping[str, Any]) -> Fault | None:
    layout = position.layout
    if name == "result" and "value" in answer:
        return next(
            filter(None, (_result_fault(position, *each) for each in answer["value"])), None
        )
    right = _right_answers(name, position)
    expected = right[0] if len(right) == 1 else right
    if "error" in answer:
        return Fault(layout, expected, answer["error"], is_error=True)
    return None if answer["value"] in right else Fault(layout, expected, answer["value"])


def _right_answers(name: str, position: Position) -> list[object]:
    result = position.result
    if name == "minimax" and not result:
        analysis = solved(position)
        best = (
            cell
            for cell, value in analysis.moves.items()
            if value.final_state == analysis.value.final_state
        )
        return [str(divmod(cell, 3)) for cell in sorted(best)]
    if name == "actions":
        return [f"{{{', '.join(str(divmod(cell, 3)) for cell in position.legal_moves)}}}"]
    answers = {
        "player": position.turn.upper(),
        "result": "a new board",
        "winner": result.upper() if result in ("x", "o") else None,
        "terminal": result is not None,
        "utility": (result == "x") - (result == "o"),
    }
    return [answers.get(name)]


def _result_fault(position: Position, action: list[int], what: str, words: str) -> Fault | None:
    (row, col), layout = action, position.layout
    cell, about = position.board.cell_at(col, row), f"result for the action {row, col}"
    if cell is None or cell not in position.legal_moves:
        return None if what == "raised" else Fault(layout, "an exception", words, about)
    expected = position.play(cell).layout
    if what == "changed":
        return Fault(layout, "a new board", "changed the board that it was given", about, True)
    return None if words == expected else Fault(layout, expected, words, about, what == "raised")
