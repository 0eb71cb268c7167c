import os
import subprocess
import sys
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

from tests.support import ROOT

PLAY_A_MOVE = """
import asyncio, storage.files, storage.store, ttt, tui.fullscreen.app, tui.game.session
async def play():
    session = tui.game.session.Session(storage.store.Store.at(storage.files.database_path()))
    async with tui.fullscreen.app.CatsGame(session).run_test() as pilot:
        await pilot.press("5")
        await pilot.app.gate.waiting.join()
    print(session.match.moves[0], session.trouble, tui.fullscreen.app.__file__, ttt.__file__)
asyncio.run(play())
"""


def test_the_wheel_holds_all_that_the_game_needs(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with ZipFile(wheel) as archive:
        archive.extractall(site)
    done = subprocess.run(
        [sys.executable, "-c", PLAY_A_MOVE],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert done.stdout == f"4 None {site / 'tui/fullscreen/app.py'} {site / 'ttt.py'}\n", (
        done.stderr
    )
    assert len(list(site.glob("*/py.typed"))) == 3
