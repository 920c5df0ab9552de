"""What is known of a language's function words before any corpus teaches it."""

from functools import cache
from pathlib import Path

from corpus_app.text.syntax.examples import word_key
from corpus_app.text.syntax.features import Vocabulary

_FILE = Path(__file__).with_name("function_words.txt")


@cache
def starter_vocabulary(language: str) -> Vocabulary:
    counterparts, listed = {}, {}
    for own, tags, *entries in map(str.split, _FILE.read_text("utf-8").splitlines()):
        for entry in entries if own == language else ():
            word, _, counterpart = map(word_key, entry.partition("="))
            counterparts[word], listed[word] = counterpart or word, tags.replace(",", " ")
    return Vocabulary(language == "nan", counterparts, listed)
