"""Lists of words with their parts of speech: one table, or the Ministry's three as published."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from corpus_app.formats.raw import File
from corpus_app.formats.records import Unreadable
from corpus_app.formats.tables import grid
from corpus_app.models import Treebank
from corpus_app.syntax.treebanks import FileProblem, NewTreebank
from corpus_app.text.errors import InputError
from corpus_app.text.languages import plain_key
from corpus_app.text.syntax.given import check_tag
from corpus_app.text.syntax.trees import TAGS

# The names that each column may have.
_WORD = "word", "headword", "form", "詞目", "詞"
_CLASS = "pos", "upos", "tag", "part of speech", "詞性", "正確"
_HEADWORD_NUMBER, _CLASS_NUMBER = ("主編碼",), ("詞性代號",)
_TABLES = {
    "list": (_WORD, _CLASS),
    "headwords": (_HEADWORD_NUMBER, _WORD),
    "senses": (_HEADWORD_NUMBER, _CLASS_NUMBER),
    "classes": (_CLASS_NUMBER, _CLASS),
}
# The tags that a word of each traditional class may have.
_TRADITIONAL = {
    **{"名": "NOUN PROPN", "動": "VERB AUX", "形": "ADJ", "形容": "ADJ", "副": "ADV AUX"},
    **{"代": "PRON DET", "代名": "PRON DET", "疑": "PRON DET ADV", "介": "ADP", "量": "NOUN"},
    **{"位": "NOUN ADP", "時": "NOUN ADV", "連": "CCONJ SCONJ", "助": "PART AUX", "嘆": "INTJ"},
    **{"態": "AUX PART", "數": "NUM", "數量": "NUM NOUN", "聲": "ADV INTJ", "熟": "", "不標示": ""},
}
_MOST_WORDS = 200_000

# For each row, its line and its two cells.
_Rows = list[tuple[int, str, str]]


def read_word_list(files: Sequence[File]) -> NewTreebank:
    tables: dict[str, _Rows] = defaultdict(list)
    for file in files:
        try:
            kind, rows = _table(file)
            tables[kind] += list(_with_tags(rows)) if kind in ("list", "classes") else rows
        except InputError as error:
            raise FileProblem(file.name, error) from error
    if 0 < len(tables.keys() - {"list"}) < 3:
        raise InputError(
            "The Ministry's parts of speech need three files together: the headwords, the senses"
            " and the names of the parts of speech."
        )
    words, classes = (
        {grid.number_key(number): text for _, number, text in tables[kind]}
        for kind in ("headwords", "classes")
    )
    entries = [(word, tags) for _, word, tags in tables["list"]] + [
        (words.get(grid.number_key(word), ""), classes.get(grid.number_key(number), ""))
        for _, word, number in tables["senses"]
    ]
    found: dict[str, set[str]] = defaultdict(set)
    for word, tags in entries:
        if word and tags:
            found[word].update(tags.split())
    if not found:
        raise InputError("No word in the list has a part of speech.")
    if len(found) > _MOST_WORDS:
        raise InputError("The limit is %(limit)s words.", limit=f"{_MOST_WORDS:,}")
    listed = {word: " ".join(t for t in TAGS if t in found[word]) for word in sorted(found)}
    title = ", ".join(file.name for file in files)
    return NewTreebank(Treebank(title=title, word_tags=listed, tree_count=0, word_count=len(found)))


def _table(file: File) -> tuple[str, _Rows]:
    table = grid.from_file(file.data, lambda cells: _columns(cells) is not None)
    if not (found := table.header and _columns(table.header.cells)):
        raise InputError("The table needs a header with the columns “word” and “pos”.")
    kind, first, second = found
    rows = (row for row in table.rows if len(row.cells) > max(first, second))
    return kind, [(line, cells[first], cells[second]) for line, cells in rows]


def _columns(header: Sequence[str]) -> tuple[str, int, int] | None:
    """The kind of table that has this header, and the places of its two columns."""
    for kind, wanted in _TABLES.items():
        places = ([n for n, cell in enumerate(header) if cell.lower() in own] for own in wanted)
        first, second = places
        if first and second:
            return kind, first[0], second[0]
    return None


def _with_tags(rows: _Rows) -> Iterator[tuple[int, str, str]]:
    """With the second cell's classes turned into tags."""
    for line, first, classes in rows:
        names = re.findall(r"\w+", plain_key(classes))
        tags = " ".join(_TRADITIONAL.get(name.removesuffix("詞"), name.upper()) for name in names)
        try:
            for tag in tags.split():
                check_tag(tag)
        except InputError as problem:
            raise Unreadable(line, problem) from problem
        yield line, first, tags.strip()
