"""A language's profile: how its text is folded, cut into sentences and joined up again."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import regex

from corpus_app.text.phrases import Phrases, run_together, spaced
from corpus_app.text.readings.spelling import sound_of

# The small forms come from Big5 files.
_FULL_STOPS = frozenset("。！？.!?﹗﹖｡")
_CLAUSE_MARKS = frozenset("：，；:,;﹕﹐﹔")
_ACCENTS = regex.compile(r"[\u0300-\u036f]")
_TONE = regex.compile(r"(?:(?<!\d)[1-9]{1,2}|[ˊˇˋ])$")


@lru_cache(maxsize=1 << 16)
def plain_key(unit: str) -> str:
    """Folds letter case and width, and nothing else."""
    return unicodedata.normalize("NFKC", unit).lower()


@lru_cache(maxsize=1 << 16)
def taiwanese_key(unit: str) -> str:
    """`Góa`, `guá` and `gua2` all give `gua2`. Other words, such as `chair`, stay themselves."""
    if not (syllable := sound_of(unit)):
        return plain_key(unit)
    # Tones 1 and 4 have no mark, so their keys have no digit.
    return syllable.letters if syllable.tone in (1, 4) else syllable.key


def _without_accents(syllable: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", plain_key(syllable)))


def _without_tone(syllable: str) -> str:
    return _TONE.sub("", _without_accents(syllable))


def _taiwanese_letters(unit: str) -> str:
    syllable = sound_of(unit)
    return syllable.letters if syllable else _without_accents(unit)


# Compared by identity, so that a cache can look one up quickly.
@dataclass(frozen=True, eq=False)
class Profile:
    # Gives all spellings of one unit the same key, and different units different keys.
    unit_key: Callable[[str], str] = plain_key
    # Looser, since people search without accents or tones. The 1 of `si1` is a tone; MP3 has none.
    search_key: Callable[[str], str] = _without_accents
    # Ways to write one word, which find each other in every corpus.
    variants: tuple[tuple[str, str], ...] = ()
    sentence_marks: frozenset[str] = _FULL_STOPS
    # Writes phrases as one line: in LangGeh spacing, or as ordinary prose.
    join: Callable[[Phrases], str] = run_together


# By side: the corpus's first language, then its second.
Profiles = tuple[Profile, Profile]

PLAIN = Profile()
# The LangGeh method ends a sentence at a comma too.
MANDARIN = Profile(sentence_marks=_FULL_STOPS | _CLAUSE_MARKS, join=spaced)
# Other Sinitic languages are also written in letters, each with spellings of its own.
SINITIC = replace(MANDARIN, search_key=_without_tone)
TAIWANESE = replace(
    SINITIC, unit_key=taiwanese_key, search_key=_taiwanese_letters, variants=(("袂", "𣍐"),)
)

_BY_TAG = {
    "nan": TAIWANESE,
    **dict.fromkeys(["cmn", "zh", "zho", "lzh"], MANDARIN),
    **dict.fromkeys(["hak", "yue", "wuu", "gan", "hsn", "cdo", "cpx", "mnp", "cjy"], SINITIC),
}


def profile_of(tag: str) -> Profile:
    """By the language alone: `nan-Latn` and `zh-min-nan` are Taiwanese, and `zh-TW` Mandarin."""
    first, *rest = tag.lower().split("-")
    language = next((part for part in rest if part in _BY_TAG), first) if first == "zh" else first
    return _BY_TAG.get(language, PLAIN)


@cache
def common_profile(profiles: Profiles) -> Profile:
    """What holds for both languages, for comparing a text with its translation."""
    first, second = profiles
    if first is second:
        return first
    return Profile(sentence_marks=first.sentence_marks & second.sentence_marks)
