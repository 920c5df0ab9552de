import pytest
from playwright.sync_api import expect

from corpus_app.models import Audience, Corpus, SentencePair, State
from corpus_app.pairs import actions
from tests.browser.network import intercept_from_the_start, lose_next_reply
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
    intercept_from_the_start(editor.page)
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
    expect(page.locator("p.draft-text")).to_have_text("阿母無閒。")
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
    teaching = teaching_pairs(Corpus.objects.get(), Audience.MEMBERS)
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


def test_a_sentence_excluded_meanwhile_is_not_called_translated(sentences, page, member):
    actions.set_aside(write_by(member("teammate"), sentences[0]), State.BAD_TRANSLATION, "")
    page.get_by_label("Mandarin").fill("他會來，")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("is now “Excluded: bad translation”")
    expect(page.get_by_label("Mandarin")).to_have_value("他會來，")


def test_a_change_after_a_lost_reply_is_saved_or_refused_aloud(sentences, page):
    lose_next_reply(page, "**/drafts/*/")
    page.get_by_label("Mandarin").fill("他會來，")
    page.keyboard.press("Enter")
    expect(page.locator("#request-failed")).to_be_visible()
    page.get_by_label("Mandarin").fill("她會來，")
    page.keyboard.press("Enter")
    expect(page.locator("#draft-problem")).to_contain_text("yours was not saved")
    expect(page.get_by_label("Mandarin")).to_have_value("她會來，")


def test_a_reload_or_another_language_comes_back_to_the_same_sentence(sentences, page):
    page.goto(sentences[0].get_absolute_url())
    page.get_by_role("button", name="Save and go on").click()
    expect(page.locator("p.draft-text")).to_have_text("阿母無閒。")
    page.locator("#text").fill("母親沒")
    page.reload()
    expect(page.locator("#text")).to_have_value("母親沒")
    page.get_by_role("button", name="中文").click()
    expect(page.get_by_role("button", name="English")).to_be_visible()
    expect(page.locator("#text")).to_have_value("母親沒")


@pytest.mark.parametrize("name", ["Exclude", "Save and go on"])
@pytest.mark.parametrize("how", ["double click", "held Enter"])
@pytest.mark.only_browser("chromium")
def test_one_gesture_acts_on_one_sentence(sentences, page, name, how):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    button = page.get_by_role("button", name=name)
    if how == "double click":
        button.click()
    else:
        button.focus()
        page.keyboard.down("Enter")
    expect(page.locator("p.draft-text")).to_have_text("阿母無閒。")
    page.wait_for_timeout(300)
    if how == "double click":
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
    else:
        page.keyboard.down("Enter")
        page.keyboard.up("Enter")
    page.reload()
    assert len(posts) == 1
    assert list(SentencePair.objects.filter(state=State.UNTRANSLATED)) == sentences[1:]
