"""Messages about what people typed or uploaded, worded so that a page can translate them."""

from collections.abc import Callable


class Message:
    """A template with `%(name)s` fields, kept apart from its values until it is shown."""

    def __init__(self, template: str, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.worded(str)

    def worded(self, translate: Callable[[str], str]) -> str:
        return translate(self.template) % self.values


class InputError(Message, ValueError):
    """The input is refused, and the message says why."""
