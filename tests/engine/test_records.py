import subprocess
import sys

import pytest

from engine.games import kind_of
from engine.games.classic import CLASSIC
from engine.games.kind import GameKind
from engine.rules.in_a_row import Board
from tests.support import ROOT


def test_a_new_game_borrows_nothing():
    board = Board(11, 13, 7)
    board.family, board.name = "new", "new"
    with pytest.raises(ModuleNotFoundError, match=r"engine\.games\.new"):
        kind_of(board)
    for part in GameKind._fields:
        with pytest.raises(TypeError, match=part):
            GameKind(**{name: each for name, each in CLASSIC._asdict().items() if name != part})


def test_ttt_loads_none_of_the_larger_games():
    script = "import sys, ttt; ttt.answer(ttt.parse_layout('x________')); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=ROOT, text=True)
    assert "engine.games.classic" in loaded
    assert not any(
        part in loaded for part in ("five", "tables", "search.ultimate", "games.ultimate")
    )
