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
    """What went wrong, as a clause that follows "it"."""
    too_slow: bool = False
    has_exited: bool = False
    """Whether the error is only that the program called exit with a status."""
    reads_arguments: bool = False
    cpu: float = 0.0
    lines: list[str] | None = None
    """The lines of the answer file."""
    has_appended: bool = False
    """Whether the answer file still began with what was in it before."""
    digits: str = ""
    """The single digits that the program printed."""
    said: int | None = None
    """The last move that the program printed."""
    node: Mapping[str, object] | None = None
    is_own_node: bool = False
    """Whether the run itself made `node`. Otherwise the grader built it afterwards."""

    @property
    def stated_move(self) -> int | None:
        written = re.search(r"-?\d+", self.lines[0]) if self.lines else None
        return int(written[0]) if written else self.said

    @property
    def move(self) -> int | None:
        """The move in the answer file, or else the printed move, or else the node's `best_move`."""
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
    elif run.has_appended:
        got = 'added to ANSWER_FILE, where it should replace it, as open(name, "w") does'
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
"""The number of runs in which a program must vary its choice among equally good moves.

A fair choice between two moves fails this test once in half a million times.
"""
TRIES_FOR_A_LOSS = 10
CENTER = 4


class Grading:
    """The grading of one `ttt` program.

    If OutOfTimeError cuts `go` short, `checks` holds what is known so far.
    """

    def __init__(self, run: Callable[[str], Run], seconds: float, as_assigned: Run | None) -> None:
        """Prepare to grade the program that `run` calls.

        Pass `as_assigned` if `run` cannot call the program as the assignment says. It is what the
        program did when it was called that way.
        """
        self._run, self._seconds, self._as_assigned = run, seconds, as_assigned
        self.checks = {name: Check(rule) for name, rule in TTT.items()}
        self.positions = 0
        self._moves: defaultdict[Position, set[int]] = defaultdict(set)
        self._time_outs = Counter[bool]()
        """The number of time-outs on finished boards (True) and on the others (False)."""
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
        """Run the program once more on the position, and return whether it breaks the rule."""
        again = Grading(self._run, self._seconds, self._as_assigned)
        again._judge(position, self._run(position.layout))
        rule = "best_result" if name == "never_loses" else name
        return name == "random_ties" or bool(again.checks[rule].faults)

    def _ask_again(self, position: Position) -> set[int]:
        """Run the program on the position again, and return all its legal moves there so far."""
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
        """Check one run against the rules.

        An error that stops the run counts against one rule only. The other rules skip the position.
        """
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
        # Finished boards are asked first. If none was checked, this half alone earns no pass.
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
        """Check that the program chooses at random among equally good moves.

        For each kind of position, such as a win in 3, this tries the simplest one in which the
        program's move was right.
        """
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
        """Walk the games a few more times if the program plays at random and has made a bad move.

        Its random choices may yet lead it to the position where it goes wrong.
        """
        is_random = self.checks["random_ties"].passed
        for _ in range(TRIES_FOR_A_LOSS if is_random and self.checks["best_result"].faults else 0):
            if self.checks["never_loses"].passed:
                self._check_never_loses(self._ask_again)


def _children(node: Mapping[str, object]) -> list[object]:
    children = node.get("children")
    return children if isinstance(children, list) else []
