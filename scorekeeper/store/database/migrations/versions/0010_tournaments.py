"""Tournaments, and the games that each has made."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("table_id", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("public_id", "body", "name")),
        sa.Column("for_money", sa.Boolean(), nullable=False),
        sa.Column("written_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tournaments"),
        sa.UniqueConstraint("table_id", "public_id", name="uq_tournaments_table_id_public_id"),
        _part_of("tournaments", "table_id", "tables"),
    )
    numbers = ("tournament_id", "table_id", "stage", "sitting", "card_table", "number")
    op.create_table(
        "tournament_games",
        *(sa.Column(name, sa.Integer(), nullable=False) for name in numbers),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("dropped", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("tournament_id", "game", name="pk_tournament_games"),
        _part_of("tournament_games", "tournament_id", "tournaments"),
        _part_of("tournament_games", "table_id", "tables"),
    )
    op.create_index("ix_tournament_games_table_id_game", "tournament_games", ["table_id", "game"])


def _part_of(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=name, ondelete="CASCADE")
