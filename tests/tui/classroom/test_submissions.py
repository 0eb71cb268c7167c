"""A class as it is downloaded: who is in it, and which file is graded for each."""

import io
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import pytest

from engine.errors import CannotStartError
from tests.submissions import CS50, TTT
from tui.classroom.downloads import label_of
from tui.classroom.submissions import class_in, named_files
from tui.classroom.working_copy import working_copy

RUNNER = "import pygame\nimport tictactoe as ttt\nttt.minimax(ttt.initial_state())"


def zipped(files, compression=ZIP_DEFLATED):
    data = io.BytesIO()
    with ZipFile(data, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def chosen(tmp_path, name, encoding=None):
    """For each student: the name of the file and the note, or why there is no file."""
    found = {}
    for each in class_in(str(name), str(tmp_path), (), encoding):
        student = " and ".join(" ".join(filter(None, one)) for one in each.students)
        try:
            copy = working_copy(each, Path(mkdtemp(dir=tmp_path)))
            found[student] = f"{Path(copy.name).relative_to(name)} {copy.note}".strip()
        except CannotStartError as cause:
            found[student] = str(cause)
    return found


CLASS = {
    "Ann Lee/tictactoe.py": CS50,
    "Ann Lee/runner.py": RUNNER,
    "Ann Lee/__pycache__/tictactoe.py": TTT,
    "Bob/week 0/tictactoe/tictactoe (1).py": CS50,
    "cy.py": TTT,
    "Di.zip": zipped({"work/ttt.py": TTT, "__MACOSX/work/._ttt.py": "junk"}),
    "Ed/essay.docx": "words",
    "Flo/tictactoe.py": CS50,
    "Flo/tictactoe (1).py": f"{CS50}# later",
    "Gus/tictactoe.py": CS50,
    "Gus/tictactoe (1).py": CS50,
    "Hal/ttt.py": TTT,
    "Hal/old.py": f"{TTT}# earlier",
    "Ivy.zip": "not a zip",
    "José/handed in.zip": zipped({"inner.zip": zipped({"tictactoe.py": CS50})}),
    ".DS_Store": "junk",
}
CHOSEN = {
    "Ann Lee": "Ann Lee/tictactoe.py",
    "Bob": "Bob/week 0/tictactoe/tictactoe (1).py",
    "cy": "cy.py",
    "Di": "Di.zip/work/ttt.py",
    "Ed": "there is no Python file, only essay.docx",
    "Flo": "Flo/tictactoe.py tictactoe.py was graded, but tictactoe (1).py could also be the "
    "submission",
    "Gus": "Gus/tictactoe.py",
    "Hal": "Hal/ttt.py ttt.py was graded, but old.py could also be the submission",
    "Ivy": "the zip cannot be unpacked: File is not a zip file",
    "José": "José/handed in.zip/inner.zip/tictactoe.py",
}


def test_a_folder_and_its_zip_give_each_student_once(tmp_path):
    assert chosen(tmp_path, lay_out(tmp_path / "class", CLASS)) == CHOSEN
    lay_out(tmp_path, {"class.zip": zipped(CLASS)})
    assert chosen(tmp_path, tmp_path / "class.zip") == CHOSEN


def test_a_folder_around_the_class_is_looked_through_but_that_of_one_student_is_not(tmp_path):
    wrapped = {f"Week 1\\{name}\\ttt.py": TTT for name in ("ann", "bob")}
    lay_out(tmp_path, {"all.zip": zipped(wrapped), "one.zip": zipped({"ann/ttt.py": TTT})})
    assert [*chosen(tmp_path, tmp_path / "all.zip")] == ["ann", "bob"]
    assert [*chosen(tmp_path, tmp_path / "one.zip")] == ["ann"]


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ({"ann.py": TTT, "bob.py": TTT, "ttt.py": TTT}, ["ann", "bob", "ttt"]),
        ({"ttt_ann.py": TTT, "ttt.py": TTT}, ["ttt", "ttt_ann"]),
        ({"hw_3_101_ann.py": TTT, "hw_3_102_bob.py": TTT}, ["hw_3_101_ann", "hw_3_102_bob"]),
        ({"tictactoe.py": CS50, "tictactoe (1).py": CS50, "runner.py": RUNNER}, ["folder"]),
    ],
)
def test_one_file_with_the_usual_name_does_not_hide_the_other_students(tmp_path, files, students):
    lay_out(tmp_path / "class/folder", files)
    assert [*chosen(tmp_path, tmp_path / "class")] == students


