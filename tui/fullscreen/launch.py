"""Running the full-screen game on a real terminal, which may vanish at any moment."""

import io
import os
import sys
from typing import Any

from rich.console import Console

from tui.fullscreen.app import CatsGame
from tui.model.session import Session


class _ForgivingTerminal(io.FileIO):
    """Drops what is written once the window has closed.

    An error would end Textual's writing thread, and the app would wait for it for ever.
    """

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def play_full_screen(session: Session) -> int:
    """Run until the person quits, and give the exit status."""
    # By default a searching thread keeps the interpreter for 5 ms at a time, which keys can feel.
    sys.setswitchinterval(0.001)
    for name in ("COLUMNS", "LINES"):  # Textual would trust these over the window's real size.
        os.environ.pop(name, None)
    if os.name == "posix":
        terminal = io.BufferedWriter(_ForgivingTerminal(sys.stderr.fileno(), "w", closefd=False))
        stream = io.TextIOWrapper(terminal, sys.stderr.encoding, errors="replace")
        sys.__stderr__ = stream  # type: ignore[misc]  # This is where Textual draws.

    has_many_colours = Console(stderr=True).color_system in ("256", "truecolor")
    app = CatsGame(session, few_colours=bool(os.environ.get("NO_COLOR")) or not has_many_colours)
    app.run()
    return 1 if app.return_code is None else app.return_code
