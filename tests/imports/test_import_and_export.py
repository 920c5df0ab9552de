import os
import sys
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from corpus_app.formats.raw import File
from corpus_app.formats.sentences.spaces import Spaces
from corpus_app.imports import read, store
from corpus_app.models import Corpus, Document, Glossary, PhraseLink, SentencePair, State
from tests.helpers import aligned, confirm, load

STORY = aligned(
    ("共[1] 伊[2] 講[3]", "告訴(1,3) 他(2) 喔()"), (r"\(1)[1] =1+1[2]", "<b>x</b>(1) a~b(2)")
)


@pytest.fixture
def file(tmp_path):
    def write(text, name="pairs.txt"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def test_a_file_imported_as_reviewed_exports_identically(run, file, tmp_path):
    run("import_corpus", file(STORY + STORY), "--corpus", "new", "--reviewed")
    assert run("export_corpus", "--corpus", "new", "--format", "langgeh") == STORY + STORY
    run("export_corpus", "--corpus", "new", "-o", tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_bytes() == (STORY + STORY).encode()


def test_without_the_flag_a_files_links_are_only_a_draft(run, file):
    run("import_corpus", file(STORY), "--corpus", "new")
    assert run("export_corpus", "--corpus", "new") == ""
    assert not PhraseLink.objects.exists()
    assert run("export_corpus", "--corpus", "new", "--with-proposals") == STORY


def test_a_proposal_is_exported_on_request_but_never_stored(run, file):
    run("import_corpus", file("我 欲去 學校\t我 要去 學校\n"), "--corpus", "new", "--reviewed")
    assert "none of them counts as reviewed" in run.messages
    run("propose", "--corpus", "new")
    assert "我(1) 要去(2) 學校(3)" in run("export_corpus", "--corpus", "new", "--with-proposals")
    pair = SentencePair.objects.get()
    assert (pair.links, pair.state, pair.version) == (None, State.UNREVIEWED, 0)


def test_one_bad_file_keeps_every_file_and_the_corpus_out(run, file):
    bad = file(STORY.replace("他(2)", "他(7)"), "bad.txt")
    with pytest.raises(CommandError, match=r"bad\.txt: line 2: .*phrase 7"):
        run("import_corpus", file(STORY), bad, "--corpus", "new")
    assert not Corpus.objects.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["import_corpus", "missing.txt", "--corpus", "new"], "missing.txt"),
        (["import_corpus", "missing.txt", "--corpus", "not a slug"], "slug"),
        (["export_corpus", "--corpus", "unknown"], "Corpora: stories"),
        (["space_text", "--corpus", "stories", "--language", "hak"], "nan or cmn"),
    ],
)
def test_commands_explain_bad_arguments(run, corpus, arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments)


def test_the_same_pairs_are_not_imported_twice(run, file):
    run(
        "import_corpus",
        file(STORY),
        file(STORY.replace("\n", "\r\n"), "again.txt"),
        "--corpus",
        "new",
    )
    assert "already has these pairs, as “pairs.txt”" in run.messages
    assert SentencePair.objects.count() == 2


def test_paragraphs_are_cut_at_the_marks_and_table_rows_are_not(corpus):
    cut = load(
        corpus, ".d. 伊 講：「好， 來去。」\n.m. 他 說：「好， 走吧。」\n.d. 煞 。\n.m. 完 。\n"
    )
    assert [pair.source for pair in cut] == [
        ["伊", "講", "："],
        ["「", "好", "，"],
        ["來去", "。", "」"],
        ["煞", "。"],
    ]
    assert len({pair.paragraph_id for pair in cut}) == 2
    rows = load(corpus, "好， 來去。\t好， 走吧。\n煞 。\t完 。\n")
    assert rows[0].source == ["好", "，", "來去", "。"]
    assert rows[0].paragraph_id != rows[1].paragraph_id


