import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from corpus_app.models import SentencePair
from tests.browser.editor_page import EditorPage
from tests.browser.network import Held, intercept_from_the_start, lose_next_reply
from tests.helpers import PASSWORD, aligned, load, stored

SOURCE, TARGET = "𪜶[1] 來[2]", "他們(1) 來(1)"
FIXED = "他們(1) 來(2)"


@pytest.fixture
def pairs(corpus, editor, page):
    intercept_from_the_start(page)
    pairs = load(corpus, aligned((SOURCE, TARGET), *[(f"{n}[1]", f"{n}(1)") for n in range(8)]))
    editor.open(pairs[0])
    return pairs


def test_a_link_beside_an_astral_character_lands_on_its_phrase(editor, pairs):
    for side, number in (1, 2), (0, 1), (1, 2), (0, 2):
        editor.chip(side, number).click()
    editor.press("Enter")
    editor.shows(pairs[1])
    assert stored(pairs[0]) == ("reviewed", SOURCE, FIXED)


@pytest.mark.only_browser("chromium")
def test_nothing_fires_while_an_input_method_is_composing(editor, pairs, page):
    page.clock.install()
    held = Held(page, re.compile("/(save|edit)/"))
    for code, key in ("Digit2", "2"), ("Space", " "), ("Enter", "Enter"), ("KeyK", "k"):
        editor.chip(1, 1).dispatch_event("keydown", {"code": code, "key": key, "isComposing": True})
    editor.reads(SOURCE, TARGET)
    editor.lines.last.click()
    devtools = page.context.new_cdp_session(page)
    devtools.send(
        "Input.imeSetComposition", {"text": "ㄌㄞ", "selectionStart": 2, "selectionEnd": 2}
    )
    for code in "Digit2", "Space", "Enter":
        key = {"type": "rawKeyDown", "code": code, "key": "Process", "windowsVirtualKeyCode": 229}
        devtools.send("Input.dispatchKeyEvent", key)
    page.clock.run_for(1000)
    editor.reads(SOURCE, TARGET + "ㄌㄞ")
    page.keyboard.insert_text("來")
    assert "來(1)來" in unquote(held.request(1).request.post_data)


def test_number_keys_work_with_an_input_method_switched_on(editor, pairs):
    for code, key in ("KeyW", "ㄊ"), ("Digit1", "Process"), ("Digit2", "２"):
        editor.page.locator(":focus").dispatch_event(
            "keydown", {"code": code, "key": key, "keyCode": 229}
        )
    editor.reads(SOURCE, FIXED)


def test_inserting_and_deleting_phrases_leaves_other_links_where_they_were(editor, corpus, page):
    editor.open(*load(corpus, aligned(("我[1] 看[2] 我[3] 。[4]", "我(1) 看(2) 自己(3) 。(4)"))))
    editor.press("q ArrowUp a")
    page.keyboard.insert_text("我")
    editor.press("Enter")
    editor.reads("我[1] 我[2] 看[3] 我[4] 。[5]", "我(2) 看(3) 自己(4) 。(5)")
    editor.press("End Delete")
    editor.reads("我[1] 我[2] 看[3] 我[4]", "我(2) 看(3) 自己(4) 。()")
    editor.lines.first.fill("我[2] 看[3] 我[4]")
    editor.reads(target="我(1) 看(2) 自己(3) 。()")


def test_of_two_tabs_the_first_stands_and_the_second_keeps_its_own(editor, pairs, page):
    second = EditorPage(page.context.new_page()).open(pairs[0])
    second.press("q 2")
    editor.press("w 1 2 Enter")
    editor.shows(pairs[1])
    second.press("Enter")
    expect(second.page.locator("#conflict .theirs")).to_contain_text(FIXED)
    expect(second.page.locator("#conflict .yours")).to_contain_text("他們(1,2) 來(1)")
    second.press("Enter")
    expect(second.save_state).to_have_text("Not saved")
    second.reads(SOURCE, "他們(1,2) 來(1)")
    assert stored(pairs[0]) == ("reviewed", SOURCE, FIXED)
    second.page.get_by_role("button", name="Save mine over it").click()
    second.shows(pairs[1])
    assert stored(pairs[0]) == ("reviewed", SOURCE, "他們(1,2) 來(1)")


def test_two_quick_saves_both_count_in_order(editor, pairs, page):
    held = Held(page, "**/save/*")
    editor.press("w 2 Control+s 1 Control+s")
    editor.reads(SOURCE, FIXED)
    expect(editor.save_state).to_have_text("Saving…")
    held.request(1).continue_()
    second = held.request(2)
    expect(editor.save_state).to_have_text("Saving…")
    second.continue_()
    expect(editor.save_state).to_have_text("Saved")
    saved = pairs[0].revisions.filter(version__gt=0).order_by("version")
    assert [revision.links for revision in saved] == [((0, 0), (0, 1), (1, 1)), ((0, 0), (1, 1))]


def test_stray_keys_lose_nothing_that_undo_cannot_bring_back(editor, pairs):
    editor.press("w 1 2 Backspace 0 Delete 2 Backspace")
    editor.reads(SOURCE, "他們(1,2)")
    editor.press("z z z")
    editor.reads(SOURCE, FIXED)


