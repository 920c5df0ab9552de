"""Long lists for a paginator. A database reads every row that it skips to reach a page."""

from collections.abc import Collection
from typing import Any, Generic, TypeVar

from django.db.models import Model, Q, QuerySet
from django.db.models.expressions import RawSQL

Row = TypeVar("Row", bound=Model)


def has_id_in(ids: Collection[int]) -> Q:
    """As `pk__in`, which spends longer on checking each id than the database on finding it."""
    return Q(pk__in=RawSQL(",".join(f"{pk:d}" for pk in ids), ()) if ids else ())


class ById(Generic[Row]):
    """Skips ids, which an index holds, and from the nearer end. Only a page's own rows are read.

    The first `listed` ids are read at once, so a slow search that finds fewer is run only once.
    `whole_rows` can add what only a page's rows need, such as annotations.
    """

    def __init__(
        self, rows: QuerySet[Row], listed: int = 0, whole_rows: QuerySet[Row] | None = None
    ) -> None:
        self._whole_rows = rows.model._default_manager.all() if whole_rows is None else whole_rows
        self._ids: Any = rows.values_list("pk", flat=True)
        self._listed = list(self._ids[:listed])
        self._count = len(self._listed) if len(self._listed) < listed else self._ids.count()

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, page: slice) -> list[Row]:
        start, stop, _ = page.indices(self._count)
        if stop <= len(self._listed):
            ids = self._listed[start:stop]
        elif start < self._count / 2:
            ids = list(self._ids[start:stop])
        else:
            ids = list(self._ids.reverse()[self._count - stop : self._count - start])[::-1]
        found = {row.pk: row for row in self._whole_rows.filter(has_id_in(ids)).order_by()}
        # One may have gone since its id was read.
        return [found[pk] for pk in ids if pk in found]