def test_a_paragraph_with_uneven_sides_is_paired(corpus):
    pairs = load(
        corpus, ".d. 天 烏烏， 欲 落雨， 阿公 去 掘芋。\n.m. 天 黑黑 要 下雨， 阿公 去 挖芋頭。\n"
    )
    assert [(len(pair.source), pair.pairing_is_doubtful) for pair in pairs] == [
        (6, False),
        (4, False),
    ]


def test_each_side_keeps_its_authors_spacing_or_is_spaced_automatically(corpus):
    (pair,) = load(corpus, "阮阿母 今仔日欲去市場 買菜 。\t我媽媽今天要去市場買菜。\n")
    assert (pair.source, pair.source_spacing) == (
        ["阮阿母", "今仔日欲去市場", "買菜", "。"],
        "author",
    )
    assert ("".join(pair.target), pair.target_spacing) == ("我媽媽今天要去市場買菜。", "automatic")
    assert 3 <= len(pair.target) <= 7


def test_a_stray_space_does_not_make_an_unspaced_row_the_authors(corpus):
    pairs = load(corpus, "伊今仔日無閒， 袂來。\t他沒空\n阮欲來去矣。\t我們要走了\n好。\t好\n")
    assert {pair.source_spacing for pair in pairs} == {"automatic"}


def test_spaces_in_romanized_text_are_words_unless_told_otherwise(corpus):
    text = "Guá beh khì tshī-tiûnn bé tshài."
    (words,) = load(corpus, f"{text}\t我 要去 市場 買菜 。\n")
    assert " ".join(words.source[:-1]) + "." == text
    assert len(words.source) < 7
    (phrases,) = load(corpus, f"{text}\t我 要去 買菜 。\n", spaces=Spaces.PHRASES)
    assert len(phrases.source) == 7


@pytest.mark.parametrize(
    ("side", "limit"), [("好 " * 401, "401 phrases"), ("好" * 4001, "4001 characters")]
)
def test_an_overlong_sentence_is_refused_by_its_line(corpus, side, limit):
    upload = read.read_upload(
        corpus, [File("long.tsv", f"好 好\t好\n{side}\t好\n".encode())], read.ImportOptions()
    )
    assert upload.problems[0].startswith("long.tsv: line 2")
    assert limit in upload.problems[0]


def test_an_import_is_invisible_until_whole_and_leaves_nothing_if_it_fails(corpus, monkeypatch):
    store_pairs = store.store_pairs

    def fail_after_storing(*arguments):
        store_pairs(*arguments)
        assert SentencePair.objects.exists()
        assert not SentencePair.objects.of(corpus).exists()
        assert not PhraseLink.objects.of(corpus).exists()
        raise OSError

    monkeypatch.setattr(store, "store_pairs", fail_after_storing)
    with pytest.raises(OSError):
        load(corpus, STORY, reviewed=True)
    assert not Document.objects.exists()
    assert not PhraseLink.objects.exists()


def test_what_a_crashed_import_left_is_swept_by_the_next(corpus):
    corpus.documents.create(title="crashed", is_hidden=True)
    load(corpus, STORY, name="new")
    assert [document.title for document in corpus.documents.all()] == ["new"]


def test_an_import_under_way_is_never_swept_whatever_the_clock_says(corpus):
    with store.DOCUMENTS.filling([Document(corpus=corpus, title="slow")]):
        Document.objects.update(created_at=timezone.now() - timedelta(days=7))
        load(corpus, STORY, name="new")
    assert [document.title for document in corpus.documents.shown()] == ["slow", "new"]


