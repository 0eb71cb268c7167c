"""How a player is getting on: the ladder, the rating, and what is waiting today."""

from typing import NamedTuple

from engine.opponents.rating import Rating
from engine.opponents.roster import COMPUTERS
from engine.wording import counted
from storage.totals import Score
from tui.game.session import Session
from tui.game.training import Progress
from tui.wording.narration import game_title, opponent_title

HARDEST = ("perfect", "cunning")
RESULT_HEADINGS = ("Won", "Drawn", "Lost")


class Waiting(NamedTuple):
    """One row of Today."""

    action: str
    """The name of the action in `PLAY` that leads there."""
    words: str
    briefly: str
    aside: str = ""


def goal(opponent: str) -> str:
    return "Draw with Perfect" if opponent == "perfect" else f"Beat {opponent_title(opponent)}"


def in_all(score: Score) -> str:
    return f"In all: {counted(score.first, 'win')} in {counted(sum(score), 'game')}"


def rating_words(rating: Rating) -> str:
    return f"{rating.points}{' (provisional)' if rating.is_provisional else ''}"


def today(session: Session, puzzles: Progress, rating: Rating) -> list[Waiting]:
    streak = f"{puzzles.streak:,}-day streak" if puzzles.streak else ""
    if puzzles.today and puzzles.today.solved:
        daily = Waiting("app.daily", "Daily solved", "Daily ✓", streak)
    else:
        daily = Waiting("app.daily", "Daily puzzle", "Daily", streak)
    practice = f"{counted(puzzles.due, 'mistake')} to practise" if puzzles.due else "More puzzles"
    rows = [
        daily,
        Waiting("app.puzzles", practice, f"{puzzles.due:,} to fix" if puzzles.due else "Puzzles"),
    ]
    if suggestion := session.suggestion:
        is_here = suggestion.board == session.match.board
        aim = goal(suggestion.opponent) if is_here else f"Try {game_title(suggestion.board)}"
        briefly = opponent_title(suggestion.opponent) if is_here else "Next game"
        rows.append(Waiting("challenge", f"Next: {aim[0].lower()}{aim[1:]}", briefly))
    if not rating.games:
        return [*rows, Waiting("app.statistics", "No rating yet", "Stats")]
    return [
        *rows,
        Waiting("app.statistics", f"Rating {rating_words(rating)}", f"★ {rating.points}"),
    ]


def first_tip(session: Session, briefly: bool = False) -> str:
    """For a game that the person has not yet moved in."""
    match = session.match
    if match.opening is not None or match.opponent.word not in COMPUTERS:
        return ""
    opponent = opponent_title(match.opponent.name)
    if session.is_matched:
        return f"{opponent} is matched to you."
    if briefly:
        return "Press m for the menu." if match.board.has_named_cells else "Press ? for the rules."
    if match.opponent.word not in HARDEST:
        return f"{opponent}: {COMPUTERS[match.opponent.name].description}"
    claim = "never loses" if match.board.allows_perfect_play else "is very strong"
    return f"{opponent} {claim}. Press o to choose an easier opponent."


def rating_change(session: Session) -> str:
    """After a game. It is blank for one against an opponent that has no rating."""
    _, rating, gain, _ = session.reward
    if rating is None:
        is_unrated = session.match.assisted and session.match.opponent.word in COMPUTERS
        return "A game with help is not rated." if is_unrated else ""
    if rating.games == 1:
        return f"Your first rating here is {rating.points}."
    if not gain:
        return f"Your rating stays at {rating.points}."
    return f"Your rating {'rose' if gain > 0 else 'fell'} by {abs(gain)}, to {rating.points}."


def what_next(session: Session) -> str:
    """After a game, if there is more to offer than another like it."""
    suggestion = session.suggestion
    if suggestion and suggestion.is_easier:
        return f"Too hard? Press c to play {opponent_title(suggestion.opponent)}."
    if not session.reward.has_climbed:
        return ""
    if suggestion is None:
        return "You have climbed every ladder!"
    if suggestion.board != session.match.board:
        return f"You finished this ladder! Press c to try {game_title(suggestion.board)}."
    return f"Well done! Press c to go on to {opponent_title(suggestion.opponent)}."
