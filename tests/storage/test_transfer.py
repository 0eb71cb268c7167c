import csv
import io
import resource
import time
from datetime import UTC, datetime
from random import Random

import pytest

from storage.errors import BadFileError
from storage.files import written_whole
from storage.rows import spell_moves
from storage.transfer.importing import BATCH, LARGEST_FILE_MB, import_games
from storage.transfer.record import export_games
from storage.transfer.sheet import encoding_of
from tests.storage.test_games import MIXED
from tests.support import (
    CAT,
    HEADER,
    X_WINS,
    assert_refused,
    catsgame,
    installed,
    json_lines,
    match_of,
    save,
    stored_matches,
)

FIRST = "7f3a9c,2026-03-01T18:30:00+00:00,3x3k3,human,casual,a1 b2 c3 c1 a3 a2 b3,x,false,,\n"
SECOND = "café,2026-03-25T09:00:00+00:00,4x4k4,perfect,human,b2 c3,,true,,\n"
CLEAN = HEADER + FIRST + SECOND


@pytest.fixture(autouse=True)
def move_to(monkeypatch):
    """Sets the local time zone, which is UTC until a test says otherwise."""

    def set_zone(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()

    set_zone("UTC0")
    yield set_zone
    monkeypatch.undo()
    time.tzset()


def exported(store):
    text = io.StringIO()
    export_games(store.history, text)
    return text.getvalue()


def as_exported(text):
    """With the last columns, which the files of earlier releases lack."""
    lines = [HEADER.replace("\n", ",resigned,ended_at,forfeited,guest,copied,opening\n")]
    for row in csv.DictReader(io.StringIO(text)):
        ended_at = row["started_at"].replace("+", ".000+") if row["result"] else ""
        lines.append(",".join([*row.values(), "false", ended_at, "false", "", "", "0\n"]))
    return "".join(lines)


def import_text(store, content, on_progress=lambda share: None):
    data = content if isinstance(content, bytes) else content.encode()
    return import_games(store.database, io.BytesIO(data), None, on_progress)[:2]


def with_dates(first, second):
    return CLEAN.replace("2026-03-01T18:30:00+00:00", first).replace(
        "2026-03-25T09:00:00+00:00", second
    )


def test_export_then_import_gives_the_same_history_and_twice_adds_nothing(store, other_store):
    save(store, *MIXED)
    assert import_text(other_store, exported(store)) == (len(MIXED), 0)
    assert import_text(other_store, exported(store)) == (0, len(MIXED))
    assert list(other_store.history.everything()) == list(store.history.everything())
    assert other_store.history.interrupted() == []


AS_SAVED_AGAIN = {
    "clean": CLEAN,
    "with the last columns": as_exported(CLEAN),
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
    "from before names": CLEAN.replace(",x_name,o_name", "").replace(",,\n", "\n"),
    "blank names dropped": CLEAN.replace(",,\n", "\n"),
    "joined files": HEADER + FIRST + HEADER + SECOND,
    "blank result": CLEAN.replace(",x,false", ",,false"),
    "German truth": CLEAN.replace("false", "FALSCH").replace("true", "WAHR"),
    "no offset": with_dates("2026-03-01 18:30", "2026/03/25 09:00:00"),
    "other offsets": with_dates("2026-03-01T13:30:00-05:00", "25 Mar 2026 11:00 GMT+2"),
    "month first": with_dates("3/1/2026 6:30 PM", "3/25/26 9:00"),
    "day first": with_dates("01/03/2026 18:30", "25/03/2026 09:00"),
    "dots": with_dates("01.03.2026 18:30", "25.03.2026 09:00"),
    "words": with_dates('"March 1, 2026 6:30 PM"', "25-Mar-2026 09:00 UTC"),
    "spaces": with_dates("01 03 2026 18:30", "25 03 2026 09:00"),
    "dots in the time": with_dates("01.03.2026 18.30", "2026-03-25 09.00.00"),
    "month first with dots": with_dates("03.01.2026 18:30", "03.25.2026 9 AM"),
    "weekdays": with_dates("Sun Mar  1 18:30:00 2026", '"Wednesday, 25th March 2026 at 9h00"'),
    "compact": with_dates("20260301T183000Z", "2026-03-25T10:00:00.250+0100"),
    "weeks": with_dates("2026-W09-7 18:30", "2026W133 9 AM"),
    "serial": with_dates("46082.7708333333", "46106.375"),
}


@pytest.mark.parametrize("content", AS_SAVED_AGAIN.values(), ids=AS_SAVED_AGAIN)
def test_a_file_as_people_save_it_reads_like_a_clean_one(store, content):
    import_text(store, content)
    assert exported(store) == as_exported(CLEAN)


FAULTS = {
    "line 3: move 2 is b2, but b2 is taken": CLEAN.replace("b2 c3,", "b2 b2,"),
    "line 2: move 8 is b1, but the game is already over": CLEAN.replace("b3,x", "b3 b1,x"),
    "line 3: e5 is not a cell": CLEAN.replace("b2 c3,", "e5,"),
    "line 2: result says o, but the moves end in x": CLEAN.replace(",x,false", ",o,false"),
    "line 2: result must be": CLEAN.replace(",x,false", ",won,false"),
    "line 3: assisted must be": CLEAN.replace("true", "maybe"),
    "line 2: 'bob' is not a player": CLEAN.replace("casual", "bob"),
    "line 3: classic plays only on 3x3": CLEAN.replace("perfect", "classic"),
    "line 3: a board's sides": CLEAN.replace("4x4k4", "21x21"),
    "line 2: '03/01/2026' could be day first": with_dates("03/01/2026", "04/05/2026"),
    "line 2: 'March 2026' is not a date": with_dates("March 2026", "2026-03-25"),
    "line 2: '01 03 2026' could be day first": with_dates("01 03 2026", "2026-03-25"),
    "line 2: '1-3-2026' could be day first": with_dates("1-3-2026", "01.03.2026"),
    "line 2: '26-03-01' could start with": with_dates("26-03-01", "2026-03-25"),
    "line 2: '01/03 2026' is not a date": with_dates("01/03 2026", "25/03/2026"),
    "line 2: '2026 25 03' is not a date": with_dates("2026 25 03", "2026-03-25"),
    "line 2: '2026-03-01 18' is not a date": with_dates("2026-03-01 18", "2026-03-25"),
    "line 2: '2026-03-01 18:30 PM' is not": with_dates("2026-03-01 18:30 PM", "2026-03-25"),
    "line 2: '2026-02-30' is not a date": with_dates("2026-02-30", "2026-03-25"),
    "line 4: .*quote": CLEAN + '"a\n' + '","\n' * 5000,
    "line 3: '' is not a date": with_dates("2026-03-01", ""),
    "line 2: the time zone 'CST'": with_dates("1 Mar 2026 18:30 CST", "2026-03-25"),
    "line 2: '0001-01-01' is not in the years": with_dates("0001-01-01", "2026-03-25"),
    "line 3: the id .* control character": CLEAN.replace("café", "a\x1b[2J"),
    "line 2: o_name is 'Bob', but that side is not human": CLEAN.replace("false,,", "false,,Bob"),
    "line 2: a name has at most 20": CLEAN.replace("false,,", f"false,{'n' * 21},"),
    "line 3: it has 6 cells": CLEAN.removesuffix(" c3,,true,,\n"),
    "line 4: it is over 10,000 characters": CLEAN + "x" * 20_000,
    "line 1: there are two x columns": CLEAN.replace("result", "x"),
    "no header line with the columns moves": CLEAN.replace("moves", "plays"),
    "name its encoding with --encoding": CLEAN.replace("café", "Ťažký").encode("cp1250"),
    "the file is empty": "",
    "save it as CSV": b"PK\x03\x04spreadsheet",
}


@pytest.mark.parametrize(("cause", "content"), FAULTS.items(), ids=FAULTS)
def test_a_fault_names_its_line_and_cause_and_nothing_is_added(store, cause, content):
    with pytest.raises(BadFileError, match=cause):
        import_text(store, content)
    assert store.history.count() == 0


def test_a_fault_after_many_good_games_undoes_them_all(store):
    shares = []
    long = HEADER + "".join(f"{number}{FIRST}" for number in range(3 * BATCH)) + "oops"
    with pytest.raises(BadFileError, match=f"line {3 * BATCH + 2}"):
        import_text(store, long, on_progress=shares.append)
    assert store.history.count() == 0
    assert 0 < shares[0] < shares[-1] <= 1


def test_a_file_past_the_limit_is_refused(store):
    with pytest.raises(BadFileError, match="limit of 100 MB"):
        import_text(store, bytes(LARGEST_FILE_MB * 1_000_000 + 1))


WESTERN_NAMES = ["Zoë", "José", "Ann", "Björk", "Søren", "ß", "Ñandú", "É", "€uro"]
OTHER_NAMES = ["Łukasz", "山田太郎", "Mia🩷", "مریم", "Иван"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_the_encoding_is_told_from_a_few_names(encoding):
    rng, names = Random(1), WESTERN_NAMES + (OTHER_NAMES if encoding != "cp1252" else [])
    for _ in range(60):
        chosen = rng.choices(names, k=rng.choice([1, 2, 5, 40]))
        text = HEADER + "".join(FIRST.replace(",,", f",{name},") for name in chosen)
        data = text.encode(encoding)
        assert data.decode(encoding_of(data)) == text


@pytest.mark.parametrize("name", ["\u3164", "Unnamed", "unnamed\u200b", "\u200d", "\u2800"])
def test_a_name_that_looks_like_none_is_the_unnamed_players(store, name):
    import_text(store, CLEAN.replace("false,,", f"false,{name},"))
    assert exported(store) == as_exported(CLEAN)


def test_two_people_whose_names_look_alike_still_have_their_game(store):
    game = FIRST.replace("casual", "human").replace(",,", ",Ann,Ann\u3164")
    import_text(store, HEADER + game)
    assert exported(store) == as_exported(HEADER + game)


@pytest.mark.parametrize(
    "game_id", ["=1+1", "+A1", "-2", "@SUM(A1)", "'=x", 'a,"b"', "[/]", "👩\u200d🎨"]
)
def test_nothing_exported_is_a_formula_and_the_id_survives(store, other_store, game_id):
    typed = game_id.replace("'", "''").replace('"', '""')
    import_text(store, CLEAN.replace("7f3a9c", f'"{typed}"'))
    cells = [cell for row in csv.reader(io.StringIO(exported(store))) for cell in row]
    assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)
    import_text(other_store, exported(store))
    assert other_store.history.page(1, 1)[0].id == game_id


@pytest.mark.parametrize("separator", ",;\t| ")
def test_no_separator_makes_a_formula_of_an_id(store, separator):
    import_text(store, CLEAN.replace("7f3a9c", '"a;=1+1;b,=2|=3 =4"'))
    rows = csv.reader(io.StringIO(exported(store)), delimiter=separator)
    assert [cell for row in rows for cell in row if cell.startswith("=")] == []


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("3/14/99", "1999-03-14T00:00:00+00:00"),
        ("20260301T1830+0100", "2026-03-01T17:30:00+00:00"),
        ("2026-03-01T18", "2026-03-01T18:00:00+00:00"),
        ("2026-W10-1", "2026-03-02T00:00:00+00:00"),
        ("2026-3-1 8:30:5", "2026-03-01T08:30:05+00:00"),
        ("14-Mar-26 12:05 AM", "2026-03-14T00:05:00+00:00"),
        ("1970-01-01T00:30:00+01:00", "1969-12-31T23:30:00+00:00"),
        ("2999-12-31T23:30:00-01:00", "3000-01-01T00:30:00+00:00"),
    ],
)
def test_whatever_date_is_stored_exports_and_imports_again(store, other_store, typed, stored):
    import_text(store, with_dates(typed, "2026-03-25"))
    import_text(other_store, exported(store))
    assert stored in exported(other_store) == exported(store)


