"""From the raw text that a reader gives to sentence pairs in phrases."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from corpus_app.formats.records import Contents, Record, Remark, Spacing
from corpus_app.formats.spaces import Spaces, texts_to_space
from corpus_app.text.errors import InputError
from corpus_app.text.languages import Profile, Profiles, common_profile
from corpus_app.text.limits import check_length, check_pair
from corpus_app.text.pairing import Pairing, pair_sentences
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import (
    split_at_spaces,
)
from corpus_app.text.readings.matching import split_reading
from corpus_app.text.sentences import cut_sentences

# Given texts, their side and their translations, gives each text's phrases.
Space = Callable[[Sequence[str], int, Sequence[str]], list[list[str]]]

_MAX_PARAGRAPH_CHARACTERS = 200_000


def cut_into_phrases(
    contents: Contents, profiles: Profiles, space: Space, spaces: Spaces | None = None
) -> None:
    """Replace the records with phrased sentence pairs, or add the problems that prevent it."""
    raw = [record for record in contents.records if record.is_raw]
    contents.problems += _problems(contents.records)
    if contents.problems:
        return
    texts = [record.source[0] for record in raw], [record.target[0] for record in raw]
    sources, targets = (_phrase_column(texts, side, space, spaces) for side in (0, 1))
    for record, source, target in zip(raw, sources, targets, strict=True):
        record.source, record.target = source[0], target[0]
        record.spacing, record.is_raw = (source[1], target[1]), False
    both = common_profile(profiles)
    contents.records = [p for record in contents.records for p in _sentence_pairs(record, both)]
    if raw:
        contents.problems += _problems(contents.records)


def phrases_of_typed(text: str, side: int, other: str, space: Space) -> tuple[list[str], Spacing]:
    """The phrases of one tidy sentence, by the same rules as a file's."""
    check_length(len(text))
    return _phrase_column(([other], [text]) if side else ([text], [other]), side, space, None)[0]


def _problems(records: list[Record]) -> Iterator[Remark]:
    for record in records:
        try:
            if record.is_raw:
                _check_raw(record)
            else:
                check_pair(Pair(record.source, record.target, record.links or ()))
        except InputError as problem:
            yield Remark(record.line, problem)


def _check_raw(record: Record) -> None:
    length = max(len(record.source[0]), len(record.target[0]))
    if not record.is_uncut:
        check_length(length)
    elif length > _MAX_PARAGRAPH_CHARACTERS:
        raise InputError(
            "The paragraph is over the limit of %(limit)s characters.",
            limit=_MAX_PARAGRAPH_CHARACTERS,
        )


def _phrase_column(
    texts: tuple[list[str], list[str]], side: int, space: Space, spaces: Spaces | None
) -> list[tuple[list[str], Spacing]]:
    """Keep the phrases that the author gave, and space the rest automatically."""
    column, automatic = texts[side], {}
    if unspaced := texts_to_space(column, spaces):
        found = space(list(unspaced.values()), side, [texts[1 - side][i] for i in unspaced])
        automatic = dict(zip(unspaced, found, strict=True))
    return [
        (automatic[i], Spacing.AUTOMATIC)
        if i in automatic
        else (split_at_spaces(text), Spacing.AUTHOR)
        for i, text in enumerate(column)
    ]


def _sentence_pairs(record: Record, profile: Profile) -> Iterator[Record]:
    if not record.is_uncut:
        yield record
        return
    sources, targets = cut_sentences(record.source, profile), cut_sentences(record.target, profile)
    if record.is_untranslated:
        pairings = [
            Pairing(s, t, False) for s, t in zip_longest(sources, targets, fillvalue=list[str]())
        ]
    else:
        pairings = pair_sentences(sources, targets, profile)
    parts = [pairing.source for pairing in pairings]
    readings = split_reading(parts, record.reading) if record.reading else [""] * len(parts)
    for pairing, reading in zip(pairings, readings, strict=False):
        yield replace(
            record,
            reading=reading,
            source=pairing.source,
            target=pairing.target,
            is_uncut=False,
            pairing_is_doubtful=pairing.is_doubtful,
        )
