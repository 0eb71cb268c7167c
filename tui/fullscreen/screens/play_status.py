"""The lines under the board: what has happened, whose move it is, and what to press."""

from textual.content import Content

from tui.fullscreen.themes import OUTCOME_INKS
from tui.fullscreen.widgets.controls import link
from tui.game.aim import Aim
from tui.game.session import Session
from tui.online import wording as online
from tui.wording import narration, progress

WIDTH = 78


def play_status(session: Session, aim: Aim, remark: str, is_roomy: bool) -> Content:
    """A `remark` stands in for the last move."""
    match = session.match
    if trouble := session.friend and online.trouble(session.friend):
        news, line = trouble
        news = remark or f"{narration.ending(match) if match.result else ''} {news}".strip()
        return _joined("\n", news, Content.styled(line, "bold $accent"))
    if match.result:
        return _after_the_game(session, remark, is_roomy)
    if session.failure:
        # The error comes last, since it may be too long for the screen.
        return Content.assemble(("Enter asks again. ", "bold"), (f"{session.failure}.", "$loss"))
    news = remark or narration.last_move(match)
    prompt = Content.styled(narration.whose_move(match, session.own_side), "bold")
    advice = "" if session.awaits_opponent else narration.how_to_move(match, aim)
    tip = progress.first_tip(session, briefly=not is_roomy or bool(match.board.regions))

    if match.board.regions and not is_roomy:  # The board needs all but two lines.
        is_new = match.opening is None and not session.awaits_opponent
        return Content(remark) or (
            Content("Your move. Press ? for the rules.") if is_new else prompt
        )
    if match.board.regions:
        headline = Content(remark) if remark else _joined(" ", news, prompt)
        if tip and headline.cell_length + len(tip) < WIDTH:
            headline = _joined(" ", headline, Content.styled(tip, "$muted"))
        return _joined("\n", headline, Content.styled(advice, "$muted"))
    headline = _joined(
        " ", news, prompt, "" if news or not is_roomy else Content.styled(advice, "$muted")
    )
    return _joined("\n", headline, Content.styled(tip, "$muted"))


def _after_the_game(session: Session, remark: str, is_roomy: bool) -> Content:
    """How it ended and what that did to the rating, and then what to do next."""
    outcome = narration.outcome(session.match)
    ending = Content.styled(narration.ending(session.match), f"bold {OUTCOME_INKS[outcome]}")
    words = "for a rematch" if session.friend else "to play again"
    again = link(Content(f"Press n {words}"), "screen.new_game")
    review = link(Content(f"r to {'see why' if session.lost_game else 'review'}"), "app.review")
    keys = Content.assemble(again, ", or ", review, ".")
    if rematch := session.friend and online.rematch(session.friend):
        keys = link(Content.styled(rematch, "bold $accent"), "screen.new_game")
    elif offer := progress.what_next(session):
        why = Content.assemble("Press ", review, ".") if session.lost_game and is_roomy else ""
        keys = _joined(
            " ", why, link(Content.styled(offer, "bold $accent"), "screen.next_opponent")
        )
    elif session.lost_game and is_roomy and not session.match.resigned:
        puzzle = link(Content("p to find the better move"), "app.puzzles")
        keys = Content.assemble(again, ", ", review, ", or ", puzzle, ".")
    headline = _joined(" ", ending, progress.rating_change(session))
    if headline.cell_length > WIDTH:
        headline = ending  # The scoreboard shows the rating too.
    return _joined("\n" if is_roomy else " ", headline if is_roomy else ending, remark or keys)


def _joined(between: str, *parts: Content | str) -> Content:
    return Content(between).join(part for part in parts if part)
