"""The statistics in words and tables, for the screen and `catsgame stats` alike."""

from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from engine.opponents.rating import measured_on
from engine.opponents.roster import is_program
from engine.wording import counted
from storage.statistics import Form, Reset
from storage.totals import Score, Totals
from tui.console.grids import table
from tui.game.reports import Report
from tui.wording.narration import local_time, opponent_title, player_title
from tui.wording.progress import badge, rating_words

RESULT_HEADINGS = ("Won", "Drawn", "Lost")
MOST_FRIENDS = 5
"""Those who were played most often are shown."""


class Row(NamedTuple):
    name: str
    score: Score
    badge: str = ""


def period(reset: Reset | None) -> str:
    return f"since the reset of {local_time(reset.at)}" if reset and reset.at else ""


def nothing_yet(reset: Reset | None, games: str = "games") -> str:
    return f"No {games} have been finished {period(reset) or 'yet'}."


def in_total(totals: Totals, reset: Reset | None) -> str:
    you, drawn, computer = totals.against_computer
    words = f"You {you:,}, computer {computer:,}, and {counted(drawn, 'draw')} {period(reset)}"
    return f"{words.strip()}." if totals else nothing_yet(reset)


def results(report: Report) -> dict[str, list[Row]]:
    """By the heading of each table that has any rows. The strongest computer comes first."""
    board, player, totals, _, career = report
    scores, ratings = totals.by_computer(), measured_on(board).ratings
    rungs = career.ladder.rungs if career else ()
    programs = [name for name in map(str, scores) if is_program(name) and name.isprintable()]
    others = sorted(scores.keys() & ratings.keys() - {*rungs}, key=lambda name: -ratings[name])
    computers = [
        Row(opponent_title(name), scores[name], badge(career.ladder, name) if career else "")
        for name in (*reversed(rungs), *others, *programs)
    ]
    rivals = {"As X": totals.two_player} if player is None else totals.by_rival(player)
    usual = nlargest(MOST_FRIENDS, rivals, key=lambda name: sum(rivals[name]))
    friends = [Row(player_title(name), rivals[name]) for name in usual if any(rivals[name])]
    return {name: rows for name, rows in (("Computer", computers), ("Friends", friends)) if rows}


def accuracy(form: Form) -> list[tuple[str, str]]:
    facts = []
    if form.judged:
        share = 100 * form.kept // form.judged  # Rounded down, so 100% means every move.
        facts.append(("Accuracy", f"{share}% of {counted(form.judged, 'move')}"))
    if form.unjudged:
        facts.append(("Not checked", f"{counted(form.unjudged, 'game')} so far"))
    return facts


def fact_lines(facts: list[tuple[str, str]]) -> list[str]:
    return [f"{name:<15}{fact}" for name, fact in facts]


def report_lines(report: Report) -> Iterator[str]:
    facts, career = accuracy(report.form), report.career
    if career and career.rating.games:
        facts.insert(0, ("Rating", rating_words(career.rating)))
    if latest := report.form.latest[-20:]:
        facts.append(
            ("Latest games", f"{' '.join(each[0] for each in latest).upper()} (latest last)")
        )
    yield report.board.title
    yield from (f"  {line}" for line in fact_lines(facts))
    for heading, rows in results(report).items():
        if played := [(name, *score) for name, score, _ in rows if any(score)]:
            yield from (f"  {line}" for line in table((heading, *RESULT_HEADINGS), played))