@pytest.mark.parametrize("order", [1, -1])
def test_exports_with_and_without_names_can_be_joined(store, order):
    older = HEADER.replace(",x_name,o_name", "") + FIRST.replace("false,,", "false")
    assert import_text(store, "".join([older, HEADER + SECOND][::order])) == (2, 0)


def test_games_without_ids_are_not_added_twice(store):
    without_ids = CLEAN.replace("7f3a9c", "").replace("café", "")
    assert [import_text(store, without_ids) for _ in range(2)] == [(2, 0), (0, 2)]


def test_an_imported_game_from_before_a_reset_counts_only_once_that_is_undone(store):
    save(store, X_WINS)
    store.resets.add()
    next_year = str(datetime.now(UTC).year + 1)
    import_text(
        store, HEADER + FIRST.replace("2026", "2020") + "b" + FIRST.replace("2026", next_year)
    )
    assert store.totals().against_computer == (1, 0, 0)
    store.resets.undo()
    assert store.totals().against_computer == (3, 0, 0)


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


def test_a_cat_that_was_called_early_and_a_dead_game_that_was_left_stay_as_they_are(store):
    dead = match_of(CAT.removesuffix(" a2"))
    content = HEADER + "".join(
        f"{name},2026-03-01T18:30:00+00:00,3x3k3,human,casual,{spell_moves(dead)},{result},false,,\n"
        for name, result in (("called", "d"), ("left", ""))
    )
    import_text(store, content)
    assert (exported(store), store.totals().against_computer) == (as_exported(content), (0, 1, 0))


