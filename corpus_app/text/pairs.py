"""A sentence pair with its links, and the groups that the links form."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from corpus_app.text.phrases import Phrases, plain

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


# A plain phrase holds no space, so spaces can join phrases without being mistaken for
# text, as `~` could be.
GAP = "  "


def entry_key(phrases: Phrases, positions: Sequence[int]) -> str:
    """One side of a group as a dictionary key: one space between neighbours, `GAP` across a gap."""
    key = ""
    for index, position in enumerate(positions):
        if index:
            key += " " if position == positions[index - 1] + 1 else GAP
        key += plain(phrases[position])
    return key


def entry_label(key: str) -> str:
    """A key as the paper prints it, with `~` across a gap."""
    return key.replace(GAP, "~")
