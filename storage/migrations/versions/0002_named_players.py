"""Named players. Every earlier game stays with the unnamed one, and every reset is everyone's."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("folded_name", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.add_column("games", sa.Column("player", sa.Text, nullable=False, server_default=""))
    op.add_column("games", sa.Column("rival", sa.Text, nullable=False, server_default=""))
    op.add_column("resets", sa.Column("player", sa.Text))
    op.drop_index("ix_games_history")
    op.drop_index("ix_games_totals")
    op.create_index(
        "ix_games_history",
        "games",
        [
            "started_at",
            "number",
            "opponent",
            "side",
            "result",
            "season",
            "player",
            "rival",
            "board",
        ],
    )
    op.create_index(
        "ix_games_totals",
        "games",
        [
            *("season", "player", "rival", "side", "result", "opponent", "board", "assisted"),
            *("opening", "judged", "kept"),
        ],
    )
