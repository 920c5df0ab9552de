"""A small model-written grammar, which gives Mandarin trees with their Taiwanese translations."""

from itertools import product

from corpus_app.formats.raw import File
from corpus_app.syntax.analysis import Analyser
from corpus_app.syntax.imports import import_files
from tests.helpers import load

# Taiwanese, then Mandarin.
SUBJECTS = [("我", "我"), ("伊", "他"), ("阮", "我們")]
ADVERBS = [("攏", "都"), ("嘛", "也")]
VERBS = [("食", "吃"), ("買", "買"), ("洗", "洗"), ("揣", "找")]
OBJECTS = [("弓蕉", "香蕉"), ("菜頭", "蘿蔔"), ("番麥", "玉米"), ("王梨", "鳳梨")]
ANALYSIS = [
    *[("PRON", 3, "nsubj"), ("ADV", 3, "advmod"), ("VERB", 0, "root")],
    *[("NOUN", 3, "obj"), ("PUNCT", 3, "punct")],
]
TAGS = [tag for tag, _, _ in ANALYSIS]
SENTENCES = [
    [[word[side] for word in words] + ["。"] for side in (0, 1)]
    for words in product(SUBJECTS, ADVERBS, VERBS, OBJECTS)
]


def conllu_of(words, analysis=ANALYSIS, comment=""):
    lines = [
        f"{n}\t{word}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n"
        for n, (word, (tag, head, relation)) in enumerate(zip(words, analysis, strict=True), 1)
    ]
    return comment + "".join(lines) + "\n"


TREEBANK = "".join(conllu_of(mandarin) for _, mandarin in SENTENCES[::2])
TEXT = "nan\tcmn\n" + "".join("\t".join(map(" ".join, pair)) + "\n" for pair in SENTENCES)


def add_treebank(corpus, text=TREEBANK, side=1, name="trees.conllu"):
    return " ".join(map(str, import_files(corpus, [File(name, text.encode())], side)))


def tagged_corpus(corpus):
    """Gives its pairs, once the tagger has learned."""
    pairs = load(corpus, TEXT, spaces="phrases")
    add_treebank(corpus)
    Analyser.trained(corpus)
    return pairs


def columns(text, *numbers):
    """Of each sentence of a CoNLL-U text."""
    blocks = (block.split("\n") for block in text.strip().split("\n\n"))
    rows = ([line.split("\t") for line in lines if line[0] != "#"] for lines in blocks)
    return [[" ".join(row[n] for n in numbers) for row in own] for own in rows]
