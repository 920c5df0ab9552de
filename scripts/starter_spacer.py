"""Builds the model that every spacer starts from, out of `samples/starter` and word lists.

Needs jieba, which the product does not: python -m scripts.starter_spacer
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.metadata import distribution
from itertools import islice
from pathlib import Path

import numpy as np
from opencc import OpenCC

from corpus_app.corpora.sample import read_starter_pairs
from corpus_app.learning.arrays import Floats
from corpus_app.text.languages import MANDARIN, TAIWANESE
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import running_text
from corpus_app.text.readings.converter import Converter
from corpus_app.text.spacing.evidence import Evidence, SpacedStretch
from corpus_app.text.spacing.fitting import Schedule, fit
from corpus_app.text.spacing.network import Network
from corpus_app.text.spacing.other_side import learn_likeness
from corpus_app.text.spacing.starter import STARTER_FILE, Starter
from corpus_app.text.spacing.symbols import phrase_stretches, symbols_of
from corpus_app.text.spacing.word_list import (
    CLASS_IDS,
    LONGEST_WORD,
    MOST_CLASSES,
    ListedWords,
    WordList,
)
from corpus_app.text.units import is_han, pieces, units

SAMPLES = Path(__file__).parent.parent / "samples"
CLASSES = Path(__file__).with_name("word_classes.txt")
PROFILES = TAIWANESE, MANDARIN
HIDDEN = 48
SCHEDULE = Schedule(20, 10_000, 64, rate=0.006, decay=1, dropout=0.45, feature_dropout=0.15)
# Rarer words of jieba's list make the file several times larger, and the spacing hardly better.
FEWEST_USES = 20
# Logarithms of counts: the frequency of a word that is in the list of classes, and what is left of
# a Mandarin word's frequency in Taiwanese.
CLASSED, IN_TAIWANESE = 10, 0.85
JIEBA_CLASSES = {
    tag: name
    for name, tags in {
        "verb": "v vg",
        "noun": "n ng nz",
        "adjective": "a ag ad an z",
        "name": "nr nrt nrfg ns nt",
        "adverb": "d",
        "time": "t",
        "idiom": "i l",
    }.items()
    for tag in tags.split()
}
CONTENT_CLASSES = "verb", "noun", "adjective", "name"


def romanized(pairs: Sequence[Pair], converter: Converter) -> Iterator[Pair]:
    """The same pairs in Tâi-lô, which teach the spacer its syllables."""
    texts = converter.romanize(" ".join(pair.source) for pair in pairs)
    for pair, text in zip(pairs, texts, strict=True):
        sizes = [len(units(phrase)) for phrase in pair.source]
        if len(units(text)) == sum(sizes):
            rest = iter(pieces(text))
            yield pair._replace(source=["".join(islice(rest, size)).strip() for size in sizes])


def jieba_words() -> dict[str, tuple[int, str]]:
    """Each word in Taiwan's characters, with its count and its class."""
    path = Path(str(distribution("jieba").locate_file("jieba/dict.txt")))
    entries = map(str.split, OpenCC("s2tw").convert(path.read_text("utf-8")).splitlines())
    return {
        word: (int(count), JIEBA_CLASSES.get(tag, tag))
        for word, count, tag in sorted(entries, key=lambda entry: int(entry[1]))
        if len(word) <= LONGEST_WORD and all(map(is_han, word))
    }


def classed_words(converter: Converter) -> list[dict[str, str]]:
    """For each language, the class of each word's symbols. Taiwanese is also in Tâi-lô."""
    found: list[dict[str, str]] = [{}, {}]
    lines = [line for line in CLASSES.read_text("utf-8").splitlines() if not line.startswith("#")]
    for name, language, *words in map(str.split, lines):
        for side, tag in enumerate(("nan", "cmn")):
            if language in (tag, "both"):
                for word in words + ([] if side else converter.romanize(words)):
                    found[side].setdefault(symbols_of(word, PROFILES[side]), name)
    return [{w: c for w, c in own.items() if 0 < len(w) <= LONGEST_WORD} for own in found]


