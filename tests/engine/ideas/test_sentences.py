"""Each idea's sentence is read back, and its facts are checked by the rules alone.

Those of 3×3 are checked in every position by `tests/engine/review/test_review.py`.
"""

import re
from collections import Counter
from random import Random

import pytest

from engine import parse_board
from engine.coach.reasons import point_of
from engine.games import MAIN_GAMES, kind_of
from engine.ideas.idea import Move
from engine.puzzles.fresh import games_on
from engine.puzzles.lessons import lessons_for
from engine.rules.game import PLACES, members, other, winning_moves
from engine.rules.notation import parse_cell, replay
from engine.search.budget import Budget
from tests.support import position_of

TRIPLES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
NAMES = ["top row", "middle row", "bottom row", "left column", "middle column", "right column"]
LINES = dict(
    zip([*NAMES, "diagonal from the top left", "diagonal from the top right"], TRIPLES, strict=True)
)


def claims_of_ultimate(before, cell):
    after, me, rival = before.play(cell), before.turn, other(before.turn)
    here = next(place for place, cells in enumerate(before.board.regions) if cell in cells)

    def lines(position, place):
        marks = [position.mark_at(each) or "_" for each in position.board.regions[place]]
        return [sorted(marks[each] for each in line) for line in TRIPLES]

    def can_win(position, side, place):
        return not position.claims[place] and ["_", side, side] in lines(position, place)

    def takings(position):
        mine = position.claims.count(position.turn)
        results = map(position.play, position.legal_moves)
        return [each for each in results if each.claims.count(position.turn) > mine]

    def keeps_out(place):
        others = (before.play(each).regions_in_play for each in before.legal_moves)
        return place not in after.regions_in_play and any(place in each for each in others)

    def squeezes(place, prize):
        pays = {
            "win the game": winning_moves,
            "win a board": takings,
            "play anywhere": lambda each: len(each.regions_in_play) > 1,
            "win a board or play anywhere": lambda each: (
                takings(each) or len(each.regions_in_play) > 1
            ),
        }[prize]
        return after.forced == place and all(pays(after.play(each)) for each in after.legal_moves)

    def is_dead_for_them(line):
        return any(
            after.claims[place] in (me, "d")
            or (not after.claims[place] and all(me in each for each in lines(after, place)))
            for place in line
        )

    def near_lines():
        through = [[after.claims[each] for each in line] for line in TRIPLES if here in line]
        return sum(line.count(me) == 2 and None in line for line in through)

    def wins(place):
        return place == here and after.claims[here] == me

    return {
        "wins the game with the (.+) of boards": lambda line: all(
            after.claims[each] == me for each in LINES[line]
        ),
        "wins the game with a diagonal of boards": lambda: any(
            all(after.claims[each] == me for each in line) for line in ((0, 4, 8), (2, 4, 6))
        ),
        "stops THEM from winning the game in BOARD": lambda place: (
            can_win(before, rival, place) and before.threats(rival) and not winning_moves(after)
        ),
        "does not send THEM to BOARD, where THEM would win the game": lambda place: (
            can_win(after, rival, place) and after.threats(rival) and not winning_moves(after)
        ),
        "is a squeeze: every reply in BOARD lets ME (.+)": squeezes,
        "wins BOARD, and leaves ME one board short in two lines": lambda at: (
            wins(at) and near_lines() > 1
        ),
        "wins BOARD": wins,
        "wins BOARD, ME's second in the (.+)": lambda place, line: (
            wins(place) and [after.claims[each] for each in LINES[line]].count(me) == 2
        ),
        "wins BOARD, and gives THEM no board in return": lambda at: wins(at) and not takings(after),
        "offers BOARD: if THEM takes it, ME can win BOARD": lambda place, gained: (
            after.forced == place
            and all(map(takings, takings(after)))
            and can_win(takings(after)[0], me, gained)
        ),
        "blocks THEM's two in a row in BOARD": lambda place: (
            can_win(before, rival, place) and not can_win(after, rival, place)
        ),
        "sends THEM to BOARD, which is on no line that THEM can still finish": lambda place: (
            after.forced == place
            and all(is_dead_for_them(each) for each in TRIPLES if place in each)
        ),
        "threatens to win BOARD( in two ways)?": lambda place, twice: (
            place == here and lines(after, place).count(["_", me, me]) > bool(twice)
        ),
        "does not send THEM to BOARD, where THEM has two in a row": lambda place: (
            keeps_out(place) and can_win(after, rival, place)
        ),
        "does not send THEM to BOARD, where ME has two in a row that THEM could block": (
            lambda place: keeps_out(place) and can_win(after, me, place)
        ),
        "does not let THEM play anywhere, as CELL would": lambda rival_move: (
            len(after.regions_in_play) == 1 < len(before.play(rival_move).regions_in_play)
        ),
        "sends THEM to BOARD, where nobody has played yet": lambda place: (
            after.forced == place and lines(after, place) == [["_"] * 3] * 8
        ),
        "sends THEM to BOARD, where THEM can make no threat": lambda place: (
            after.forced == place
            and not any(can_win(after.play(each), rival, place) for each in after.legal_moves)
        ),
        "spoils a line that THEM began in BOARD": lambda place: any(
            rival in old and me not in old and me in new
            for old, new in zip(lines(before, place), lines(after, place), strict=True)
        ),
    }


