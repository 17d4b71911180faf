"""Ids for tables and players, what changed when, and where each table's score is kept."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for table, name, kind, default in (
        ("tables", "public_id", sa.String(), ""),
        ("tables", "kept", sa.String(), "here"),
        ("players", "public_id", sa.String(), ""),
        ("games", "other_write_ids", sa.String(), "[]"),
        ("games", "revision", sa.BigInteger(), "0"),
        ("payments", "revision", sa.BigInteger(), "0"),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
    _give_ids("tables")
    _give_ids("players")
    op.create_index(
        "ix_players_table_id_public_id", "players", ["table_id", "public_id"], unique=True
    )
    for table in ("games", "payments"):
        op.create_index(f"ix_{table}_table_id_revision", table, ["table_id", "revision"])

    op.create_table(
        "homes",
        sa.Column("token", sa.String(), nullable=False),
        sa.Column("table_id", sa.Integer()),
        sa.Column("current", sa.Boolean(), nullable=False),
        *_required(sa.BigInteger, "revision heard_at"),
        sa.PrimaryKeyConstraint("token", name="pk_homes"),
        _to_a_table("homes", "table_id", "SET NULL"),
    )
    op.create_index("ix_homes_table_id", "homes", ["table_id"])
    op.create_table(
        "mirrors",
        *_required(sa.String, "token address stage host_key key watch_key trouble refusal"),
        *_required(
            sa.BigInteger, "origin acknowledged rewritten keeper_replaced watch_replaced unsent"
        ),
        sa.Column("table_id", sa.Integer()),
        sa.Column("unsent_table_id", sa.Integer()),
        sa.PrimaryKeyConstraint("token", name="pk_mirrors"),
        sa.UniqueConstraint("table_id", name="uq_mirrors_table_id"),
        _to_a_table("mirrors", "table_id", "SET NULL"),
        _to_a_table("mirrors", "unsent_table_id", "SET NULL"),
    )
    op.create_table(
        "uploads",
        sa.Column("table_id", sa.Integer(), nullable=False),
        sa.Column("token", sa.String(), nullable=False),
        sa.Column("body", sa.LargeBinary(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("table_id", name="pk_uploads"),
        _to_a_table("uploads", "table_id", "CASCADE"),
    )


def _give_ids(name: str) -> None:
    table, connection = sa.table(name, sa.column("id"), sa.column("public_id")), op.get_bind()
    for row_id in connection.scalars(sa.select(table.c.id)).all():
        row = table.update().where(table.c.id == row_id)
        connection.execute(row.values(public_id=secrets.token_hex(8)))


def _required(kind: type[sa.String | sa.BigInteger], names: str) -> list[sa.schema.SchemaItem]:
    return [sa.Column(name, kind(), nullable=False) for name in names.split()]


def _to_a_table(table: str, column: str, on_delete: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], ["tables.id"], name=f"fk_{table}_{column}", ondelete=on_delete
    )
