import pytest

from corpus_app.formats.raw import File
from corpus_app.syntax.imports import import_files
from corpus_app.syntax.treebanks import given_trees
from corpus_app.text.errors import InputError
from tests.trees import ANALYSIS, add_treebank, conllu_of

WORDS = ["我", "都", "吃", "香蕉", "。"]
ONE = conllu_of(WORDS, comment="# sent_id = 1\n")
TWO = ONE + conllu_of(["他", *WORDS[1:]])
MINISTRY = [
    File("a.csv", "主編碼,屬性,詞目,音讀\n1,1,跤,kha\n2,1,行,kiânn\n3,1,矣,ah\n".encode()),
    File(
        "b.csv", "釋義總序號,主編碼,詞性代號,釋義\n1,1,3,…\n2,1,11,…\n3,2,9,…\n4,3,0,…\n".encode()
    ),
    File("c.csv", "詞性代號,正確,\n0,不標示,\n3,名,\n9,動,\n11,量,\n".encode()),
]


@pytest.mark.parametrize(
    "saved",
    [
        TWO.replace("\n", "\r\n"),
        "\ufeff" + TWO,
        TWO.rstrip(),
        "\n\n" + TWO.replace("\n\n", "\n\t\t\t\n\n"),
        TWO.lower(),
        TWO.replace("VERB", "ＶＥＲＢ"),
        TWO.replace("1\t我", "1-2\t我都\t_\t_\t_\t_\t_\t_\t_\t_\n1\t我"),
    ],
)
def test_a_file_as_people_save_it_is_the_same_treebank(corpus, saved):
    assert "2 sentences, 10 words" in add_treebank(corpus, TWO)
    assert "already has" in add_treebank(corpus, saved)
    assert corpus.treebanks.count() == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\t0\troot", "\t4\troot", "make no tree"),
        ("\t3\tobj", "\t_\tobj", "make no tree"),
        ("\t3\tobj", "\tthree\tobj", "not in CoNLL-U"),
        ("NOUN", "THING", "“THING” is not a part of speech"),
        ("nsubj", "<b>", "not the name of a relation"),
        ("4\t香蕉", "7\t香蕉", "numbered from 1"),
        ("\t", ",", "not in CoNLL-U"),
    ],
)
def test_a_bad_sentence_is_named_and_keeps_every_file_out(corpus, old, new, cause):
    files = [
        File("good.conllu", TWO.encode()),
        File("bad.conllu", (ONE + ONE.replace(old, new)).encode()),
    ]
    with pytest.raises(InputError, match=f"bad.conllu: line 8: .*{cause}"):
        import_files(corpus, files, 1)
    assert not corpus.treebanks.exists()


def test_a_later_file_stands_and_new_tags_alone_keep_the_earlier_tree(corpus):
    add_treebank(corpus, ONE)
    add_treebank(corpus, conllu_of(WORDS, [("X", "_", "_")] * 5))
    [tree] = given_trees(corpus, 1).values()
    assert (tree.tags, tree.heads) == (["X"] * 5, [head for _, head, _ in ANALYSIS])


def test_the_ministrys_three_files_are_joined_in_any_order(corpus):
    import_files(corpus, MINISTRY[::-1], 0)
    assert corpus.treebanks.get().word_tags == {"行": "VERB AUX", "跤": "NOUN PROPN"}
    with pytest.raises(InputError, match="three files together"):
        import_files(corpus, MINISTRY[:2], 0)


def test_a_word_list_takes_tags_or_traditional_classes(corpus):
    add_treebank(corpus, "My list\n\nWord;POS\n行;ｖｅｒｂ\n行;名詞\n真;ADV/ADJ\n", 0, "list.csv")
    assert corpus.treebanks.get().word_tags == {"真": "ADJ ADV", "行": "NOUN VERB PROPN"}
    with pytest.raises(InputError, match="line 2: “THING”"):
        add_treebank(corpus, "word,pos\n行,thing\n", 0, "list.csv")
