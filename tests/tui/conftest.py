import shutil

import pytest

from storage.store import Store


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    store = Store.at(tmp_path_factory.mktemp("template") / "games.db")
    store.save([])
    return store.path


@pytest.fixture(autouse=True)
def ready_made_database(request, tmp_path, empty_database):
    """Making the tables is a third of a command's time, so only a `first_run` test waits for it."""
    if not request.node.get_closest_marker("first_run"):
        shutil.copy(empty_database, tmp_path / "games.db")
