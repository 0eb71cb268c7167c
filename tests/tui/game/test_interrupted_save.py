"""Ctrl+C under --plain can come in the middle of any query."""

import gc
import io
import sys
from itertools import count

import pytest
from sqlalchemy import Engine, event

from tui.game.session import Session
from tui.plain.game import play_plainly


@pytest.fixture(autouse=True)
def quick_collections():
    """The game collects garbage as it leaves. It need not look through all that pytest holds."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.mark.parametrize("queries", range(1, 13))
def test_an_interrupted_query_leaves_no_lock_behind(store, monkeypatch, queries):
    session, done = Session(store, {"opponent": "human"}, None, {}), count(1)

    def interrupt(*_):
        if session.match.moves and next(done) == queries:
            raise KeyboardInterrupt

    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n2\n3\n4\n5\n6\n"))
    event.listen(Engine, "after_cursor_execute", interrupt)
    try:
        play_plainly(session)
    finally:
        event.remove(Engine, "after_cursor_execute", interrupt)
    assert (next(done), session.close()) == (queries + 1, None)
    [game] = store.history.everything()
    assert game.match.moves[:-1] == session.match.moves  # The interrupted move is kept too.
