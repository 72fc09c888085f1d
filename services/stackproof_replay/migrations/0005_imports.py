"""An imported run keeps its file's settings and stated result."""

import sqlalchemy as sa
from alembic import op

from stackproof_service.storage.database import Json

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("runs", sa.Column("source", Json))