@pytest.mark.parametrize("name", ["=1+1", "a;=1;@b|-2", "'Ann", "O'Neil", 'a,"+1', "[b]Zoë", "- -"])
def test_a_name_is_no_formula_under_any_separator_and_survives(store, other_store, name):
    match = match_of(X_WINS, o="human", names=("Bob", name))
    save(store, match)
    for separator in ",;\t| ":
        rows = csv.reader(io.StringIO(exported(store)), delimiter=separator)
        assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    import_text(other_store, exported(store))
    assert (stored_matches(other_store), set(other_store.players.names())) == (
        [match],
        {"Bob", name},
    )


def test_an_imported_name_joins_its_player_in_either_case(store):
    store.players.add("Zoë")
    import_text(store, CLEAN.replace("false,,", "false,ZOE\u0308,"))
    assert (store.players.names(), store.totals().of("Zoë").against_computer) == (
        ["Zoë"],
        (1, 0, 0),
    )


def test_a_game_without_an_id_gets_the_id_that_the_first_release_gave_it(store):
    import_text(store, HEADER + FIRST.replace("7f3a9c", ""))
    assert store.history.page(0, 1)[0].id == "ggxg2vblgfr"


RESIGNED = "id,started_at,board,x,o,moves,result,resigned\ng1,2026-03-01 12:00,3x3,human,level1,"


