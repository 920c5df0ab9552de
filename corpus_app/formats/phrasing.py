"""From the raw text that a reader gives to sentence pairs in phrases."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from corpus_app.formats.records import Contents, Record, Remark, Spacing, counted
from corpus_app.formats.sentences.sentence_pairs import PairSentences, from_paragraphs, from_prose
from corpus_app.formats.sentences.spaces import Spaces, texts_to_space
from corpus_app.text.errors import InputError, Message
from corpus_app.text.languages import Profile, Profiles, common_profile
from corpus_app.text.limits import check_length, check_pair
from corpus_app.text.pairing.pairer import pair_sentences
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import split_at_spaces
from corpus_app.text.words import given_words

# Given texts, their side and their translations, gives each text's phrases.
Space = Callable[[Sequence[str], int, Sequence[str]], list[list[str]]]
# Given the texts of both sides and the sources' readings, gives each pair's phrases.
SpaceBoth = Callable[
    [Sequence[str], Sequence[str], Sequence[str]], Iterable[tuple[list[str], list[str]]]
]

_MAX_PARAGRAPH_CHARACTERS = 200_000
_SPACING = {True: Spacing.AUTHOR, False: Spacing.AUTOMATIC}


def cut_into_phrases(
    contents: Contents,
    profiles: Profiles,
    space_both: SpaceBoth,
    spaces: Spaces | None = None,
    pair: PairSentences = pair_sentences,
) -> None:
    """Replace the records with phrased sentence pairs, or add the problems that prevent it."""
    both = common_profile(profiles)
    if contents.is_prose:
        contents.records = from_prose(contents.records, both, pair)
    raw = [record for record in contents.records if record.is_raw]
    contents.problems += _problems(contents.records)
    if contents.problems:
        return
    _match_readings(contents, profiles[0])
    _phrase(raw, space_both, spaces)
    contents.records = list(from_paragraphs(contents.records, both, pair))
    if raw:
        contents.problems += _problems(contents.records)


def phrases_of_typed(text: str, side: int, other: str, space: Space) -> tuple[list[str], Spacing]:
    """The phrases of one tidy sentence, by the same rules as a file's."""
    check_length(len(text))
    if unspaced := texts_to_space([text], None):
        return space([unspaced[0]], side, [other])[0], Spacing.AUTOMATIC
    return split_at_spaces(text), Spacing.AUTHOR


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


def _match_readings(contents: Contents, profile: Profile) -> None:
    """Note the readings that do not fit their text."""
    lines = [
        record.line
        for record in contents.records
        if record.reading and given_words(" ".join(record.source), record.reading, profile) is None
    ]
    if lines:
        note = Message(
            "Readings that do not match their text, and were kept whole: %(count)s"
            " (line %(lines)s).",
            **counted(lines),
        )
        contents.notes.append(Remark(0, note))


def _phrase(records: list[Record], space_both: SpaceBoth, spaces: Spaces | None) -> None:
    """Keep the phrases that the author gave, and space the rest automatically."""
    columns = [record.source[0] for record in records], [record.target[0] for record in records]
    unspaced = [texts_to_space(column, spaces) for column in columns]
    automatic = {}
    if rows := sorted({*unspaced[0], *unspaced[1]}):
        sources, targets = ([unspaced[s].get(row, columns[s][row]) for row in rows] for s in (0, 1))
        readings = [records[row].reading for row in rows]
        automatic = dict(zip(rows, space_both(sources, targets, readings), strict=True))
    for row, record in enumerate(records):
        by_author = row not in unspaced[0], row not in unspaced[1]
        record.source = split_at_spaces(columns[0][row]) if by_author[0] else automatic[row][0]
        record.target = split_at_spaces(columns[1][row]) if by_author[1] else automatic[row][1]
        if not all(by_author):
            record.keep_written(*("" if by_author[s] else columns[s][row] for s in (0, 1)))
        record.spacing, record.is_raw = (_SPACING[by_author[0]], _SPACING[by_author[1]]), False
