"""A glossary from the Ministry's definitions, many of which open with a Mandarin equivalent."""

import csv
import io

import regex

from corpus_app.formats import raw
from corpus_app.formats.raw import File
from corpus_app.formats.tables.headwords import read_headwords
from corpus_app.glossary.imports import Term

_WORDS = regex.compile(r"\p{Han}{1,4}(、\p{Han}{1,4})*")
# A definition may open by saying what kind of word it is, such as 病名 or 木本植物.
_KIND_OF_WORD = regex.compile(
    "稱謂|姓氏|數[字目]|[動植]物|[前後]綴|歇後語|[名類詞]$|^(指|表示|一種)"
)
_EQUIVALENTS_A_SENSE = 2


def read_senses(senses: File, headwords: File) -> list[Term]:
    """Both are the published tables, which their checksums have shown."""
    words = read_headwords(headwords)
    terms: list[Term] = []
    for row in csv.DictReader(io.StringIO(raw.decode(senses.data), newline="")):
        word, opening = words.get(row["主編碼"], ""), row["釋義"].partition("。")[0]
        if word.isalpha() and _WORDS.fullmatch(opening) and not _KIND_OF_WORD.search(opening):
            terms += (Term(word, each, "") for each in opening.split("、")[:_EQUIVALENTS_A_SENSE])
    return list(dict.fromkeys(terms))
