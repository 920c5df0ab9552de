"""Tables and TMX give each phrase as one token, without the spaces inside it, for links to count.

So that the phrases come back as written, an export lists those that had spaces in a cell of their
own. The list repeats no other text, so a person who edits the sentence need not edit it too.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from corpus_app.text.phrases import Phrases, plain, with_word_spaces

_LISTED = re.compile(r"(?:\\.|[^|\\])+")
_NEEDS_ESCAPE = re.compile(r"[|\\]")
_ESCAPED = re.compile(r"\\(.)")


def list_spaced(phrases: Phrases) -> str:
    """`朋友 ê 厝 | bāu kang-sū`. Other phrases with the same token are listed too, in order."""
    # A dot that the author typed must not come back as a space.
    tokens = {plain(phrase) for phrase in phrases if " " in phrase or "·" in phrase}
    listed = (phrase for phrase in phrases if plain(phrase) in tokens)
    return " | ".join(_NEEDS_ESCAPE.sub(r"\\\g<0>", phrase) for phrase in listed)


def with_spaces_restored(tokens: Sequence[str], listed: str) -> tuple[list[str], bool]:
    """The phrases for these tokens, and whether every listed phrase was among them."""
    waiting = defaultdict[str, list[str]](list)
    for item in _LISTED.findall(listed):
        if phrase := _ESCAPED.sub(r"\1", item.strip()):
            waiting[plain(phrase)].append(phrase)
    phrases = [waiting[t].pop(0) if waiting.get(t) else with_word_spaces(t) for t in tokens]
    return phrases, not any(waiting.values())
