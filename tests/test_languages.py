"""The whole loop, in corpora of other languages than Taiwanese. The sentences are model-written."""

from typing import NamedTuple

import pytest

from corpus_app.models import Corpus
from corpus_app.pairs.proposals import linked
from tests.api.client import Api
from tests.helpers import confirm, load


class Case(NamedTuple):
    language: str
    # A paragraph and its Mandarin translation, and the sentences that they are cut into.
    paragraph: tuple[str, str]
    sentences: list[tuple[str, str]]
    # Rows of a table, and then every pair as a person aligns it.
    rows: list[tuple[str, str]]
    aligned: list[tuple[str, str]]
    # How many pairs each query finds.
    hits: dict[str, int]
    # The dictionary, less its punctuation, as (entry, translation, count).
    entries: set[tuple[str, str, int]]
    # Sentences that the corpus does not have.
    translations: dict[str, str]
    back_translations: dict[str, str]


HAKKA = Case(
    "hak",
    ("𠊎 愛 食飯，佢 愛 啉茶。", "我 要 吃飯，他 要 喝茶。"),
    [("𠊎愛食飯，", "我要吃飯，"), ("佢愛啉茶。", "他要喝茶。")],
    [("Chhà 當 香 。", "茶 很 香 。"), ("佢 愛 chhà 。", "他 要 茶 。")],
    [
        ("𠊎[1] 愛[2] 食飯[3] ，[4]", "我(1) 要(2) 吃飯(3) ，(4)"),
        ("佢[1] 愛[2] 啉茶[3] 。[4]", "他(1) 要(2) 喝茶(3) 。(4)"),
        ("Chhà[1] 當[2] 香[3] 。[4]", "茶(1) 很(2) 香(3) 。(4)"),
        ("佢[1] 愛[2] chhà[3] 。[4]", "他(1) 要(2) 茶(3) 。(4)"),
    ],
    # Only in Taiwanese is tsh another spelling of chh.
    {"𠊎": 1, "chha": 2, "tsha": 0},
    {
        *[("𠊎", "我", 1), ("愛", "要", 3), ("食飯", "吃飯", 1), ("佢", "他", 2)],
        *[("啉茶", "喝茶", 1), ("chhà", "茶", 2), ("當", "很", 1), ("香", "香", 1)],
    },
    {"𠊎 愛 啉茶 。": "我 要 喝茶 。"},
    {"他 要 吃飯 。": "佢 愛 食飯 。"},
)
CANTONESE = Case(
    "yue",
    ("我 讀 si1，佢 冇 si4。", "我 讀 詩，他 沒有 時間。"),
    [("我讀si1，", "我讀詩，"), ("佢冇si4。", "他沒有時間。")],
    [("Si1 好 靚 。", "詩 很 美 。")],
    [
        ("我[1] 讀[2] si1[3] ，[4]", "我(1) 讀(2) 詩(3) ，(4)"),
        ("佢[1] 冇[2] si4[3] 。[4]", "他(1) 沒有(2) 時間(3) 。(4)"),
        ("Si1[1] 好[2] 靚[3] 。[4]", "詩(1) 很(2) 美(3) 。(4)"),
    ],
    # A search ignores tones.
    {"冇": 1, "si": 3},
    {
        *[("我", "我", 1), ("讀", "讀", 1), ("si1", "詩", 2), ("佢", "他", 1)],
        *[("冇", "沒有", 1), ("si4", "時間", 1), ("好", "很", 1), ("靚", "美", 1)],
    },
    {"佢 讀 si1 。": "他 讀 詩 。", "我 冇 si4 。": "我 沒有 時間 。"},
    {"我 沒有 時間 。": "我 冇 si4 。"},
)
ENGLISH = Case(
    "en",
    ("Yes, we love you. They want chairs.", "對，我們 愛你。他們 要 椅子。"),
    [("Yes,weloveyou.", "對，我們愛你。"), ("Theywantchairs.", "他們要椅子。")],
    [("We want tea.", "我們 要 茶 。")],
    [
        ("Yes[1] ,[2] we[3] love you[4] .[5]", "對(1) ，(2) 我們(3) 愛你(4) 。(5)"),
        ("They[1] want[2] chairs[3] .[4]", "他們(1) 要(2) 椅子(3) 。(4)"),
        ("We[1] want[2] tea[3] .[4]", "我們(1) 要(2) 茶(3) 。(4)"),
    ],
    {"chairs": 1, "tsairs": 0, "WE": 2, "love you": 1},
    {
        *[("Yes", "對", 1), ("we", "我們", 2), ("love you", "愛你", 1), ("They", "他們", 1)],
        *[("want", "要", 2), ("chairs", "椅子", 1), ("tea", "茶", 1)],
    },
    {"They want tea.": "他們 要 茶 。"},
    {"他們 愛你 。": "They love you."},
)


@pytest.mark.parametrize("case", [HAKKA, CANTONESE, ENGLISH], ids=lambda case: case.language)
def test_the_whole_loop(case, corpus, annotator, run):
    Corpus.objects.update(source_language=case.language)
    corpus = Corpus.objects.get()

    def command(name, *arguments, **options):
        return run(name, "--corpus", "stories", *arguments, **options).splitlines()

    pairs = load(corpus, ".d. {}\n.m. {}\n".format(*case.paragraph))
    texts = [tuple("".join(side).replace(" ", "") for side in pair.work[:2]) for pair in pairs]
    assert texts == case.sentences
    table = "".join(f"{a}\t{b}\n" for a, b in [(case.language, "cmn"), *case.rows])
    pairs += load(corpus, table, name="rows.tsv")

    command("propose")
    for source, target, links in linked(corpus, [pair.stored for pair in corpus.pairs.all()]):
        assert (len(source) - 1, len(target) - 1) in links, "the final marks are linked"

    for pair, lines in zip(pairs, case.aligned, strict=True):
        pair.refresh_from_db()
        confirm(annotator, pair, *lines)

    api = Api(annotator)
    hits = {
        text: api.get("corpora/stories/concordance/", query=text)["count"] for text in case.hits
    }
    assert hits == case.hits

    _, *rows = (
        line.split("\t") for line in command("export_dictionary", "--source", case.language)
    )
    assert {(row[0], row[1], int(row[2])) for row in rows if row[0] not in "，。,."} == case.entries

    for language, expected in (case.language, case.translations), ("cmn", case.back_translations):
        outputs = command("translate", "--source", language, stdin="\n".join(expected))
        assert outputs == list(expected.values())

    exported = [line[5:] for line in command("export_corpus") if line.startswith((".da.", ".ma."))]
    assert exported == [line for lines in case.aligned for line in lines]


def test_a_reviewed_import_is_keyed_by_its_own_language(corpus, run):
    Corpus.objects.update(source_language="yue")
    load(Corpus.objects.get(), ".da. si1[1] si4[2]\n.ma. 詩(1) 時(2)\n", reviewed=True)
    assert run("export_dictionary", "--corpus", "stories", "--source", "yue").splitlines()[1:] == [
        "si1\t詩\t1\tone-to-one\t1.0",
        "si4\t時\t1\tone-to-one\t1.0",
    ]
