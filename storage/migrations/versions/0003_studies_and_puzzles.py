"""Stored reviews, the mistakes found in games, and attempts at puzzles."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", sa.Column("examined", sa.Boolean, nullable=False, server_default="0"))
    op.create_index("ix_games_examined", "games", ["examined", "result"])
    op.create_table(
        "studies",
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("moves", sa.Text, primary_key=True),
        sa.Column("findings", sa.Text, nullable=False),
    )
    op.create_table(
        "mistakes",
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("ply", sa.Integer, primary_key=True),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("made_at", sa.Integer, nullable=False),
        sa.Column("shape", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("goal", sa.Text, nullable=False),
        sa.Column("within", sa.Integer, nullable=False),
        sa.Column("solutions", sa.Text, nullable=False),
    )
    op.create_index("ix_mistakes_shapes", "mistakes", ["player", "shape", "made_at", "kind"])
    op.create_table(
        "attempts",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("at", sa.Integer, nullable=False),
        sa.Column("day", sa.Text, nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("solved", sa.Boolean, nullable=False),
        sa.Column("first_try", sa.Boolean, nullable=False),
    )
    op.execute(
        "CREATE TRIGGER forget_deleted_game AFTER DELETE ON games BEGIN "
        "DELETE FROM studies WHERE game = old.number; "
        "DELETE FROM mistakes WHERE game = old.number; END"
    )
