"""Errors in what people typed or uploaded, worded so that a page can translate them."""

from collections.abc import Callable


class InputError(ValueError):
    """A message template with `%(name)s` fields, kept apart from its values until shown."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template % values)
        self.template = template
        self.values = values

    def worded(self, translate: Callable[[str], str]) -> str:
        return translate(self.template) % self.values
