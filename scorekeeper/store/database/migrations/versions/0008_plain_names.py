"""Columns named as the code names them, columns in place of searching JSON, and ids used once."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    connection = op.get_bind()
    # What it holds is a minute old at most.
    op.drop_table("openings")
    op.create_table(
        "attempts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("address", sa.String(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_attempts"),
    )
    op.drop_index("ix_games_table_id_kind_started_at", "games")
    for table, old, new in (
        ("games", "kind", "preset"),
        ("results", "kind", "preset"),
        ("results", "tab", "debt"),
    ):
        op.execute(f"ALTER TABLE {table} RENAME COLUMN {old} TO {new}")
    op.create_index(
        "ix_games_table_id_preset_started_at", "games", ["table_id", "preset", "started_at"]
    )
    # Both are worked out with the summaries, at the next start.
    op.add_column(
        "seats", sa.Column("placed", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column(
        "games", sa.Column("for_money", sa.Boolean(), nullable=False, server_default=sa.true())
    )

    # Tables that a long job was filling or emptying. Foreign keys may be off, so nothing cascades.
    hidden = "SELECT id FROM tables WHERE kept = 'hidden'"
    games, players = (
        f"SELECT id FROM {one} WHERE table_id IN ({hidden})" for one in ("games", "players")
    )
    for tables, rows in (
        ("writes seats results", f"game_id IN ({games})"),
        ("wallet_members", f"member_id IN ({players})"),
        ("pay_handles", f"player_id IN ({players})"),
        ("merges plan_lines payments games players uploads", f"table_id IN ({hidden})"),
        ("tables", "kept = 'hidden'"),
    ):
        for table in tables.split():
            op.execute(f"DELETE FROM {table} WHERE {rows}")
    if connection.dialect.name == "sqlite":
        with op.batch_alter_table(
            "tables", recreate="always", table_kwargs={"sqlite_autoincrement": True}
        ):
            pass
