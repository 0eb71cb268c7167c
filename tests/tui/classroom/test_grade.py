"""`grade` as a teacher runs it."""

import csv
import json
import os
import resource
import signal
import sysconfig
import venv
from itertools import cycle
from pathlib import Path
from unittest.mock import Mock

import psutil
import pytest

from engine.checking.checks import CS50 as CS50_RULES
from engine.checking.checks import Check
from tests.submissions import CS50, TTT, changed
from tests.support import ROOT, assert_refused, catsgame, installed
from tests.terminal import WarmTerminal
from tests.tui.classroom.test_python_files import write
from tests.tui.classroom.test_submissions import zipped
from tui.classroom import grade, own_files
from tui.classroom.downloads import Student
from tui.classroom.grade_report import class_lines, report_lines
from tui.classroom.marking import Marks
from tui.classroom.programs.confinement import Python
from tui.classroom.programs.source import assignment_of
from tui.console.parser import Parser


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_a_class_gets_a_sheet_and_each_student_a_report(tmp_path, few_positions, capsys):
    wrong = changed(CS50, "if action not in actions(board):", "if board[action[0]][action[1]]:")
    wrong = changed(wrong, "*diagonals]", "diagonals[0]]")
    sources = {"=bob": wrong, "ann": CS50, "cy": "def minimax(:"}
    files = {f"{name}/tictactoe.py": source for name, source in sources.items()}
    sheet, reports, archive = tmp_path / "all.csv", tmp_path / "out", tmp_path / "class.zip"
    archive.write_bytes(zipped(files | {"di/essay.pdf": ""}))
    grade.configure(parser := Parser("grade", ""))
    flags = map(str, ("--json", "--csv", sheet, "--reports", reports, archive))
    assert grade.run(parser.parse_args(flags)) == 1
    bob, ann, cy, di = map(json.loads, capsys.readouterr().out.splitlines())
    assert (ann["student"], ann["complete"], ann["passed"], ann["of"]) == ("ann", True, 7, 7)
    assert ann["checks"]["minimax"]["asked"] == len(few_positions)
    assert (bob["passed"], bob["checks"]["winner"]["got"]) == (2, None)
    assert (cy["status"], di["status"], di["complete"]) == ("cannot run", "cannot run", False)
    assert [(row["student"], row["passed"], row["result"]) for row in rows_of(sheet)] == [
        ("'=bob", "2", "fail"),
        ("ann", "7", "pass"),
        ("cy", "", ""),
        ("di", "", ""),
    ]
    report = " ".join((reports / "bob.txt").read_text().split())
    assert report.count(" fails on ") == 5
    assert all(words in report for words in ("should return X or O", "an exception"))
    assert "line 1" in (reports / "cy.txt").read_text()
    assert "only essay.pdf" in (reports / "di.txt").read_text()


def test_what_the_limit_left_unchecked_is_not_a_zero(tmp_path):
    file = write(tmp_path / "ttt.py", TTT)
    done = catsgame("grade", "--json", "--limit", "0.4", "--csv", tmp_path / "all.csv", file)
    assert done.returncode == 1
    marks = json.loads(done.stdout)
    (row,) = rows_of(tmp_path / "all.csv")
    assert (marks["complete"], row["complete"], row["passed"]) == (False, "false", "")
    assert "the limit of 0.4 s was reached" in row["note"]


def test_a_lower_limit_on_the_size_of_files_does_no_harm(tmp_path):
    def lower():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6))

    file = write(tmp_path / "ttt.py", TTT)
    done = installed("grade", "--json", "--limit", "0.4", file, preexec_fn=lower)
    assert json.loads(done.stdout)["status"] == "graded"


def test_our_own_solution_cannot_be_borrowed(marked):
    for source in ("from ttt import BoardNode, main\nmain()", f"import engine\n{TTT}"):
        marks = marked(source)
        assert (marks.status, "may not use ours" in marks.note) == ("cannot run", True)


def test_a_missing_package_names_the_option_that_finds_it(marked, tmp_path):
    source, course = f"import coursekit\n{CS50}", tmp_path / "course"
    assert "--python" in marked(source).note
    venv.create(course, symlinks=True)
    write(Path(sysconfig.get_path("purelib", vars={"base": course}), "coursekit.py"), "")
    assert marked(source, Python.at(str(course / "bin" / "python"))).score == "7 of 7"


def test_a_program_runs_in_a_copy_of_its_folder(marked, tmp_path):
    write(tmp_path / "ann" / "notes.txt", "mine")
    source = f"open('log.txt', 'w').write(open('notes.txt').read())\n{CS50}"
    assert marked(source).score == "7 of 7"
    assert sorted(os.listdir(tmp_path / "ann")) == ["mine.py", "notes.txt"]


