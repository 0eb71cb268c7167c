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
    """For tests of how a file is run. `test_grading.py` asks every position."""
    some = [each for each in positions_in_order()[:760:15] if each.ply > 1]
    monkeypatch.setattr(cs50, "SIDES_IN_GAMES", "oo")
    for module in (cs50, ttt):
        monkeypatch.setattr(module, "positions_in_order", lambda: some)
    return some


@pytest.fixture(scope="session")
def our_python():
    return Python.at(sys.executable)


@pytest.fixture
def marked(tmp_path, few_positions, our_python):
    def mark(source, python=our_python, name="mine", **neighbours):
        for stem, text in {name: source, **neighbours}.items():
            write(tmp_path / "ann" / f"{stem}.py", text)
        (submission,) = named_files([str(tmp_path / "ann" / f"{name}.py")])
        return Marking(submission, Terms(None, None, PATIENCE, python, True)).run()

    return mark
