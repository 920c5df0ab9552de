"""A sentence pair with its links, and the groups that the links form."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from corpus_app.text.languages import Profile
from corpus_app.text.phrases import Phrases, plain, with_word_spaces
from corpus_app.text.units import is_syllable, pieces, units

# (source position, target position), counted from 0. People see positions from 1.
Link = tuple[int, int]


class Pair(NamedTuple):
    source: Phrases
    target: Phrases
    links: Sequence[Link] = ()

    def turned(self) -> "Pair":
        return Pair(self.target, self.source, sorted((t, s) for s, t in self.links))

    def named(self, links: Iterable[Link]) -> list[str]:
        """Links by their phrases, for people to read."""
        return [
            f"{self.source[source]} ↔ {self.target[target]}" for source, target in sorted(links)
        ]


class Group(NamedTuple):
    """The positions, in order, of one connected set of links."""

    source: tuple[int, ...]
    target: tuple[int, ...]


def groups(links: Iterable[Link]) -> list[Group]:
    """The connected sets of links, in order of their first source position."""
    targets_of: dict[int, list[int]] = {}
    sources_of: dict[int, list[int]] = {}
    for source, target in sorted(links):
        targets_of.setdefault(source, []).append(target)
        sources_of.setdefault(target, []).append(source)

    found = []
    for first in list(targets_of):
        sources, targets, waiting = [], [], [first]
        while waiting:
            source = waiting.pop()
            if source not in targets_of:
                continue
            sources.append(source)
            for target in targets_of.pop(source):
                if target in sources_of:
                    targets.append(target)
                    waiting += sources_of.pop(target)
        if sources:
            found.append(Group(tuple(sorted(sources)), tuple(sorted(targets))))
    return found


# Stands between the phrases of an entry that are not neighbours. No phrase holds two spaces in a
# row, whereas it may hold the `~` that pages show.
GAP = "  "


@lru_cache(maxsize=1 << 16)
def phrase_key(phrase: str, profile: Profile) -> str:
    """The dictionary key that all spellings of a phrase share: `Guá` and `góa` give `gua2`.

    It holds no space. Hyphens stay, since `āu--ji̍t` and `āu-ji̍t` are different words.
    Keys are stored, so a change here needs a migration that makes the phrase links again.
    """
    text = plain(phrase)
    if not has_letters(text):
        return text
    return plain(
        "".join(
            piece.replace(unit, profile.unit_key(unit), 1) if is_syllable(unit) else piece
            for piece, unit in zip(pieces(text), units(text), strict=True)
        )
    )


@lru_cache(maxsize=1 << 16)
def has_letters(text: str) -> bool:
    """Whether text has letters. Text without them has one spelling only, which is its key."""
    return any(map(is_syllable, text))


def entry_key(phrases: Phrases, positions: Sequence[int], profile: Profile) -> str:
    """The dictionary key of one side of a group."""
    return _with_gaps(phrases, positions, lambda phrase: phrase_key(phrase, profile))


def entry_spelling(phrases: Phrases, positions: Sequence[int], profile: Profile) -> str:
    """One side of a group as it is written, for showing to people."""
    return _with_gaps(phrases, positions, lambda phrase: profile.join([phrase]))


def key_of_spaced(text: str, profile: Profile) -> str:
    """The key of an entry that is written out, with a space between phrases and `GAP` for a gap."""
    return " ".join(phrase_key(phrase, profile) for phrase in text.split(" "))


def entry_label(spelling: str) -> str:
    """An entry as the paper prints it, with `~` across a gap."""
    return spelling.replace(GAP, "~")


def readable_label(spelling: str) -> str:
    """The same for people to read, with spaces between romanized words where files have dots."""
    return with_word_spaces(entry_label(spelling))


def _with_gaps(phrases: Phrases, positions: Sequence[int], write: Callable[[str], str]) -> str:
    text = ""
    for index, position in enumerate(positions):
        if index:
            text += " " if position == positions[index - 1] + 1 else GAP
        text += write(phrases[position])
    return text