@pytest.mark.parametrize(
    "source",
    [
        "def minimax (node,\n depth): pass\n" + TTT.replace("BoardNode", "Node"),
        "import sys\ndef minimax(layout): pass\nprint(minimax(sys.argv[2]))",
        f"{TTT}\n'''\n{CS50}'''".replace("BoardNode", "Node"),
    ],
    ids=["a space", "a template", "in a string"],
)
def test_a_ttt_file_is_not_taken_for_cs50_by_the_names_in_it(tmp_path, source):
    assert assignment_of(write(tmp_path / "mine.py", source)) == "ttt"


WRITES, STARTS = 'open(sys.argv[1], "w").write(answer)', "AllBoards = {}"


@pytest.mark.parametrize(
    ("old", "new", "fails"),
    [
        (WRITES, 'open("./" + sys.argv[1], "w").write(answer)', []),
        (
            WRITES,
            'global f; import pathlib; f = pathlib.Path(sys.argv[1]).open("w"); f.write(answer)',
            [],
        ),
        (WRITES, f"import pathlib; pathlib.Path(sys.argv[1]).touch(); {WRITES}", []),
        (WRITES, 'open(sys.argv[1], "a").write(answer)', ["answer_file"]),
        (STARTS, f"{STARTS}; import time; random.seed(int(time.time()))", []),
        (
            STARTS,
            f"{STARTS}; from datetime import datetime; random.seed(datetime.now().second)",
            [],
        ),
        (STARTS, f"{STARTS}; random.seed(1)", ["random_ties"]),
    ],
)
def test_a_program_gets_the_result_that_it_gets_at_home(marked, old, new, fails):
    marks = marked(changed(TTT, old, new))
    assert (marks.is_complete, marks.named(False)) == (True, fails)


def test_a_system_that_hides_a_processes_environment_costs_no_row(marked, monkeypatch):
    errors = cycle([SystemError, OSError])
    monkeypatch.setattr(psutil.Process, "environ", Mock(side_effect=errors))
    assert marked(CS50).score == "7 of 7"


def test_a_program_that_crashes_on_finished_boards_is_shown_where(marked):
    marks = marked(changed(TTT, "    print(answer)", "    print(answer, node.children[0][:0])"))
    report = " ".join(" ".join(report_lines(marks)).split())
    assert marks.named(False) == ["final_boards"]
    assert all(words in report for words in ("final_boards fails", "IndexError", "line 33"))


def test_a_failure_that_only_the_short_cuts_cause_does_not_count(marked):
    """The list belongs to the standard library, so it outlives a run that reuses the process."""
    source = (
        f"{TTT}\nimport warnings\nwarnings.filters.append(0)\nassert warnings.filters.count(0) == 1"
    )
    assert marked(source).named(False) == []


def test_an_interruption_keeps_what_is_finished_and_the_earlier_rows_of_the_rest(tmp_path):
    write(tmp_path / "class" / "a.py", "def minimax(:")
    write(tmp_path / "class" / "b.py", f"while True: pass\n{CS50}")
    sheet = write(tmp_path / "all.csv", "student,file,status,passed\na,,graded,1\nb,,graded,2")
    with WarmTerminal("grade", "--time", "600", "--csv", sheet, tmp_path / "class") as terminal:
        terminal.wait_for("1 of 2 files")
        terminal.process.kill(signal.SIGINT)
        assert terminal.finish() == 130
    rows = [(row["status"], row["passed"]) for row in rows_of(sheet)]
    assert rows == [("cannot run", ""), ("graded", "2")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.py"], "there is no file"),
        ([ROOT / "README.md"], "is not a FILE.py, a FOLDER or a FILE.zip"),
        (["--python", "true", ROOT / "ttt.py"], "is not a program that runs Python"),
        (["--csv", "a.py", "ttt.py"], "would write over"),
        (["--reports", "ttt.py", "ttt.py"], "Not a directory"),
    ],
)
def test_wrong_calls(tmp_path, arguments, cause):
    write(tmp_path / "ttt.py", TTT)
    assert_refused(catsgame("grade", *arguments, cwd=tmp_path), cause)


def test_a_package_is_looked_through_once_however_many_of_its_files_import_it(
    tmp_path, monkeypatch
):
    modules = [write(tmp_path / "kit" / f"part{number}.py", "import kit") for number in range(9)]
    program = write(tmp_path / "ttt.py", f"import kit\n{TTT}")
    monkeypatch.setattr(own_files, "files_in", walks := Mock(wraps=own_files.files_in))
    assert own_files.needed_by(program, []) == modules
    assert [call.args for call in walks.call_args_list].count((tmp_path / "kit",)) == 1


def test_a_student_with_nothing_to_grade_is_in_the_same_table_as_the_others():
    rules = {name: Check(rule, asked=1, is_thorough=True) for name, rule in CS50_RULES.items()}
    ann = Marks(Student("ann"), "ann.pdf", None, "cannot run", {}, "there is no Python file")
    bob = Marks(Student("bob"), "bob.py", "cs50", "graded", rules, is_complete=True)
    _, first, second, *_ = class_lines([ann, bob])
    assert first.split() == ["ann", "cannot", "run"]
    assert second.startswith("bob      7 of 7      ok")