def test_what_is_wrong_with_one_students_part_of_a_zip_costs_only_their_row(tmp_path):
    files = {
        "ann/ttt.py": TTT,
        f"ann/{'井' * 90}.pdf": "",
        "ann/notes.txt": "spoil this",
        "bob/ttt.py": "spoil this",
        "cy/.DS_Store": "",
        "di/venv/ttt.py": TTT,
    }
    data = zipped(files, ZIP_STORED).replace(b"spoil this", b"spoilt now")
    assert chosen(tmp_path, lay_out(tmp_path, {"class.zip": data}) / "class.zip") == {
        "ann": "ann/ttt.py",
        "bob": "ttt.py cannot be unpacked: Bad CRC-32 for file 'bob/ttt.py'",
        "cy": "it is empty",
        "di": "it is empty",
    }


def test_nothing_is_unpacked_outside_the_temporary_folder(tmp_path):
    lay_out(tmp_path, {"class.zip": zipped({"../ann.py": TTT, f"{tmp_path}/bob.py": TTT})})
    assert len(chosen(tmp_path, tmp_path / "class.zip")) == 2
    assert not [*tmp_path.glob("*.py")]


def test_too_much_is_refused_before_it_is_unpacked(tmp_path):
    large = zipped({"ttt.py": TTT, "film": bytes(51 * 10**6)})
    lay_out(tmp_path / "class", {"ann.zip": large, "bob.py": TTT})
    assert chosen(tmp_path, tmp_path / "class") == {
        "ann": "it holds more than 50 MB or 2,000 files",
        "bob": "bob.py",
    }
    lay_out(tmp_path, {"class.zip": zipped(dict.fromkeys(map(str, range(20_001)), ""))})
    with pytest.raises(CannotStartError, match="more than 500 MB or 20,000 files"):
        chosen(tmp_path, tmp_path / "class.zip")
    assert not [*tmp_path.rglob("film"), *tmp_path.rglob("7")]


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["ann/tictactoe/tictactoe.py"], ["ann"]),
        (["Ann Lee_12_assignsubmission_file/src/main.py"], ["Ann Lee"]),
        (["ann.py", "bob.py"], ["ann", "bob"]),
        (["ann/week/ttt.py", "bob/week/ttt.py"], ["ann", "bob"]),
    ],
)
def test_files_that_are_named_are_told_apart_by_their_paths(files, students):
    assert [each.students[0].name for each in named_files(files)] == students


USES_LOGIC = "import sys, logic\nopen(sys.argv[1], 'w')"
METADATA = """---
submission_7:
  :submitters:
  - :name: Zoë Li
    :sid: '007'
    :email: zoe@example.com
  - :name: No
    :sid:
  :created_at: 2026-12-01 10:00:00.000000000 Z
  :results: !ruby/hash:Results {score: 0.0}
submission_8:
  :submitters: [{":name": Gone, ":sid": 8}]
submission_9:
  :submitters: []
"""


@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        (
            {
                "fox_1006_50007_ttt-1.py": USES_LOGIC,
                "fox_1006_50008_logic-1.py": TTT,
                "fox_LATE_1007_50009_work.zip": zipped({"ttt.py": TTT}),
                "owl_1008_text.html": "",
                "LATE_anon_aB3x9_50010_ttt.py": TTT,
            },
            {
                "anon_aB3x9 anon_aB3x9": "LATE_anon_aB3x9_50010_ttt.py",
                "fox 1006": "fox_1006_50007_ttt-1.py",
                "fox 1007": "fox_LATE_1007_50009_work.zip/ttt.py",
                "owl 1008": "there is no Python file, only owl_1008_text.html",
            },
        ),
        (
            {
                "Ann Lee_12_assignsubmission_file_/ttt.py": TTT,
                "Ann Lee_12_assignsubmission_onlinetext_/onlinetext.html": "",
                "Bob_13_assignsubmission_file_ttt.py": USES_LOGIC,
                "Bob_13_assignsubmission_file_logic.py": TTT,
            },
            {
                "Ann Lee 12": "Ann Lee_12_assignsubmission_file_/ttt.py",
                "Bob 13": "Bob_13_assignsubmission_file_ttt.py",
            },
        ),
        (
            {"export/submission_metadata.yml": METADATA, "export/submission_7/ttt.py": TTT},
            {
                "Gone 8": "it is empty",
                "submission_9": "it is empty",
                "Zoë Li 007 and No": "export/submission_7/ttt.py",
            },
        ),
        (
            {"hw_1_2026_ann.py": TTT, "hw_1_2026_bob.py": TTT},
            {"hw_1_2026_ann": "hw_1_2026_ann.py", "hw_1_2026_bob": "hw_1_2026_bob.py"},
        ),
    ],
    ids=["Canvas", "Moodle", "Gradescope", "only like Canvas"],
)
def test_a_learning_systems_download_gives_each_student_once(tmp_path, files, wanted):
    assert chosen(tmp_path, lay_out(tmp_path, {"all.zip": zipped(files)}) / "all.zip") == wanted


