"""One run of a program of the `ttt` assignment."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.checking.checks import Fault


class Run(NamedTuple):
    """What the program did for one layout."""

    layout: str
    error: str = ""
    """A clause that follows "it"."""
    too_slow: bool = False
    has_exited: bool = False
    """The error is only that it called exit with a status."""
    reads_arguments: bool = False
    cpu: float = 0.0
    lines: list[str] | None = None
    """Of the answer file."""
    digits: str = ""
    """Those that it printed."""
    said: int | None = None
    """A move that it printed."""
    node: Mapping[str, object] | None = None
    is_own_node: bool = False
    """The run made it. Otherwise it was made afterwards."""

    @property
    def stated_move(self) -> int | None:
        written = re.search(r"-?\d+", self.lines[0]) if self.lines else None
        return int(written[0]) if written else self.said

    @property
    def move(self) -> int | None:
        """From the answer file or, failing that, from wherever the program gives one."""
        best = (self.node or {}).get("best_move")
        return best if self.stated_move is None and isinstance(best, int) else self.stated_move

    @property
    def is_legal(self) -> bool:
        return self.move is not None and 0 <= self.move < 9 and self.layout[self.move] == "_"

    @property
    def why_not_legal(self) -> str:
        if self.move is None:
            return (
                f"answered {self.lines[0]!r}, which is not a cell" if self.lines else "gave no move"
            )
        why = "a cell that is taken" if self.move in range(9) else "which is not a cell from 0 to 8"
        return f"answered {self.move}, {why}"


def answer_file_fault(run: Run) -> Fault | None:
    first, count = (run.lines or [""])[0].strip(), len(run.lines or ())
    if run.error or not count:
        got = run.error or "wrote nothing to ANSWER_FILE, which is its first argument"
    elif not re.fullmatch(r"-?\d+", first):
        got = f"wrote {first!r} on the first line, where only the cell belongs"
    elif count != 3:
        got = f"wrote {count} line{'s' * (count > 1)}, and not 3"
    elif run.is_legal and first not in run.digits:
        got = f"wrote {first}, but did not print it"
    else:
        return None
    return Fault(run.layout, "three lines, and the cell printed", got, is_error=True)