def character_habits(mandarin: dict[str, tuple[int, str]]) -> dict[str, Floats]:
    """The shares (10,) of each character's words that it begins and ends, by class of word."""
    kinds = len(CONTENT_CLASSES) + 1
    counts: dict[str, Floats] = defaultdict(lambda: np.zeros(2 * kinds))
    for word, (count, name) in mandarin.items():
        if len(word) in (2, 3) and count > 3:
            kind = (*CONTENT_CLASSES, name).index(name)
            counts[word[0]][kind] += np.log(count) / 3
            counts[word[-1]][kinds + kind] += np.log(count) / 3
    return {character: 2 * np.sqrt(own / (own.sum() + 2)) for character, own in counts.items()}


def listed_words(converter: Converter) -> ListedWords:
    mandarin, classed = jieba_words(), classed_words(converter)
    common = {w for w, (count, name) in mandarin.items() if count > FEWEST_USES or name == "idiom"}
    words = sorted({*common, *classed[0], *classed[1]})
    frequencies, classes = np.zeros((2, 2, len(words)))
    ids = {"": 0}
    for place, word in enumerate(words):
        count, name = mandarin.get(word, (0, ""))
        # A single character often has another class in Taiwanese.
        defaults = classed[1].get(word, name) if len(word) > 1 else name, name
        for side, share in enumerate((IN_TAIWANESE, 1)):
            own = classed[side].get(word)
            frequencies[side, place] = max(np.log1p(count) * share, CLASSED if own else 0)
            classes[side, place] = ids.setdefault(own or defaults[side], len(ids))
    if len(ids) > MOST_CLASSES:
        raise ValueError(f"There are {len(ids)} classes, and room for {MOST_CLASSES}.")
    habits = character_habits(mandarin)
    return ListedWords(
        " ".join(words),
        frequencies.round().astype(np.uint8),
        classes.astype(np.uint8),
        "".join(habits),
        np.array(list(habits.values())).round(1).astype(np.float16),
    )


def spaced_stretches(pairs: Sequence[Pair], in_letters: Sequence[Pair]) -> list[SpacedStretch]:
    numbers = {running_text(pair.target): number for number, pair in enumerate(pairs)}
    return [
        SpacedStretch(stretch, side, numbers[running_text(pair.target)])
        for own, side in ((pairs, 0), (pairs, 1), (in_letters, 0))
        for pair in own
        for stretch in phrase_stretches(pair[:2][side], PROFILES[side], is_spaced=True)
    ]


def in_unknown_script(stretch: SpacedStretch) -> SpacedStretch:
    """With units that no list has and no cuts to count, as a new language comes to the spacer."""
    symbols = "".join(s if s in " -" else chr(0x40000 + ord(s) % 0x10000) for s in stretch.symbols)
    return SpacedStretch(symbols, stretch.pair % 2, stretch.pair, weight=0)


def build(pairs: Sequence[Pair], in_letters: Sequence[Pair], listed: ListedWords) -> Starter:
    spaced = spaced_stretches(pairs, in_letters)
    unknown = [in_unknown_script(stretch) for stretch in spaced if stretch.language]
    text = [stretch.symbols for stretch in spaced + unknown]
    # More of the unknown script would cost accuracy in Taiwanese and Mandarin.
    lesson = Evidence.gather(spaced, text, WordList.of(listed)).lesson(spaced + unknown[::8])
    network = fit(Network.untrained(lesson.inputs, CLASS_IDS, HIDDEN), lesson, SCHEDULE)
    likeness = learn_likeness(
        (symbols_of(pair.source[i], TAIWANESE), symbols_of(pair.target[j], MANDARIN))
        for pair in [*pairs, *in_letters]
        for i, j in pair.links
    )
    return Starter(network, listed, likeness, [stretch.symbols for stretch in spaced])


def main() -> None:
    pairs, converter = read_starter_pairs(SAMPLES), Converter.train()
    starter = build(pairs, list(romanized(pairs, converter)), listed_words(converter))
    np.savez_compressed(STARTER_FILE, allow_pickle=False, **starter.to_arrays())
    print(f"Wrote {STARTER_FILE}, from {len(pairs):,} pairs.")


if __name__ == "__main__":
    main()
