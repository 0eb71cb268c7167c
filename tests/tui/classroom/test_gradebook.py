"""The sheet and the reports, over several runs. The programs fail to load, which is quick."""

import csv
import io

import pytest

from tests.support import assert_refused, catsgame
from tests.tui.classroom.test_grade import rows_of
from tests.tui.classroom.test_python_files import write
from tests.tui.classroom.test_submissions import lay_out, zipped
from tui.classroom.grade import MARKS_OF_A_SHEET
from tui.classroom.gradebook import Gradebook

BROKEN = "class BoardNode: pass\nraise Exception({!r})"


def hand_in(folder, name, words="first"):
    return write(folder / name, BROKEN.format(words))


@pytest.mark.parametrize(("encoding", "separator"), [("cp1252", ";"), ("utf-16", "\t")])
def test_a_late_file_changes_its_own_row_and_keeps_what_the_teacher_added(
    tmp_path, encoding, separator
):
    for name in ("fox_0106_500_ttt.py", "fox_0107_501_ttt.py", "zoë_0108_502_ttt.py"):
        hand_in(tmp_path / "class", name)
    catsgame("grade", tmp_path / "class", "--csv", sheet := tmp_path / "all.csv")
    assert sheet.read_bytes().startswith(b"\xef\xbb\xbfstudent,student_id,passed,of,")
    before = [
        row | {"student_id": row["student_id"][1:], "Total": f"=C{number}*2"}
        for number, row in enumerate(rows_of(sheet), 2)
    ]
    with sheet.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, before[0], delimiter=separator)
        writer.writeheader()
        writer.writerows(before)
    catsgame("grade", hand_in(tmp_path, "fox_LATE_0107_600_ttt-1.py", "second"), "--csv", sheet)
    after = [*csv.DictReader(io.StringIO(sheet.read_text("utf-8-sig")), delimiter=separator)]
    assert (len(after), after[::2], after[1]["Total"]) == (3, before[::2], "=C3*2")
    assert "second" in after[1]["note"]


def test_files_of_one_name_keep_their_own_rows_and_reports(tmp_path):
    outputs = "--csv", tmp_path / "all.csv", "--reports", tmp_path / "reports"
    for name in ("ann", "हिन्दी"):
        hand_in(tmp_path / "class" / name, "ttt.py")
    catsgame("grade", tmp_path / "class", *outputs)
    catsgame("grade", hand_in(tmp_path / "late" / "ann", "ttt.py", "second"), *outputs)
    catsgame("grade", hand_in(tmp_path / "late" / "bob", "ttt.py").parent, *outputs)
    rows = [(row["student"], "second" in row["note"]) for row in rows_of(outputs[1])]
    assert rows == [("ann", True), ("हिन्दी", False), ("bob", False)]
    assert sorted(each.stem for each in outputs[3].iterdir()) == ["ann", "bob", "हिन्दी"]


@pytest.mark.parametrize(
    ("flag", "name", "cause"),
    [
        ("--csv", "roster.csv", "left alone"),
        ("--csv", "missing/all.csv", "cannot write"),
        ("--csv", "reports", "cannot write"),
        ("--reports", "reports", "cannot write"),
    ],
)
def test_what_would_stop_the_saving_is_found_before_the_grading(tmp_path, flag, name, cause):
    roster = write(tmp_path / "roster.csv", "student,passed\nann,7")
    (tmp_path / "reports" / "ann.txt").mkdir(parents=True)
    done = catsgame("grade", hand_in(tmp_path, "ann.py"), flag, tmp_path / name)
    assert_refused(done, cause)
    assert (done.stdout, roster.read_text()) == ("", "student,passed\nann,7")


@pytest.mark.parametrize(
    ("file", "named"),
    [
        ("{}/src/main.py", "{}/src/main.py"),
        ("{}/ttt.py", "{}"),
        ("{}.zip", "{}.zip"),
        ("{}.py", "{}.py"),
    ],
)
def test_each_student_can_be_graded_again_alone(tmp_path, file, named):
    folder, sheet = tmp_path / "cs_101_2026_fall", tmp_path / "all.csv"

    def lay(student, words):
        text, name = BROKEN.format(words), file.format(student)
        lay_out(folder, {name: zipped({"work/ttt.py": text}) if "zip" in name else text})
        lay_out(folder, {f"{student}/docs/README.md": ""} if "/" in name else {})

    for student in ("ann", "bob"):
        lay(student, "first")
    catsgame("grade", folder, "--csv", sheet)
    lay("bob", "of bob")
    catsgame("grade", folder / named.format("bob"), "--csv", sheet)
    rows = [(row["student"], f"of {row['student']}" in row["note"]) for row in rows_of(sheet)]
    assert rows == [("ann", False), ("bob", True)]


def test_a_late_file_keeps_the_id_and_the_teachers_columns_of_any_name(tmp_path):
    heading = "Note,result,student,student_id,file,status,passed,assignment,legal"
    sheet = write(tmp_path / "all.csv", f"{heading}\nkind,B+,Owl,7,x,graded,3,ttt,pass")
    catsgame("grade", hand_in(tmp_path, "owl.py"), "--csv", sheet)
    [row] = rows_of(sheet)
    assert [row[name] for name in ("Note", "result", "student_id", "legal")] == [
        "kind",
        "B+",
        "7",
        "",
    ]


def test_one_students_files_from_canvas_give_one_row_when_they_are_named(tmp_path):
    files = hand_in(tmp_path, "fox_6_500_ttt.py"), write(tmp_path / "fox_6_501_logic.py", "")
    catsgame("grade", *files, "--csv", tmp_path / "all.csv")
    assert [row["file"] for row in rows_of(tmp_path / "all.csv")] == [str(files[0])]


def test_the_command_says_what_each_row_was_and_is(tmp_path):
    sheet = write(tmp_path / "all.csv", "student,file,status,passed,of\nann,ann.py,graded,11,12")
    files = write(tmp_path / "ann.py", ""), hand_in(tmp_path / "Downloads", "ttt.py")
    assert catsgame("grade", *files, "--csv", sheet).stderr.splitlines() == [
        "catsgame: in all.csv, ann was 11 of 12, and is now 'cannot run'",
        "catsgame: in all.csv, Downloads is a new row: 'cannot run'",
    ]


def test_a_title_and_line_breaks_in_cells_are_kept(tmp_path):
    text = (
        '"Week 1\nof the fall"\n\nStudent;file;status;passed;"My\nnote"\nann;a;graded;{};"a\nb"\n'
    )
    sheet = write(tmp_path / "all.csv", text.format(1))
    Gradebook(str(sheet), [], MARKS_OF_A_SHEET).save(
        [{"student": "ann", "file": "a", "passed": "2"}]
    )
    assert sheet.read_text("utf-8-sig") == text.format(2)


def test_a_student_keeps_one_report_whether_they_come_by_name_or_by_id(tmp_path):
    reports = tmp_path / "reports"
    runs = ("Owl_7_500_ttt.py", "owl.py", "owl_8_501_ttt.py", "barnowl_7_502_ttt.py")
    for name in runs:
        catsgame("grade", hand_in(tmp_path / name[:-3], name), "--reports", reports)
    texts = {path.name: path.read_text() for path in reports.iterdir()}
    assert sorted(texts) == ["Owl-7.txt", "owl-8.txt"]
    assert texts["Owl-7.txt"].startswith("Student: barnowl\nId: 7\n")
