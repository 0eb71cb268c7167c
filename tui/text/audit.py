"""An audit's findings, for people and as JSON."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import accumulate
from textwrap import wrap
from typing import Any

from engine.analysis.audit import START, SideReport, Slip
from engine.analysis.review import comment_on, explain
from engine.rules.board import STANDARD
from engine.rules.game import Side
from engine.rules.notation import counted
from engine.rules.position import Position
from engine.search.solver import solved
from tui.text.grids import labelled_board, side_by_side, small_board

WIDTH = 78
BOARDS_IN_A_ROW = 5
DOUBT = "the percentages are estimates, and some of its moves may not have been seen"
Reports = Mapping[Side, SideReport]


def never_loses(reports: Reports) -> bool:
    return not any(report.losing_line for report in reports.values())


def sampling_note(tries: int, varied: bool) -> str:
    asked = f"Sampled, not proven: each position was asked {counted(tries, 'time')}."
    if varied:
        return f"{asked} The program chooses at random, so {DOUBT}."
    return (
        f"{asked} That covers a program that always gives the same answer. "
        f"If it chooses at random, {DOUBT}; --tries asks more often."
    )


def audit_fields(reports: Reports, exact: bool) -> dict[str, Any]:
    def slips(found: list[Slip]) -> list[dict[str, Any]]:
        return [{"layout": at.layout, "cell": cell, "rule": rule} for at, cell, rule in found]

    sides: dict[str, Any] = {
        side: {
            "loss_chance": float(report.loss_chance),
            "win_chance": float(report.win_chance),
            "losing_line": report.losing_line,
            "win_chance_ceiling": float(report.ceiling),
            "loss_chance_after": {
                cell: float(each) for cell, each in report.loss_chance_after.items()
            },
            "positions": report.positions,
            "fatal_moves": slips(report.fatal_moves),
            "missed_wins": slips(report.missed_wins),
        }
        for side, report in reports.items()
    }
    return {"never_loses": never_loses(reports), "exact": exact, **sides}


def audit_lines(name: str, reports: Reports, caveat: str | None) -> Iterator[str]:
    """`caveat` says how a program was sampled. Without one, the audit was exact."""
    if never_loses(reports):
        yield f"{name} {'lost no game' if caveat else 'never loses'}."
    else:
        yield f"{name} can be beaten."
    yield from wrap(caveat or "Exact: every game was walked, over all its random choices.", WIDTH)
    for side, report in reports.items():
        yield ""
        yield f"As {side.upper()} ({counted(report.positions, 'position')})"
        yield from (f"  {line}".rstrip() for line in _side_lines(report))


def percent(chance: Fraction) -> str:
    """Never rounded to 0% or 100% unless it is."""
    if chance in (0, 1):
        return f"{100 * chance}%"
    return f"{min(max(100 * float(chance), 0.1), 99.9):.1f}%"


def _side_lines(report: SideReport) -> Iterator[str]:
    yield f"The best challenger wins {percent(report.loss_chance)} of games."
    yield (
        f"It beats a random player in {percent(report.win_chance)}; "
        f"the ceiling without ever losing is {percent(report.ceiling)}."
    )
    yield f"Missed wins: {len(report.missed_wins):,}. Fatal moves: {len(report.fatal_moves):,}."
    for rule, count in Counter(slip.rule for slip in report.fatal_moves if slip.rule).most_common():
        yield f'  {count:,} by the rule "{rule}"'

    if report.losing_line and report.turning_point:
        yield from ("", "The challenger's chance after each opening move of X:")
        chances = {cell: percent(chance) for cell, chance in report.loss_chance_after.items()}
        yield from labelled_board(START, chances)
        yield from (
            "",
            "A shortest lost game. ( ) is each move, ! ! the fatal one, + a better one:",
        )
        yield from _game_boards(report.losing_line, report.turning_point)
        yield from _slip_lines("Fatal", report.turning_point)
    if report.missed_wins:
        yield ""
        yield from _slip_lines("A missed win", report.missed_wins[0])


def _slip_lines(kind: str, slip: Slip) -> list[str]:
    position, cell, rule = slip
    why = explain(position, cell, comment_on(solved(position), cell))
    source = f' The rule was "{rule}".' if rule else ""
    return wrap(
        f"{kind}, at move {position.ply + 1} from {position.layout}: {why}{source}", WIDTH - 2
    )


def _game_boards(line: list[int], fatal: Slip) -> Iterator[str]:
    boards = []
    for before, cell in zip(accumulate(line, Position.play, initial=START), line, strict=False):
        mark = before.turn.upper()
        special = {cell: f"({mark})"}
        if before == fatal.position:
            special = {cell: f"!{mark}!", solved(before).best_moves[0]: " + "}
        caption = f"{before.ply + 1}. {mark} {STANDARD.coordinate(cell)}"
        boards.append([caption, *small_board(before.play(cell), special)])
    for start in range(0, len(boards), BOARDS_IN_A_ROW):
        yield ""
        yield from side_by_side(boards[start : start + BOARDS_IN_A_ROW], gap=" " * 5)
    yield ""
