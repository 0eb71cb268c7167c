"""trace, the tree on paper, and reading back the boards that we print."""

import re
from xml.etree import ElementTree

import pytest

from engine import parse_layout
from tests.support import assert_refused, catsgame, json_lines


def words_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_trace_compares_the_searches():
    [report] = json_lines("trace", "--json", "x___o___x")
    assert list(report["searches"]) == ["minimax", "alphabeta", "table", "symmetry"]
    assert (report["searches"]["alphabeta"]["nodes"], report["solver"]["nodes"]) == (318, 6)
    assert "1,053" in catsgame("trace", "x___o___x").stdout


def test_trace_gives_a_line_for_every_call():
    text = catsgame("trace", "--search", "alphabeta", "--depth", "9", "xo__x___o").stdout
    [report] = json_lines("trace", "--json", "xo__x___o")
    assert len(re.findall(r"α.*β", text)) >= report["searches"]["alphabeta"]["nodes"]
    assert "cut" in text


@pytest.mark.parametrize(("layout", "first"), [("xo__x___o", 0), ("xox_o__x_", 1)])
def test_the_picture_names_its_rows_and_marks_its_cuts(layout, first):
    words = words_in(catsgame("trace", "--search", "table", "--format", "svg", layout).stdout)
    rows = [word for word in words if word in ("X: max", "O: min")]
    assert rows == (["X: max", "O: min"] * 5)[first : first + len(rows)]
    assert len(rows) > 2
    assert "α ≥ β" in words


def test_a_picture_past_its_limit_is_refused():
    done = catsgame("trace", "--format", "svg", "--search", "minimax", "--depth", "5", "x___o____")
    assert_refused(done, "limit of 600")


def test_the_printed_tree_numbers_every_position_and_links_every_move(tmp_path):
    catsgame("tree", "-o", tmp_path / "tree.html")
    page = (tmp_path / "tree.html").read_text()
    numbers, links = re.findall(r'id="(p\d+)"', page), re.findall(r' href="#(p\d+)"', page)
    assert (len(set(numbers)), len(links)) == (765, 2096)
    assert set(links) == set(numbers[1:])


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
@pytest.mark.parametrize("layout", ["x___o____", "xo_xo____"])
def test_what_solve_prints_can_be_pasted_back(monkeypatch, encoding, layout):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    assert parse_layout(catsgame("solve", layout).stdout).layout == layout
