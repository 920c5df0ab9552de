import pytest
from playwright.sync_api import expect

from corpus_app.models import Role, SentencePair, State
from corpus_app.pairs import actions
from tests.browser.network import Held, intercept_from_the_start
from tests.helpers import aligned, load, write_by
from tests.translated_pairs import ALL
from translate_app.translator.training import retrain

PAGE = "/corpora/stories/translate/"
URL = f"{PAGE}?source=nan"


@pytest.fixture
def demo(page, corpus):
    corpus.is_public = True
    corpus.save()
    load(corpus, aligned(*ALL), reviewed=True)
    retrain(corpus)
    intercept_from_the_start(page)
    page.goto(URL)
    return page


@pytest.mark.only_browser("chromium")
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


@pytest.mark.only_browser("chromium")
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
    demo.goto(f"{PAGE}?text=貓仔 。")
    demo.get_by_text("Send a better translation").click()
    expect(demo.get_by_label("Your translation")).to_have_value("貓 。")
    demo.get_by_label("Your translation").fill("小 貓 。")
    demo.get_by_role("button", name="Send").click()
    expect(demo.locator("#sent")).to_contain_text("in the queue")
    pair = SentencePair.objects.unreviewed().get()
    assert (pair.target, pair.is_unedited_draft) == (["小", "貓", "。"], False)
    demo.locator("#text").fill("歹勢")
    expect(demo.get_by_label("Your translation")).to_have_value("不好意思")
    expect(demo.locator("#sent")).to_be_empty()


def test_the_page_opens_by_itself_once_there_is_a_model(page, corpus, log_in, annotator):
    load(corpus, aligned(*ALL), reviewed=True)
    log_in(annotator)
    page.goto(URL)
    expect(page.get_by_text("The translator is learning")).to_be_visible()
    retrain(corpus)
    page.locator("#text").fill("貓仔")
    expect(page.locator("#translation")).to_have_text("貓")


@pytest.mark.parametrize("before", ["", "歹勢"])
def test_swapping_before_the_translation_shows_keeps_the_text(demo, before):
    if before:
        demo.locator("#text").fill(before)
        expect(demo.locator("#translation")).to_have_text("不好意思")
    demo.evaluate("""() => {
        const box = document.getElementById("text");
        box.value = "貓仔";
        box.dispatchEvent(new Event("input", { bubbles: true }));
        document.getElementById("swap").click();
    }""")
    expect(demo.get_by_label("Mandarin")).to_have_value("貓")
    expect(demo.get_by_label("Mandarin")).to_be_editable()
    expect(demo.locator("#translation")).to_have_text("貓仔")


def test_text_and_correction_outlive_a_reload_a_swap_and_another_language(demo, log_in, annotator):
    log_in(annotator)
    demo.goto(f"{PAGE}?text=歹勢")
    demo.locator("#text").fill("貓仔")
    demo.get_by_text("Send a better translation").click()
    demo.locator("#correction").fill("小貓")

    def is_all_there():
        expect(demo.locator("#translation")).to_have_text("貓")
        expect(demo.locator("#text")).to_have_value("貓仔")
        expect(demo.locator("#correction")).to_have_value("小貓")

    demo.reload()
    is_all_there()
    demo.get_by_role("button", name="中文").click()
    expect(demo.get_by_role("button", name="English")).to_be_visible()
    is_all_there()
    demo.locator("#swap").click()
    expect(demo.locator("#translation")).to_have_text("貓仔")
    demo.reload()
    expect(demo.locator("#translation")).to_have_text("貓仔")
    demo.locator("#swap").click()
    is_all_there()
    demo.goto(f"{PAGE}?text=狗仔")
    expect(demo.locator("#translation")).to_have_text("狗")


