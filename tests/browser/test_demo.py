import pytest
from playwright.sync_api import expect

from corpus_app.models import SentencePair
from tests.browser.network import Held, intercept_from_the_start
from tests.helpers import aligned, load
from tests.translated_pairs import ALL
from translate_app.translator.training import retrain

URL = "/corpora/stories/translate/"


@pytest.fixture
def demo(page, corpus):
    corpus.is_public = True
    corpus.save()
    load(corpus, aligned(*ALL), reviewed=True)
    retrain(corpus)
    intercept_from_the_start(page)
    page.goto(URL)
    return page


def test_a_visitor_types_swaps_and_copies(demo):
    demo.context.grant_permissions(["clipboard-read", "clipboard-write"])
    demo.get_by_label("Taiwanese").fill("貓仔\n歹勢")
    expect(demo.locator("#translation > div")).to_have_text(["貓", "不好意思"])
    demo.get_by_label("Swap the languages").click()
    expect(demo.get_by_label("Mandarin")).to_have_value("貓\n不好意思")
    expect(demo.locator("#translation > div")).to_have_text(["貓仔", "歹勢"])
    demo.get_by_role("button", name="Copy").click()
    expect(demo.get_by_role("button", name="Copied")).to_be_visible()
    assert demo.evaluate("navigator.clipboard.readText()").split() == ["貓仔", "歹勢"]


def test_half_composed_text_is_never_sent(demo):
    sent = []
    demo.on("request", lambda request: sent.append(request.post_data_json))
    keyboard = demo.context.new_cdp_session(demo)
    demo.locator("#text").focus()
    keyboard.send(
        "Input.imeSetComposition", {"text": "ㄇㄠ", "selectionStart": 2, "selectionEnd": 2}
    )
    demo.wait_for_timeout(400)
    keyboard.send("Input.insertText", {"text": "貓仔"})
    expect(demo.locator("#translation")).to_have_text("貓")
    assert [fields["text"] for fields in sent if fields] == ["貓仔"]


def test_phrases_light_up_together(demo):
    demo.locator("#text").fill("貓仔 ， 歹勢")
    demo.locator(".piece", has_text="不好意思").hover()
    expect(demo.locator("#mirror .lit")).to_have_text("歹勢")
    demo.locator("#mirror span").first.hover(force=True)
    expect(demo.locator("#translation .lit")).to_have_text("貓")


def test_a_phrase_shows_its_sentences_and_takes_another_translation(demo, axe_violations):
    demo.get_by_label("Method", exact=True).select_option("sausage")
    demo.get_by_label("Compare the three methods").check()
    demo.get_by_role("button", name="阮兜 有 貓仔 。").click()
    demo.locator(".piece").first.press("Enter")
    inspector = demo.get_by_role("dialog")
    for choice, sentence in ("我們家", "有 狗 。"), ("我家", "有 貓 。"):
        inspector.get_by_role("button", name=choice).click()
        expect(demo.locator("#translation")).to_have_text(f"{choice} 有 貓 。")
        expect(inspector).to_contain_text(sentence)
    demo.keyboard.press("Escape")
    expect(inspector).to_be_hidden()
    assert axe_violations() == []


def test_a_choice_made_before_the_sentences_came_gets_its_own(demo):
    demo.get_by_label("Method", exact=True).select_option("sausage")
    demo.locator("#text").fill("阮兜 有 貓仔 。")
    held = Held(demo, "**/sentences/*", times=1)
    demo.locator(".piece").first.click()
    held.request(1)
    demo.get_by_role("dialog").get_by_role("button", name="我們家").click()
    expect(demo.get_by_role("dialog")).to_contain_text("有 狗 。")


def test_text_typed_before_the_scripts_came_is_translated(demo):
    held = Held(demo, "**/demo.js")
    demo.goto(URL, wait_until="commit")
    demo.locator("#text").fill("貓仔")
    held.request(1).continue_()
    expect(demo.locator("#translation")).to_have_text("貓")


def test_the_parts_of_a_discontinuous_entry_light_up_together(demo, axe_violations):
    demo.locator("#text").fill("我 共 你 講 啦\n窗仔 敢會使 拍開 ？")
    demo.locator(".piece", has_text="告訴").hover()
    expect(demo.locator("#mirror .lit")).to_have_text(["共", "講"])
    assert axe_violations() == []


def test_a_member_sends_a_correction(demo, log_in, annotator):
    log_in(annotator)
    demo.goto(f"{URL}?text=貓仔 。")
    demo.get_by_text("Send a better translation").click()
    expect(demo.get_by_label("Your translation")).to_have_value("貓 。")
    demo.get_by_label("Your translation").fill("小 貓 。")
    demo.get_by_role("button", name="Send").click()
    expect(demo.locator("#sent")).to_contain_text("in the queue")
    assert SentencePair.objects.unreviewed().get().target == ["小", "貓", "。"]


def test_the_page_opens_by_itself_once_there_is_a_model(page, corpus, log_in, annotator):
    load(corpus, aligned(*ALL), reviewed=True)
    log_in(annotator)
    page.goto(URL)
    expect(page.get_by_text("The translator is learning")).to_be_visible()
    retrain(corpus)
    page.locator("#text").fill("貓仔")
    expect(page.locator("#translation")).to_have_text("貓")
