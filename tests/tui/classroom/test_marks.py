"""What a teacher is told of marks, with no program run."""

import pytest

from engine.checking.checks import Check, Fault
from tests.tui.classroom.test_grade import rows_of
from tui.classroom.downloads import Student
from tui.classroom.grade import MARKS_OF_A_SHEET
from tui.classroom.grade_report import class_lines, grade_fields, report_lines, sheet_row
from tui.classroom.gradebook import Gradebook, place_of
from tui.classroom.marking import Marks

EARLY, LATE = Fault("x________", [4], 1), Fault("xoxxo____", [7, 8], 5)
CHECKS = {
    "+": Check("It should pass.", asked=9, is_thorough=True),
    "-": Check("It should fail.", 9, {each.layout: each for each in (EARLY, LATE)}),
    "?": Check("It should be tried.", asked=3, note="the limit was reached"),
}
RULES = ("player", "actions", "result", "winner", "terminal", "utility", "minimax")


def marks_of(signs, is_complete=True, status="graded"):
    checks = {name: CHECKS[sign] for name, sign in zip(RULES, signs, strict=True)}
    return Marks(Student("ann", "7"), "a.py", "cs50", status, checks, is_complete=is_complete)


@pytest.mark.parametrize(
    ("marks", "is_perfect", "score", "passed", "cell"),
    [
        (marks_of("+++++++"), True, "7 of 7", "7", "pass"),
        (marks_of("++++++-"), False, "6 of 7", "6", "fail"),
        (marks_of("++++++?"), False, "6 of 7", "6", "not checked"),
        (marks_of("++++++?", False), False, "not complete", "", "not checked"),
        (marks_of("???????", False, "cannot run"), False, "cannot run", "", None),
        (Marks(Student("ann"), "", None, "cannot run", {}), False, "cannot run", "", None),
    ],
)
def test_only_a_rule_that_was_seen_to_pass_counts(marks, is_perfect, score, passed, cell):
    row = sheet_row(marks)
    assert (marks.is_perfect, marks.score) == (is_perfect, score)
    assert (row["passed"], row.get("minimax"), row["of"]) == (passed, cell, "7" if cell else "")


def test_the_json_the_table_and_the_report_agree_and_show_the_simplest_board():
    marks = marks_of("+++++-?")
    fields = grade_fields(marks)
    assert (fields["student_id"], fields["passed"], fields["of"]) == ("7", 5, 7)
    assert fields["checks"]["utility"] == {
        "passed": False, "asked": 9, "wrong": 2, "layout": "xoxxo____", "expected": [7, 8], "got": 5
    }  # fmt: skip
    assert fields["checks"]["minimax"]["note"] == "the limit was reached"
    assert [*class_lines([marks])][1].split()[-4:] == ["ok", "ok", "X", "?"]
    report = " ".join(" ".join(report_lines(marks)).split())
    assert "utility fails on 2 positions" in report
    assert "On xoxxo____ your utility is 5; it should be 7 or 8." in report


ROWS = [
    {"student": "Ann", "student_id": "7", "file": "a.py"},
    {"student": "Ann", "student_id": "8", "file": "b.py"},
    {"student": "Zoë", "student_id": "", "file": "z.py"},
]


@pytest.mark.parametrize(
    ("student", "student_id", "file", "place"),
    [
        ("Anna", "008", "a.py", 1),
        ("Ann", "9", "a.py", None),
        ("Ann", "", "./b.py", 1),
        ("Ann", "", "c.py", None),
        ("ZOE\u0308 ", "5", "c.py", 2),
        ("Cy", "", "z.py", None),
    ],
)
def test_a_student_is_found_by_id_and_else_by_a_name_that_only_one_has(
    student, student_id, file, place
):
    assert place_of({"student": student, "student_id": student_id, "file": file}, ROWS) == place


def test_two_students_of_one_name_never_share_a_row(tmp_path):
    sheet, row = tmp_path / "all.csv", sheet_row(marks_of("+++++++")) | {"student_id": ""}
    for rows in ([row], [row, row | {"passed": "2"}]):
        Gradebook(str(sheet), [], MARKS_OF_A_SHEET).save(rows)
    assert [each["passed"] for each in rows_of(sheet)] == ["7", "2"]