@pytest.mark.parametrize(
    ("name", "student", "own_name"),
    [
        ("team_3_1010_50007_ttt.py", ("team_3", "1010"), "ttt.py"),
        ("team_3_LATE_1010_50007_ttt.py", ("team_3", "1010"), "ttt.py"),
        ("team_3_1010_text.html", ("team_3", "1010"), "team_3_1010_text.html"),
        ("fox_1006_50007_816013_ttt.py", ("fox", "1006"), "816013_ttt.py"),
        ("Team 3_12_assignsubmission_file", ("Team 3", None), ""),
        ("Gruppe A_12_assignsubmission_file_ttt.py", ("Gruppe A", None), "ttt.py"),
        ("Ann Steam_12_assignsubmission_file", ("Ann Steam", "12"), ""),
    ],
)
def test_the_number_of_a_group_is_no_students_id(tmp_path, name, student, own_name):
    assert label_of(tmp_path / name)[:2] == ((student,), own_name)


def test_a_late_file_from_canvas_takes_its_helper_along_under_its_first_name(tmp_path):
    files = {"fox_6_100_logic.py": "old", "fox_6_101_logic-1.py": "new", "owl_7_102_extra.py": ""}
    lay_out(tmp_path / "class", files | {"fox_LATE_6_103_ttt-1.py": USES_LOGIC})
    [late] = named_files([str(tmp_path / "class/fox_LATE_6_103_ttt-1.py")])
    folder = working_copy(late, tmp_path / "copy").path.parent
    assert (late.students, (folder / "logic.py").read_text()) == ((("fox", "6"),), "new")
    assert not (folder / "extra.py").exists()


@pytest.mark.parametrize(
    "files",
    [
        {"ttt.py": USES_LOGIC.replace("logic", "ttt_logic"), "ttt_logic.py": TTT},
        {"tictactoe.py": "from tictactoe_helpers import *", "tictactoe_helpers.py": CS50},
        {"ttt.py": TTT, "ttt_old.py": f"{TTT}#", "old/ttt.py": f"{TTT}##"},
    ],
)
def test_the_exact_name_wins(tmp_path, files):
    lay_out(
        tmp_path / "class", {f"ann/{name}": text for name, text in files.items()} | {"b.py": ""}
    )
    assert chosen(tmp_path, tmp_path / "class")["ann"].split()[0] == f"ann/{next(iter(files))}"


@pytest.mark.parametrize(
    ("encoding", "names"), [("big5", ["許功蓋", "許大明"]), ("sjis", ["表一", "表二"])]
)
def test_names_in_a_code_page_never_merge_students(tmp_path, encoding, names):
    codes = {f"{n}".ljust(len(name.encode(encoding)), "q"): name for n, name in enumerate(names)}
    data = zipped({f"{code}/ttt.py": TTT for code in codes})
    for code, name in codes.items():
        data = data.replace(code.encode(), name.encode(encoding))
    archive = lay_out(tmp_path, {"all.zip": data}) / "all.zip"
    assert (len(chosen(tmp_path, archive)), {*chosen(tmp_path, archive, encoding)}) == (2, {*names})


def test_a_named_file_takes_no_classmates_program_and_no_sheet_along(tmp_path):
    source = f"import bob, cy, logic  # See all.csv.\n{TTT}"
    files = {"ttt.py": source, "bob.py": TTT, "cy/ttt.py": TTT, "logic.py": "", "all.csv": "passed"}
    [named] = named_files([str(lay_out(tmp_path, files) / "ttt.py")])
    assert [part.own_name for part in named.parts] == ["logic.py", "ttt.py"]


@pytest.mark.parametrize(("first", "second"), [(998, 999), (999, 1000), (99_998, 100_002)])
@pytest.mark.parametrize("late", ["", "LATE_"])
def test_of_two_uploads_of_one_file_the_later_is_graded(tmp_path, first, second, late):
    files = {f"fox_6_{first}_ttt.py": f"{TTT}#", f"fox_{late}6_{second}_ttt.py": TTT}
    [fox] = class_in(str(lay_out(tmp_path / "class", files)), str(tmp_path), (), None)
    assert working_copy(fox, tmp_path / "copy").path.read_text() == TTT
