"""A mistake or a missed win in words. The causes are read from the lines that the judge found.

A sentence gives a cause, or is left out.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.coach.reasons import NO_REASON, Reason, facts_about, point_of
from engine.games import kind_of
from engine.ideas.idea import Idea, Move
from engine.review.comments import Comment
from engine.rules.game import Rules, State, members, other, union
from engine.wording import sentence

MOST_MARKS_NAMED = 2


class Cause(NamedTuple):
    """The danger that a player let happen, or that they could have made themselves."""

    verb: str
    """Either "allowed" or "missed"."""
    idea: str

    def words(self, board: Rules) -> str:
        return f"{self.verb} {kind_of(board).ideas.dangers[self.idea].noun}"

    def to_learn(self, board: Rules) -> Idea:
        ideas = kind_of(board).ideas
        return ideas[ideas.dangers[self.idea].answer if self.verb == "allowed" else self.idea]


class Explanation(NamedTuple):
    fault: str
    """The sentence on what the move that was played let happen."""
    advice: str
    """The sentence on what the better move does."""
    cause: Cause | None
    cells: int = 0
    """The cells that the advice is about, as a bit set."""

    def __str__(self) -> str:
        return f"{self.fault} {self.advice}".strip()


class _Point(NamedTuple):
    """What one move of a line does."""

    step: int
    cell: int
    name: str
    clause: str
    idea: Idea


@lru_cache(maxsize=512)
def explain(position: State, played: int, comment: Comment) -> Explanation:
    the_cell, better = position.board.the_cell, comment.better
    fault, cause = _fault(position, played, comment)
    fault = fault and sentence(f"{the_cell(played)} {fault}")
    if better is None:
        return Explanation(fault, "", cause)
    if comment.verdict == "missed win":
        blow = next(_blows(position, comment.better_line), None)
        how = _way_to(position, played, comment.better_line, blow)
        advice = how and sentence(f"{the_cell(better)} would have won: it {how}")
        return Explanation(fault, advice, blow and Cause("missed", blow.idea.name))
    reason = why_better(position, played, comment)
    if not cause and reason and reason.idea and _is_a_danger(position, reason.idea):
        cause = Cause("missed", reason.idea.name)
    was = "was probably" if comment.is_in_doubt else "was"
    advice = sentence(f"{the_cell(better)} {was} better: it {reason.clause}") if reason else ""
    return Explanation(fault, advice, cause, reason.cells if reason else 0)


def _fault(position: State, played: int, comment: Comment) -> tuple[str, Cause | None]:
    """Return the clause that says what a move let happen, and the danger in that."""
    after, rival, line = position.play(played), other(position.turn).upper(), comment.refutation
    instead = position if comment.better is None else position.play(comment.better)
    is_missed_win = comment.verdict == "missed win"
    if comment.loses and (blow := next(_blows(after, line), None)):
        loses = "turns a win into a loss" if is_missed_win else "loses"
        start = f"starts with {after.board.the_cell(line[0])}, and later " if blow.step else ""
        clause = f"{loses}: {rival} {start}plays {blow.name}, which {blow.clause}"
        return clause, Cause("allowed", blow.idea.name)
    if is_missed_win:
        return "", None  # The cause is in the better move.

    replies = [*_points(after, line[:1])]
    blow = next((each for each in replies if _is_a_danger(after, each.idea)), None)
    ideas = kind_of(position.board).ideas
    if ideas.free_move and _may_play_anywhere(after) and not _may_play_anywhere(instead):
        use = f", and {blow.name} {blow.clause}" if blow else ""
        return f"lets {rival} play anywhere{use}", Cause("allowed", ideas.free_move)
    for reply in replies:
        if reply.idea.kind == "attack" and not _is_possible(instead, reply):
            cause = Cause("allowed", reply.idea.name) if reply is blow else None
            return f"lets {rival} play {reply.name}, which {reply.clause}", cause
    if comment.loses and line:
        return f"lets {rival} start a winning attack at {after.board.the_cell(line[0])}", None
    return "", None


def _way_to(position: State, played: int, line: tuple[int, ...], blow: _Point | None) -> str:
    """Say what the first move of a line does, and what it leads to."""
    if blow and not blow.step:
        return blow.clause
    attacks = (each.clause for each in _points(position, line[:1]) if each.idea.kind == "attack")
    first = next(attacks, "") or next(_differences(position, played, line[0]), NO_REASON).clause
    if not blow:
        return first
    if not first:
        return f"leads to {blow.name}, which {blow.clause}"
    return f"{first}, and later {blow.name} {blow.clause}"


def why_better(position: State, played: int, comment: Comment) -> Reason | None:
    """Return what the better move does that the move which was played did not."""
    line, kind = comment.better_line, kind_of(position.board)
    if kind.is_solved:
        point = point_of(position, line[0])
        own = [point] if point else []
    else:
        own = [*_differences(position, played, line[0])]
    for reason in own:
        assert reason.idea
        if reason.idea.kind == "defence" or _is_a_danger(position, reason.idea):
            return reason
    if clause := _what_it_stops(position, played, comment):
        return Reason(clause)
    blow = next((each for each in _blows(position, line) if each.step), None)
    if blow and not comment.loses:
        return Reason(_way_to(position, played, line, blow))
    sharp = (reason for reason in own if reason.idea and reason.idea.kind == "attack")
    return next(sharp, None) or _more_lines(position, played, line[0]) or next(iter(own), None)


def _more_lines(position: State, played: int, better: int) -> Reason | None:
    """Name marks that the better move is in line with, and the move that was played is not."""
    board = position.board
    for side, verb in ((other(position.turn), "blocks"), (position.turn, "lines up with")):
        begun, marks = position.begun_lines(side), position.marks(side)
        ours, theirs = (union(e for e in begun if e >> cell & 1) for cell in (better, played))
        if cells := members(ours & ~theirs & marks)[:MOST_MARKS_NAMED]:
            names = " and ".join(map(board.the_cell, cells))
            which = f"{side.upper()}'s mark{'s' * (len(cells) > 1)} at {names}"
            return Reason(f"{verb} {which}, and {board.the_cell(played)} does not")
    return None


def _what_it_stops(position: State, played: int, comment: Comment) -> str:
    """Say how the better move spoils the attack that wins against the move that was played."""
    kind, better, attack = kind_of(position.board), comment.better_line[0], comment.refutation
    blow = next(_blows(position.play(played), attack), None)
    if not (comment.loses and blow and kind.threats_force_a_block):
        return ""
    rival, danger = other(position.turn).upper(), kind.ideas.dangers[blow.idea.name].noun
    if better in attack[: max(2, blow.step) + 1 : 2]:
        return f"takes a cell that {rival} needs for {danger}"
    instead = position.play(better)
    if instead.threats(position.turn):  # It only puts the attack off, so the next move matters.
        defences = (e for e in _points(position, comment.better_line) if e.idea.kind == "defence")
        point = next((each for each in defences if each.step), None)
        return f"makes {rival} block, and then {point.name} {point.clause}" if point else ""
    cut = union(line for line in position.begun_lines(other(position.turn)) if line >> better & 1)
    for point in _points(position.play(played), attack[: blow.step + 1]):
        for cell in attack[instead.ply - position.ply - 1 : point.step]:
            if cell not in instead.legal_moves:
                return ""
            instead = instead.play(cell)
        is_cut = cut >> point.cell & 1 and not _is_possible(instead, point)
        if is_cut and point.idea.kind == "attack":
            return f"cuts a line that {rival} needs, so {point.name} can no longer {point.idea.aim}"
    return ""


def _differences(position: State, played: int, better: int) -> Iterator[Reason]:
    """Yield each idea that the better move has and the other lacks, with the minor ones last."""
    move, shared = Move(position, better, played), ""
    ideas = sorted(kind_of(position.board).ideas.values(), key=lambda idea: idea.kind == "minor")
    for idea in ideas:
        if not (fact := idea.fact_about(move)):
            continue
        in_played = idea.in_move(position, played)
        if not in_played:
            yield Reason(shared + fact.clause, fact.cells, idea)
        elif not shared and idea.kind != "quiet" and fact == in_played and not position.claims:
            shared = f"{fact.clause}, as {position.board.the_cell(played)} does, but also "


def _points(position: State, line: tuple[int, ...]) -> Iterator[_Point]:
    """Yield what each move of the first side does, in the order of the line."""
    for step, cell in enumerate(line):
        if step % 2 == 0:
            for clause, _, idea in facts_about(position, cell):
                assert idea
                yield _Point(step, cell, position.board.the_cell(cell), clause, idea)
        position = position.play(cell)


def _blows(position: State, line: tuple[int, ...]) -> Iterator[_Point]:
    return (each for each in _points(position, line) if _is_a_danger(position, each.idea))


def _is_a_danger(position: State, idea: Idea) -> bool:
    return idea.kind != "quiet" and idea.name in kind_of(position.board).ideas.dangers


def _is_possible(position: State, point: _Point) -> bool:
    return point.cell in position.legal_moves and bool(point.idea.in_move(position, point.cell))


def _may_play_anywhere(position: State) -> bool:
    return len(position.regions_in_play) > 1
