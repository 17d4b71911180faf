"""A table's own time zone, and what it takes to undo a merge."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("tables", sa.Column("time_zone", sa.String(), nullable=False, server_default=""))
    op.create_table(
        "merges",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("table_id", sa.Integer(), nullable=False),
        sa.Column("body", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_merges"),
        sa.UniqueConstraint("player_id", name="uq_merges_player_id"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_merges_player_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_merges_table_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_merges_table_id", "merges", ["table_id"])
