"""A review in words, and as JSON."""

from collections.abc import Iterator
from typing import Any

from engine.review.comments import HOPELESS, Comment, Judgement
from engine.review.explanation import explain
from engine.rules.game import BOTH_SIDES, other
from engine.rules.match import Match
from engine.search.analysis import Bounds
from engine.search.chances import FORCED, chance_of_winning
from engine.solving.solver import Advice
from engine.wording import own_moves, sentence
from tui.game.reviewing import Review
from tui.wording.narration import mid_sentence, who

AHEAD, LONGEST_COUNT = 58, 15


def headline(judgement: Judgement, ply: int) -> str:
    """Name a key moment without giving its answer away."""
    name = who(judgement.match, judgement.match.positions[ply].turn)
    if ply == judgement.turning_point:
        return "The turning point"
    is_a_win = judgement.slips()[ply].verdict == "missed win"
    return f"{name} missed a win" if is_a_win else f"{name} made a mistake"


def accuracy(judgement: Judgement) -> list[tuple[str, str]]:
    """Return each side's name and accuracy."""
    shares = {side: judgement.accuracy(side) for side in BOTH_SIDES}
    return [(who(judgement.match, s), f"{n}%") for s, n in shares.items() if n is not None]


def caveat(judgement: Judgement) -> str:
    """Say that the review rests on estimates, unless all of it is proven."""
    is_proven = all(comment.proven for comment in judgement.moves_of(None).values())
    return "" if is_proven else "This rests on estimates."


def challenge(judgement: Judgement, ply: int, asks: bool = True) -> str:
    """Say what happened at a key moment, and ask for the better move."""
    match, slip = judgement.match, judgement.slips()[ply]
    side, played = match.positions[ply].turn, match.board.the_cell(match.moves[ply])
    name, turned = who(match, side), "The game turned here. " * (ply == judgement.turning_point)
    if slip.verdict == "missed win":
        return f"{turned}{name} could have won, but played {played}.{' Find the win.' * asks}"
    rival = mid_sentence(who(match, other(side)))
    outcome = "could then win" if slip.loses else "then had better chances"
    return f"{turned}{name} played {played}, and {rival} {outcome}.{' Find a better move.' * asks}"


def on_a_line(review: Review) -> str:
    """Say why the line on the board is good or bad or, with no cause to give, which line it is."""
    said, match, slip = review.explanation(review.ply), review.match, review.slip
    if review.line_shown == "better" and slip and slip.better is not None:
        return said.advice or f"This is how it could go after {match.board.the_cell(slip.better)}."
    played = match.board.the_cell(match.moves[review.ply])
    return said.fault or f"This is how it could go after {played}."


def on_a_try(line: Match, comment: Comment | None) -> str:
    """Say what is wrong with the last move of a line, or else only what it was."""
    position, played = line.positions[-2], line.moves[-1]
    fault = explain(position, played, comment).fault if comment and comment.is_a_slip else ""
    return fault or f"{position.turn.upper()} tries {line.board.the_cell(played)}."


def standing(advice: Advice) -> str:
    """Say who is ahead or, where that is proven, who wins and how soon."""
    position, (lower, upper) = advice.analysis.position, advice.analysis.bounds
    leader = "X" if advice.outlook > 0 else "O"
    if lower > 0 or upper < 0:
        slowest = lower if lower > 0 else upper
        moves = own_moves(Bounds(slowest, slowest).value(position).moves_to_end or 0)
        if lower == upper:
            return f"{leader} wins in {moves}."
        return (
            f"{leader} wins in {moves} or fewer." if moves <= LONGEST_COUNT else f"{leader} wins."
        )
    if lower == upper:
        return "With best play it is a draw."
    if abs(advice.outlook) >= FORCED:
        return f"{leader} is winning."
    chance = round(chance_of_winning(abs(advice.outlook)))
    return (
        "It is about even." if chance < AHEAD else f"{leader} is ahead: {chance} to {100 - chance}."
    )


def summary(judgement: Judgement) -> str:
    if (ply := judgement.turning_point) is not None:
        return f"The game turned at move {ply + 1}."
    if not judgement.is_whole:
        return "The judge is still looking."
    for_the_loser = judgement.outlooks[-1] * (1 if judgement.loser == "x" else -1)
    if judgement.match.resigned and for_the_loser > HOPELESS:
        return "The game did not look lost yet."
    if not judgement.slips():
        return "No mistake was found."
    return "No single move decided it." if judgement.loser else ""


def story(review: Review) -> Iterator[str]:
    """Yield the summary, the accuracy and the key moments, but none of the answers."""
    judgement = review.judgement
    yield summary(judgement)
    if shares := accuracy(judgement):
        yield f"Accuracy: {', '.join(map(' '.join, shares))}. {caveat(judgement)}".strip()
    for ply in judgement.key_moments:
        yield sentence(f"Move {ply + 1}: {headline(judgement, ply)}")


def review_lines(review: Review) -> Iterator[str]:
    """Yield the story, and then every move, with whatever there is to say about it."""
    match, slips = review.match, review.judgement.slips()
    yield from filter(None, story(review))
    for ply, cell in enumerate(match.moves):
        line = f"{ply + 1:>2}. {match.positions[ply].turn.upper()} {match.board.place(cell)}"
        if ply < match.opening:
            yield f"{line}, given"
            continue
        if ply not in slips:
            yield ": ".join(filter(None, (line, review.remark_at(ply))))
            continue
        moves = ", ".join(map(match.board.place, slips[ply].better_line))
        said = f"{review.explanation(ply)} The better line: {moves}.".strip()
        yield f"{line}, {slips[ply].verdict}: {said}"


def review_fields(review: Review, note: str) -> dict[str, Any]:
    match, judgement, comments = review.match, review.judgement, []
    for ply, comment in enumerate(filter(None, judgement.comments)):
        said = review.explanation(ply) if comment.is_a_slip else None
        is_missed_win = comment.verdict == "missed win"
        comments.append(
            {
                "number": ply + 1,
                "side": match.positions[ply].turn,
                "cell": match.moves[ply],
                "verdict": comment.verdict,
                "better": comment.better,
                "line": comment.better_line if is_missed_win else comment.refutation,
                "better_line": comment.better_line,
                "proven": comment.proven,
                "idea": said and said.cause and said.cause.idea,
                "reason": str(said or review.remark_at(ply)) or None,
            }
        )
    turning_point = judgement.turning_point
    return {
        "board": match.board.name,
        "moves": match.moves,
        "result": match.result,
        "resigned": match.resigned,
        "note": note or None,
        "turning_point": None if turning_point is None else turning_point + 1,
        "key_moments": [ply + 1 for ply in judgement.key_moments],
        "accuracy": {side: judgement.accuracy(side) for side in BOTH_SIDES},
        "comments": comments,
    }
