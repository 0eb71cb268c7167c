import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from storage import history, resets
from storage.database import MIGRATIONS, Database
from storage.errors import UnavailableError, UnusableError
from storage.files import database_path
from storage.rows import spell_moves
from storage.saving import recover
from storage.schema import metadata
from storage.settings import load_settings
from storage.totals import load_totals
from tests.support import CAT, X_WINS, locked, match_of, read_only, run_sql, store, stored_matches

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
    store(Database(path), X_WINS)
    run_sql(path, "UPDATE alembic_version SET version_num = 'zzzz'")


def as_cut_short(path):
    store(Database(path), *[CAT] * 300)
    path.write_bytes(path.read_bytes()[:-3000])


def as_scribbled_on(path):
    store(Database(path), *[CAT] * 300)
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
def test_an_unusable_file_is_named_and_never_altered(database, tmp_path, spoil, cause):
    spoil(database.path)
    before = files_in(tmp_path)
    with pytest.raises(UnusableError, match=rf"games\.db.*{cause}.*left as it is"):
        resets.erase_history(database)
    assert files_in(tmp_path) == before


def test_a_game_that_was_tampered_with_is_reported_as_damage(database):
    store(database, X_WINS)
    run_sql(database.path, "UPDATE games SET moves = 'a1 a1'")
    with pytest.raises(UnusableError, match=r"damaged.*move 2"):
        stored_matches(database)


@pytest.mark.parametrize(("trouble", "cause"), [(locked, "locked"), (read_only, "read-only")])
def test_passing_trouble_passes(database, trouble, cause):
    store(database, X_WINS)
    database.patience = 0
    with trouble(database.path), pytest.raises(UnavailableError, match=cause):
        resets.reset(database)
    assert resets.reset(database)


@pytest.mark.parametrize("name", ["what?.db", "a%20b.db", "new/folder/é [x].db", ":memory:"])
def test_any_file_name_is_the_file_it_says(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    store(Database(database_path(name)), X_WINS)
    assert history.count(Database(tmp_path / name)) == 1


def test_where_the_database_is(tmp_path, own_home, monkeypatch):
    assert database_path(str(tmp_path / "given.db")) == tmp_path / "given.db"
    assert database_path() == tmp_path / "games.db"
    monkeypatch.delenv("CATSGAME_DB")
    assert database_path().is_relative_to(own_home)


def test_the_migrations_build_the_schema_that_the_code_expects(database):
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def assert_holds_the_first_sample(database):
    games = list(history.every_game(database, newest_first=False))
    assert [
        (each.match.board.name, spell_moves(each.match), each.match.result) for each in games
    ] == [
        ("3x3k3", X_WINS, "x"),
        ("3x3k3", CAT, "d"),
        ("3x3k3", X_WINS, "x"),
        ("4x4k3", "b2 a1 c2 a2 d2", "x"),
        ("3x3k3", "b2 a1", None),
    ]
    assert [(each.match.x, each.match.o, each.match.assisted) for each in games[1:4]] == [
        ("perfect", "human", True),
        ("human", "human", False),
        ("human", "random", False),
    ]
    assert games[0].started_at.isoformat() == "2026-03-01T12:00:00+00:00"
    assert history.interrupted(database) == games[-1]
    assert load_settings(database) == {"opponent": "casual", "theme": "light"}
    totals = load_totals(database)
    assert (totals.against_computer, totals.two_player) == ((1, 1, 0), (1, 0, 0))
    assert resets.undo_reset(database)
    assert load_totals(database).against_computer == (2, 1, 0)


def test_a_database_of_the_first_format_opens_whole(database):
    shutil.copy(FORMATS / "0001.db", database.path)
    assert_holds_the_first_sample(database)


def test_set_aside_games_of_the_first_format_are_taken_in(database):
    shutil.copy(FORMATS / "0001.json", f"{database.path}.unsaved-sample.json")
    assert recover(database)
    assert stored_matches(database) == [match_of(X_WINS, assisted=True)]


def with_a_later_format(database, folder, then=""):
    shutil.copy(FORMATS / "0001.db", database.path)
    migrations = Path(shutil.copytree(MIGRATIONS, folder / "100% later"))
    latest = max(file.name[:4] for file in migrations.glob("versions/*.py"))
    (migrations / "versions/9999_later.py").write_text(
        NEXT_MIGRATION.format(latest=latest, then=then)
    )
    return Database(database.path, migrations=migrations)


def test_a_migration_backs_the_file_up_first(database, tmp_path):
    assert_holds_the_first_sample(with_a_later_format(database, tmp_path))
    assert_holds_the_first_sample(Database(tmp_path / "games.db.format-0001.bak"))


def test_a_migration_that_fails_changes_nothing(database, tmp_path):
    with pytest.raises(ZeroDivisionError):
        history.count(with_a_later_format(database, tmp_path, then="1 / 0"))
    assert_holds_the_first_sample(database)
