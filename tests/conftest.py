import gc
import os
import shutil

import pytest

from engine.puzzles import puzzle
from engine.review import examiner, values
from storage.store import Store
from tui.classroom.programs.processes import usable_cores
from tui.cli import OBJECTS_BETWEEN_COLLECTIONS

gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # As the game itself does.

JUDGES_LIMITS = {
    values: ["NODES_FOR_A_GAME", "SHORT", "MEDIUM", "LONG"],
    examiner: ["NODES_TO_PROVE", "NODES_FOR_AN_ATTACK"],
    puzzle: ["NODES_FOR_A_TRY"],
}

# Textual reads these once, when it is imported.
for name in ("NO_COLOR", "FORCE_COLOR", "TEXTUAL_THEME"):
    os.environ.pop(name, None)


def pytest_xdist_auto_num_workers():
    """Many tests wait for another process, so one worker more than there are cores is quicker."""
    return usable_cores() + 1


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


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Copying this is much quicker than making the tables."""
    store = Store.at(tmp_path_factory.mktemp("template") / "games.db")
    store.save([])
    return store.path


@pytest.fixture(autouse=True)
def ready_made_database(request, tmp_path, empty_database):
    if not request.node.get_closest_marker("first_run"):
        shutil.copy(empty_database, tmp_path / "games.db")


@pytest.fixture
def store(tmp_path):
    """The store on the file that a command started by the test will use."""
    return Store.at(tmp_path / "games.db")


@pytest.fixture
def new_store(empty_database):
    return lambda path: Store.at(shutil.copy(empty_database, path))


@pytest.fixture
def other_store(tmp_path, new_store):
    return new_store(tmp_path / "other.db")


@pytest.fixture(autouse=True)
def quick_judge(request, monkeypatch):
    """Give the judge a twentieth of its nodes, unless the test is marked `full_strength`."""
    if not request.node.get_closest_marker("full_strength"):
        for module, limits in JUDGES_LIMITS.items():
            for name in limits:
                monkeypatch.setattr(module, name, getattr(module, name) // 20)
