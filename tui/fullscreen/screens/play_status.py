"""The lines under the board: what has happened, whose move it is, and what to press."""

from textual.content import Content

from tui.fullscreen.themes import OUTCOME_INKS
from tui.fullscreen.widgets.links import link
from tui.model.aim import Aim
from tui.model.session import Session
from tui.text import narration, progress

WIDTH = 78


def play_status(session: Session, aim: Aim, remark: str, is_roomy: bool) -> Content:
    """A `remark` stands in for the last move."""
    match = session.match
    if match.result:
        return _after_the_game(session, remark, is_roomy)
    if session.failure:
        # The error comes last, since it may be too long for the screen.
        return Content.assemble(("Enter asks again. ", "bold"), (f"{session.failure}.", "$loss"))
    news = remark or narration.last_move(match, session.reply_was_unproven)
    prompt = Content.styled(narration.whose_move(match), "bold")
    advice = "" if match.computer_to_move else narration.how_to_move(match, aim)
    tip = progress.first_tip(session, briefly=not is_roomy or bool(match.board.regions))

    if match.board.regions and not is_roomy:  # The board needs all but two lines.
        return Content(remark) if remark else prompt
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
    match = session.match
    outcome = narration.outcome(match)
    ending = Content.styled(narration.ending(match), f"bold {OUTCOME_INKS[outcome]}")
    again = link(Content("n plays again"), "screen.new_game")
    review = link(Content("r shows why" if outcome == "lost" else "r reviews"), "app.review")
    what_next = progress.what_next(session)
    if session.lost_game and is_roomy and not what_next:
        review = Content.assemble(
            review, ", ", link(Content("p: find the better move"), "app.puzzles")
        )
    keys = (
        Content.assemble(remark, " ", again, ".")
        if remark
        else Content.assemble(again, ", ", review, ".")
    )
    offer = link(Content.styled(what_next, "bold $accent"), "screen.challenge")
    if not offer:
        return _joined("\n" if is_roomy else " ", ending, keys)
    fits = is_roomy and ending.cell_length + keys.cell_length < WIDTH
    return _joined("\n" if is_roomy else " ", _joined(" ", ending, keys if fits else ""), offer)


def _joined(between: str, *parts: Content | str) -> Content:
    return Content(between).join(part for part in parts if part)
