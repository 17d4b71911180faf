"""Shared wallets, and where each player can be paid."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "wallet_members",
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("holder_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("member_id", name="pk_wallet_members"),
        _to_a_player("wallet_members", "member_id"),
        _to_a_player("wallet_members", "holder_id"),
    )
    op.create_index("ix_wallet_members_holder_id", "wallet_members", ["holder_id"])
    op.create_table(
        "pay_handles",
        sa.Column("player_id", sa.Integer(), nullable=False),
        *(
            sa.Column(name, sa.String(), nullable=False)
            for name in ("paypal", "venmo", "cash_app", "iban", "account_name")
        ),
        sa.PrimaryKeyConstraint("player_id", name="pk_pay_handles"),
        _to_a_player("pay_handles", "player_id"),
    )


def _to_a_player(table: str, column: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], ["players.id"], name=f"fk_{table}_{column}", ondelete="CASCADE"
    )