@pytest.mark.parametrize(
    ("source", "text", "together", "pick", "apart"),
    [
        ("nan", "我 共 你 講 啦", "我 告訴 你", "跟", "我 跟 你 說"),
        ("nan", "我 共 你 講 啦", "我 告訴 你", "說", "我 跟 你 說"),
        ("nan", "伊 共 你 講", "他 告訴 你", "說", "他 跟 你 說"),
        ("cmn", "我 告訴 你", "我 共 你 講 啦", "報", "我 報 你"),
    ],
)
def test_a_discontinuous_entry_changes_as_a_whole(
    demo, corpus, source, text, together, pick, apart
):
    alone = ("共[1] 伊[2] 借[3]", "跟(1) 他(2) 借(3)"), ("伊[1] 講[2]", "他(1) 說(2)")
    told = ("阮[1] 共[2] 伊[3] 講[4]", "我們(1) 告訴(2,4) 他(3)"), ("報[1]", "告訴(1)")
    load(corpus, aligned(*alone, *told), reviewed=True)
    retrain(corpus)
    demo.goto(f"{PAGE}?source={source}&text={text}")
    expect(demo.locator("#translation")).to_have_text(together)
    first = demo.locator(".string .choice[aria-pressed=true]").nth(1).get_attribute("value")
    demo.locator(f'.string .choice[value="{pick}"]').click()
    expect(demo.locator("#translation")).to_have_text(apart)
    demo.locator(f'.string .choice[value="{first}"]').click()
    expect(demo.locator("#translation")).to_have_text(together)


def test_the_translators_own_output_is_sent_as_such(demo, log_in, annotator):
    log_in(annotator)
    demo.goto(f"{PAGE}?text=貓仔 。")
    demo.get_by_text("Send a better translation").click()
    demo.get_by_role("button", name="Send").click()
    expect(demo.locator("#sent")).to_contain_text("the translator's own output")
    pair = SentencePair.objects.unreviewed().get()
    assert (pair.is_unedited_draft, pair.target_spacing) == (True, "automatic")

    actions.set_aside(write_by(annotator, pair), State.BAD_TRANSLATION, "")
    demo.get_by_role("button", name="Send").click()
    expect(demo.locator("#sent")).to_contain_text("Its state is “Excluded: bad translation”")


def test_a_visitor_waits_out_the_training_after_an_exclusion(demo, corpus, annotator):
    actions.set_aside(write_by(annotator, corpus.pairs.earliest("pk")), State.BAD_TRANSLATION, "")
    demo.locator("#text").fill("歹勢")
    expect(demo.locator("#output")).to_contain_text("Your text stays here")
    demo.reload()
    expect(demo.locator("#text")).to_have_value("歹勢")
    retrain(corpus)
    expect(demo.locator("#translation")).to_have_text("不好意思")


@pytest.mark.only_browser("chromium")
def test_a_visitor_starts_from_mandarin_reads_along_and_shares(demo, axe_violations):
    demo.context.grant_permissions(["clipboard-read", "clipboard-write"])
    demo.set_viewport_size({"width": 360, "height": 700})
    demo.goto(PAGE)
    demo.get_by_label("Mandarin").fill("我家有貓。")
    expect(demo.locator("#reading")).to_have_text("guán tau ū niau-á.")
    expect(demo.locator(".string .source")).to_have_text(["我家", "有", "貓"])
    assert demo.evaluate("document.documentElement.scrollWidth") <= 360
    assert axe_violations() == []
    demo.get_by_label("Script").select_option("poj")
    expect(demo.locator("#translation")).to_have_text("goán tau ū niau-á.")
    demo.get_by_role("link", name="Copy link").click()
    expect(demo.get_by_role("link", name="Copied")).to_be_visible()
    other = demo.context.new_page()
    other.goto(demo.evaluate("navigator.clipboard.readText()"))
    expect(other.locator("#translation")).to_have_text("goán tau ū niau-á.")


def test_text_on_the_wrong_side_is_turned_round(demo):
    demo.locator("#text").fill("他們告訴我們，來不及")
    demo.get_by_role("button", name="Translate from Mandarin").click()
    expect(demo.get_by_label("Mandarin")).to_have_value("他們告訴我們，來不及")
    expect(demo.locator("#translation")).to_contain_text("袂赴")


def test_a_reviewer_blocks_a_translation_and_undoes_it(demo, member, log_in):
    log_in(member("reviewer", Role.REVIEWER))
    demo.goto(f"{PAGE}?source=cmn&script=tailo&text=不好意思")
    demo.locator(".piece", has_text="pháinn-sè").click()
    demo.get_by_role("button", name="Block this translation").click()
    expect(demo.locator("#blocks")).to_contain_text("不好意思 → 歹勢")
    expect(demo.locator("#translation")).not_to_contain_text("pháinn-sè")
    demo.get_by_role("button", name="Unblock").click()
    expect(demo.locator("#translation")).to_have_text("pháinn-sè")
    expect(demo.locator("#blocks")).to_have_count(0)
