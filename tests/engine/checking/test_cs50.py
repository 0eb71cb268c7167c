"""The rules of `cs50`, on answers that are made up from the plain minimax."""

import pytest

from engine import parse_layout
from engine.checking import cs50
from tests import reference

LAYOUTS = ["xxxoo____", "xx_ooox__", "xoxxoooxx", "xox_o_x__", "x___o___x", "xo_______"]


def right_answers(layout):
    ended, me, free = (
        reference.result(layout),
        reference.turn(layout),
        reference.empty_cells(layout),
    )
    cells = [(row, col) for row in range(3) for col in range(3)]
    results = [
        [[*cells[cell]], "gave", reference.after(layout, cell)]
        if cell in free
        else [[*cells[cell]], "raised", "raised ValueError"]
        for cell in range(9)
    ]
    return {
        "player": me.upper(),
        "actions": f"{{{', '.join(str(cells[cell]) for cell in free)}}}",
        "result": results,
        "winner": {"x": "X", "o": "O"}.get(ended),
        "terminal": bool(ended),
        "utility": {"x": 1, "o": -1}.get(ended, 0),
        "minimax": None if ended else str(cells[reference.best_moves(layout)[0]]),
    }


@pytest.mark.parametrize(
    ("layout", "name", "value", "is_wrong"),
    [
        ("xox_o_x__", "minimax", "(1, 0)", False),  # It wins, though not soonest.
        ("x___o___x", "minimax", "(0, 2)", True),
        ("xxxoo____", "minimax", "(2, 2)", True),
        ("xxxoo____", "player", "anything", False),
        ("xxxoo____", "actions", "anything", False),
        ("xo_______", "utility", "anything", False),
        ("xoxxoooxx", "winner", "D", True),
        ("xoxxoooxx", "terminal", False, True),
        ("xx_ooox__", "utility", 1, True),
        ("xo_______", "result", [[[0, 0], "gave", "xo_______"]], True),
        ("xo_______", "result", [[[-1, 2], "gave", "xo______x"]], True),
        ("xo_______", "result", [[[0, 2], "gave", "xo____x__"]], True),
        ("xo_______", "result", [[[0, 2], "changed", "xox______"]], True),
        ("xo_______", "result", [[[0, 2], "raised", "raised KeyError"]], True),
    ],
)
def test_one_answer_fails_its_own_rule_or_none(monkeypatch, layout, name, value, is_wrong):
    def call(names, asked):
        answers = right_answers(asked) | ({name: value} if asked == layout else {})
        return {each: {"value": answers[each]} for each in names}

    monkeypatch.setattr(cs50, "positions_in_order", lambda: map(parse_layout, LAYOUTS))
    grading = cs50.Grading(call, lambda asked, _: {"value": right_answers(asked)["minimax"]})
    grading.go()
    passed = {rule: check.passed for rule, check in grading.checks.items()}
    assert passed == dict.fromkeys(passed, True) | {name: not is_wrong}
