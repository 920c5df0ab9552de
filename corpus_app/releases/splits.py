"""Train, dev and test, such that no sentence is in two of them and none ever moves."""

import hashlib
from collections.abc import Iterable, Mapping

from corpus_app.formats.records import Record
from corpus_app.releases.split_key import split_key
from corpus_app.text.phrases import Phrases
from corpus_app.text.units import is_punctuation, units

# A digest picks one of these twenty, which gives 90%, 5% and 5%.
_DRAW = ["train"] * 18 + ["dev", "test"]


def split(
    records: Iterable[Record], earlier: Mapping[str, str]
) -> tuple[dict[str, list[Record]], dict[str, str]]:
    """The records of each split, and `earlier` with the new sentences' splits added.

    A pair goes where either of its sentences already is, or else where its digest falls. So
    it stays put when one side is corrected. A pair whose sentences are already in two
    different splits goes in none.
    """
    split_of = dict(earlier)
    splits: dict[str, list[Record]] = {name: [] for name in _DRAW}
    for record in records:
        keys = [_sentence_digest(side) for side in (record.source, record.target) if side]
        known = {split_of[key] for key in keys if key in split_of}
        if len(known) < 2:
            name = known.pop() if known else _DRAW[int(keys[0], 16) % len(_DRAW)]
            split_of.update(dict.fromkeys(keys, name))
            splits[name].append(record)
    return splits, split_of


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def _sentence_digest(phrases: Phrases) -> str:
    """The same however the sentence is spaced or punctuated.

    Earlier releases keep their splits under these digests, so they must never change. Hence they
    fold every language as Taiwanese, by rules of their own, and take no dot for a part of `o·`.
    """
    text = " ".join(phrases)
    found = units(text.replace("·", " "))
    words = [unit for unit in found if unit.isalnum() or not is_punctuation(unit)]
    return digest("".join(map(split_key, words or units(text))))
