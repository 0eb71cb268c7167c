"""The first format: games, resets and settings."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("started_at", sa.Integer, nullable=False),
        sa.Column("board", sa.Text, nullable=False),
        sa.Column("opponent", sa.Text, nullable=False),
        sa.Column("side", sa.Text),
        sa.Column("moves", sa.Text, nullable=False),
        sa.Column("assisted", sa.Boolean, nullable=False),
        sa.Column("resumable", sa.Boolean, nullable=False),
        sa.Column("owner", sa.Text),
        sa.Column("season", sa.Integer, nullable=False),
        sa.Column("result", sa.Text),
        sa.Column("opening", sa.Integer),
        sa.Column("judged", sa.Integer),
        sa.Column("kept", sa.Integer),
        sa.UniqueConstraint("id", name="uq_games_id"),
        sa.CheckConstraint("side IN ('x', 'o')", name="ck_games_side"),
        sa.CheckConstraint("result IN ('x', 'o', 'd')", name="ck_games_result"),
    )
    op.create_index(
        "ix_games_history",
        "games",
        ["started_at", "number", "opponent", "side", "result", "season"],
    )
    op.create_index(
        "ix_games_totals",
        "games",
        ["season", "side", "result", "opponent", "board", "assisted", "opening", "judged", "kept"],
    )
    op.create_index("ix_games_resumable", "games", ["resumable"])
    op.create_table(
        "resets",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("at", sa.Integer, nullable=False),
    )
    op.create_table("recovered", sa.Column("file_name", sa.Text, primary_key=True))
    op.create_table(
        "settings",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
