"""The first schema."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "openings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("address", sa.String(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_openings"),
    )
    server = op.create_table(
        "server",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("host_key", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_server"),
    )
    op.create_table(
        "tables",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("watch_key", sa.String(), nullable=False),
        sa.Column("form_token", sa.String(), nullable=True),
        sa.Column("currency", sa.String(), nullable=False),
        sa.Column("county_word", sa.String(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tables"),
        sa.UniqueConstraint("form_token", name="uq_tables_form_token"),
        sa.UniqueConstraint("key", name="uq_tables_key"),
        sa.UniqueConstraint("watch_key", name="uq_tables_watch_key"),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("table_id", sa.Integer(), nullable=False),
        sa.Column("public_id", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("setup", sa.String(), nullable=False),
        sa.Column("started", sa.String(), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("played_until", sa.BigInteger(), nullable=False),
        sa.Column("written_at", sa.BigInteger(), nullable=False),
        sa.Column("discarded", sa.Boolean(), nullable=False),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("summary", sa.String(), nullable=False),
        sa.Column("summary_version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_games_table_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
        sa.UniqueConstraint("table_id", "public_id", name="uq_games_table_id_public_id"),
    )
    op.create_index(
        "ix_games_table_id_discarded_finished_started_at",
        "games",
        ["table_id", "discarded", "finished", "started_at"],
        unique=False,
    )
    op.create_index(
        "ix_games_table_id_discarded_started_at_id_played_until",
        "games",
        ["table_id", "discarded", "started_at", "id", "played_until"],
        unique=False,
    )
    op.create_index(
        "ix_games_table_id_kind_started_at",
        "games",
        ["table_id", "kind", "started_at"],
        unique=False,
    )
    op.create_table(
        "players",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("table_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_players_table_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
        sa.UniqueConstraint("table_id", "name_key", name="uq_players_table_id_name_key"),
    )
    op.create_table(
        "payments",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("table_id", sa.Integer(), nullable=False),
        sa.Column("client_id", sa.String(), nullable=False),
        sa.Column("payer_id", sa.Integer(), nullable=False),
        sa.Column("payee_id", sa.Integer(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.Column("line_token", sa.String(), nullable=True),
        sa.Column("replaced_plan", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["payee_id"], ["players.id"], name="fk_payments_payee_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["payer_id"], ["players.id"], name="fk_payments_payer_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_payments_table_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_payments"),
        sa.UniqueConstraint("table_id", "client_id", name="uq_payments_table_id_client_id"),
    )
    op.create_index("ix_payments_line_token", "payments", ["line_token"], unique=False)
    op.create_index("ix_payments_payee_id", "payments", ["payee_id"], unique=False)
    op.create_index("ix_payments_payer_id", "payments", ["payer_id"], unique=False)
    op.create_table(
        "plan_lines",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("table_id", sa.Integer(), nullable=False),
        sa.Column("token", sa.String(), nullable=False),
        sa.Column("payer_id", sa.Integer(), nullable=False),
        sa.Column("payee_id", sa.Integer(), nullable=False),
        sa.Column("owed", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["payee_id"], ["players.id"], name="fk_plan_lines_payee_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["payer_id"], ["players.id"], name="fk_plan_lines_payer_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_plan_lines_table_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_plan_lines"),
    )
    op.create_index("ix_plan_lines_table_id", "plan_lines", ["table_id"], unique=False)
    op.create_table(
        "results",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.Column("net", sa.BigInteger(), nullable=False),
        sa.Column("tab", sa.BigInteger(), nullable=False),
        sa.Column("knocks", sa.Integer(), nullable=False),
        sa.Column("knocks_held", sa.Integer(), nullable=False),
        sa.Column("blitzes", sa.Integer(), nullable=False),
        sa.Column("counties", sa.Integer(), nullable=False),
        sa.Column("county_wins", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_results_game_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_results_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "game_id", name="pk_results"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_results_game_id", "results", ["game_id"], unique=False)
    op.create_table(
        "seats",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_seats_game_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_seats_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", "number", name="pk_seats"),
    )
    op.create_index("ix_seats_player_id", "seats", ["player_id"], unique=False)
    op.create_table(
        "writes",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("client_id", sa.String(), nullable=True),
        sa.Column("body", sa.String(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_writes_game_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", "sequence", name="pk_writes"),
        sa.UniqueConstraint("game_id", "client_id", name="uq_writes_game_id_client_id"),
        sqlite_with_rowid=False,
    )
    op.bulk_insert(server, [{"id": 1, "host_key": secrets.token_hex(16)}])
