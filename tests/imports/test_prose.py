import textwrap

import pytest
from django.core.management import CommandError
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_app.formats.phrasing import cut_into_phrases
from corpus_app.formats.prose import passages
from corpus_app.formats.raw import File
from corpus_app.imports.read import ImportOptions, read_upload
from corpus_app.models import SentencePair
from corpus_app.text.languages import MANDARIN, TAIWANESE
from corpus_app.text.pairing.prose import Prose
from corpus_app.text.phrases import tidy
from corpus_app.words.pairing import pair_in
from tests.helpers import load

PAIRS = [
    ("阿公種的西瓜真甜。", "爺爺種的西瓜很甜。"),
    ("落雨天，火車定定慢分。", "下雨天火車常常誤點。"),
    ("圖書館禮拜一無開門。", "圖書館禮拜一不開門。"),
]
NAN = PAIRS[0][0] + "\n" + PAIRS[1][0] + PAIRS[2][0] + "\n"
CMN = "".join(target for _, target in PAIRS)


def texts(pairs):
    return [("".join(pair.source), "".join(pair.target)) for pair in pairs]


def read(corpus, files, **options):
    given = [File(name, text.encode()) for name, text in files.items()]
    return read_upload(corpus, given, ImportOptions(**options))


def test_the_command_refuses_unequal_files_and_then_takes_them_as_prose_once(run, tmp_path):
    paths = tmp_path / "story.cmn.txt", tmp_path / "story.nan.txt"
    for path, text in zip(paths, (CMN, NAN), strict=True):
        path.write_text(text, "utf-8")
    with pytest.raises(CommandError, match="--prose"):
        run("import_corpus", *paths, "--corpus", "new")
    for _ in range(2):
        run("import_corpus", *paths, "--corpus", "new", "--prose")
    pairs = SentencePair.objects.order_by("position")
    assert texts(pairs) == PAIRS
    assert [pair.paragraph.number for pair in pairs] == [1, 2, 2]


@pytest.mark.parametrize(
    ("files", "is_noted"),
    [
        ({"a": NAN, "b": CMN}, True),
        ({"華語": CMN, "b": NAN}, False),
        ({"a": CMN, "台語": NAN}, False),
    ],
)
def test_one_name_is_enough_to_tell_the_languages_apart(corpus, files, is_noted):
    upload = read(corpus, files, prose=True)
    assert (texts(upload.records), bool(upload.notes)) == (PAIRS, is_noted)


def test_prose_needs_two_files(corpus):
    assert "two files" in read(corpus, {"a": NAN}, prose=True).problems[0]


def test_romanized_text_is_paired_by_its_words_where_lengths_say_nothing(corpus):
    source = "Tâi-pak hué-tshia. Ha̍k-hāu lāu-su. Tiān-náu kong-si."
    upload = read(corpus, {"a": source, "b": "台北火車學校老師。電腦公司。"}, prose=True)
    assert [len("".join(record.source).split(".")) - 1 for record in upload.records] == [2, 1]
    upload = read(corpus, {"a": source, "b": "台北火車。學校老師電腦公司。"}, prose=True)
    assert [len("".join(record.source).split(".")) - 1 for record in upload.records] == [1, 2]


def test_the_corpus_teaches_what_the_text_alone_cannot(corpus):
    source, target = (
        Prose([["甲乙丙"], ["丁戊己"], ["庚辛壬"]]),
        Prose([["子丑寅卯"], ["辰巳午未"]]),
    )
    assert pair_in(corpus, source, target)[0].is_doubtful
    load(corpus, "甲\t子\n乙\t丑\n丙\t寅\n丁\t辰\n戊\t巳\n己\t午\n甲乙丙\t子丑寅\n丁戊己\t辰巳午\n")
    first = pair_in(corpus, source, target)[0]
    assert (first.source, first.target, first.is_doubtful) == (slice(0, 1), slice(0, 1), False)


@pytest.mark.parametrize("form", ["1:{} ", "LUK 1:{}\t", "LUK 1\t{}\t", "{}. ", "路加 1:{},"])
def test_ids_pin_the_lines_and_one_may_be_missing(corpus, form):
    source = "".join(form.format(n) + "甲乙丙丁。\n" for n in (1, 2, 3, 4))
    target = "".join(form.format(n) + "子丑寅卯。\n" for n in (1, 2, 4))
    records = read(corpus, {"a": source, "b": target}, prose=True).records
    assert texts([records[0], records[-1]]) == [("甲乙丙丁。", "子丑寅卯。")] * 2
    assert "".join(source for source, _ in texts(records)) == "甲乙丙丁。" * 4
    assert records[-1].other_columns == {"id": tidy(form.format(4)).rstrip(".,")}


@pytest.mark.parametrize(
    ("paragraph", "width"),
    [("Lo̍h-hōo-thinn hué-tshia tiānn-tiānn bān-hun, guá bô khì. " * 5, 50), (CMN * 3, 23)],
)
def test_hard_wrapped_lines_are_joined_again(paragraph, width):
    text = "\n\n".join([textwrap.fill(paragraph, width)] * 2)
    assert [p.text for p in passages.passages_of(File("a", text.encode()), [])] == [
        tidy(paragraph)
    ] * 2


def test_short_lines_without_marks_are_not_taken_for_wrapped():
    assert len(passages.passages_of(File("a", "阿公種西瓜\n西瓜真甜\n落雨天\n".encode()), [])) == 3


@pytest.mark.parametrize("text", ["{}\n{}\n\n{}\n{}\n", "{}\n{}\n{}\n{}", "{}\n\n{}\n\n{}\n\n{}\n"])
def test_alternate_lines_are_offered_and_read(corpus, text):
    files = {"a": text.format(*PAIRS[0], *PAIRS[1])}
    refused = read(corpus, files)
    assert (bool(refused.problems), refused.offers) == (True, ["alternating"])
    assert texts(read(corpus, files, alternating=True).records) == PAIRS[:2]


def test_an_alternate_line_without_a_partner_is_named(corpus):
    upload = read(corpus, {"a": "甲\n子\n\n乙\n\n丙\n寅\n\n卯\n"}, alternating=True)
    assert "line 4: The lines do not alternate" in upload.problems[0]


bits = st.sampled_from([*"我食飯，。「」\"'() \n\n.", "lí hó", "tsia̍h-pá, ", "…"])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(bits), st.lists(bits))
def test_no_character_is_lost_or_moved(source, target):
    given = ["好" + "".join(side) for side in (source, target)]
    contents = passages.read([File("a", text.encode()) for text in given], ("nan", "cmn"))

    def space_both(sources, targets, readings):
        return [(s.split(), t.split()) for s, t in zip(sources, targets, strict=True)]

    cut_into_phrases(contents, (TAIWANESE, MANDARIN), space_both)
    assert not contents.problems
    for text, found in zip(given, zip(*texts(contents.records), strict=True), strict=True):
        assert "".join("".join(found).split()) == "".join(text.split())
