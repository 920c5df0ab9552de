from dataclasses import replace

import pytest
from playwright.sync_api import expect

from corpus_app.models import SentencePair
from corpus_app.pairs import actions
from tests.helpers import load, write_by

ROWS = """台語\t台羅\t華語
我 欲 食飯 。\tGuá beh tsia̍h-pn̄g.\t我 要 吃飯 。
伊 真 歡喜\t\t他 很 高興
阮 欲 去 學校\tguán khì ha̍k-hāu\t我們 要 去 學校
Góa bē-hiáu\t\t我 不會
"""


@pytest.fixture
def pairs(corpus):
    return load(corpus, ROWS)


def over(editor):
    return editor.page.locator("#board .reading")


def reading_of(pair):
    return SentencePair.objects.get(pk=pair.pk).reading


def correct(editor, text, key="Shift+C"):
    editor.press(key)
    editor.page.locator("dialog[open] input").fill(text)
    editor.press("Enter")


def save(editor):
    editor.press("Control+s")
    expect(editor.save_state).to_have_text("Saved")


def test_hidden_readings_cost_no_request_and_still_follow_the_text(editor, pairs, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    editor.open(pairs[0])
    editor.press("w ArrowUp Delete")
    expect(editor.chip(0, 2)).to_contain_text("食飯")
    editor.press("Shift+A Enter")
    editor.shows(pairs[1])
    editor.press("Shift+A Enter")
    editor.shows(pairs[2])
    assert [reading_of(pair) for pair in pairs[:2]] == ["Guá tsia̍h-pn̄g.", ""]
    expect(over(editor)).to_have_count(0)
    expect(page.locator("#reading-bar")).to_be_hidden()
    assert not [url for url in requests if url.endswith("/readings/")]


def test_a_reading_is_shown_in_the_chosen_script_corrected_undone_and_restored(
    editor, pairs, page, axe_violations
):
    editor.open(pairs[0])
    editor.click("Reading")
    page.get_by_label("Script of the readings").select_option("poj")
    expect(over(editor)).to_have_text(["Góa", "beh", "chia̍h-pn̄g", ""])
    editor.press("e ArrowUp s")
    expect(over(editor)).to_have_text(["Góa", "beh", "chia̍h-", "pn̄g", ""])
    editor.press("ArrowRight")
    correct(editor, "puinn7")
    expect(over(editor).nth(3)).to_have_text("pūiⁿ")
    editor.press("z")
    expect(over(editor).nth(3)).to_have_text("pn̄g")
    editor.press("Shift+Z")
    editor.reload()
    expect(over(editor).nth(3)).to_have_text("pūiⁿ")
    assert axe_violations() == []
    save(editor)
    assert reading_of(pairs[0]) == "Guá beh tsia̍h-puīnn."
    editor.press("h")
    expect(page.locator("dialog[open] ins").filter(has_text="tsia̍h-puīnn.")).to_be_visible()
    editor.click("Restore")
    expect(over(editor)).to_have_text(["Góa", "beh", "chia̍h-pn̄g", ""])
    expect(editor.save_state).to_have_text("Saved")
    assert reading_of(pairs[0]) == "Guá beh tsia̍h-pn̄g."


@pytest.mark.only_browser("chromium")
def test_proposals_are_stored_only_when_accepted(editor, pairs, page):
    editor.open(pairs[1])
    editor.press("Shift+V")
    proposed = page.locator("#board .reading :is(.proposed, .doubtful)")
    expect(proposed).to_have_text(["i", "tsin", "huann-hí"])
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    editor.press("Enter")
    editor.shows(pairs[2])
    expect(over(editor)).to_have_count(4)
    assert not [url for url in requests if url.endswith("/readings/")]
    assert reading_of(pairs[1]) == ""
    editor.press("b")
    editor.shows(pairs[1])
    over(editor).nth(2).dblclick()
    page.locator(".likely").get_by_role("button", name="huann-hí", exact=True).click()
    expect(proposed).to_have_text(["i", "tsin"])
    editor.press("Shift+A")
    expect(proposed).to_have_count(0)
    save(editor)
    expect(page.locator("#state")).to_have_text("Reviewed")
    assert reading_of(pairs[1]) == "i tsin huann-hí"


@pytest.mark.only_browser("chromium")
def test_the_dialog_offers_readings_waits_for_an_input_method_and_keeps_a_slip(editor, pairs, page):
    editor.open(pairs[0])
    editor.press("w Shift+C")
    box, likely = page.locator("dialog[open] input"), page.locator(".likely button")
    expect(box).to_have_value("beh")
    expect(likely.first).to_have_text("beh")
    editor.press("ArrowDown")
    expect(box).to_have_value(likely.nth(1).inner_text())
    box.fill("")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.imeSetComposition", {"text": "ㄅ", "selectionStart": 1, "selectionEnd": 1})
    editor.press("ArrowDown Enter")
    expect(box).to_have_value("ㄅ")
    devtools.send("Input.insertText", {"text": "buex"})
    editor.press("Enter")
    expect(editor.problem).to_contain_text("“buex” is not a syllable")
    editor.click("Go on with it")
    expect(box).to_have_value("buex")
    editor.press("End Backspace h Enter")
    expect(over(editor).nth(1)).to_have_text("bueh")
    expect(editor.kept).to_be_empty()


def test_a_reading_that_does_not_match_is_shown_whole_and_repaired(editor, pairs, page):
    editor.open(pairs[2])
    editor.press("Shift+V")
    expect(page.locator("#unmatched")).to_contain_text("guán khì ha̍k-hāu")
    correct(editor, "guán beh4 khì ha̍k-hāu")
    expect(over(editor)).to_have_text(["guán", "beh", "khì", "ha̍k-hāu"])
    expect(page.locator("#unmatched")).to_be_hidden()


def test_romanized_text_gets_han(editor, pairs):
    editor.open(pairs[3])
    editor.press("Shift+V")
    editor.page.get_by_label("Script of the readings").select_option("han")
    expect(over(editor)).to_have_text(["我", "袂曉"])


@pytest.mark.parametrize(("mine", "stands"), [(None, "bueh"), ("berh", "berh")])
def test_in_a_conflict_only_a_changed_reading_replaces_theirs(editor, pairs, member, mine, stands):
    editor.open(pairs[0])
    theirs = replace(write_by(member("other"), pairs[0]), reading="Guá bueh tsia̍h-pn̄g.")
    actions.save(theirs, pairs[0].work)
    editor.press("w")
    if mine:
        correct(editor, mine)
    editor.press("0 Control+s")
    expect(editor.conflict.locator(".theirs")).to_contain_text("bueh" if mine else "食飯")
    editor.click("Save mine over it")
    expect(editor.save_state).to_have_text("Saved")
    assert reading_of(pairs[0]) == f"Guá {stands} tsia̍h-pn̄g."


def test_readings_are_all_of_one_size_and_clear_of_the_gaps_keys(editor, pairs, page):
    editor.open(pairs[0]).press("Shift+V Space")
    given = over(editor).nth(2).locator(".given")
    expect(given).to_have_css("font-size", "16px")
    key = editor.chip(0, 3).locator(".gap[data-key]").first
    top_of_key = key.evaluate(
        "gap => gap.getBoundingClientRect().top + parseFloat(getComputedStyle(gap, '::after').top)"
    )
    box = given.bounding_box()
    assert box["y"] + box["height"] <= top_of_key + 3
