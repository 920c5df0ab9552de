"""The index against a plain scan, on random sentences and queries."""

import math
import random
import re
from collections import Counter

import numpy as np
import pytest

from corpus_app.text.errors import InputError
from corpus_app.text.languages import MANDARIN, TAIWANESE
from corpus_app.text.pairs import Pair
from corpus_app.text.queries.counts import collocates, frequencies
from corpus_app.text.queries.index import IndexedPair, Row, WordIndex, WordType
from corpus_app.text.queries.language import parse_query
from corpus_app.text.queries.matching import find_hits

WORDS = ["共", "講", "有", "有夠", "夠", "公共", "講話"]
TAGS = ["VERB", "NOUN"]
# Each term, with a pattern for sentences that are written as " 共/VERB 講/NOUN".
TERMS = {
    "共": r" 共/\w+",
    "有夠": r" 有(?:/\w+ )?夠/\w+",
    "[VERB]": r" \w+/VERB",
    "有[NOUN]": " 有/NOUN",
    "_": r" \w+/\w+",
    "講*": r" 講\w*/\w+",
    "*共|夠": r" (?:\w*共|夠)/\w+",
}


def index_of(sentences):
    pairs = (
        IndexedPair(Row(n, 0, n, 1, True), Pair([w.written for w in words], []), [words, []])
        for n, words in enumerate(sentences)
    )
    return WordIndex.of(pairs, (TAIWANESE, MANDARIN))


def drawn(seed):
    choose = random.Random(seed)
    words = (choose.choices(WORDS, k=choose.randrange(7)) for _ in range(60))
    return [[WordType(w, w, "", (0,) * len(w), choose.choice(TAGS)) for w in own] for own in words]


def found(side, query):
    hits = find_hits(side, parse_query(query), TAIWANESE)
    return [side.words(start, end) for start, end in zip(*hits, strict=True)]


@pytest.mark.parametrize("seed", range(5))
def test_hits_are_those_of_a_scan_even_after_pairs_are_replaced(seed):
    old, new, choose = drawn(seed), drawn(-seed - 10)[:9], random.Random(seed)
    is_kept = np.arange(len(old)) % 3 > 0
    side = index_of(old).replacing(is_kept, index_of(new)).sides[0]
    sentences = [own for own, kept in zip(old, is_kept, strict=True) if kept] + new
    for _ in range(60):
        first, *rest = choose.choices(list(TERMS), k=choose.randint(1, 3))
        query, pattern = first, TERMS[first]
        for term in rest:
            has_gap = choose.random() < 0.5
            query += f" … {term}" if has_gap else f" {term}"
            pattern += r"(?: \S+)*" * has_gap + TERMS[term]
        expected = []
        for words in sentences:
            tokens = [f" {word.written}/{word.tag}" for word in words]
            for start in range(len(words)):
                ends = range(start + 1, len(words) + 1)
                fitting = [e for e in ends if re.fullmatch(pattern, "".join(tokens[start:e]))]
                expected += [[word.written for word in words[start:end]] for end in fitting[:1]]
        assert found(side, query) == expected, query


def test_frequencies_and_collocates_are_those_of_a_scan():
    sentences = [[word.written for word in words] for words in drawn(0)]
    side, scope = index_of(drawn(0)).sides[0], np.ones(len(sentences), bool)
    counts = frequencies(side, find_hits(side, parse_query("共 _"), TAIWANESE), scope)
    listed = [(*side.words(a, b), n) for a, b, n in zip(*counts[1:4], strict=True)]
    expected = Counter(map(tuple, found(side, "共 _")))
    assert sorted(listed) == sorted((*words, n) for words, n in expected.items())
    assert counts.times.tolist() == sorted(expected.values(), reverse=True)

    anywhere = Counter(word for words in sentences for word in words)
    near = Counter(
        w for own in sentences for n, w in enumerate(own) if "共" in own[max(n - 2, 0) : n]
    )
    counts = collocates(side, find_hits(side, parse_query("共"), TAIWANESE), scope, 0, 2)
    assert dict(zip((side.written[n] for n in counts.type), counts.score, strict=True)) == {
        word: pytest.approx(14 + math.log2(2 * n / (anywhere["共"] + anywhere[word])))
        for word, n in near.items()
        if n > 1
    }


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("kā", ["共", "kā"]),
        ("ka7", ["共", "kā"]),
        ("KA", ["共", "kā", "加"]),
        ("ka1", ["加"]),
        ("共", ["共", "kā"]),
        ("chia̍h-pn̄g", ["食飯"]),
        ("食-pn̄g", ["食飯"]),
        ("臺灣", ["台灣"]),
    ],
)
def test_a_word_is_found_in_any_script(query, words):
    read = [("共", "共", "kā"), ("kā", "共", "kā"), ("加", "加", "ka")]
    read += [("食飯", "食飯", "tsia̍h-pn̄g"), ("台灣", "台灣", "Tâi-uân")]
    side = index_of([[WordType(*own, (1,) * len(own[1]), "")] for own in read]).sides[0]
    assert found(side, query) == [[word] for word in words]


def test_an_input_methods_signs_mean_the_same():
    assert parse_query("共⋯⋯有｜無　【ｖｅｒｂ】＿") == parse_query("共 ... 有|無 [VERB] _")


@pytest.mark.parametrize(
    "query", ["… 講", "共 …", "[VERB", "[THING]", "共|", "共*講", "_ " * 7, "共" * 13, "[]", "**"]
)
def test_a_query_that_means_nothing_or_could_cost_too_much_is_refused(query):
    with pytest.raises(InputError):
        parse_query(query)
