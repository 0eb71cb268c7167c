"""How a player is getting on: the ladder, the rating, and whom to play next."""

from engine.games import kind_of
from engine.opponents.ladder import A_DRAW_IS_ENOUGH, Ladder, heights_on
from engine.opponents.rating import PROVISIONAL_GAMES, Rating
from engine.opponents.roster import COMPUTERS, allows_perfect_play
from engine.rules.game import Rules
from engine.wording import counted
from storage.totals import Score
from tui.game.session import Session
from tui.wording.narration import EVEN_START, opponent_title
from tui.wording.prompts import Prompts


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


def in_all(score: Score, is_against_the_computer: bool) -> tuple[str, str]:
    """Sum up the score over every board, in full and in a shorter form.

    Between two people only the games are counted, as it would not be clear whose wins were meant.
    """
    if not any(score):
        return "", ""
    games = f"{sum(score):,}"
    figures = f"won {score.won:,} of {games}" if is_against_the_computer else f"{games} played"
    return f"All games: {figures}", f"All: {figures}"


def rating_words(rating: Rating) -> str:
    """Give the rating or, while it is provisional, the number of games until there is one."""
    to_go = counted(PROVISIONAL_GAMES - rating.games, "game")
    return f"Rating in {to_go}" if rating.is_provisional else f"Rating {rating.points}"


def is_a_newcomer(session: Session) -> bool:
    """Return whether the player has never played this game, whose rules need a lesson."""
    board = session.match.board
    if not kind_of(board).course.offer or session.match.has_begun or session.friend:
        return False
    return not any(map(any, session.standing.scores(board).values()))


def lesson_offer(board: Rules, keys: Prompts) -> str:
    return f"{kind_of(board).course.offer} {keys.lesson} to learn it in two minutes."


def first_tip(session: Session, keys: Prompts) -> str:
    """Return the tip for a game that the person has not yet moved in, or else nothing."""
    match = session.match
    if match.opening and not match.has_begun:
        return EVEN_START
    if match.has_begun or match.opponent.word not in COMPUTERS:
        return ""
    opponent = opponent_title(match.opponent.name, match.board)
    if match.opponent.word not in A_DRAW_IS_ENOUGH or not _is_too_hard(session):
        return f"{opponent}: {COMPUTERS[match.opponent.name].described_on(match.board)}"
    claim = "never loses" if allows_perfect_play(match.board) else "is very strong"
    return f"{opponent} {claim}. {keys.next_opponent} for an easier opponent."


def rating_change(session: Session) -> str:
    """Say what a finished game did to the rating, or nothing if the opponent has no rating."""
    (_, rating, gain), match = session.reward, session.match
    if match.opponent.word not in COMPUTERS:
        return ""
    if rating is None:
        too_late = "It was lost before the help came, so it is rated as a loss."
        return too_late if match.forfeited else "A game with help is not rated."
    if rating.is_provisional:
        return f"A rating comes in {counted(PROVISIONAL_GAMES - rating.games, 'game')}."
    if rating.games == PROVISIONAL_GAMES:
        return f"Your first rating here is {rating.points}."
    if not gain:
        return f"Your rating stays at {rating.points}."
    return f"Your rating {'rose' if gain > 0 else 'fell'} by {abs(gain)}, to {rating.points}."


def what_next(session: Session, keys: Prompts) -> str:
    """Suggest the next opponent after a game, if that is not the one who was just played."""
    match = session.match
    opponent, board = session.standing.next_game(match)
    if match.person and match.loser == match.person and _is_too_hard(session):
        return f"Too hard? {keys.next_opponent} to play {opponent_title(opponent, board)}."
    if not (session.reward.has_gone_up and session.standing.ladder(match.board).place):
        return ""
    if board != match.board:
        return f"You are at the top of this ladder! {keys.next_opponent} to try {board.title}."
    if session.standing.ladder(board).is_finished:
        return "You have climbed every ladder!"
    return f"Well done! {keys.next_opponent} to go on to {opponent_title(opponent, board)}."


def _is_too_hard(session: Session) -> bool:
    """Return whether this game's opponent is stronger than the player's next on the ladder."""
    board, opponent = session.match.board, session.match.opponent.word
    ladder = session.standing.ladder(board)
    return not ladder.is_finished and heights_on(board).get(opponent, 0) > ladder.place + 1
