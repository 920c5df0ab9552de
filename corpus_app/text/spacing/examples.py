"""The pairs that a spacer is given, and the stretches that it learns from."""

from collections.abc import Sequence
from typing import NamedTuple

from corpus_app.text.languages import MANDARIN, TAIWANESE, Profile
from corpus_app.text.phrases import Phrases, running_text
from corpus_app.text.spacing.evidence import SpacedStretch
from corpus_app.text.spacing.symbols import phrase_stretches, shows_spacing

# Bounds the time and memory of training, for spaced and for unspaced pairs each.
_MOST_EXAMPLES = 100_000


class Example(NamedTuple):
    """One sentence pair of the corpus, as training input.

    A side `is_spaced` when its author or an annotator chose the phrases. Any other side, raw or
    spaced automatically, is read as running text: how it is cut into phrases makes no difference.
    """

    source: Phrases
    target: Phrases
    source_is_spaced: bool
    target_is_spaced: bool
    reading: str = ""  # of the source, as given

    def texts(self) -> tuple[str, str]:
        """Each side as the spacer takes it, with the spaces that a person chose and no others."""
        return (
            " ".join(self.source) if self.source_is_spaced else running_text(self.source),
            " ".join(self.target) if self.target_is_spaced else running_text(self.target),
        )


def first_language(profiles: Sequence[Profile]) -> int:
    """Which of the starter's languages the source is read as. The target is read as the other."""
    return int(profiles[0] is MANDARIN or profiles[1] is TAIWANESE)


def read_examples(
    examples: Sequence[Example], profiles: Sequence[Profile]
) -> tuple[list[SpacedStretch], list[str]]:
    """The spaced stretches and the unspaced ones, of a very large corpus's last examples."""
    with_spacing = [e for e in examples if e.source_is_spaced or e.target_is_spaced]
    without = [e for e in examples if not (e.source_is_spaced or e.target_is_spaced)]
    spaced: list[SpacedStretch] = []
    unspaced: list[str] = []
    first = first_language(profiles)
    for number, example in enumerate(with_spacing[-_MOST_EXAMPLES:] + without[-_MOST_EXAMPLES:]):
        for side, (phrases, is_spaced) in enumerate(zip(example[:2], example[2:4], strict=True)):
            if is_spaced and (stretches := spaced_stretches(phrases, profiles[side])):
                spaced += [SpacedStretch(stretch, side ^ first, number) for stretch in stretches]
            else:
                unspaced += phrase_stretches(phrases, profiles[side], is_spaced=False)
    return spaced, unspaced


def spaced_stretches(phrases: Phrases, profile: Profile) -> list[str]:
    """Empty for whole clauses passed off as phrases, as when a stray space precedes a comma."""
    stretches = phrase_stretches(phrases, profile, is_spaced=True)
    return stretches if shows_spacing(stretches) else []
