import csv
import io
from datetime import UTC, datetime

import pytest

from storage import history, resets
from storage.database import Database
from storage.errors import BadFileError
from storage.files import written_whole
from storage.totals import load_totals
from storage.transfer.exporting import export_games
from storage.transfer.importing import BATCH, LARGEST_FILE_MB, import_games
from tests.storage.test_games import MIXED
from tests.support import HEADER, X_WINS, store

FIRST = "7f3a9c,2026-03-01T18:30:00+00:00,3x3k3,human,casual,a1 b2 c3 c1 a3 a2 b3,x,false\n"
SECOND = "café,2026-03-25T09:00:00+00:00,4x4k4,perfect,human,b2 c3,,true\n"
CLEAN = HEADER + FIRST + SECOND


def exported(database):
    text = io.StringIO()
    export_games(database, text)
    return text.getvalue()


def import_text(database, content):
    path = database.path.with_suffix(".csv")
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return import_games(database, path)


def with_dates(first, second):
    return CLEAN.replace("2026-03-01T18:30:00+00:00", first).replace(
        "2026-03-25T09:00:00+00:00", second
    )


def test_export_then_import_gives_the_same_history_and_twice_adds_nothing(database, tmp_path):
    store(database, *MIXED)
    copy = Database(tmp_path / "copy.db")
    assert import_text(copy, exported(database)) == (len(MIXED), 0)
    assert import_text(copy, exported(database)) == (0, len(MIXED))
    assert list(history.every_game(copy)) == list(history.every_game(database))
    assert history.interrupted(copy) is None


AS_SAVED_AGAIN = {
    "clean": CLEAN,
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "title and blank rows": "My games, 2026\n\n" + CLEAN.replace("\n", "\n,,,,,,,\n\n"),
    "other case": CLEAN.upper().replace("7F3A9C", "7f3a9c").replace("CAFÉ", "café"),
    "spaced": CLEAN.replace(",", " , ").replace("started_at", "Started at"),
    "quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "other order": "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.splitlines()),
    "more columns": CLEAN.replace("\n", ",notes,\n"),
    "joined files": HEADER + FIRST + HEADER + SECOND,
    "blank result": CLEAN.replace(",x,false", ",,false"),
    "German truth": CLEAN.replace("false", "FALSCH").replace("true", "WAHR"),
    "no offset": with_dates("2026-03-01 18:30", "2026/03/25 09:00:00"),
    "other offsets": with_dates("2026-03-01T13:30:00-05:00", "25 Mar 2026 11:00 GMT+2"),
    "month first": with_dates("3/1/2026 6:30 PM", "3/25/26 9:00"),
    "day first": with_dates("01/03/2026 18:30", "25/03/2026 09:00"),
    "dots": with_dates("01.03.2026 18:30", "25.03.2026 09:00"),
    "words": with_dates('"March 1, 2026 6:30 PM"', "25-Mar-2026 09:00 UTC"),
    "serial": with_dates("46082.7708333333", "46106.375"),
}


@pytest.mark.parametrize("content", AS_SAVED_AGAIN.values(), ids=AS_SAVED_AGAIN)
def test_a_file_as_people_save_it_reads_like_a_clean_one(database, content):
    import_text(database, content)
    assert exported(database) == CLEAN


