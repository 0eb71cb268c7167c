import pytest

from engine import parse_layout
from engine.teaching.tree import distinct_moves, grow_tree
from tests import reference
from ttt import BoardNode

START = parse_layout("_" * 9)


def test_the_published_counts_with_full_symmetry():
    tree = grow_tree(START)
    assert list(map(len, tree.levels)) == [1, 3, 12, 38, 108, 174, 204, 153, 57, 15]
    assert (len(tree.children), tree.games) == (765, 26_830)


def test_the_published_counts_with_no_symmetry():
    tree = grow_tree(START, "none")
    assert {position.layout for position in tree.children} == set(reference.every_layout())
    assert tree.games == 255_168


def test_rotation_merges_turns_and_nothing_else():
    def turns(layout):
        for _ in range(4):
            layout = "".join(layout[cell] for cell in (6, 3, 0, 7, 4, 1, 8, 5, 2))
            yield layout

    found = [min(turns(position.layout)) for position in grow_tree(START, "rotation").children]
    assert sorted(found) == sorted({min(turns(layout)) for layout in reference.every_layout()})


@pytest.mark.parametrize(("depth", "positions"), [(0, 1), (3, 54), (99, 765)])
def test_depth(depth, positions):
    tree = grow_tree(START, depth=depth)
    assert len(tree.children) == positions
    assert {child for each in tree.children.values() for child in each} <= tree.children.keys()


def test_a_finished_board_is_one_game():
    tree = grow_tree(parse_layout("xxxoo____"))
    assert (len(tree.children), tree.edges, tree.games) == (1, 0, 1)


def test_distinct_moves():
    assert distinct_moves(START) == [[0, 2, 6, 8], [1, 3, 5, 7], [4]]


def test_board_node_on_every_position():
    for layout in reference.every_layout():
        node, moves = BoardNode(layout), reference.move_values(layout)
        assert (node.layout, node.endState) == (layout, reference.result(layout))
        assert (node.final_state, node.moves_to_end) == reference.value(layout)
        assert node.best_move in (reference.best_moves(layout) or [-1])
        assert [child.layout for child in node.children] == [
            reference.after(layout, c) for c in moves
        ]


def test_board_node_refuses_a_bad_layout():
    with pytest.raises(ValueError, match="X moves first"):
        BoardNode("o________")


TURNED = {
    "none": lambda rows: rows,
    "turn right": lambda rows: zip(*rows[::-1], strict=True),
    "half turn": lambda rows: [row[::-1] for row in rows[::-1]],
    "turn left": lambda rows: [*zip(*rows, strict=True)][::-1],
    "flip left-right": lambda rows: [row[::-1] for row in rows],
    "flip top-bottom": lambda rows: rows[::-1],
    "flip on the falling diagonal": lambda rows: zip(*rows, strict=True),
    "flip on the rising diagonal": lambda rows: [*zip(*rows[::-1], strict=True)][::-1],
}


@pytest.mark.parametrize("merging", ["full", "rotation"])
def test_each_edge_says_a_move_and_a_turn_that_give_its_child(merging):
    for position, edges in grow_tree(START, merging).moves.items():
        for cell, child, turn in edges:
            played = position.play(cell).layout
            rows = TURNED[turn]([played[0:3], played[3:6], played[6:9]])
            assert "".join(map("".join, rows)) == child.layout, turn
