import sys

import pytest

from engine.checking import cs50, ttt
from engine.checking.checks import positions_in_order
from tests.terminal import PATIENCE
from tests.tui.classroom.test_python_files import write
from tui.classroom.marking import Marking, Terms
from tui.classroom.programs.confinement import Python
from tui.classroom.submissions import named_files


@pytest.fixture
def few_positions(monkeypatch):
    """For tests of how a file is run. Those that use the real command ask every position."""
    some = [*positions_in_order()[:760:5], positions_in_order()[-1]]
    for module in (cs50, ttt):
        monkeypatch.setattr(module, "positions_in_order", lambda: some)


@pytest.fixture
def marked(tmp_path, few_positions):
    def mark(source, python=sys.executable, name="mine", **neighbours):
        for stem, text in {name: source, **neighbours}.items():
            write(tmp_path / "ann" / f"{stem}.py", text)
        (submission,) = named_files([str(tmp_path / "ann" / f"{name}.py")])
        return Marking(submission, Terms(None, None, PATIENCE, Python.at(python), True)).run()

    return mark
