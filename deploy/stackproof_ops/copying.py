"""Copies a service's tables between SQLite and PostgreSQL, in either direction."""

from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_service.storage.database import Database

ROWS_AT_ONCE = 500


def sqlite_twin(database: Database, file: Path) -> Database:
    """The same service's tables, kept in `file`."""
    twin = Database(database.service)
    twin.metadata = database.metadata
    twin.url = sa.URL.create("sqlite", database=str(file))
    return twin


def replace_rows(source: Database, target: Database, writing: Session) -> None:
    """Make `target` hold one snapshot of `source` and nothing else, once `writing` commits."""
    tables = source.metadata.sorted_tables
    with source.read() as reading:
        _empty(writing, target)
        for table in tables:
            # In key order, so that a row that refers to an earlier one of its table finds it.
            query = sa.select(table).order_by(*table.primary_key)
            rows = reading.execute(query.execution_options(yield_per=ROWS_AT_ONCE))
            for some in rows.mappings().partitions():
                writing.execute(sa.insert(table), [dict(row) for row in some])
            if not target.is_sqlite:
                resume_numbering(writing, table)


def schema_revision(database: Database) -> str | None:
    with database.read() as session:
        if not sa.inspect(session.connection()).has_table("alembic_version"):
            return None
        revision: str | None = session.scalar(sa.text("SELECT version_num FROM alembic_version"))
    return revision


def count_rows(database: Database) -> int:
    with database.read() as session:
        return sum(
            session.execute(sa.select(sa.func.count()).select_from(table)).scalar_one()
            for table in database.metadata.sorted_tables
        )


def _empty(session: Session, database: Database) -> None:
    tables = database.metadata.sorted_tables
    if not database.is_sqlite:
        # Inserts do not wait for the writers' lock. Readers may go on with the old rows.
        names = ", ".join(f'"{table.name}"' for table in tables)
        session.execute(sa.text(f"LOCK TABLE {names} IN EXCLUSIVE MODE"))
    for table in reversed(tables):
        session.execute(sa.delete(table))


def resume_numbering(session: Session, table: sa.Table) -> None:
    """PostgreSQL's sequences do not notice rows that came with their numbers."""
    if (column := table.autoincrement_column) is not None:
        sequence = sa.func.pg_get_serial_sequence(table.name, column.name)
        following = sa.func.coalesce(sa.func.max(column), 0) + 1
        session.execute(sa.select(sa.func.setval(sequence, following, False)))
