"""Layouts as people paste them."""

import pytest

from engine import parse_layout
from engine.errors import NotationError


@pytest.mark.parametrize(
    "pasted",
    [
        '[["X", null, null], [null, "O", null], [null, null, null]]',
        "board = [['X', None, None],\n [None, 'O', None],\n [None, None, None]]\n",
        "[['X', EMPTY, EMPTY], [EMPTY, 'O', EMPTY], [EMPTY, EMPTY, EMPTY]]",
        '["X  "," O ","   "]',
        "['X', ' ', ' ', ' ', 'O', ' ', ' ', ' ', ' ']",
        "(1, 0, 0, 0, 2, 0, 0, 0, 0)",
        "[[1 0 0]\n [0 2 0]\n [0 0 0]]",
        "X  , O ,   ",
        "x,b,b,b,o,b,b,b,b",
        "x,b,b,b,o,b,b,b,b,negative",
        "x,,,,o,,,,",
        "XEEEOEEEE",
        "100020000",
        "1|0|0\n0|2|0\n0|0|0",
        "x|1|2\n3|o|5\n6|7|8",
        "x|8|9\n4|o|6\n1|2|3",
        "|x  |\n| o |\n|   |",
        "|x__|\n|_o_|\n|___|",
        "x..|\n.o.|\n...",
        " X |   |   \n---+---+---\n   | O |   \n---+---+---\n   |   |   ",
        "X| | \r\n-----\r\n |O| \r\n-----\r\n | | \r\n",
        "X | 2 | 3\n---------\n4 | O | 6\n---------\n7 | 8 | 9",
        "+---+---+---+\n| X |   |   |\n+---+---+---+\n|   | O |   |\n|   |   |   |\n+---+---+---+",
        "```text\nX . .\n. O .\n. . .\n```",
        "X\xa0.\xa0.\n.\xa0O\xa0.\n.\xa0.\xa0.",
    ],
)
def test_is_read(pasted):
    assert parse_layout(pasted).layout == "x___o____"


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("[[1, 0, 0], [0, -1, 0], [0, 0, 0]]", "whether 1 or -1 is X"),
        ("x00000000", "could mean O or an empty cell"),
        ("X | | \n | O\n | | ", "each row"),
        ('[["X", null], [null, "O", null, null], [null, null, null]]', "each row"),
        ('["X", "O"]', "2 cells"),
        ("['X', 'Y', '', '', '', '', '', '', '']", "'y' is not a cell"),
        ("1|2|_\n_|1|_\n_|_|_", "'1' is not a cell"),
        ("x|0|3\n4|5|6\n7|8|9", "could mean O"),
        ("|x    |\n|o    |\n|     |", "write _ for an empty cell"),
        ("X O", "write _ for an empty cell"),
    ],
)
def test_is_refused_with_its_cause(pasted, cause):
    with pytest.raises(NotationError, match=cause):
        parse_layout(pasted)


@pytest.mark.parametrize("numbers", [("", "", ""), ("1 ", "2 ", "3 ")])
@pytest.mark.parametrize("frame", ["", "|"])
@pytest.mark.parametrize("letters", ["", "    a   b   c\n"])
def test_a_drawing_may_have_a_frame_row_numbers_and_letters_in_any_mix(numbers, frame, letters):
    rows = (" x | o |   ", "   | x |   ", " o |   |   ")
    drawing = "\n".join(f"{n}{frame}{row}{frame}" for n, row in zip(numbers, rows, strict=True))
    assert parse_layout(letters + drawing).layout == "xo__x_o__"
