"""How a player is getting on: the ladder, the rating, what waits today, and the statistics."""

from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from engine.games import kind_of
from engine.opponents.ladder import A_DRAW_IS_ENOUGH, Ladder, heights_on
from engine.opponents.rating import PROVISIONAL_GAMES, Rating
from engine.opponents.roster import COMPUTERS, allows_perfect_play, is_program
from engine.puzzles.lessons import Lesson, lessons_for
from engine.review.comments import Accuracy
from engine.rules.game import Rules
from engine.rules.names import GUEST
from engine.wording import counted
from storage.statistics import Reset
from storage.totals import Rival, Score, Totals
from tui.console.grids import table
from tui.game.actions import KeyStyle
from tui.game.reports import Report
from tui.game.session import Session
from tui.game.training import Progress
from tui.wording.narration import local_time, opponent_title, player_title

RESULT_HEADINGS = ("Won", "Drawn", "Lost")
MOST_FRIENDS = 5
"""The most friends that the results show. Those who were played most often are chosen."""


class Waiting(NamedTuple):
    """One row of the Today panel."""

    action: str
    """The name of the action in `PLAY` that the row runs."""
    words: str
    briefly: str
    aside: str = ""


def ladder_rule(board: Rules) -> str:
    return (
        "Win to go up. Lose twice in a row to go down. "
        f"Against {opponent_title('perfect', board)}, a draw is enough. "
        "A win with help does not count."
    )


def badge(ladder: Ladder, opponent: str) -> str:
    if opponent == ladder.next and not ladder.is_finished:
        return "next"
    return "done" if opponent in ladder.rungs[: ladder.climbed] else ""


def in_all(score: Score) -> str:
    return f"In all: won {score.won:,} of {sum(score):,}"


def rating_words(rating: Rating) -> str:
    """Give the rating or, while it is provisional, the number of games until there is one."""
    to_go = counted(PROVISIONAL_GAMES - rating.games, "game")
    return f"Rating in {to_go}" if rating.is_provisional else f"Rating {rating.points}"


def today(session: Session, puzzles: Progress) -> list[Waiting]:
    streak = f"{puzzles.streak:,}-day streak" if puzzles.streak else ""
    if puzzles.today and puzzles.today.solved:
        daily = Waiting("app.daily", "Daily solved", "Daily ✓", streak)
    else:
        daily = Waiting("app.daily", "Daily puzzle", "Daily", streak)
    practice = f"{counted(puzzles.due, 'mistake')} to practise" if puzzles.due else "More puzzles"
    opponent, board = session.standing.next_game(session.match.board)
    briefly = opponent_title(opponent, board)
    aim = f"draw with {briefly}" if opponent in A_DRAW_IS_ENOUGH else f"beat {briefly}"
    if board != session.match.board:
        aim, briefly = f"try {board.title}", "Next game"
    rating = session.standing.career(session.match.board).rating
    lesson = puzzles.next_lesson(session.match.board)
    return [
        daily,
        Waiting("app.lessons", f"Learn: {lesson.title}" if lesson else "Lessons", "Lessons"),
        Waiting("app.puzzles", practice, f"{puzzles.due:,} to fix" if puzzles.due else "Puzzles"),
        Waiting("next_opponent", f"Next: {aim}", briefly),
        Waiting("app.statistics", rating_words(rating), "Stats"),
    ]


def first_lesson(session: Session, puzzles: Progress) -> Lesson | None:
    """Find the lesson to offer to someone who is new to a game whose rules need one."""
    board = session.match.board
    if not kind_of(board).course.offer or session.match.opening is not None or session.friend:
        return None
    lesson = lessons_for(board)[0]
    has_played = any(map(any, session.standing.scores(board).values()))
    return None if has_played or puzzles.steps_done(lesson) else lesson


def lesson_offer(board: Rules, keys: KeyStyle) -> str:
    return f"{kind_of(board).course.offer} {keys.press('y')} to learn it in two minutes."


