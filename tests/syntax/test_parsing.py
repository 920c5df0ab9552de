import io

import pytest
from django.core.management import CommandError
from udtools import Validator

from corpus_app.models import TrainedModel
from corpus_app.syntax.analysis import Analyser
from corpus_app.syntax.training import material_of, taggers
from corpus_app.text.errors import InputError
from corpus_app.text.syntax import parser
from corpus_app.text.syntax.trees import is_tree
from corpus_app.training.vectors import choose_encoder
from tests.helpers import aligned, load, work_off_the_jobs
from tests.trees import ANALYSIS, TAGS, TEXT, add_treebank, columns, conllu_of, tagged_corpus

PARSE = "parse", "--corpus", "stories", "--language"
EXPORT = "export_treebank", "--corpus", "stories", "--language"


@pytest.fixture
def pairs(corpus):
    return tagged_corpus(corpus)


def assert_valid(text, tmp_path):
    """By the official validator, at the level of the format."""
    (path := tmp_path / "out.conllu").write_text(text, "utf-8", newline="")
    report = io.StringIO()
    assert Validator(lang="ud", level=2, output=report).validate_files([str(path)]), (
        report.getvalue()
    )


@pytest.mark.parametrize("method", ["crf", "hmm"])
@pytest.mark.parametrize(("language", "line"), [("cmn", "他也買玉米。"), ("nan", "伊嘛揣番麥。")])
def test_both_languages_are_tagged_from_one_treebank(pairs, run, method, language, line):
    assert columns(run(*PARSE, language, "--method", method, stdin=line), 3) == [TAGS]


def test_romanized_taiwanese_is_tagged_as_its_characters_are(pairs, run):
    found = run(*PARSE, "nan", stdin="Guá lóng tsia̍h kin-tsio.")
    assert columns(found, 1, 3)[0][2:4] == ["tsia̍h VERB", "kin-tsio NOUN"]


def test_a_syllable_in_the_neutral_tone_is_a_word(pairs, run):
    assert columns(run(*PARSE, "nan", stdin="Guá tsia̍h-pá--ah"), 1) == [["Guá", "tsia̍h-pá", "--ah"]]


def test_cut_words_keep_their_ids_and_comments_and_their_own_tags_count_for_nothing(pairs, run):
    wrong = [("X", 0, "root"), *[("X", 1, "flat")] * 4]
    asked = conllu_of(["我", "也", "洗", "蘿蔔", "。"], wrong, "# sent_id = a7\n")
    found = run(*PARSE, "cmn", "--conllu", stdin=asked)
    assert columns(found, 3) == [TAGS]
    assert found.startswith("# sent_id = a7\n# tree = none")
    assert "Trees need" in run.messages


def test_odd_lines_give_valid_output(pairs, run, tmp_path):
    lines = ["", "a|b = c_d  #1 _", "Kóng--ê sī 3.5 個 “ok”…", "-", "。", "食" * 500]
    assert_valid(found := run(*PARSE, "nan", stdin="\n".join(lines)), tmp_path)
    assert "# sent_id = 6\n" in found
    with pytest.raises(CommandError, match=r"line 2: .*limit"):
        run(*PARSE, "nan", stdin="好\n" + "食" * 5000)


def test_without_a_treebank_the_command_says_what_is_missing(corpus, run):
    with pytest.raises(CommandError, match="Import a treebank first"):
        run(*PARSE, "nan", stdin="好")


def test_the_export_is_valid_and_has_readings_phrases_links_and_marks(corpus, pairs, run, tmp_path):
    load(corpus, aligned(("王梨[1] 伊攏買[2]", "他都買(2) 鳳梨(1)")), reviewed=True, name="b.txt")
    load(
        corpus, "台語\t台羅\t華語\n我 食飯 。\tGuá tsia̍h-pn̄g.\t我 吃飯 。\nGóa bē-hiáu\t\t我 不會\n"
    )
    for language in "cmn", "nan":
        assert_valid(found := run(*EXPORT, language), tmp_path)
    *_, linked, read, _ = columns(found, 1, 9)
    assert linked[0].startswith("王梨 Phrase=1|Links=2|ProposedReading=ông-lâi|SpaceAfter=No|Prop")
    assert read[1].startswith("食飯 Phrase=2|UnreviewedLinks=2|Reading=tsia̍h-pn̄g|")


