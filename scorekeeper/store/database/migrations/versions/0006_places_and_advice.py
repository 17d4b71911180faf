"""A table's switch for advice, and each result's place and knocks. Results are rebuilt at start."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column(
        "tables", sa.Column("advice", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    op.add_column("results", sa.Column("place", sa.Integer(), nullable=False, server_default="0"))
    totals = sa.Column("knock_totals", sa.String(), nullable=False, server_default="")
    op.add_column("results", totals)
