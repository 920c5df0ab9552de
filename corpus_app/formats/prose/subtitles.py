"""Subtitles, in SubRip (.srt) or WebVTT (.vtt)."""

import html
import re
from typing import NamedTuple

_TIMES = re.compile(r"(?m)^[ \t]*[\d:]+[,.]\d+[ \t]*-->[ \t]*[\d:]+[,.]\d+")
_CHARACTERS_LOOKED_AT = 2000


class Cue(NamedTuple):
    lines: list[str]
    end: float  # in seconds


def recognises(text: str) -> bool:
    return _TIMES.search(text, 0, _CHARACTERS_LOOKED_AT) is not None


def cues(text: str) -> list[Cue]:
    """The subtitles that have text, without their styles."""
    # Imported here, because it would slow the start of every command.
    import pysubs2

    is_vtt = text.lstrip().startswith("WEBVTT")
    events = pysubs2.SSAFile.from_string(text, "vtt" if is_vtt else "srt")
    texts = ((_vtt_text(e.plaintext) if is_vtt else e.plaintext, e.end) for e in events)
    return [Cue(own.split("\n"), end / 1000) for own, end in texts if own.strip()]


def _vtt_text(text: str) -> str:
    """A cue ends at an empty line. The library adds the notes and the next cue's name after it."""
    return html.unescape(text.partition("\n\n")[0])
