"""Translations that a reviewer has blocked. They apply while decoding, so they need no training."""

from collections.abc import Iterable, Iterator, Sequence

from corpus_app.text.languages import PLAIN, Profile
from translate_app.engine.text.tokens import phrase_key


class Blocks:
    """Texts are compared by the keys of their units, so spacing and capitals do not matter."""

    def __init__(
        self, blocked: Iterable[tuple[str, str]] = (), profiles: Sequence[Profile] = (PLAIN, PLAIN)
    ) -> None:
        """`blocked` has sources with their targets, and `profiles` those two languages."""
        self._profiles = profiles
        self._blocked = [(self._key(source, 0), self._key(target, 1)) for source, target in blocked]

    def forbids(self, source: str, target: str) -> bool:
        """Whether this translation is blocked, or holds one that is.

        One unit, or what the source itself holds, may be there for another reason.
        """
        if not self._blocked:
            return False
        given, made = self._key(source, 0), self._key(target, 1)
        return any(
            (old, new) == (given, made)
            or (old in given and new in made and len(new.split()) > 1 and new not in given)
            for old, new in self._blocked
        )

    def spans(self, units: Sequence[str]) -> Iterator[tuple[int, int]]:
        """The start and end of each run of the units that has a blocked translation."""
        if not self._blocked:
            return
        keys = [self._profiles[0].unit_key(unit) for unit in units]
        text = f" {' '.join(keys)} "
        for wanted in map(str.split, {old for old, _ in self._blocked if old in text}):
            for start in range(len(keys)):
                if keys[start : start + len(wanted)] == wanted:
                    yield start, start + len(wanted)

    def _key(self, text: str, side: int) -> str:
        # With a space at each end, one key is found in another only as whole units.
        return f" {phrase_key(text, self._profiles[side])} "


NO_BLOCKS = Blocks()