def test_a_resigned_game_goes_through_a_file_whole(store):
    import_text(store, f"{RESIGNED}b2 a1,o,TRUE\n")
    [match] = stored_matches(store)
    assert (match.result, match.resigned, match.moves) == ("o", True, (4, 0))
    assert ",b2 a1,o,false,,,true," in catsgame("export", "-").stdout
    assert json_lines("history", "--json")[0]["resigned"] is True


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("b2,,true", "must name the winner"),
        ("b2,d,true", "must name the winner"),
        ("b2,x,true", "level1 never resigns"),
        (f"{X_WINS},x,true", "already end the game"),
        ("b2,o,false", "leave the game unfinished"),
        ("b2,o,perhaps", "resigned must be true or false"),
    ],
)
def test_a_resignation_that_makes_no_sense_is_refused(store, rest, cause):
    with pytest.raises(BadFileError, match=cause):
        import_text(store, f"{RESIGNED}{rest}\n")


def test_a_fault_after_many_blank_lines_is_named_by_its_own_line(store):
    blanks = "\n" * 100_000 + " ,,,\r\n" * 100_000
    with pytest.raises(BadFileError, match="line 200004: "):
        import_text(store, f"{CLEAN}{blanks}oops")


NEW_YORK, TOKYO = "EST5EDT,M3.2.0,M11.1.0", "JST-9"


@pytest.mark.parametrize(
    ("zone", "typed", "stored"),
    [
        (NEW_YORK, "2026-12-05", "2026-12-05T05:00"),
        (NEW_YORK, "2026-07-05T12:00", "2026-07-05T16:00"),
        (NEW_YORK, "46106.375", "2026-03-25T13:00"),
        (TOKYO, "25 Mar 2026 18:30", "2026-03-25T09:30"),
        (TOKYO, "25 Mar 2026 18:30 UTC", "2026-03-25T18:30"),
        (TOKYO, "25 Mar 2026 18:30 +00:00", "2026-03-25T18:30"),
    ],
)
def test_a_time_with_no_zone_is_local(store, move_to, zone, typed, stored):
    move_to(zone)
    import_text(store, HEADER + FIRST.replace("2026-03-01T18:30:00+00:00", typed))
    assert store.history.page(0, 1)[0].started_at.isoformat().startswith(stored)


