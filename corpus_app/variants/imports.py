"""The Ministry of Education's variant table, which names each headword by its number alone."""

import json
from collections.abc import Callable
from typing import NamedTuple

from corpus_app.formats import raw
from corpus_app.formats.raw import File
from corpus_app.formats.records import Unreadable
from corpus_app.formats.tables import grid
from corpus_app.formats.tables.headwords import read_headwords
from corpus_app.models import Corpus
from corpus_app.models.variants import MAX_VARIANT_LENGTH
from corpus_app.text.errors import InputError, Message
from corpus_app.text.phrases import tidy
from corpus_app.text.units import is_punctuation
from corpus_app.variants.table import add_variants

_MOST_VARIANTS = 100_000
_NUMBERS_NAMED = 10


class VariantTable(NamedTuple):
    # (headword, variant)
    pairs: list[tuple[str, str]]
    # The numbers that no headword has.
    unknown: list[str]


def read_variants(variants: File, headwords: File) -> VariantTable:
    by_number, words = _variants_by_number(variants), read_headwords(headwords)
    pairs = [(words[n], text) for n, texts in by_number.items() if n in words for text in texts]
    if not pairs:
        raise InputError("None of the variants belongs to one of these headwords.")
    if len(pairs) > _MOST_VARIANTS:
        raise InputError("The limit is %(limit)s variants.", limit=f"{_MOST_VARIANTS:,}")
    for pair in pairs:
        check_variant(*pair)
    return VariantTable(pairs, [number for number in by_number if number not in words])


def check_variant(word: str, variant: str) -> None:
    if any(len(text) > MAX_VARIANT_LENGTH or is_punctuation(text) for text in (word, variant)):
        raise InputError(
            "“%(word)s” and “%(variant)s” must each be a word of up to %(limit)s characters.",
            word=word[:MAX_VARIANT_LENGTH],
            variant=variant[:MAX_VARIANT_LENGTH],
            limit=MAX_VARIANT_LENGTH,
        )


def store_variants(corpus: Corpus, table: VariantTable, translate: Callable[[str], str]) -> str:
    """Gives a report."""
    added = add_variants(corpus, table.pairs)
    report = [
        Message(
            "Variants added: %(added)s. Already found by a search: %(known)s.",
            added=f"{added:,}",
            known=f"{len(table.pairs) - added:,}",
        )
    ]
    if table.unknown:
        named = ", ".join(table.unknown[:_NUMBERS_NAMED])
        report.append(
            Message(
                "Left out, since no headword has their number: %(count)s (%(numbers)s).",
                count=f"{len(table.unknown):,}",
                numbers=named + "…" * (len(table.unknown) > _NUMBERS_NAMED),
            )
        )
    return " ".join(message.worded(translate) for message in report)


def _variants_by_number(file: File) -> dict[str, list[str]]:
    problem = InputError(
        '%(name)s is not a variant table, which is JSON like {"6654": ["𣍐"]}.', name=file.name
    )
    try:
        table = json.loads(raw.decode(file.data))
    except json.JSONDecodeError as error:
        raise Unreadable(error.lineno, problem) from error
    except (RecursionError, ValueError) as error:
        raise problem from error
    if not isinstance(table, dict) or not all(
        isinstance(texts, list) and all(isinstance(text, str) for text in texts)
        for texts in table.values()
    ):
        raise problem
    return {grid.number_key(number): list(map(tidy, texts)) for number, texts in table.items()}
