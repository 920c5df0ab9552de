"""A made-up pair of languages with no unit in common, so that every link has to be learned."""

import random

from corpus_app.text.languages import MANDARIN, TAIWANESE
from corpus_app.text.pairs import Pair

LANGUAGES, PROFILES = ("nan", "cmn"), (TAIWANESE, MANDARIN)

SOURCE = [chr(0x4E10 + 2 * n) + chr(0x4E11 + 2 * n) for n in range(40)]
TARGET = [chr(0x6000 + 2 * n) + chr(0x6001 + 2 * n) for n in range(40)]


def translated(words, order=None):
    order = order or range(len(words))
    links = sorted((s, t) for t, s in enumerate(order))
    return Pair([SOURCE[w] for w in words], [TARGET[words[s]] for s in order], links)


def corpus(size, seed=0):
    chance = random.Random(seed)
    return [translated(chance.sample(range(40), chance.randint(2, 6))) for _ in range(size)]


def pair(source, target, links=()):
    return Pair(source.split(), target.split(), list(links))
