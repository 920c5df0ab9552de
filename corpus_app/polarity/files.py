"""Polarity lexicons as a table, with the columns word, polarity and, if wanted, language."""

import re
from collections.abc import Iterator, Sequence

from corpus_app.formats import raw, spreadsheets
from corpus_app.formats.raw import File
from corpus_app.formats.records import Unreadable
from corpus_app.formats.tables import columns, grid
from corpus_app.models import Corpus
from corpus_app.polarity.lexicons import polarity_words
from corpus_app.text.errors import InputError
from corpus_app.text.languages import plain_key
from corpus_app.text.meaning.polarity import Words
from corpus_app.text.meaning.sentence import keys_of
from corpus_app.text.units import is_punctuation

MAX_WORDS = 50_000
_MAX_MEGABYTES = 20
_MAX_WORD_LENGTH = 40
_MAX_POLARITY = 100
_COLUMNS = {
    "word": {"word", "term", "詞", "詞語", "語詞", "詞彙", "詞目"},
    "polarity": {"polarity", "score", "極性", "分數"},
    "language": {"language", "lang", "語言"},
}
_NAMED_POLARITIES = {
    **dict.fromkeys(["positive", "+", "正", "正面", "正向"], 1.0),
    **dict.fromkeys(["negative", "-", "負", "負面", "負向"], -1.0),
    **dict.fromkeys(["neutral", "中性"], 0.0),
}
# A comma before three digits could be a decimal comma or mark thousands, so it is refused.
_NUMBER = re.compile(r"[+-]?(?:[0-9]+|[0-9]*\.[0-9]+|[0-9]+,(?![0-9]{3}$)[0-9]+)(?:e[+-]?[0-9]+)?")


def write_lexicons(corpus: Corpus) -> Iterator[bytes]:
    """As xlsx, which every spreadsheet saves again without harming rare characters."""
    sides = zip(corpus.languages, polarity_words(corpus), strict=True)
    rows = [(word, polarity, language) for language, words in sides for word, polarity in words]
    return spreadsheets.write_xlsx([list(_COLUMNS), *rows])


def read_lexicons(corpus: Corpus, file: File) -> list[Words]:
    """By side. A row with no language is for both."""
    if raw.size_unpacked(file.data) > _MAX_MEGABYTES * 2**20:
        raise InputError("The file is over the limit of %(limit)s MB.", limit=_MAX_MEGABYTES)
    table = grid.from_file(file.data, _is_header)
    if not table.header:
        raise InputError("%(name)s needs the columns word and polarity.", name=file.name)
    if not table.rows:
        raise InputError("The file is empty.")
    if len(table.rows) > MAX_WORDS:
        raise InputError("The file is over the limit of %(limit)s terms.", limit=f"{MAX_WORDS:,}")
    places = _places(table.header.cells)
    by_side: list[dict[tuple[str, ...], tuple[str, float]]] = [{}, {}]
    for line, cells in table.rows:
        row = {name: cells[place] for name, place in places.items() if place < len(cells)}
        try:
            word, polarity = _word(row.get("word", "")), _polarity(row.get("polarity", ""))
            for side in _sides(corpus, row.get("language", "")):
                keys = tuple(keys_of(word, corpus.profiles[side]))
                if by_side[side].setdefault(keys, (word, polarity))[1] != polarity:
                    raise InputError("“%(word)s” has another polarity further up.", word=word)
        except InputError as error:
            raise Unreadable(line, error) from error
    return [list(words.values()) for words in by_side]


def _places(cells: Sequence[str]) -> dict[str, int]:
    keys = [plain_key(cell).strip() for cell in cells]
    return {name: n for n, key in enumerate(keys) for name in _COLUMNS if key in _COLUMNS[name]}


def _is_header(cells: Sequence[str]) -> bool:
    return {"word", "polarity"} <= _places(cells).keys()


def _word(text: str) -> str:
    if is_punctuation(text) or len(text) > _MAX_WORD_LENGTH:
        raise InputError(
            "The row needs a word of up to %(limit)s characters.", limit=_MAX_WORD_LENGTH
        )
    return text


def _polarity(text: str) -> float:
    key = plain_key(text).replace("−", "-")
    if key in _NAMED_POLARITIES:
        return _NAMED_POLARITIES[key]
    if _NUMBER.fullmatch(key) and abs(value := float(key.replace(",", "."))) <= _MAX_POLARITY:
        return value
    raise InputError(
        "“%(text)s” is no polarity. Write a number from -%(limit)s to %(limit)s, such as -1 or"
        " 0.5, or else positive or negative.",
        text=text[:_MAX_WORD_LENGTH],
        limit=_MAX_POLARITY,
    )


def _sides(corpus: Corpus, language: str) -> list[int]:
    if not language:
        return [0, 1]
    if (side := corpus.side_of(language)) is not None:
        return [side]
    if sides := [n for n in (0, 1) if columns.is_name_of(language, corpus.languages[n])]:
        return sides
    raise InputError(
        "“%(text)s” is not a language of this corpus. Write %(first)s or %(second)s, or leave the"
        " cell empty for both.",
        text=language[:_MAX_WORD_LENGTH],
        first=corpus.source_language,
        second=corpus.target_language,
    )
