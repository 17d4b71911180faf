"""Televisions that are waiting for a keeper to type their code."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "screens",
        sa.Column("secret", sa.String(), nullable=False),
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("watch_key", sa.String(), nullable=True),
        sa.Column("until", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("secret", name="pk_screens"),
        sa.UniqueConstraint("code", name="uq_screens_code"),
    )
