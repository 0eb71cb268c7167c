"""The assignment `ttt`: a program that is run for each layout, and is built on `BoardNode`."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine.checking.checks import MOST_TIME_OUTS, TTT, Check, Fault, positions_in_order, walk_games
from engine.rules.game import other
from engine.rules.in_a_row import Position
from engine.search.budget import OutOfTimeError
from engine.solving.solver import solved


class Run(NamedTuple):
    """What the program did for one layout."""

    layout: str
    error: str = ""
    """A clause that follows "it"."""
    too_slow: bool = False
    has_exited: bool = False
    """The error is only that it called exit with a status."""
    reads_arguments: bool = False
    cpu: float = 0.0
    lines: list[str] | None = None
    """Of the answer file."""
    digits: str = ""
    """Those that it printed."""
    said: int | None = None
    """A move that it printed."""
    node: Mapping[str, object] | None = None
    is_own_node: bool = False
    """The run made it. Otherwise it was made afterwards."""

    @property
    def stated_move(self) -> int | None:
        written = re.search(r"-?\d+", self.lines[0]) if self.lines else None
        return int(written[0]) if written else self.said

    @property
    def move(self) -> int | None:
        """From the answer file or, failing that, from wherever the program gives one."""
        best = (self.node or {}).get("best_move")
        return best if self.stated_move is None and isinstance(best, int) else self.stated_move

    @property
    def is_legal(self) -> bool:
        return self.move is not None and 0 <= self.move < 9 and self.layout[self.move] == "_"

    @property
    def why_not_legal(self) -> str:
        if self.move is None:
            return (
                f"answered {self.lines[0]!r}, which is not a cell" if self.lines else "gave no move"
            )
        why = "a cell that is taken" if self.move in range(9) else "which is not a cell from 0 to 8"
        return f"answered {self.move}, {why}"


def answer_file_fault(run: Run) -> Fault | None:
    first, count = (run.lines or [""])[0].strip(), len(run.lines or ())
    if run.error or not count:
        got = run.error or "wrote nothing to ANSWER_FILE, which is its first argument"
    elif not re.fullmatch(r"-?\d+", first):
        got = f"wrote {first!r} on the first line, where only the cell belongs"
    elif count != 3:
        got = f"wrote {count} line{'s' * (count > 1)}, and not 3"
    elif run.is_legal and first not in run.digits:
        got = f"wrote {first}, but did not print it"
    else:
        return None
    return Fault(run.layout, "three lines, and the cell printed", got, is_error=True)


TRIES_FOR_A_TIE = 20
"""A fair choice between two moves gives the same one so often once in half a million."""
TRIES_FOR_A_LOSS = 10
CENTER = 4


class Grading:
    """`checks` holds what is known so far, whenever `go` is cut short by OutOfTimeError."""

    def __init__(self, run: Callable[[str], Run], seconds: float, as_assigned: Run | None) -> None:
        """`as_assigned` is for a program that `run` has to call in another way."""
        self._run, self._seconds, self._as_assigned = run, seconds, as_assigned
        self.checks = {name: Check(rule) for name, rule in TTT.items()}
        self.positions = 0
        self._moves: defaultdict[Position, set[int]] = defaultdict(set)
        self._time_outs = Counter[bool]()
        """By whether the board was finished."""
        if as_assigned:
            check = self.checks["answer_file"]
            check.add(answer_file_fault(as_assigned))
            check.note = "the other rules were checked by calling it in its own way"

    def go(self) -> None:
        for position in positions_in_order():
            if not position.result or self._time_outs[True] < MOST_TIME_OUTS:
                self._judge(position, self._attempt(position))
            self.positions += 1
        for name in TTT.keys() - {"never_loses", "random_ties"}:
            self.checks[name].is_thorough = True
        for name in ("final_state", "moves_to_end", "children", "final_boards"):
            if not self.checks[name].asked:
                self.checks[name].note = "no BoardNode with that filled in was found"
        self._check_never_loses(self._moves.__getitem__)
        self._check_ties()
        self._look_for_a_rare_loss()

    def recurs(self, name: str, position: Position) -> bool:
        """Whether one more run there breaks that rule."""
        again = Grading(self._run, self._seconds, self._as_assigned)
        again._judge(position, self._run(position.layout))
        rule = "best_result" if name == "never_loses" else name
        return name == "random_ties" or bool(again.checks[rule].faults)

    def _ask_again(self, position: Position) -> set[int]:
        """Returns all the legal moves that have been seen there."""
        run = self._attempt(position)
        if run.move is not None and run.is_legal and not run.error:
            self._judge_move(position, run.move, is_new=False)
        return self._moves[position]

    def _attempt(self, position: Position) -> Run:
        if self._time_outs[False] >= MOST_TIME_OUTS:
            raise OutOfTimeError
        run = self._run(position.layout)
        self._time_outs[bool(position.result)] += run.too_slow
        return run

    def _judge(self, position: Position, run: Run) -> None:
        """What stops a run is a fault of one rule. The others pass over that position."""
        checks, layout = self.checks, position.layout
        if position.result:
            self._judge_final_board(position, run)
            if run.error:
                return
        if position.ply and (run.too_slow or not run.error):
            took = run.error or f"took {run.cpu:.1f} s"
            is_late = run.too_slow or run.cpu > self._seconds
            checks["in_time"].add(
                Fault(layout, f"an answer within {self._seconds:g} s", took, is_error=True)
                if is_late
                else None
            )
        if run.too_slow or position.result:
            return
        if not self._as_assigned:
            checks["answer_file"].add(answer_file_fault(run))
        if self._as_assigned or (run.move is not None and not run.error):
            wrong = run.error or ("" if run.is_legal else run.why_not_legal)
            got = wrong if run.error or run.move is None else run.move
            checks["legal"].add(
                Fault(layout, position.legal_moves, got, "move", got == wrong) if wrong else None
            )
        if run.error:
            return
        if run.move is not None and run.is_legal:
            self._judge_move(position, run.move)
        # The assignment allows a short cut on the empty board.
        if run.node and (position.ply or len(_children(run.node)) > 1):
            self._judge_node(position, run.node)

    def _judge_move(self, position: Position, move: int, is_new: bool = True) -> None:
        self._moves[position].add(move)
        analysis = solved(position)
        best = analysis.value.final_state
        keeping = [cell for cell, value in analysis.moves.items() if value.final_state == best]
        right = {"best_result": keeping}
        if move in keeping and best != "d":
            right["soonest_win" if best == position.turn else "latest_loss"] = analysis.best_moves
        for name, cells in right.items():
            self.checks[name].add(
                None if move in cells else Fault(position.layout, sorted(cells), move, "move")
            )
            self.checks[name].asked -= not is_new

    def _judge_node(self, position: Position, node: Mapping[str, object]) -> None:
        layout, value = position.layout, solved(position).value
        children = sorted(position.play(cell).layout for cell in position.legal_moves)
        for name, expected in (value._asdict() | {"children": children}).items():
            if name in node:
                self.checks[name].compare(layout, expected, node[name])
        # Finished boards are asked first. Without one of those, this half of the rule is no pass.
        if "endState" in node and (self.checks["final_boards"].asked or node["endState"]):
            self.checks["final_boards"].compare(layout, None, node["endState"], "endState")

    def _judge_final_board(self, position: Position, run: Run) -> None:
        check, layout, node = self.checks["final_boards"], position.layout, run.node or {}
        expected = {"endState": position.result, "best_move": -1, "moves_to_end": 0}
        if run.error and not run.has_exited:
            check.add(Fault(layout, "no error", run.error, is_error=True))
        elif "endState" in node:
            wrong = (name for name in expected if node.get(name, expected[name]) != expected[name])
            check.add(
                next((Fault(layout, expected[name], node[name], name) for name in wrong), None)
            )

    def _check_ties(self) -> None:
        """On the simplest position of each kind, such as a win in 3, where its move was right."""
        check, kinds = self.checks["random_ties"], dict[object, Position]()
        for position, seen in self._moves.items():
            analysis = solved(position)
            is_a_tie = len(analysis.best_moves) > 1 and (position.ply or seen != {CENTER})
            if seen and is_a_tie and seen <= set(analysis.best_moves):
                kind = analysis.value.final_state == "d", analysis.value.moves_to_end
                kinds.setdefault(kind, position)
        for position in sorted(kinds.values(), key=lambda position: -position.ply):
            is_random = any(len(self._ask_again(position)) > 1 for _ in range(TRIES_FOR_A_TIE - 1))
            always = f"played {min(self._moves[position])} in all of {TRIES_FOR_A_TIE} runs"
            cells = ", ".join(map(str, sorted(solved(position).best_moves)))
            fault = Fault(position.layout, f"any of {cells}, at random", always, is_error=True)
            check.add(None if is_random else fault)
            if check.faults:
                break
        check.is_thorough = True

    def _check_never_loses(self, moves: Callable[[Position], set[int]]) -> None:
        check = Check(TTT["never_loses"])
        for report in walk_games(check, moves):
            for position, cell, _ in report.fatal_moves:
                values = solved(position).moves
                safe = [each for each in values if values[each].final_state != other(report.side)]
                check.faults[position.layout] = Fault(position.layout, sorted(safe), cell, "move")
            check.asked += report.positions
            check.note = check.note or next((failure.cause for failure in report.failures), "")
        check.is_thorough, self.checks["never_loses"] = not check.note, check

    def _look_for_a_rare_loss(self) -> None:
        """If it has made a bad move somewhere, its random choices may lead it there."""
        is_random = self.checks["random_ties"].passed
        for _ in range(TRIES_FOR_A_LOSS if is_random and self.checks["best_result"].faults else 0):
            if self.checks["never_loses"].passed:
                self._check_never_loses(self._ask_again)


def _children(node: Mapping[str, object]) -> list[object]:
    children = node.get("children")
    return children if isinstance(children, list) else []
