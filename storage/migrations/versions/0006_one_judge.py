"""One stored review for each game, the moves that a second try copied, and resets of one board."""

from alembic import op

revision = "0006"
down_revision = "0005"

STEPS = """
DROP TRIGGER IF EXISTS forget_deleted_game;
DROP TABLE studies;
CREATE TABLE reviews (game INTEGER NOT NULL PRIMARY KEY, comments TEXT NOT NULL);
ALTER TABLE games ADD COLUMN copied INTEGER DEFAULT '0' NOT NULL;
ALTER TABLE resets ADD COLUMN board TEXT;
DROP INDEX IF EXISTS ix_games_totals;
DROP INDEX IF EXISTS ix_games_ratings;

-- Every game is judged again. Meanwhile the mistakes on 3x3 stay, since they will be found again.
ALTER TABLE mistakes RENAME TO old_mistakes;
CREATE TABLE mistakes (
    game INTEGER NOT NULL, ply INTEGER NOT NULL, player INTEGER NOT NULL, made_at INTEGER NOT NULL,
    shape TEXT NOT NULL, kind TEXT NOT NULL, PRIMARY KEY (game, ply));
INSERT INTO mistakes SELECT game, ply, player, made_at, shape, '' FROM old_mistakes
    WHERE shape GLOB '3x3k3 *';
DROP TABLE old_mistakes;
CREATE INDEX ix_mistakes_shapes ON mistakes (player, shape, made_at, kind);
UPDATE games SET examined = 0 WHERE examined;
UPDATE games SET judged = NULL, kept = NULL WHERE board != '3x3k3' AND judged NOTNULL;

CREATE INDEX ix_games_totals ON games (
    season, rival_season, player, rival, opponent, side, result, board, rated, online);
CREATE INDEX ix_games_ratings ON games (
    player, board, ended, number, season, opponent, side, rated, result, judged, kept)
"""


def upgrade() -> None:
    op.execute("PRAGMA secure_delete = ON")
    op.execute("PRAGMA ignore_check_constraints = ON")  # A row that was spoiled comes along too.
    for step in STEPS.split(";"):
        op.execute(step)
    op.execute(
        "CREATE TRIGGER forget_deleted_game AFTER DELETE ON games BEGIN "
        "DELETE FROM reviews WHERE game = old.number; "
        "DELETE FROM mistakes WHERE game = old.number; END"
    )
    op.execute("PRAGMA ignore_check_constraints = OFF")
