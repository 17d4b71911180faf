"""Every copy can be written: stamped facts, versions of games, and syncs in place of mirrors."""

import sqlalchemy as sa
from alembic import op

from scorekeeper.store.database.migrations.unstamped import convert_tables

revision = "0009"
down_revision = "0008"
_COLUMNS: dict[str, dict[str, type[sa.Integer | sa.String]]] = {
    "tables": {"clock": sa.BigInteger, "season_start": sa.Integer, "nights_counted": sa.Integer},
    "players": {"position": sa.Integer, "colour": sa.Integer, "went_home": sa.BigInteger},
    "games": {
        "origin": sa.String, "position": sa.BigInteger, "stamp": sa.BigInteger,
        "version_offset": sa.Integer,
    },
    "seats": {"named_id": sa.Integer},
    "payments": {
        "key": sa.String, "given_id": sa.String, "named_payer_id": sa.Integer,
        "named_payee_id": sa.Integer, "position": sa.BigInteger, "number": sa.BigInteger,
    },
}  # fmt: skip


def upgrade() -> None:
    for table, columns in _COLUMNS.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind(), nullable=False, server_default="0"))
    op.add_column(
        "games", sa.Column("disputed", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    for table, name in (
        ("players", "merged_into"),
        ("games", "version_of"),
        ("payments", "double_of"),
    ):
        op.add_column(table, sa.Column(name, sa.String()))
    _create("items", "kind id", sa.Column("digest", sa.BigInteger()), big="revision server_digest")
    _create("facts", "kind id name", sa.Column("value", sa.String(), nullable=False), big="stamp")
    op.create_index("ix_items_table_id_revision", "items", ["table_id", "revision"])
    text = "token address state host_key key watch_key replace_watch replace_keeper trouble refusal"
    op.create_table(
        "syncs",
        *(sa.Column(name, sa.String(), nullable=False) for name in text.split()),
        sa.Column("table_id", sa.Integer()),
        sa.Column("since", sa.BigInteger()),
        sa.Column("agreed_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("token", name="pk_syncs"),
        sa.UniqueConstraint("table_id", name="uq_syncs_table_id"),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_syncs_table_id", ondelete="SET NULL"
        ),
    )

    convert_tables(op.get_bind())
    op.execute("UPDATE tables SET season_start = 1")
    op.execute("UPDATE players SET colour = 1 + (position - 1) % 12")
    # A deletion that has not got through is dropped: others may keep score there by now.
    op.execute("""
        INSERT INTO syncs (token, address, table_id, state, host_key, key, watch_key,
            replace_watch, replace_keeper, agreed_at, trouble, refusal)
        SELECT token, address, table_id, 'syncing', host_key, key, watch_key,
            CASE WHEN watch_replaced > acknowledged THEN watch_key ELSE '' END,
            CASE WHEN keeper_replaced > acknowledged THEN token ELSE '' END, 0, '', ''
        FROM mirrors WHERE table_id IS NOT NULL OR (stage = 'taking' AND trouble != 'refused')
    """)
    # A mirror that was opened and is still empty waits for its phone, which may not have its keys.
    op.execute("""
        UPDATE tables SET public_id = '',
            form_token = (SELECT token FROM homes WHERE table_id = tables.id AND current)
        WHERE id IN (SELECT table_id FROM homes WHERE current AND revision = 0)
            AND id NOT IN (SELECT table_id FROM players)
    """)
    op.execute("DELETE FROM uploads")
    for table in ("mirrors", "homes", "merges", "wallet_members", "pay_handles"):
        op.drop_table(table)

    with op.batch_alter_table("tables", table_kwargs={"sqlite_autoincrement": True}) as tables:
        tables.drop_column("kept")
    with op.batch_alter_table("players") as players:
        players.drop_constraint("uq_players_table_id_name_key", type_="unique")
        players.drop_column("name_key")
    with op.batch_alter_table("games") as games:
        games.drop_index("ix_games_table_id_revision")
        games.drop_index("ix_games_table_id_discarded_started_at_id_played_until")
        games.drop_column("revision")
        games.create_index("ix_games_table_id_origin", ["table_id", "origin"])
        games.create_index("ix_games_table_id_disputed", ["table_id", "disputed"])
        in_order = ["table_id", "discarded", "started_at", "position", "public_id", "played_until"]
        games.create_index("ix_games_in_order", in_order)
    with op.batch_alter_table("payments") as payments:
        payments.drop_index("ix_payments_table_id_revision")
        payments.drop_constraint("uq_payments_table_id_client_id", type_="unique")
        payments.create_unique_constraint("uq_payments_table_id_key", ["table_id", "key"])
        payments.create_index("ix_payments_table_id_client_id", ["table_id", "client_id"])
    for table, names in (
        ("seats", ["named_id"]),
        ("payments", ["named_payer_id", "named_payee_id"]),
    ):
        with op.batch_alter_table(table) as altered:
            for name in names:
                altered.create_index(f"ix_{table}_{name}", [name])
                altered.create_foreign_key(
                    f"fk_{table}_{name}", "players", [name], ["id"], ondelete="CASCADE"
                )


def _create(table: str, key: str, *others: sa.schema.SchemaItem, big: str) -> None:
    op.create_table(
        table,
        sa.Column("table_id", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.String(), nullable=False) for name in key.split()),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in big.split()),
        *others,
        sa.PrimaryKeyConstraint("table_id", *key.split(), name=f"pk_{table}"),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name=f"fk_{table}_table_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
