"""Reading rows by their keys."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.orm import Session
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from stackproof_service.batching import Batcher
from stackproof_service.problems import NOT_FOUND, quoted
from stackproof_service.storage.database import Database

Model = TypeVar("Model")

_Texts = sa.JSON().with_variant(postgresql.ARRAY(sa.String), "postgresql")


def existing(session: Session, model: type[Model], id_: str, noun: str) -> Model:
    """The row with an id that a caller gave, or a 404 that names it."""
    found = session.get(model, id_)
    if found is None:
        raise NOT_FOUND(f"there is no {noun} {quoted(id_)}")
    return found


class _Among(FunctionElement[Any]):
    inherit_cache = True


def among(column: sa.SQLColumnExpression[Any], parameter: str) -> sa.ColumnElement[bool]:
    """Whether a text column is in the list given as `parameter`.

    `IN` makes a new statement for each length of list. This is one, which is prepared once.
    """
    return _Among(column, sa.bindparam(parameter, type_=_Texts))


@compiles(_Among, "sqlite")
def _among_json(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, texts = _compiled(element.clauses, compiler, options)
    return f"{column} IN (SELECT value FROM json_each({texts}))"


@compiles(_Among)
def _among_array(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, texts = _compiled(element.clauses, compiler, options)
    return f"{column} = ANY({texts})"


def _compiled(parts: Iterable[Any], compiler: SQLCompiler, options: dict[str, Any]) -> list[str]:
    return [compiler.process(part, **options) for part in parts]


class Lookup:
    """Finds a row of `query` by its first column. Threads that ask together share one query.

    Nothing is cached: the query that answers a call begins after the call does.
    """

    def __init__(self, db: Database, query: sa.Select[*tuple[Any, ...]]) -> None:
        self._db = db
        self._query = query.where(among(query.selected_columns[0], "keys"))
        self._batcher = Batcher(self._find_all)

    def __call__(self, key: str) -> sa.Row[Any] | None:
        return self._batcher.submit(key)

    def _find_all(self, keys: list[str]) -> Sequence[sa.Row[Any] | None]:
        rows = {row[0]: row for row in self._db.peek(self._query, keys=keys)}
        return [rows.get(key) for key in keys]
