import gc
import os

import pytest

from storage.store import Store
from tui.cli import OBJECTS_BETWEEN_COLLECTIONS

gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # As the game itself does.

# Textual reads these once, when it is imported.
for name in ("NO_COLOR", "FORCE_COLOR", "TEXTUAL_THEME"):
    os.environ.pop(name, None)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test, and no process that it starts, can reach the real data folder."""
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "state"))
    monkeypatch.setenv("CATSGAME_DB", str(tmp_path / "games.db"))
    return home


@pytest.fixture
def store(tmp_path):
    """On the same file that a command started by the test will use."""
    return Store.at(tmp_path / "games.db")
