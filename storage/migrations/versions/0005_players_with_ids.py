"""A player is a row with an id. A game says when it ended, and how it counts for the rating."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

NAMES_A_PLAYER = "name IN ('player', 'rival') AND value != ''"
ID_OF = "(SELECT id FROM players WHERE players.name = {})"
OLD_TABLES = ("players", "games", "mistakes", "attempts", "resets", "settings")

STEPS = f"""
CREATE TABLE games (
    number INTEGER NOT NULL PRIMARY KEY, id TEXT NOT NULL, started_at INTEGER NOT NULL,
    ended INTEGER, board TEXT NOT NULL, player INTEGER NOT NULL, rival INTEGER,
    opponent TEXT NOT NULL, side TEXT, moves TEXT NOT NULL, assisted BOOLEAN NOT NULL,
    resigned BOOLEAN NOT NULL, result TEXT, rated TEXT, online BOOLEAN NOT NULL,
    resumable BOOLEAN NOT NULL, owner TEXT, season INTEGER NOT NULL, rival_season INTEGER NOT NULL,
    examined BOOLEAN DEFAULT '0' NOT NULL, judged INTEGER, kept INTEGER,
    CONSTRAINT uq_games_id UNIQUE (id), CONSTRAINT ck_games_side CHECK (side IN ('x', 'o')),
    CONSTRAINT ck_games_result CHECK (result IN ('x', 'o', 'd')));
-- The games keep their order. Larger boards get their accuracy anew, from a whole review.
INSERT INTO games SELECT number, id, started_at,
    CASE WHEN result NOTNULL THEN started_at * 1000 END,
    board, {ID_OF.format("player")}, CASE WHEN side ISNULL THEN {ID_OF.format("rival")} END,
    opponent, side, moves, assisted, resigned, result,
    CASE WHEN assisted OR side ISNULL OR result ISNULL THEN NULL
        WHEN result = side THEN 'won' WHEN result = 'd' THEN 'drawn' ELSE 'lost' END,
    id GLOB 'net{"[a-z0-9]" * 11}', resumable, owner, season, season,
    examined AND number NOT IN (SELECT game FROM studies),
    CASE WHEN board = '3x3k3' THEN judged END, CASE WHEN board = '3x3k3' THEN kept END
    FROM old_games;

CREATE TABLE mistakes (
    game INTEGER NOT NULL, ply INTEGER NOT NULL, player INTEGER NOT NULL, made_at INTEGER NOT NULL,
    shape TEXT NOT NULL, kind TEXT NOT NULL, goal TEXT NOT NULL, within INTEGER NOT NULL,
    solutions TEXT NOT NULL, PRIMARY KEY (game, ply));
INSERT INTO mistakes SELECT game, ply, {ID_OF.format("player")}, made_at, shape, kind, goal,
    within, solutions FROM old_mistakes;
-- A mistake's kind becomes the name of an idea. Where that is not plain, its game is judged anew.
UPDATE mistakes SET kind = CASE kind
    WHEN 'missing a win in one' THEN CASE WHEN shape GLOB '*k5 *' THEN 'five' ELSE 'win' END
    WHEN 'allowing a win in one' THEN CASE WHEN shape GLOB '*k5 *' THEN 'block-four'
        WHEN shape GLOB 'ultimate *' THEN 'save-game' ELSE 'block' END
    WHEN 'missing a fork' THEN CASE WHEN shape GLOB '*k5 *' THEN 'open-four' ELSE 'fork' END
    WHEN 'allowing a fork' THEN CASE WHEN shape GLOB '*k5 *' THEN 'block-three' ELSE 'stop-fork' END
    ELSE '' END;
UPDATE games SET examined = 0 WHERE number IN (SELECT game FROM mistakes WHERE kind = '');

CREATE TABLE attempts (
    number INTEGER NOT NULL PRIMARY KEY, player INTEGER NOT NULL, at INTEGER NOT NULL,
    day TEXT NOT NULL, source TEXT NOT NULL, "key" TEXT NOT NULL, solved BOOLEAN NOT NULL,
    first_try BOOLEAN NOT NULL, shown BOOLEAN DEFAULT '0' NOT NULL);