FAULTS = {
    "line 3: move 2 is b2, but that cell is taken": CLEAN.replace("b2 c3,", "b2 b2,"),
    "line 2: move 8 is b1, but the game is already over": CLEAN.replace("b3,x", "b3 b1,x"),
    "line 3: 'e5' is not a cell": CLEAN.replace("b2 c3,", "e5,"),
    "line 2: result says o, but the moves end in x": CLEAN.replace(",x,false", ",o,false"),
    "line 2: result must be": CLEAN.replace(",x,false", ",won,false"),
    "line 3: assisted must be": CLEAN.replace("true", "maybe"),
    "line 2: 'bob' is not a player": CLEAN.replace("casual", "bob"),
    "line 3: classic plays only on 3x3": CLEAN.replace("perfect", "classic"),
    "line 3: a board's sides": CLEAN.replace("4x4k4", "12x12"),
    "line 2: '03/01/2026' could be day first": with_dates("03/01/2026", "04/05/2026"),
    "line 2: 'March 2026' is not a date": with_dates("March 2026", "2026-03-25"),
    "line 3: '' is not a date": with_dates("2026-03-01", ""),
    "line 2: the time zone 'CST'": with_dates("1 Mar 2026 18:30 CST", "2026-03-25"),
    "line 2: '0001-01-01' is not in the years": with_dates("0001-01-01", "2026-03-25"),
    "line 3: the id .* control character": CLEAN.replace("café", "a\x1b[2J"),
    "line 3: it has 6 cells": CLEAN.removesuffix(" c3,,true\n"),
    "line 4: it is over 10,000 characters": CLEAN + "x" * 20_000,
    "line 1: there are two x columns": CLEAN.replace("result", "x"),
    "no header line with the columns moves": CLEAN.replace("moves", "plays"),
    "the file is empty": "",
    "save it as CSV": b"PK\x03\x04spreadsheet",
}


@pytest.mark.parametrize(("cause", "content"), FAULTS.items(), ids=FAULTS)
def test_a_fault_names_its_line_and_cause_and_nothing_is_added(database, cause, content):
    with pytest.raises(BadFileError, match=cause):
        import_text(database, content)
    assert history.count(database) == 0


def test_a_fault_after_many_good_games_undoes_them_all(database, tmp_path):
    path, shares = tmp_path / "long.csv", []
    path.write_text(HEADER + "".join(f"{number}{FIRST}" for number in range(3 * BATCH)) + "oops")
    with pytest.raises(BadFileError, match=f"line {3 * BATCH + 2}"):
        import_games(database, path, shares.append)
    assert history.count(database) == 0
    assert 0 < shares[0] < shares[-1] <= 1


def test_a_file_past_the_limit_is_refused_unread(database, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(LARGEST_FILE_MB * 1_000_000 + 1)
    with pytest.raises(BadFileError, match="limit of 100 MB"):
        import_games(database, tmp_path / "huge.csv")


@pytest.mark.parametrize(
    "game_id", ["=1+1", "+A1", "-2", "@SUM(A1)", "'=x", 'a,"b"', "[/]", "👩\u200d🎨"]
)
def test_nothing_exported_is_a_formula_and_the_id_survives(database, tmp_path, game_id):
    typed = game_id.replace("'", "''").replace('"', '""')
    import_text(database, CLEAN.replace("7f3a9c", f'"{typed}"'))
    cells = [cell for row in csv.reader(io.StringIO(exported(database))) for cell in row]
    assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)
    copy = Database(tmp_path / "copy.db")
    import_text(copy, exported(database))
    assert history.page(copy, 1, 1)[0].id == game_id


def test_games_without_ids_are_not_added_twice(database):
    without_ids = CLEAN.replace("7f3a9c", "").replace("café", "")
    assert [import_text(database, without_ids) for _ in range(2)] == [(2, 0), (0, 2)]


def test_an_imported_game_from_before_a_reset_counts_only_once_that_is_undone(database):
    store(database, X_WINS)
    resets.reset(database)
    next_year = str(datetime.now(UTC).year + 1)
    import_text(
        database, HEADER + FIRST.replace("2026", "2020") + "b" + FIRST.replace("2026", next_year)
    )
    assert load_totals(database).against_computer == (1, 0, 0)
    resets.undo_reset(database)
    assert load_totals(database).against_computer == (3, 0, 0)


def test_a_write_that_fails_leaves_the_old_file_and_no_other(tmp_path):
    def write_half():
        with written_whole(tmp_path / "out.csv") as file:
            file.write("half")
            raise KeyboardInterrupt

    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert [(path.name, path.read_text()) for path in tmp_path.glob("*.csv*")] == [
        ("out.csv", "old")
    ]
