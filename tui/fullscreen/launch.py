"""Running the full-screen game, on a terminal or in a browser under `textual serve`."""

import asyncio
import os
import sys
from selectors import SelectSelector

from rich.console import Console
from textual import constants

from storage.rows import Game
from tui.console.streams import on_ending_signals
from tui.fullscreen.app import CatsGame
from tui.game.session import Session


def play_full_screen(session: Session, to_review: tuple[Game, str] | None = None) -> int:
    """Run until the person quits, and give the exit status."""
    # By default a searching thread keeps the interpreter for 5 ms at a time, which keys can feel.
    sys.setswitchinterval(0.0003)
    if not os.environ.get("NO_COLOR"):  # Textual takes an empty one as set.
        os.environ.pop("NO_COLOR", None)
    is_served = constants.DRIVER is not None
    if not is_served:
        for name in ("COLUMNS", "LINES"):  # Textual would trust these over the window's real size.
            os.environ.pop(name, None)

    app = CatsGame(session, "NO_COLOR" in os.environ or not _has_many_colours(), to_review)
    if os.name == "posix" and not is_served:
        from tui.fullscreen.posix_driver import PosixDriver

        app.driver_class = PosixDriver
    elif not is_served:
        from tui.fullscreen.windows_driver import PlainKeysDriver

        app.driver_class = PlainKeysDriver
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        loop = runner.get_loop()
        on_ending_signals(lambda: loop.is_closed() or loop.call_soon_threadsafe(app.exit))
        app.run(loop=loop)
    return 1 if app.return_code is None else app.return_code


def _new_loop() -> asyncio.AbstractEventLoop:
    """Make an event loop that uses `select` on POSIX, as Textual's own driver does.

    On macOS, kqueue refuses /dev/tty.
    """
    is_posix = os.name == "posix"
    return asyncio.SelectorEventLoop(SelectSelector()) if is_posix else asyncio.new_event_loop()


def _has_many_colours() -> bool:
    colours = constants.COLOR_SYSTEM
    if colours == "auto":
        colours = Console(stderr=True).color_system
    return colours in ("256", "truecolor")
