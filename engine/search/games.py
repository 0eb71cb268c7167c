"""Which search goes with which rules."""

from typing import Any

from engine.rules.board import Board
from engine.rules.game import Rules
from engine.rules.ultimate import Ultimate
from engine.search.game import GameSearch
from engine.search.in_a_row import IN_A_ROW
from engine.search.ultimate import ULTIMATE_SEARCH

_SEARCHES: dict[type[Rules], GameSearch[Any]] = {Board: IN_A_ROW, Ultimate: ULTIMATE_SEARCH}


def search_of(board: Rules) -> GameSearch[Any]:
    return _SEARCHES[type(board)]