def shapes_at(position, side, cell):
    """In how many directions a mark there would be a part of each shape."""
    board, (row, col), found = position.board, divmod(cell, position.board.cols), Counter()
    for right, down in ((1, 0), (0, 1), (1, 1), (1, -1)):
        spots = [board.cell_at(col + step * right, row + step * down) for step in range(-5, 6)]
        marks = ["#" if at is None else position.mark_at(at) or "." for at in spots]
        text = "".join([*marks[:5], side, *marks[6:]])
        fives = [text[start : start + 5] for start in range(1, 6)]
        sixes = [text[start : start + 6] for start in range(1, 5)]
        closed = {each.count(side) for each in fives if {*each} <= {side, "."}}
        opened = {each.count(side) for each in sixes if re.fullmatch(rf"\.[.{side}]+\.", each)}
        found.update([*closed, *(f"open {size}" for size in opened if size == max(closed))])
    return found


def claims_of_five(before, cell):
    after, me, rival = before.play(cell), before.turn, other(before.turn)
    mine, theirs = shapes_at(before, me, cell), shapes_at(before, rival, cell)

    def with_mark(position, side, at):
        return position._replace(**{side: position.marks(side) | 1 << at})

    def can_make(position, side, name, at):
        shapes = shapes_at(position, side, at)
        wins = with_mark(position, side, at).threats(side).keys() - position.threats(side).keys()
        return (
            not position.mark_at(at)
            and {
                "an open four": shapes["open 4"],
                "a double four": shapes[4] and len(wins) + len(position.threats(side)) > 1,
                "a four-three": shapes[4] and shapes["open 3"],
                "a double three": shapes["open 3"] > 1,
            }[name]
        )

    def has_a_run(position, side, at, depth=9):
        """Whether a four there, and more fours after each block, end in two ways to win."""
        position = with_mark(position, side, at)
        if len(wins := position.threats(side)) != 1 or not depth:
            return len(wins) > 1
        position = with_mark(position, other(side), min(wins))
        return any(
            has_a_run(position, side, each, depth - 1)
            for each in position.threats(other(side)) or position.legal_moves
            if shapes_at(position, side, each)[4]
        )

    def is_a_three(position, side, kind, first, last):
        (top, left), (bottom, right) = (divmod(each, before.board.cols) for each in (first, last))
        length = max(bottom - top, abs(right - left))
        marks = [position.mark_at(at) for at in range(first, last + 1, (last - first) // length)]
        lengths = {"open": [2], "broken": [3], "closed": [2, 3, 4]}[kind]
        return length in lengths and marks.count(side) == 3 and other(side) not in marks

    return {
        "makes five in a row": lambda: after.result == me,
        "blocks THEM's four": lambda: theirs[5] and not after.threats(rival),
        "blocks only one (?:end of THEM's open four|of THEM's fours)": lambda: (
            theirs[5] and after.threats(rival)
        ),
        "makes (an open four|a double four|a four-three|a double three): .+": lambda name: can_make(
            before, me, name, cell
        ),
        "starts a run of fours that wins": lambda: has_a_run(before, me, cell),
        "blocks THEM's (open|broken) three from CELL to CELL": lambda kind, *ends: (
            is_a_three(before, rival, kind, *ends)
            and shapes_at(before, rival, ends[0])["open 3"]
            > shapes_at(after, rival, ends[0])["open 3"]
        ),
        "stops THEM from making (.+) at CELL": lambda name, at: (
            can_make(before, rival, name, at) and not can_make(after, rival, name, at)
        ),
        "stops THEM's run of fours from CELL": lambda at: has_a_run(before, rival, at),
        "makes a four, so THEM must block at CELL": lambda at: mine[4] and at in after.threats(me),
        "makes an? (open|broken) three from CELL to CELL": lambda kind, *ends: (
            mine["open 3"] and is_a_three(after, me, kind, *ends)
        ),
        "gets (.+) ready at CELL": lambda name, at: (
            can_make(after, me, name, at) and not can_make(before, me, name, at)
        ),
        "blocks THEM's open two, and makes one too": lambda: theirs["open 3"] and mine["open 2"],
        "makes two open twos at once": lambda: mine["open 2"] > 1,
        "blocks THEM's open two before it grows to three": lambda: theirs["open 3"],
        "makes an open two, which can grow to three": lambda: mine["open 2"],
        "makes a (closed) three from CELL to CELL, ready for a four": lambda kind, *ends: (
            mine[3] and is_a_three(after, me, kind, *ends)
        ),
        "takes a cell where THEM could make a four": lambda: theirs[4],
    }


def is_true(claims, position, clause):
    """Exactly one wording must fit."""
    me, board, found = position.turn.upper(), position.board, []
    words = {"ME": me, "THEM": "XO".replace(me, ""), "CELL": r"([a-o]\d+)"}
    words["BOARD"] = f"the ({'|'.join(PLACES)}) board"
    for wording, test in claims.items():
        if match := re.fullmatch(re.sub("[A-Z]+", lambda word: words[word[0]], wording), clause):
            kinds = re.findall(r"BOARD|CELL|\((?!\?)", wording)
            read = {"BOARD": PLACES.index, "CELL": lambda name: parse_cell(board, name)}
            parts = zip(kinds, match.groups(), strict=True)
            found.append(test(*(read.get(kind, lambda part: part)(part) for kind, part in parts)))
    [verdict] = found
    return verdict


RARE = {
    "ultimate": [],
    "15x15k5": ["e8 d8 f8 a1 g8 h4 h5 o1 h6 a15 h7 o15"],
}


@pytest.mark.parametrize(
    ("name", "claims", "games"),
    [("ultimate", claims_of_ultimate, 3), ("15x15k5", claims_of_five, 3)],
)
def test_every_fact_is_true_and_lights_cells_of_the_board(name, claims, games):
    board, used = parse_board(name), set()
    played = games_on(board, Random(1), Budget())
    positions = [each for _ in range(games) for each in replay(board, next(played))[:-1]]
    positions += [step.position for lesson in lessons_for(board) for step in lesson.steps]
    for position in [*positions, *(position_of(moves, name) for moves in RARE[name])]:
        game = kind_of(board).search
        for _, cell in game.guesses(game.node_of(position))[:6]:
            for idea in kind_of(board).ideas.values():
                if fact := idea.fact_about(Move(position, cell)):
                    where = position.layout, board.coordinate(cell), fact.clause
                    assert is_true(claims(position, cell), position, fact.clause), where
                    assert 0 <= members(fact.cells)[-1] < board.size
                    used.add(idea.name)
    assert used == set(kind_of(board).ideas)


def test_a_move_without_a_point_is_given_none():
    position = position_of("h8 h9 i8 i9 a1 j9", "15x15k5")
    block, far = (parse_cell(position.board, name) for name in ("g9", "a2"))
    assert (point_of(position, block).idea.name, point_of(position, far)) == ("block-three", None)


def test_the_names_of_the_ideas_are_kept():
    """They are stored with mistakes, and `puzzle --idea` takes them."""
    released = {
        "3x3k3": """win fork block answer-corner answer-center force-fork counterattack stop-fork
            threat prepare-fork most-lines""",
        "ultimate": """win save-game squeeze two-lines win-board trade block dead-board threat
            no-gift keep-threat no-free-move send no-threat spoil""",
        "15x15k5": """five block-four open-four double-four four-three run-of-fours block-three
            double-three stop-four-three stop-run four open-three stop-double-three prepare
            block-and-build double-two block-two open-two closed-three block-closed-three""",
    }
    for board in MAIN_GAMES:
        assert set(released[board.name].split()) <= set(kind_of(board).ideas)
