import pytest

from engine.checking import cs50, ttt
from engine.checking.checks import positions_in_order


@pytest.fixture
def few_positions(monkeypatch):
    """For tests of how a file is run. Those that use the real command ask every position."""
    some = [*positions_in_order()[:760:5], positions_in_order()[-1]]
    for module in (cs50, ttt):
        monkeypatch.setattr(module, "positions_in_order", lambda: some)
