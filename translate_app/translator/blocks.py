"""Translations that a reviewer has forbidden."""

from django.contrib.auth.models import User

from corpus_app.models import Corpus
from corpus_app.text.errors import InputError
from corpus_app.text.units import units
from translate_app.models import LONGEST_BLOCK, Block


def block(corpus: Corpus, author: User, side: int, source: str, target: str) -> Block:
    """`side` is the one that is translated from. Blocking twice changes nothing."""
    if not units(source) or max(len(source), len(target)) > LONGEST_BLOCK:
        raise InputError("Choose a phrase of at most 300 characters to block.")
    fields = {"corpus": corpus, "side": side, "source": source, "target": target}
    return Block.objects.get_or_create(**fields, defaults={"author": author})[0]
