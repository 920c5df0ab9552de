"""What a translator gives back."""

from enum import StrEnum
from typing import NamedTuple


class Method(StrEnum):
    DEFAULT = "default"
    SAUSAGE = "sausage"
    SAUSAGE_PLAIN = "sausage-plain"


class Choice(NamedTuple):
    text: str
    # The choices of one segment sum to 1 at most: the unlikeliest may be left out.
    probability: float


class Segment(NamedTuple):
    """A stretch of the input and what it became.

    Segments come in output order, and `separator + target` of each in turn is the output.
    Sorted by `position`, `source_separator + source` of each in turn is the input.
    """

    source: str
    # Empty where the source has no counterpart.
    target: str
    # The sausage, likeliest first. It always holds `target`, though not always first.
    choices: list[Choice]
    # The source was never seen in training, so it was copied.
    is_unknown: bool
    # A space at a phrase boundary, nothing inside a Han phrase, a hyphen inside a word.
    separator: str
    source_separator: str
    position: int
    # The parts of a discontinuous entry share this number; other segments each have their own.
    group: int


class Translation(NamedTuple):
    text: str
    segments: list[Segment]
    # No segment is unknown: the paper's "valid".
    is_complete: bool
    # Every sentence was taken from a reviewed pair. Only the default method does that.
    is_reviewed: bool
