"""The ladder, `auto` and the way to an easier game, in words."""

from engine.opponents.ladder import LOSSES_BEFORE_AN_OFFER, Rung
from engine.opponents.roster import COMPUTERS
from engine.rules.notation import counted
from storage.totals import Score
from tui.model.session import Session
from tui.text.narration import opponent_title

HARDEST = ("perfect", "cunning")


def goal(rung: Rung) -> str:
    if rung.a_cat_will_do:
        return "Hold Perfect to a cat"
    return (
        "Find Classic's flaw"
        if rung.opponent == "classic"
        else f"Beat {opponent_title(rung.opponent)}"
    )


def in_all(score: Score, is_between_people: bool) -> str:
    wins = f"{score.first:,}–{score.second:,}" if is_between_people else counted(score.first, "win")
    return f"{wins}, {counted(score.cat, 'cat')}"


def first_tip(session: Session, briefly: bool = False) -> str:
    """For a game that the person has not yet moved in."""
    match = session.match
    if match.opening is not None:
        return ""
    opponent = opponent_title(match.opponent.name)
    if session.auto_step is not None:
        verb = {1: "moves up to", 0: "picks", -1: "moves down to"}[session.auto_step]
        return f"Auto {verb} {opponent}."
    if match.opponent.word not in HARDEST:
        if briefly or match.opponent.word not in COMPUTERS:
            return ""
        return f"{opponent}: {COMPUTERS[match.opponent.name].description} v shows the ladder."
    if briefly:
        return "A cat is a draw. v: easier games."
    claim = "never loses" if match.board.allows_perfect_play else "is very strong"
    return f"A draw is called a cat. {opponent} {claim}: v picks an easier opponent."


def what_next(session: Session) -> str:
    """After a game, if there is more to say than "play again". The key is c."""
    suggestion = session.suggestion
    if suggestion and suggestion.is_easier:
        easier = opponent_title(suggestion.opponent)
        return (
            f"{LOSSES_BEFORE_AN_OFFER} losses in a row: c starts an easier game, against {easier}."
        )
    if not session.has_climbed:
        return ""
    if suggestion is None:
        return "You have climbed the whole ladder!"
    return f"A rung of the ladder! c goes on to {opponent_title(suggestion.opponent)}."
