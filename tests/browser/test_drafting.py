import pytest
from playwright.sync_api import expect

from corpus_app.models import Corpus, SentencePair, State
from corpus_app.pairs import actions
from tests.helpers import aligned, load, write_by
from translate_app.translator.data import teaching_pairs
from translate_app.translator.training import train_now


@pytest.fixture
def sentences(corpus, editor):
    load(
        corpus,
        aligned(
            ("阿母[1] 欲來[2] ，[3]", "媽媽(1) 要來(2) ，(3)"),
            ("伊[1] 無閒[2] 。[3]", "他(1) 沒空(2) 。(3)"),
        ),
        reviewed=True,
    )
    train_now(corpus)
    load(corpus, "伊欲來，阿母無閒。\n", only_side=0)
    editor.page.goto("/corpora/stories/")
    editor.page.get_by_role("link", name="Translate the next sentence").click()
    expect(editor.page.get_by_label("Mandarin")).to_be_focused()
    return list(SentencePair.objects.filter(state=State.UNTRANSLATED).order_by("position"))


def test_drafts_are_finished_and_only_edited_or_reviewed_ones_teach(
    sentences, page, annotator, axe_violations
):
    box = page.get_by_label("Mandarin")
    assert box.input_value().replace(" ", "") == "他要來，"
    assert axe_violations() == []
    page.get_by_role("button", name="Save and go on").click()
    expect(page.locator("p.given")).to_have_text("阿母無閒。")
    box.fill("母親沒有空。")
    page.reload()
    expect(box).to_have_value("母親沒有空。")
    box.press("Enter")
    expect(page.get_by_text("No sentence is waiting")).to_be_visible()

    untouched, edited = SentencePair.objects.unreviewed().order_by("position")
    assert ("".join(edited.target), edited.links, edited.target_spacing) == (
        "母親沒有空。",
        None,
        "automatic",
    )
    Corpus.objects.update(translator_includes_unreviewed=True)
    teaching = teaching_pairs(Corpus.objects.get())
    assert list(teaching.unreviewed()) == [edited]
    actions.confirm(write_by(annotator, untouched), untouched.work)
    assert untouched in teaching.all()


def test_a_sentence_translated_meanwhile_is_not_overwritten(sentences, page, member):
    actions.translate(
        write_by(member("teammate"), sentences[0]),
        1,
        ["她", "要來"],
        "author",
        is_unedited_draft=False,
    )
    page.get_by_label("Mandarin").fill("他會來，")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("她 要來")
    expect(page.get_by_label("Mandarin")).to_have_value("他會來，")