def test_retraining_respaces_only_what_nobody_has_opened(corpus, annotator, run):
    text = "阮阿母今仔日欲去市場買菜。\t我媽媽今天要去市場買菜。\n"
    untouched, opened, corrected = load(corpus, text * 3)
    SentencePair.objects.filter(pk=opened.pk).update(was_opened=True)
    taught = "阮阿[1] 母今仔[2] 日欲去市[3] 場買菜[4] 。[5]", "我媽媽今天(1) 要去市場買菜(2) 。(5)"
    confirm(annotator, corrected, *taught)
    load(corpus, aligned(taught) * 100, reviewed=True, name="taught")
    run("propose", "--corpus", corpus.slug)
    now = SentencePair.objects.in_bulk()
    assert now[untouched.pk].source == now[corrected.pk].source != untouched.source
    assert now[untouched.pk].version == 0
    assert now[opened.pk].source == opened.source
    assert now[corrected.pk].source_spacing == "confirmed"


def test_space_text_answers_line_for_line(run, corpus):
    lines = run(
        "space_text",
        "--corpus",
        "stories",
        "--language",
        "nan",
        stdin="阮阿母欲去市場買菜。\n\n好\n",
    ).split("\n")
    assert [line.replace(" ", "") for line in lines] == ["阮阿母欲去市場買菜。", "", "好", ""]
    assert lines[0].count(" ") >= 2


def test_space_text_can_write_over_its_own_input(corpus, tmp_path, monkeypatch):
    path = tmp_path / "story.txt"
    path.write_text("阮阿母欲去市場買菜。\n", "utf-8")
    with path.open(encoding="utf-8") as text:
        monkeypatch.setattr("sys.stdin", text)
        call_command("space_text", "--corpus", "stories", "--language", "nan", "-o", path)
    assert path.read_text("utf-8").replace(" ", "") == "阮阿母欲去市場買菜。\n"


@pytest.mark.parametrize("name", ["tsv", "xlsx", "tmx"])
def test_a_reviewed_pair_with_no_links_comes_back_reviewed(corpus, run, tmp_path, name):
    load(corpus, aligned(("啊[1] 好[2]", "行()")), reviewed=True)
    run("export_corpus", "--corpus", "stories", "--format", name, "-o", tmp_path / "file")
    run("import_corpus", tmp_path / "file", "--corpus", "copy", "--reviewed")
    assert run("export_corpus", "--corpus", "copy") == aligned(("啊[1] 好[2]", "行()"))


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name.")
@pytest.mark.parametrize("command", ["import_corpus", "import_glossary"])
def test_a_file_name_that_is_not_utf_8_is_no_obstacle(run, file, command):
    run(command, file("伊\t他\n", os.fsdecode(b"a\xa4.txt")), "--corpus", "new")
    assert [row.title for row in (*Document.objects.all(), *Glossary.objects.all())] == [
        "a\ufffd.txt"
    ]


def test_a_paragraphs_reading_is_shared_out_even_if_its_marks_differ(corpus):
    text = "nan\tcmn\treading\n伊 來， 我 去。\t他 來， 我 走。\tI lâi guá khì.\n"
    pairs = load(corpus, text, rows_are_paragraphs=True)
    assert [pair.reading for pair in pairs] == ["I lâi", "guá khì."]


@pytest.mark.parametrize(
    ("text", "content_hash"),
    [
        (
            "nan\tcmn\n我 beh 去。\t我要去。\n",
            "f74945105e25ebbb100bc5334fa59042f9040fa19543d046b39fdd10c5a1f7ca",
        ),
        (
            ".d. 好， 來。\n.m. 好， 來。\n",
            "b5699a6039cf636b30f942671cc84aedbc8e47ebe0dc7ea0858c8a415dca3e0b",
        ),
        (
            "nan\tcmn\tlinks\treading\tdocument\tparagraph\ntsit·ê\t這個\t0-0\t\t課\t1\n啊\t\tnone\t\t課\t1\n",
            "6970c21c3ba9417f8bca9a73a16e640696cad92e590f87e67ea649888fbbcb93",
        ),
    ],
)
def test_a_file_that_an_earlier_version_imported_is_still_known(corpus, text, content_hash):
    corpus.documents.create(title="old", content_hash=content_hash)
    assert load(corpus, text) == []