@pytest.mark.parametrize("game_id", ["", "7f3a9c"])
def test_a_file_that_was_read_in_another_zone_is_recognised(store, move_to, game_id):
    content = HEADER + FIRST.replace("+00:00", "").replace("7f3a9c", game_id)
    import_text(store, content)
    move_to(TOKYO)
    assert import_text(store, content) == (0, 1)


def test_rows_without_ids_that_are_alike_are_games_of_their_own(store):
    row = FIRST.replace("7f3a9c", "")
    counts = [import_text(store, HEADER + row * times) for times in (1, 3, 3, 2)]
    assert counts == [(1, 0), (2, 1), (0, 3), (0, 2)]


def row_of(moves, game_id="g1", day="2026-03-01", result="", resigned="false", forfeited="false"):
    header = "id,started_at,board,x,o,moves,result,resigned,forfeited\n"
    return f"{header}{game_id},{day},3x3,human,casual,{moves},{result},{resigned},{forfeited}\n"


def moves_in(store):
    return sorted(map(spell_moves, stored_matches(store)))


@pytest.mark.parametrize(
    ("later", "score"),
    [
        (row_of(X_WINS), (1, 0, 0)),
        (row_of("a1 a2", result="o", resigned="true"), (0, 0, 1)),
        (row_of("a1 a2 b1 b2"), (0, 0, 0)),
        (row_of("a1 a2", forfeited="true"), (0, 0, 0)),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_longer_game_replaces_its_own_beginning(store, tmp_path, new_store, later, score, order):
    import_text(alone := new_store(tmp_path / "alone.db"), later)
    import_text(
        joined := new_store(tmp_path / "one.db"), "".join([row_of("a1 a2"), later][::order])
    )
    for content in [row_of("a1 a2"), later][::order]:
        import_text(store, content)
    assert exported(store) == exported(joined) == exported(alone)
    assert store.totals().against_computer == score


def test_a_game_that_went_two_ways_is_kept_twice_however_often_it_goes_to_and_fro(
    store, tmp_path, new_store
):
    import_text(store, row_of("a1 a2 b1 b2"))
    import_text(other := new_store(tmp_path / "other.db"), row_of("a1 a2 c3"))
    for source, target in [(store, other), (other, store)] * 2:
        import_text(target, exported(source))
    import_text(other, row_of(X_WINS))
    import_text(store, exported(other))
    assert moves_in(store) == moves_in(other) == [X_WINS, "a1 a2 c3"]


@pytest.mark.parametrize("game_id", ["1", "a~b", "n" * 100])
def test_other_games_with_the_same_id_are_kept_too(store, other_store, game_id):
    others = [
        row_of(X_WINS, game_id),
        row_of(X_WINS, game_id, day="2026-05-01"),
        row_of(X_WINS, game_id).replace("casual", "level1"),
        row_of("a1 a2", game_id, result="o", resigned="true"),
    ]
    assert [import_text(store, "".join(others)) for _ in range(2)] == [(4, 0), (0, 4)]
    assert import_text(other_store, exported(store)) == (4, 0)


def test_the_command_says_that_a_result_has_arrived(store):
    import_text(store, row_of("a1 a2"))
    assert "1 unfinished game up to date" in catsgame("import", "-", input=row_of(X_WINS)).stdout


@pytest.mark.parametrize("ending", ["\n", "\r\n", ""])
def test_a_row_may_be_exactly_as_long_as_the_limit(store, ending):
    header, row = HEADER.replace("\n", ",notes\n"), FIRST.replace("\n", ",")
    assert import_text(store, header + row.ljust(10_000, "n") + ending) == (1, 0)
    with pytest.raises(BadFileError, match="line 2: it is over 10,000"):
        import_text(store, header + row.ljust(10_001, "n") + ending)


def test_a_file_that_does_not_fit_in_memory_gets_a_message(store, tmp_path):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (200_000 * 1024,) * 2)

    (tmp_path / "large.csv").write_text(HEADER + FIRST * (99_000_000 // len(FIRST)))
    done = installed("import", tmp_path / "large.csv", preexec_fn=limit_memory)
    assert_refused(done, "not enough memory", "Nothing was imported")
