"""Phrases in plain text, where only a space can mark a boundary."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import reduce

import regex

from corpus_app.text.units import HAN, LETTER

Phrases = Sequence[str]

_INVISIBLE = regex.compile(r"[\u200b\ufeff\u00ad\u2060\p{Bidi_Control}]")
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}]")
_WORD_EDGE = rf"[{LETTER}\p{{M}}\d]"
_SPACE_BETWEEN_WORDS = regex.compile(rf"(?<={_WORD_EDGE}) (?={_WORD_EDGE})", regex.V1)
_DOT_BETWEEN_WORDS = regex.compile(rf"(?<={_WORD_EDGE})·(?={_WORD_EDGE})", regex.V1)
_WORD_END = regex.compile(rf"[{_WORD_EDGE},.;:!?]$", regex.V1)
_WORD_CHARACTER = regex.compile(_WORD_EDGE, regex.V1)
_HAN = regex.compile(HAN, regex.V1)
_LETTER = regex.compile(LETTER, regex.V1)
# ASCII marks are punctuation only at a word's edge: `3.5`, `12:30` and `a.b` stay whole.
# So do web addresses and abbreviations. ASCII brackets and symbols are left alone,
# since `(1)` and `=1+1` may be phrases.
_PUNCTUATION = regex.compile(
    r"(?:(?<![a-z])[a-z]{2,9}://[!-~]*[A-Za-z0-9/]"
    r"|(?<![A-Za-z])(?:(?:[A-Z]\.){2,}|(?:Dr|Mrs?|Ms|Prof)\.))(*SKIP)(*FAIL)"
    r"|[，。；：！？、「」『』（）《》〈〉【】〔〕“”]|[…⋯]+|[—─]+"
    rf"|(?:\.+|[,;:!?\"])(?:(?!{_WORD_EDGE}|/)|(?<!{_WORD_EDGE}.)(?!/|(?<=\.)\d))"
    rf"|(?<={LETTER}\p{{M}}*\d?)[,;!?](?={LETTER})",
    regex.V1,
)


def tidy(text: str) -> str:
    """The stored form of text: NFC, single spaces, no control, zero-width or direction marks."""
    if not text.isprintable():
        text = _CONTROL.sub(" ", _INVISIBLE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", text).split())


def plain(phrase: str) -> str:
    """Write a phrase without spaces: `·` between romanized words, closed up elsewhere.

    This is also the phrase's lookup key, so `zit 個` and `zit個` are one dictionary entry.
    """
    if " " not in phrase:
        return phrase
    return _SPACE_BETWEEN_WORDS.sub("·", phrase).replace(" ", "")


def with_word_spaces(token: str) -> str:
    """Undo `plain` as far as can be: `tsit·ê` gives `tsit ê`."""
    return _DOT_BETWEEN_WORDS.sub(" ", token) if "·" in token else token


def spaced(phrases: Iterable[str]) -> str:
    return " ".join(map(plain, phrases))


def length_of(phrases: Phrases) -> int:
    """In characters other than spaces, so that respacing does not change it."""
    return len("".join(phrases).replace(" ", ""))


def without_spacing(phrases: Phrases) -> str:
    """For comparing sentences: without spaces, or the dots that `plain` writes for them."""
    return "".join(phrases).replace(" ", "").replace("·", "")


def split_at_spaces(text: str) -> list[str]:
    """Read LangGeh-spaced text: cut at every space and around punctuation."""
    phrases = []
    for token in text.split():
        # Most tokens hold no mark or are one, and the pattern is slow.
        if token.isalnum() or len(token) == 1:
            phrases.append(token)
        else:
            phrases += _PUNCTUATION.sub(r" \g<0> ", token).split()
    return phrases


def split_at_punctuation(text: str) -> list[str]:
    """Cut around punctuation alone, keeping the word spaces inside each stretch."""
    stretches = _PUNCTUATION.sub("\n\\g<0>\n", text).split("\n")
    return [stretch.strip() for stretch in stretches if stretch.strip()]


def joined(left: str, right: str) -> str:
    """Two phrases as one, with a space only where words would otherwise run together."""
    needs_space = _WORD_END.search(left) and _WORD_CHARACTER.match(right)
    return f"{left} {right}" if needs_space else left + right


def run_together(phrases: Phrases) -> str:
    """Phrases as ordinary prose: `Hello`, `,` and `you` give `Hello, you`."""
    closed_up = "".join(phrases)
    return reduce(joined, phrases, "") if _WORD_CHARACTER.search(closed_up) else closed_up


def running_text(phrases: Phrases) -> str:
    """A sentence without its phrase boundaries. Romanized words keep their spaces."""
    with_spaces = " ".join(phrases)
    if not _WORD_CHARACTER.search(with_spaces):
        return "".join(phrases)
    return with_spaces if is_romanized(with_spaces) else run_together(phrases)


def is_romanized(text: str) -> bool:
    """Whether text is written in letters, give or take a name in Han characters."""
    return len(_LETTER.findall(text)) > 20 * len(_HAN.findall(text))
