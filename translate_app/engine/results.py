"""What a translator gives back."""

from enum import StrEnum
from typing import NamedTuple


class Method(StrEnum):
    DEFAULT = "default"
    SAUSAGE = "sausage"
    SAUSAGE_PLAIN = "sausage-plain"


class Choice(NamedTuple):
    text: str
    probability: float  # a segment's choices sum to 1 at most: the unlikeliest may be left out


class Segment(NamedTuple):
    """A stretch of the input and what it became.

    Segments come in output order, and `separator + target` of each in turn is the output.
    Sorted by `position`, `source_separator + source` of each in turn is the input.
    """

    source: str
    target: str  # empty where the source has no counterpart
    choices: list[Choice]  # the sausage, likeliest first. It always holds `target`
    is_unknown: bool  # the source was never seen in training, so it was copied
    separator: str  # a space between phrases, nothing inside a Han phrase, a hyphen inside a word
    source_separator: str
    position: int
    group: int  # shared by the parts of a discontinuous entry, and by no others
    own_source: str  # `source` in the translator's script, if the input was converted to that


class TranslatedLine(NamedTuple):
    text: str
    segments: list[Segment]
    is_complete: bool  # no segment is unknown: the paper's "valid"
    is_reviewed: bool  # every sentence came from a reviewed pair, as only the default method allows
