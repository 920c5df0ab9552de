"""What a person can say about how to read their files."""

from dataclasses import dataclass, field

from corpus_app.text.errors import InputError, Message


class MayBeProse(InputError):
    """A refusal that the option `prose` may get past."""


class MayAlternate(InputError):
    """A refusal that the option `alternating` may get past."""


class HasExamples(Message):
    """A note on the rows that the option `split_examples` would split."""


@dataclass
class ReadOptions:
    # From a role in `columns.ROLES` to a column's name or its number from 1, or to "" for none.
    columns: dict[str, str] = field(default_factory=dict)
    # None leaves it to be told from the first rows.
    has_header: bool | None = None
    rows_are_paragraphs: bool = False
    # The files are line-parallel, though their names do not say so.
    line_parallel: bool = False
    # The files are two running texts, whose paragraphs need not match.
    prose: bool = False
    # The lines or paragraphs of a file are in the two languages by turns.
    alternating: bool = False
    # The files are plain text in this one language, to be translated.
    only_side: int | None = None
    # One of `raw.ENCODING_NAMES`, for text that is not in Unicode, or "" to tell from the file.
    encoding: str = ""
    split_examples: bool = False
    # A table may have readings in place of the second language.
    may_be_word_list: bool = False
