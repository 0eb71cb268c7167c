import io
import os
import re
import shutil
import signal
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import psutil
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event

from engine.rules.in_a_row import STANDARD
from storage import history
from storage.database import Database
from storage.errors import UnavailableError, UnusableError
from storage.files import database_path
from storage.formats import MIGRATIONS, formats_in
from storage.rows import Unreadable, spell_moves
from storage.saving import is_another_running_copy
from storage.schema import metadata
from storage.store import Store
from storage.transfer.record import export_games
from tests.support import (
    CAT,
    X_WINS,
    judge_backlog,
    locked,
    match_of,
    read_only,
    run_sql,
    save,
    stored_matches,
)

FORMATS = Path(__file__).with_name("formats")
NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "9999", "{latest}"
def upgrade():
    with op.batch_alter_table("games", recreate="always") as games:
        games.add_column(sa.Column("note", sa.Text))
    {then}
"""


def as_text(path):
    path.write_text("My shopping list\n")


def as_one_byte(path):
    path.write_text("\n")


def as_foreign(path):
    run_sql(path, "CREATE TABLE games (title); INSERT INTO games VALUES ('chess');")


def as_foreign_with_a_log(path):
    source = path.with_name("source.db")
    with closing(sqlite3.connect(source)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text);")
        shutil.copy(source, path)
        shutil.copy(f"{source}-wal", f"{path}-wal")


def as_newer(path):
    save(Store.at(path), X_WINS)
    run_sql(path, "UPDATE alembic_version SET version_num = 'zzzz'")


def as_cut_short(path):
    save(Store.at(path), *[CAT] * 300)
    path.write_bytes(path.read_bytes()[:-3000])


def as_scribbled_on(path):
    save(Store.at(path), *[CAT] * 300)
    data = path.read_bytes()
    path.write_bytes(data[:-8192] + b"\xff" * 4096 + data[-4096:])


UNUSABLE = [
    (as_text, "not a Cat's Game database"),
    (as_one_byte, "not a Cat's Game database"),
    (as_foreign, "another program's"),
    (as_foreign_with_a_log, "another program's"),
    (as_newer, "newer version"),
    (as_cut_short, "damaged"),
    (as_scribbled_on, "damaged"),
]


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(("spoil", "cause"), UNUSABLE)
@pytest.mark.first_run
def test_an_unusable_file_is_named_and_never_altered(store, tmp_path, spoil, cause):
    spoil(store.path)
    before = files_in(tmp_path)
    with pytest.raises(UnusableError, match=rf"games\.db.*{cause}.*left as it is"):
        store.eraser.erase_history()
    assert files_in(tmp_path) == before


SPOILED = [
    f"{column} = {value}"
    for column in ("id", "started_at", "board", "opponent", "moves")
    for value in ("x'00ff'", "char(27)", "CAST(x'1bff' AS TEXT)")
] + ["moves = 'a1 a1'", "started_at = 1e18", "started_at = 1.5", "board = '21x21'"]


@pytest.mark.parametrize("spoiled", SPOILED)
def test_one_bad_row_never_hides_the_others(store, monkeypatch, spoiled):
    monkeypatch.setattr(history, "BATCH", 1)
    save(store, X_WINS, match_of("b2 a1 c2 a2 d2", board="4x4k3"), CAT)
    run_sql(store.path, f"UPDATE games SET {spoiled} WHERE number = 2")
    for entries in (list(store.history.everything()), store.history.page(0, 9)):
        [bad] = [entry for entry in entries if isinstance(entry, Unreadable)]
        assert (len(entries), str(bad).isprintable()) == (3, True)
    assert [judge_backlog(store) for _ in range(2)] == [3, 0]
    assert store.statistics.accuracy("", STANDARD)[-1].value > 0
    assert sum(store.totals().against_computer) == 3
    exported = export_games(store.history, io.StringIO())
    assert exported == (2, [str(bad)])
    store.history.remove(bad)
    assert stored_matches(store) == [match_of(X_WINS), match_of(CAT)]


def test_a_write_takes_its_lock_before_it_reads(store):
    """Otherwise, of two copies that have both read, one fails at once instead of waiting."""
    save(store, X_WINS)
    with Database(store.path).writing(), pytest.raises(UnavailableError, match="locked"):
        store.with_busy_timeout(0).resets.add()
    with Database(store.path).writing(), pytest.raises(UnavailableError, match="locked"):
        store.with_busy_timeout(0).resets.undo()


def test_a_process_number_that_was_used_again_is_not_the_owner():
    parent = psutil.Process().parent()
    assert is_another_running_copy(f"{parent.pid} {parent.create_time() + 5}")
    assert not is_another_running_copy(f"{parent.pid} {parent.create_time() - 5}")


@pytest.mark.parametrize(("trouble", "cause"), [(locked, "locked"), (read_only, "read-only")])
def test_passing_trouble_passes(store, trouble, cause):
    save(store, X_WINS)
    store = store.with_busy_timeout(0)
    with trouble(store.path), pytest.raises(UnavailableError, match=cause):
        store.resets.add()
    assert store.resets.add()


@pytest.mark.parametrize("name", ["what?.db", "a%20b.db", "new/folder/é [x].db", ":memory:"])
def test_any_file_name_is_the_file_it_says(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    save(Store.at(database_path(name)), X_WINS)
    assert Store.at(tmp_path / name).history.count() == 1


def test_where_the_database_is(tmp_path, own_home, monkeypatch):
    assert database_path(str(tmp_path / "given.db")) == tmp_path / "given.db"
    assert database_path() == tmp_path / "games.db"
    monkeypatch.delenv("CATSGAME_DB")
    assert database_path().is_relative_to(own_home)


def test_on_macos_xdg_counts_only_if_the_games_are_already_there(own_home, monkeypatch):
    monkeypatch.delenv("CATSGAME_DB")
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setenv("XDG_DATA_HOME", str(own_home / "xdg"))
    assert database_path() == own_home / "Library/Application Support/catsgame/games.db"
    save(Store.at(own_home / "xdg/catsgame/games.db"), CAT)
    assert database_path() == own_home / "xdg/catsgame/games.db"


@pytest.mark.first_run
def test_the_migrations_build_the_schema_that_the_code_expects(store):
    with Database(store.path).reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def assert_holds_the_first_sample(store):
    games = list(store.history.everything(newest_first=False))
    assert [
        (each.match.board.name, spell_moves(each.match), each.match.result) for each in games
    ] == [
        ("3x3k3", X_WINS, "x"),
        ("3x3k3", CAT, "d"),
        ("3x3k3", X_WINS, "x"),
        ("4x4k3", "b2 a1 c2 a2 d2", "x"),
        ("3x3k3", "b2 a1", None),
    ]
    assert [(each.match.x.word, each.match.o.word, each.match.assisted) for each in games[1:4]] == [
        ("perfect", "human", True),
        ("human", "human", False),
        ("human", "random", False),
    ]
    assert games[0].started_at.isoformat() == "2026-03-01T12:00:00+00:00"
    assert store.history.interrupted() == games[-1:]
    assert store.settings.load().of("") == {"opponent": "casual", "theme": "light"}
    totals = store.totals()
    assert (totals.against_computer, totals.two_player) == ((1, 1, 0), (1, 0, 0))
    assert store.resets.undo()
    assert store.totals().against_computer == (2, 1, 0)


def test_a_database_of_the_first_format_opens_whole(store):
    shutil.copy(FORMATS / "0001.db", store.path)
    assert_holds_the_first_sample(store)


def test_set_aside_games_of_the_first_format_are_taken_in(store):
    shutil.copy(FORMATS / "0001.json", f"{store.path}.unsaved-sample.json")
    assert store.set_aside.take_in() == []
    assert stored_matches(store) == [match_of(X_WINS, assisted=True)]


def with_a_later_format(store, folder, then=""):
    shutil.copy(FORMATS / "0001.db", store.path)
    migrations = Path(shutil.copytree(MIGRATIONS, folder / "100% later"))
    latest = max(file.name[:4] for file in migrations.glob("versions/*.py"))
    (migrations / "versions/9999_later.py").write_text(
        NEXT_MIGRATION.format(latest=latest, then=then)
    )
    return Store(Database(store.path, migrations))


def test_a_migration_backs_the_file_up_first(store, tmp_path):
    assert_holds_the_first_sample(with_a_later_format(store, tmp_path))
    assert_holds_the_first_sample(Store.at(tmp_path / "games.db.format-0001.bak"))


def test_a_backup_is_as_private_as_its_database(store, tmp_path):
    later = with_a_later_format(store, tmp_path)
    store.path.chmod(0o600)
    assert_holds_the_first_sample(later)
    assert (tmp_path / "games.db.format-0001.bak").stat().st_mode == store.path.stat().st_mode


def test_a_migration_that_fails_changes_nothing(store, tmp_path):
    with pytest.raises(ZeroDivisionError):
        with_a_later_format(store, tmp_path, then="1 / 0").history.count()
    assert_holds_the_first_sample(store)


def is_killed_at(step, store):
    """Open the store in a copy of this process, which dies before its `step`th write."""
    steps = count()

    def die_in_time(statement):
        only_reads = re.match(r"\s*(--|SELECT|PRAGMA (?!application_id =))", statement)
        if not only_reads and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    def trace(connection, _):
        connection.execute("PRAGMA cache_size = 1")  # So that half-done work reaches the file.
        connection.set_trace_callback(die_in_time)

    if not (pid := os.fork()):
        try:
            event.listen(store.database._engine, "connect", trace)
            store.resets.add()
            store.resets.undo()
        finally:
            os._exit(0)
    return os.waitpid(pid, 0)[1] != 0


STEPS_APART = 25
"""A commit half-way would show at every later step, so some of the steps stand for all."""


def test_a_first_write_that_is_killed_at_any_step_leaves_a_file_that_opens(tmp_path):
    step = 0
    while is_killed_at(step, Store.at(tmp_path / f"{step}.db")):
        save(reopened := Store.at(tmp_path / f"{step}.db"), X_WINS)
        assert stored_matches(reopened) == [match_of(X_WINS)]
        step += STEPS_APART
    assert step > 3 * STEPS_APART


def test_a_migration_that_is_killed_at_any_step_leaves_every_game(tmp_path):
    """From the first format, so every migration is among them."""
    for step in count(0, STEPS_APART):
        folder = tmp_path / str(step)
        folder.mkdir()
        store = Store.at(shutil.copy(FORMATS / "0001.db", folder / "games.db"))
        (folder / "games.db.format-0001.partial").write_text("what a killed backup left")
        was_killed = is_killed_at(step, store)
        with closing(sqlite3.connect(store.path)) as connection:
            [revision] = connection.execute("SELECT version_num FROM alembic_version").fetchone()
        assert revision in ("0001", formats_in(MIGRATIONS)[-1])
        assert_holds_the_first_sample(store)
        if not was_killed:
            break
    assert step > 3 * STEPS_APART


@pytest.mark.parametrize(
    ("kind", "ideas"),
    [
        ("missing a win in one", ("win", "win", "five")),
        ("allowing a win in one", ("block", "save-game", "block-four")),
        ("missing a fork", ("fork", "fork", "open-four")),
        ("allowing a fork", ("stop-fork", "stop-fork", "block-three")),
        ("anything else", ("", "", "")),
    ],
)
def test_the_fifth_format_names_the_ideas_as_its_release_did(store, tmp_path, kind, ideas):
    shutil.copy(FORMATS / "0004.db", store.path)
    boards = ("3x3k3", "ultimate", "9x9k5")
    rows = (
        f"(1, {n}, 'Ann', {n}, '{b} 0', '{kind}', 'win', 1, 'a1')" for n, b in enumerate(boards)
    )
    run_sql(store.path, f"INSERT INTO mistakes VALUES {', '.join(rows)}")
    migrations = shutil.copytree(
        MIGRATIONS, tmp_path / "migrations", ignore=shutil.ignore_patterns("000[6-9]*")
    )
    with Database(store.path, Path(migrations)).reading() as connection:
        kinds = connection.exec_driver_sql("SELECT kind FROM mistakes ORDER BY ply").scalars()
        assert tuple(kinds) == ideas


@pytest.mark.first_run
def test_a_sqlite_that_is_too_old_is_named(store, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 14, 2))
    with pytest.raises(UnusableError, match=r"needs SQLite 3\.15 or newer"):
        store.history.count()
    assert files_in(tmp_path) == {}
