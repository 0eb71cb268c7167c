"""How a player is getting on: the ladder, the rating, and what is waiting today."""

from typing import NamedTuple

from engine.opponents.ladder import UNBEATABLE, Ladder
from engine.opponents.rating import Rating, measured_on
from engine.opponents.roster import COMPUTERS
from engine.wording import counted
from storage.totals import Score
from tui.game.session import Session
from tui.game.training import Progress
from tui.wording.narration import opponent_title

LADDER_RULE = (
    "Win to go up. Lose twice in a row to go down. Against Perfect, a draw is enough. "
    "Games with help do not count."
)


class Waiting(NamedTuple):
    """One row of Today."""

    action: str
    """The name of the action in `PLAY` that leads there."""
    words: str
    briefly: str
    aside: str = ""


def goal(opponent: str) -> str:
    return "draw with Perfect" if opponent == "perfect" else f"beat {opponent_title(opponent)}"


def badge(ladder: Ladder, opponent: str) -> str:
    if opponent == ladder.next and not ladder.is_finished:
        return "next"
    return "done" if opponent in ladder.rungs[: ladder.climbed] else ""


def in_all(score: Score) -> str:
    return f"In all: {counted(score.won, 'win')} in {counted(sum(score), 'game')}"


def rating_words(rating: Rating) -> str:
    return f"{rating.points}{' (provisional)' if rating.is_provisional else ''}"


def today(session: Session, puzzles: Progress) -> list[Waiting]:
    streak = f"{puzzles.streak:,}-day streak" if puzzles.streak else ""
    if puzzles.today and puzzles.today.solved:
        daily = Waiting("app.daily", "Daily solved", "Daily ✓", streak)
    else:
        daily = Waiting("app.daily", "Daily puzzle", "Daily", streak)
    practice = f"{counted(puzzles.due, 'mistake')} to practise" if puzzles.due else "More puzzles"
    opponent, board = session.standing.next_game(session.match.board)
    aim, briefly = goal(opponent), opponent_title(opponent)
    if board != session.match.board:
        aim, briefly = f"try {board.title}", "Next game"
    rating = session.standing.career(session.match.board).rating
    standing = (f"Rating {rating_words(rating)}", f"★ {rating.points}")
    return [
        daily,
        Waiting("app.puzzles", practice, f"{puzzles.due:,} to fix" if puzzles.due else "Puzzles"),
        Waiting("next_opponent", f"Next: {aim}", briefly),
        Waiting("app.statistics", *(standing if rating.games else ("No rating yet", "Stats"))),
    ]


def first_tip(session: Session, briefly: bool = False) -> str:
    """For a game that the person has not yet moved in."""
    match = session.match
    if match.opening is not None or match.opponent.word not in COMPUTERS:
        return ""
    opponent = opponent_title(match.opponent.name)
    if briefly:
        return "Press m for the menu." if match.board.has_named_cells else "Press ? for the rules."
    if match.opponent.word not in UNBEATABLE or not _is_too_hard(session):
        return f"{opponent}: {COMPUTERS[match.opponent.name].described_on(match.board)}"
    claim = "never loses" if match.board.allows_perfect_play else "is very strong"
    return f"{opponent} {claim}. Press c for an easier opponent."


def rating_change(session: Session) -> str:
    """After a game. It is blank for one against an opponent that has no rating."""
    _, rating, gain = session.reward
    if rating is None:
        is_unrated = session.match.assisted and session.match.opponent.word in COMPUTERS
        return "A game with help is not rated." if is_unrated else ""
    if rating.games == 1:
        return f"Your first rating here is {rating.points}."
    if not gain:
        return f"Your rating stays at {rating.points}."
    return f"Your rating {'rose' if gain > 0 else 'fell'} by {abs(gain)}, to {rating.points}."


def what_next(session: Session) -> str:
    """After a game, if the next opponent is not the one who was just played."""
    match = session.match
    opponent, board = session.standing.next_game(match.board)
    if match.person and match.loser == match.person and _is_too_hard(session):
        return f"Too hard? Press c to play {opponent_title(opponent)}."
    if not session.reward.has_gone_up:
        return ""
    if board != match.board:
        return f"You are at the top of this ladder! Press c to try {board.title}."
    if session.standing.ladder(board).is_finished:
        return "You have climbed every ladder!"
    return f"Well done! Press c to go on to {opponent_title(opponent)}."


def _is_too_hard(session: Session) -> bool:
    """Whether this game's opponent is stronger than the player's next."""
    board = session.match.board
    ladder, ratings = session.standing.ladder(board), measured_on(board).ratings
    is_stronger = ratings.get(session.match.opponent.word, 0) > ratings[ladder.next]
    return is_stronger and not ladder.is_finished
