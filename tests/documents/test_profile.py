import pytest

from corpus_app.documents import profile as profiles
from corpus_app.documents.profile import document_profile
from corpus_app.models import Audience, Corpus, State
from corpus_app.polarity.lexicons import replace_lexicons
from tests.helpers import load
from tests.site_map import client_of

STORM = """nan\tcmn
風颱 真恐怖 。\t颱風 很可怕 。
準備 一點仔都 無周全 。\t準備 一點也不 周全 。
風颱 予農民 損失 真大 。\t颱風 讓農民 損失 很大 。
政府 欲補助 農民 。\t政府 要補助 農民 。
風颱 走矣 。\t颱風 走了 。
"""
SCHOOL = "nan\tcmn\n" + "".join(
    f"第{n}个 學生 真歡喜 。\t第{n}個 學生 很高興 。\n" for n in range(20)
)


def storm(corpus):
    load(corpus, SCHOOL, name="school.tsv")
    return load(corpus, STORM, name="storm.tsv")[0].document


def test_the_api_gives_keywords_a_summary_and_tone(corpus, annotator):
    found = client_of(annotator).get(f"/api/documents/{storm(corpus).pk}/profile/").json()
    assert (found["pairs"], found["pairs_read"], found["other_pairs_read"]) == (5, 5, 20)
    taiwanese, mandarin = found["languages"]
    assert (taiwanese["keywords"][0]["text"], taiwanese["keywords"][0]["occurrences"]) == (
        "風颱",
        3,
    )
    assert (mandarin["keywords"][0]["text"], mandarin["tone"]) == ("颱風", -1)
    assert {word["text"] for word in mandarin["negative"]} == {"可怕", "不周全", "損失"}
    assert ["颱風", "讓農民", "損失", "很大", "。"] in [pair["target"] for pair in found["summary"]]


def test_romanized_text_is_weighed_against_han_and_shown_as_written(corpus):
    load(corpus, SCHOOL, name="school.tsv")
    lines = ["Ha̍k-sing bô huann-hí.", "Hong-thai lâi ah.", "Ha̍k-sing kiann hong-thai."]
    text = "nan\tcmn\n" + "".join(f"{line}\t好。\n" for line in lines)
    found = document_profile(load(corpus, text, name="a.tsv")[0].document, Audience.MEMBERS)
    assert [word.text for word in found.languages[0].keywords] == ["Hong-thai"]
    assert "bô huann-hí" in [word.text for word in found.languages[0].negative]


def test_a_romanized_word_of_the_lexicon_is_found_in_han(corpus):
    replace_lexicons(corpus, [[("hong-thai", -1)], []])
    found = document_profile(storm(corpus), Audience.MEMBERS)
    assert [(word.text, word.occurrences) for word in found.languages[0].negative] == [("風颱", 3)]


def test_a_long_document_is_sampled_and_excluded_pairs_are_left_out(corpus, monkeypatch):
    document = load(corpus, SCHOOL, name="school.tsv")[0].document
    corpus.pairs.filter(pk=corpus.pairs.first().pk).update(state=State.DEFINITION)
    monkeypatch.setattr(profiles, "MAX_PAIRS", 10)
    found = document_profile(document, Audience.MEMBERS)
    assert (found.pairs, found.pairs_read, found.other_pairs_read) == (19, 10, 0)
    assert found.languages[0].keywords[0].occurrences == 10


@pytest.mark.parametrize("options", [{"only_side": 0}, {"only_side": 1}])
def test_an_untranslated_document_in_any_language_has_a_page(db, admin_client, options):
    corpus = Corpus.objects.create(slug="c", name="C", source_language="en", target_language="es")
    [pair, *_] = load(corpus, "Ice cream is cold.\nWe like ice cream.\n", **options)
    page = admin_client.get(f"/corpora/c/documents/{pair.document_id}/profile/").text
    assert "?query=Ice%20cream" in page
    assert page.count("None of its words is in the polarity lexicon.") == 2