INSERT INTO attempts SELECT number, {ID_OF.format("player")}, at, day, source, "key", solved,
    first_try, shown FROM old_attempts;

CREATE TABLE resets (number INTEGER NOT NULL PRIMARY KEY, at INTEGER NOT NULL, player INTEGER);
INSERT INTO resets SELECT number, at, {ID_OF.format("player")} FROM old_resets;

CREATE TABLE settings (
    player INTEGER NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (player, name));
INSERT OR IGNORE INTO settings SELECT
    CASE WHEN name IN ('opponent', 'side', 'side_with_rival', 'board_name', 'rival')
        THEN {ID_OF.format("player")} ELSE 0 END,
    name, CASE WHEN {NAMES_A_PLAYER} THEN {ID_OF.format("value")} ELSE value END
    FROM old_settings;

-- Of two people with one name, X is the player, and O a guest.
INSERT INTO players (name) SELECT name FROM players
    WHERE id IN (SELECT rival FROM games WHERE rival = player);
UPDATE games SET rival = (SELECT max(id) FROM players WHERE name = (
    SELECT name FROM players WHERE id = rival)) WHERE rival = player;

{";".join(f"DROP TABLE old_{table}" for table in OLD_TABLES)};
DROP INDEX by_name;
CREATE INDEX ix_games_history ON games
    (started_at, number, opponent, side, result, player, rival, board);
CREATE INDEX ix_games_totals ON games (season, rival_season, player, rival, opponent, side,
    result, board, rated, online, judged, kept);
CREATE INDEX ix_games_ratings ON games
    (player, board, ended, number, season, opponent, side, rated);
CREATE INDEX ix_games_resumable ON games (resumable);
CREATE INDEX ix_games_examined ON games (examined, result);
CREATE INDEX ix_mistakes_shapes ON mistakes (player, shape, made_at, kind)
"""


def upgrade() -> None:
    op.execute("PRAGMA secure_delete = ON")  # Or the old tables' text would outlive an erasure.
    op.execute("PRAGMA ignore_check_constraints = ON")  # A row that was spoiled comes along too.
    op.execute("DROP TRIGGER IF EXISTS forget_deleted_game")
    for table in OLD_TABLES:
        op.rename_table(table, f"old_{table}")
    _give_everyone_an_id()
    for step in STEPS.split(";"):
        op.execute(step)
    op.execute(
        "CREATE TRIGGER forget_deleted_game AFTER DELETE ON games BEGIN "
        "DELETE FROM studies WHERE game = old.number; "
        "DELETE FROM mistakes WHERE game = old.number; END"
    )
    op.execute("PRAGMA ignore_check_constraints = OFF")


def _give_everyone_an_id() -> None:
    """Whoever was not in the list, and has nothing of their own, was removed: they are a guest."""
    op.create_table(
        "players",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("folded_name", sa.Text),
        sa.UniqueConstraint("folded_name", name="uq_players_folded_name"),
        sqlite_autoincrement=True,
    )
    op.execute("CREATE INDEX by_name ON players (name)")
    op.execute(
        "INSERT OR IGNORE INTO players (name, folded_name) "
        "SELECT '', '' UNION ALL SELECT name, folded_name FROM old_players"
    )
    connection = op.get_bind()
    with_options = connection.exec_driver_sql(
        "SELECT player FROM old_settings UNION SELECT player FROM old_attempts "
        f"UNION SELECT value FROM old_settings WHERE {NAMES_A_PLAYER}"
    )
    adding = "INSERT OR IGNORE INTO players (name, folded_name) VALUES (?, ?)"
    for name in with_options.scalars().all():
        connection.exec_driver_sql(adding, (name, str(name).casefold()))
    seats = (f"SELECT player FROM old_{table}" for table in OLD_TABLES[1:])
    op.execute(
        f"INSERT INTO players (name) {' UNION '.join(seats)} UNION SELECT rival FROM old_games "
        f"UNION SELECT value FROM old_settings WHERE {NAMES_A_PLAYER} "
        "EXCEPT SELECT name FROM players EXCEPT SELECT NULL"
    )
