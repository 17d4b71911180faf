"""What tells a process whether the replay that it has kept is still a game's."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("games", sa.Column("fingerprint", sa.String(), nullable=False, server_default=""))
