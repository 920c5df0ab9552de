"""Queries that nearly every request runs, turned into SQL only once.

Django takes several times longer to build a query than a database takes to answer a small one.
Decorate a function that gives a queryset:

- Keyword arguments are filled into the SQL at each call. The function sees only placeholders, so
  it can compare fields with them, and nothing else. They must not be None.
- Positional arguments are plain values that the SQL depends on. It is made again for each.

The function must read nothing else that changes, such as the database or the clock.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import BigIntegerField, Expression, Model, QuerySet

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row", bound=Model)


def compiled(build: Callable[Arguments, QuerySet[Row]]) -> Callable[Arguments, list[Row]]:
    """The function then gives the query's objects, with any annotations but no related objects."""

    @wraps(build)
    def run(*shape: Arguments.args, **values: Arguments.kwargs) -> list[Row]:
        query = _compile(build, shape, tuple(values))
        return list(map(query.instance, query.rows(values)))

    return run


def compiled_rows(
    build: Callable[Arguments, QuerySet[Any, Any]],
) -> Callable[Arguments, list[tuple[Any, ...]]]:
    """For a `values_list` of numbers and text, which come as the database stores them."""

    @wraps(build)
    def run(*shape: Arguments.args, **values: Arguments.kwargs) -> list[tuple[Any, ...]]:
        return _compile(build, shape, tuple(values)).rows(values)

    return run


class _Placeholder(Expression):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class _Query:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        compiler = queryset.query.get_compiler(queryset.db)
        self._model = queryset.model
        self._sql, self._parameters = compiler.as_sql()
        # The model's own fields come first, and have no alias.
        columns = [column for column, _, _ in compiler.select]
        self._fields = [column.target.attname for column, _, alias in compiler.select if not alias]
        self._annotations = list(queryset.query.annotation_select)
        self._converters = compiler.get_converters(columns)

    def rows(self, values: dict[str, Any]) -> list[tuple[Any, ...]]:
        parameters = [
            _for_database(values[each.name]) if isinstance(each, _Placeholder) else each
            for each in self._parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            return list(cursor.fetchall())

    def instance(self, stored: tuple[Any, ...]) -> Any:
        row = list(stored)
        for position, (converters, column) in self._converters.items():
            for convert in converters:
                row[position] = convert(row[position], column, connection)
        instance = self._model.from_db(DEFAULT_DB_ALIAS, self._fields, row[: len(self._fields)])
        vars(instance).update(zip(self._annotations, row[len(self._fields) :], strict=True))
        return instance


def _for_database(value: Any) -> Any:
    # SQLite refuses a larger number, and an address may hold one as its id.
    if type(value) is int:
        return min(value, BigIntegerField.MAX_BIGINT)
    return connection.ops.adapt_unknown_value(value)


@lru_cache(maxsize=512)
def _compile(
    build: Callable[..., QuerySet[Any, Any]], shape: tuple[Any, ...], names: tuple[str, ...]
) -> _Query:
    # An object equals any other with its id, whatever has changed in it since.
    assert not any(isinstance(each, Model) for each in shape)
    return _Query(build(*shape, **{name: _Placeholder(name) for name in names}))
