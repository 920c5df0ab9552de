"""Who may see a document or a glossary."""

from enum import Enum, auto
from typing import Self, TypeVar

from django.db import models

Row = TypeVar("Row", bound=models.Model)


class Audience(Enum):
    MEMBERS = auto()
    # Anyone without a role in the corpus, logged in or not.
    VISITORS = auto()


class VisibilityQuerySet(models.QuerySet[Row]):
    def hidden(self) -> Self:
        """Being filled or erased."""
        return self.filter(is_hidden=True)

    def shown(self) -> Self:
        return self.filter(is_hidden=False)

    def publishable(self) -> Self:
        return self.shown().filter(is_publishable=True)

    def visible_to(self, audience: Audience) -> Self:
        return self.shown() if audience is Audience.MEMBERS else self.publishable()