def first_tip(session: Session, keys: KeyStyle, briefly: bool = False) -> str:
    """Return the tip for a game that the person has not yet moved in, or else nothing."""
    match = session.match
    if match.opening is not None or match.opponent.word not in COMPUTERS:
        return ""
    opponent = opponent_title(match.opponent.name, match.board)
    if briefly:
        return (
            "Press m for the menu."
            if kind_of(match.board).is_familiar
            else "Press ? for the rules."
        )
    if match.opponent.word not in A_DRAW_IS_ENOUGH or not _is_too_hard(session):
        return f"{opponent}: {COMPUTERS[match.opponent.name].described_on(match.board)}"
    claim = "never loses" if allows_perfect_play(match.board) else "is very strong"
    return f"{opponent} {claim}. {keys.press('c')} for an easier opponent."


def rating_change(session: Session) -> str:
    """Say what a finished game did to the rating, or nothing if the opponent has no rating."""
    (_, rating, gain), match = session.reward, session.match
    if match.opponent.word not in COMPUTERS:
        return ""
    if rating is None:
        too_late = "It was lost before the help came, so it is rated as a loss."
        return too_late if match.forfeited else "A game with help is not rated."
    if rating.is_provisional:
        return f"{rating_words(rating)}."
    if rating.games == PROVISIONAL_GAMES:
        return f"Your first rating here is {rating.points}."
    if not gain:
        return f"Your rating stays at {rating.points}."
    return f"Your rating {'rose' if gain > 0 else 'fell'} by {abs(gain)}, to {rating.points}."


def what_next(session: Session, keys: KeyStyle) -> str:
    """Suggest the next opponent after a game, if that is not the one who was just played."""
    match = session.match
    opponent, board = session.standing.next_game(match.board)
    if match.person and match.loser == match.person and _is_too_hard(session):
        return f"Too hard? {keys.press('c')} to play {opponent_title(opponent, board)}."
    if not session.reward.has_gone_up:
        return ""
    if board != match.board:
        return f"You are at the top of this ladder! {keys.press('c')} to try {board.title}."
    if session.standing.ladder(board).is_finished:
        return "You have climbed every ladder!"
    return f"Well done! {keys.press('c')} to go on to {opponent_title(opponent, board)}."


def _is_too_hard(session: Session) -> bool:
    """Return whether this game's opponent is stronger than the player's next on the ladder."""
    board, opponent = session.match.board, session.match.opponent.word
    ladder = session.standing.ladder(board)
    return not ladder.is_finished and heights_on(board).get(opponent, 0) > ladder.place + 1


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
    """Return the rows of each table that has any, by heading. The strongest computer is first."""
    board, player, totals, _, career = report
    scores, ratings = totals.by_computer(), kind_of(board).opponents
    rungs = career.ladder.rungs if career else ()
    programs = [name for name in map(str, scores) if is_program(name) and name.isprintable()]
    others = sorted(
        scores.keys() & ratings.keys() - {*rungs}, key=ratings.__getitem__, reverse=True
    )
    computers = [
        Row(opponent_title(name, board), scores[name], badge(career.ladder, name) if career else "")
        for name in (*reversed(rungs), *others, *programs)
    ]
    rivals = {Rival("As X"): totals.two_player} if player is None else totals.by_rival()
    usual = nlargest(MOST_FRIENDS, rivals, key=lambda name: sum(rivals[name]))
    friends = [Row(_rival_title(each), rivals[each]) for each in usual if any(rivals[each])]
    return {name: rows for name, rows in (("Computer", computers), ("Friends", friends)) if rows}


def _rival_title(rival: Rival) -> str:
    if rival.where == "here":
        return player_title(rival.name)
    return f"{rival.name} ({rival.where})" if rival.name else GUEST


def accuracy_facts(moves: Accuracy) -> list[tuple[str, str]]:
    if not moves.judged:
        return []
    share = 100 * moves.kept // moves.judged  # Rounded down, so 100% means every move.
    return [("Accuracy", f"{share}% of {counted(moves.judged, 'move')}")]


def fact_lines(facts: list[tuple[str, str]]) -> list[str]:
    return [f"{name:<15}{fact}" for name, fact in facts]


def report_lines(report: Report, more_facts: list[tuple[str, str]]) -> Iterator[str]:
    facts, career = accuracy_facts(report.accuracy) + more_facts, report.career
    rating = f": {rating_words(career.rating).lower()}" if career and career.rating.games else ""
    yield report.board.title + rating
    yield from (f"  {line}" for line in fact_lines(facts))
    for heading, rows in results(report).items():
        if played := [(name, *score) for name, score, _ in rows if any(score)]:
            yield from (f"  {line}" for line in table((heading, *RESULT_HEADINGS), played))