def test_only_what_a_person_changed_in_an_export_teaches(corpus, pairs, run):
    first, second, third, *rest = run(*EXPORT, "nan").split("\n\n")
    with pytest.raises(InputError, match="only proposals"):
        add_treebank(corpus, "\n\n".join([first, *rest]), 0)
    retagged = first.replace("\tADV\t", "\tAUX\t")
    reparsed = second.replace("\t3\tdep\t", "\t3\tnsubj\t", 1)
    report = add_treebank(
        corpus, "\n\n".join([retagged, reparsed, "# checked = yes\n" + third, *rest]), 0
    )
    assert "3 sentences" in report
    assert f"nobody corrected: {len(pairs) - 3}" in report
    assert [bool(e.heads) for e in material_of(corpus).examples if e.side == 0] == [0, 1, 0]
    again = columns(run(*EXPORT, "nan"), 3, 7, 9)
    assert again[0][1].startswith("AUX") and "ProposedTag" not in again[0][1]
    assert again[1][0].startswith("PRON nsubj") and "ProposedArc" not in again[1][0]


def test_a_second_round_of_corrections_and_joined_words_teach_too(corpus, pairs, run):
    add_treebank(corpus, run(*EXPORT, "nan").replace("\tADV\t", "\tAUX\t", 1), 0)
    first, second, *rest = run(*EXPORT, "nan").split("\n\n")
    retagged = first.replace("\tNOUN\t", "\tPROPN\t")
    joined = second.rpartition("\n")[0].replace("\t菜頭\t", "\t菜頭。\t")
    assert "2 sentences" in add_treebank(corpus, "\n\n".join([retagged, joined, *rest]), 0)
    again = columns(run(*EXPORT, "nan"), 1, 3)
    assert (again[0][3], again[1][3]) == ("弓蕉 PROPN", "菜頭。 NOUN")


@pytest.mark.django_db(transaction=True)
def test_the_worker_trains_once_and_forgets_with_the_last_treebank(corpus, client, member):
    load(corpus, TEXT, spaces="phrases")
    add_treebank(corpus)
    work_off_the_jobs()
    first = taggers.newest(corpus)
    assert Analyser.current(corpus).taggers
    load(corpus, "nan\tcmn\n好\t好\n", name="more.tsv")
    work_off_the_jobs()
    assert taggers.newest(corpus) == first
    client.force_login(member("admin", 4))
    client.post(f"/corpora/stories/treebanks/{corpus.treebanks.get().pk}/remove/")
    work_off_the_jobs()
    assert not TrainedModel.objects.filter(kind__startswith="tagger").exists()


def test_evaluation_holds_trees_out_with_their_pairs(corpus, pairs, run):
    material = material_of(corpus, {"我都吃香蕉。"})
    assert (len(material.examples), len(material.parallels)) == (47, len(pairs) - 1)
    assert "Tags: accuracy 100.0%" in run("evaluate", "--corpus", "stories")


def test_with_the_encoder_both_languages_get_trees(
    corpus, pairs, run, encoder_name, tmp_path, monkeypatch, member_client
):
    choose_encoder(corpus, encoder_name)
    arcs = [f"{head} {relation}" for _, head, relation in ANALYSIS]
    assert columns(run(*PARSE, "nan", stdin="伊嘛揣番麥。"), 6, 7) == [arcs]
    monkeypatch.setattr(parser, "LONGEST", 4)
    found = run(*PARSE, "cmn", stdin="他也買玉米，" * 3 + "\n好\n-")
    assert_valid(found, tmp_path)
    assert all(is_tree(list(map(int, heads))) for heads in columns(found, 6))
    monkeypatch.undo()
    (right := tmp_path / "right.conllu").write_text(conllu_of([*"伊嘛揣", "番麥", "。"]), "utf-8")
    report = run("evaluate", "--corpus", "stories", "--treebank", "nan", right)
    assert "labelled 100.0%" in report and "crossing brackets 0.00" in report
    page = member_client.get(f"/corpora/stories/trees/{pairs[0].pk}/").text
    # The Mandarin tree is the treebank's own.
    assert page.count('class="relation proposed"') == page.count('class="relation"') == 5
