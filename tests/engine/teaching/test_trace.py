import pytest

from engine.teaching.textbook import SEARCHES
from engine.teaching.trace import trace
from tests import reference

UTILITY = {"x": 1, "d": 0, "o": -1}


@pytest.mark.parametrize(
    ("layout", "search", "nodes"),
    [
        ("_________", "minimax", 549_946),
        ("_________", "alphabeta", 18_297),
        ("x___o___x", "minimax", 1053),
        ("x___o___x", "alphabeta", 318),
    ],
)
def test_the_counts_are_the_known_ones(layout, search, nodes):
    assert trace(search, layout).nodes == nodes


@pytest.mark.parametrize("search", SEARCHES)
def test_every_step_tells_the_truth(search):
    root = trace(search, "x___o____", depth=9)
    steps = [step for _, step in root.walk()]
    for step in steps:
        true = UTILITY[reference.value(step.layout)[0]]
        holds = {"=": true == step.value, "≤": true <= step.value, "≥": true >= step.value}
        assert holds[step.relation], step
    assert root.nodes == len(steps)
    assert root.cutoffs == sum(bool(step.pruned) for step in steps)
    assert root.table_hits == sum(step.is_table_hit for step in steps)
    assert bool(root.cutoffs) == (search != "minimax")
    assert bool(root.table_hits) == (search in ("table", "symmetry"))


def test_each_idea_saves_work():
    nodes = [trace(search, "____x____").nodes for search in SEARCHES]
    assert nodes == sorted(set(nodes), reverse=True)
