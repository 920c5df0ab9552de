"""A language's profile: how its text is folded, cut into sentences and joined up again."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import regex

from corpus_app.text.phrases import Phrases, run_together, spaced
from corpus_app.text.romanization import taiwanese_key

# The small forms come from Big5 files.
_FULL_STOPS = frozenset("。！？.!?﹗﹖｡")
_CLAUSE_MARKS = frozenset("：，；:,;﹕﹐﹔")
_ACCENTS = regex.compile(r"[\u0300-\u036f]")
_ACCENTS_AND_TONE = regex.compile(r"[\u0300-\u036f]|(?:(?<!\d)[1-9]{1,2}|[ˊˇˋ])$")


@lru_cache(maxsize=1 << 16)
def plain_key(unit: str) -> str:
    """Folds letter case and width, and nothing else."""
    return unicodedata.normalize("NFKC", unit).lower()


# Compared by identity, so that a cache can look one up quickly.
@dataclass(frozen=True, eq=False)
class Profile:
    # Gives all spellings of one unit the same key, and different units different keys.
    unit_key: Callable[[str], str] = plain_key
    # Whether a digit at the end of a syllable is its tone, as in `si1`, unlike in `MP3`.
    has_tone_digits: bool = False
    sentence_marks: frozenset[str] = _FULL_STOPS
    # Writes phrases as one line: in LangGeh spacing, or as ordinary prose.
    join: Callable[[Phrases], str] = run_together

    def search_key(self, syllable: str) -> str:
        """Looser than `unit_key`, since people search without accents or tones."""
        ignored = _ACCENTS_AND_TONE if self.has_tone_digits else _ACCENTS
        return ignored.sub("", unicodedata.normalize("NFD", self.unit_key(syllable)))


# By side: the corpus's first language, then its second.
Profiles = tuple[Profile, Profile]

PLAIN = Profile()
# The LangGeh method ends a sentence at a comma too.
MANDARIN = Profile(sentence_marks=_FULL_STOPS | _CLAUSE_MARKS, join=spaced)
# Other Sinitic languages are also written in letters, each with spellings of its own.
SINITIC = replace(MANDARIN, has_tone_digits=True)
TAIWANESE = replace(SINITIC, unit_key=taiwanese_key)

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