def test_an_edit_outlives_an_expired_login(editor, pairs, page):
    editor.press("w 1 2")
    page.context.clear_cookies(name="sessionid")
    editor.press("Enter")
    expect(editor.problem).to_contain_text("login has expired")
    expect(editor.save_state).to_have_text("Not saved")
    with page.expect_popup() as opened:
        editor.problem.get_by_role("link").click()
    opened.value.get_by_label("Username").fill("annotator")
    opened.value.get_by_label("Password").fill(PASSWORD)
    opened.value.get_by_role("button", name="Log in").click()
    expect(opened.value.get_by_role("heading", name="Corpora")).to_be_visible()
    page.get_by_role("button", name="Confirm").click()
    editor.shows(pairs[1])
    assert stored(pairs[0]) == ("reviewed", SOURCE, FIXED)


def test_an_edit_outlives_a_dropped_network_and_a_reload(editor, pairs, page):
    page.on("dialog", lambda dialog: dialog.accept())
    page.context.set_offline(True)
    editor.press("w 1 2 Enter")
    expect(editor.problem).to_contain_text("did not answer")
    expect(editor.save_state).to_have_text("Not saved")
    page.context.set_offline(False)
    page.reload()
    editor.reads(SOURCE, FIXED)
    expect(editor.save_state).to_contain_text("unsaved edits are back")
    editor.shows(pairs[0])
    editor.press("Enter")
    editor.shows(pairs[1])
    assert stored(pairs[0]) == ("reviewed", SOURCE, FIXED)
    assert page.evaluate("Object.keys(localStorage)") == []


@pytest.mark.only_browser("chromium")
def test_a_save_whose_reply_was_lost_is_applied_once(editor, pairs, page):
    lose_next_reply(page, "**/save/*")
    editor.press("w 1 2 Enter")
    expect(editor.save_state).to_have_text("Not saved")
    editor.press("Enter")
    editor.shows(pairs[1])
    assert SentencePair.objects.get(pk=pairs[0].pk).version == 1


@pytest.mark.only_browser("chromium")
def test_a_draft_that_the_server_has_after_all_is_forgotten(editor, pairs, page):
    page.on("dialog", lambda dialog: dialog.accept())
    lose_next_reply(page, "**/save/*")
    editor.press("w 1 2 Enter")
    expect(editor.save_state).to_have_text("Not saved")
    page.reload()
    expect(page.locator("#state")).to_have_text("Reviewed")
    assert page.evaluate("Object.keys(localStorage)") == []


def test_edits_that_are_left_behind_are_pointed_out_until_saved(editor, pairs, page):
    editor.press("w 1 2")
    page.locator(".neighbour").nth(1).click()
    editor.shows(pairs[1])
    page.reload()
    page.locator("#left-drafts").get_by_role("link", name="𪜶 來").click()
    editor.shows(pairs[0])
    editor.press("Enter")
    editor.shows(pairs[1])
    expect(page.locator("#left-drafts")).to_be_hidden()
    assert stored(pairs[0]) == ("reviewed", SOURCE, FIXED)


def test_fast_repeated_enter_confirms_only_the_pair_that_was_read(editor, pairs, page):
    # In the page, so that a slow test machine cannot stretch the gaps between presses.
    page.evaluate(
        """async () => {
          const presses = Array.from({length: 40}, () => new KeyboardEvent(
            "keydown", {code: "Enter", key: "Enter", bubbles: true, cancelable: true}));
          for (const press of presses) {
            document.activeElement.dispatchEvent(press);
            await new Promise((resolve) => setTimeout(resolve, 30));
          }
        }"""
    )
    editor.shows(pairs[1])
    assert list(SentencePair.objects.reviewed()) == [pairs[0]]


def test_a_held_enter_confirms_one_pair(editor, pairs, page):
    page.keyboard.down("Enter")
    editor.shows(pairs[1])
    page.keyboard.down("Enter")
    expect(editor.save_state).to_be_empty()
    editor.shows(pairs[1])
    assert SentencePair.objects.reviewed().count() == 1


def test_a_correction_that_could_not_be_sent_is_kept_and_nothing_is_confirmed(editor, pairs, page):
    held = Held(page, "**/edit/", times=1)
    editor.press("q c")
    page.keyboard.insert_text("她們")
    editor.press("Enter Enter")
    held.request(1).abort()
    expect(editor.problem).to_contain_text("did not answer")
    editor.press("c Enter")
    editor.reads(SOURCE, "她們(1) 來(1)")
    assert stored(pairs[0]) == ("unreviewed", SOURCE, TARGET)


def test_enter_does_not_move_on_under_a_dialog_that_is_on_its_way(editor, pairs, page):
    held = Held(page, "**/history/")
    editor.press("h Enter")
    held.request(1).continue_()
    expect(page.locator("#fetched-dialog")).to_be_visible()
    assert not SentencePair.objects.reviewed().exists()


def test_a_stray_key_and_skip_do_not_undo_a_review(editor, pairs):
    editor.press("Enter")
    editor.shows(pairs[1])
    editor.press("b")
    editor.shows(pairs[0])
    editor.press("Delete k")
    editor.shows(pairs[1])
    assert stored(pairs[0]) == ("reviewed", SOURCE, TARGET)
