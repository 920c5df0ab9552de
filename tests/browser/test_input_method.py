"""Real key presses, through a real input method.

scripts/with-input-method scripts/test tests/browser/test_input_method.py --headed
"""

import os
import subprocess

import pytest
from playwright.sync_api import expect

from corpus_app.models import HitCode
from tests.helpers import aligned, load, stored
from tests.trees import tagged_corpus
from translate_app.translator.training import retrain

pytestmark = pytest.mark.skipif(
    "LANGGEH_INPUT_METHOD" not in os.environ, reason="Needs scripts/with-input-method."
)

SOURCE, TARGET = "𪜶[1] 來[2]", "他們(1) 來(1)"
# The keys of ㄌㄞˊ and ㄨㄛˇ, which give 來 and 我. Enter commits them.
LAI, WO = "x 9 6", "j i 3"
ON_SCREEN = """element => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const left = window.mozInnerScreenX ?? screenX + (outerWidth - innerWidth) / 2;
  const top = window.mozInnerScreenY ?? screenY + outerHeight - innerHeight;
  return [left + x + width / 2, top + y + height / 2].map(Math.round);
}"""


def click(element, *options):
    place = map(str, element.evaluate(ON_SCREEN))
    subprocess.run(["xdotool", "mousemove", *place, "click", *options, "1"], check=True)
    element.page.wait_for_timeout(1000)


@pytest.fixture
def press(page):
    def keys(names):
        subprocess.run(["xdotool", "key", "--delay", "120", *names.split()], check=True)
        # Time for a key that should do nothing to do something.
        page.wait_for_timeout(600)

    page.goto("/accounts/login/")
    page.wait_for_timeout(1000)
    # A new window may give its first keys to the address bar.
    subprocess.run(["xdotool", "mousemove", "30", "700", "click", "1"], check=True)
    return keys


@pytest.fixture
def pairs(corpus, editor, press):
    pairs = load(corpus, aligned((SOURCE, TARGET), ("伊[1] 好[2]", "他(1) 好(2)")))
    editor.open(pairs[0])
    return pairs


def test_shortcuts_work_before_and_after_typing_in_a_line(editor, pairs, press):
    press("w 1 2")
    editor.reads(SOURCE, "他們(1) 來(2)")
    press("l End x")
    editor.reads(SOURCE, "他們(1) 來(2)ㄌ")
    press("Escape Escape z")
    editor.reads(SOURCE, "他們(1) 來(2)")
    press("w 1 Return")
    editor.shows(pairs[1])
    assert stored(pairs[0]) == ("reviewed", SOURCE, "他們(1) 來(1,2)")


def test_a_bracket_line_is_typed_in_both_modes(editor, pairs, press):
    press(f"l End Shift_L space Shift_L {WO} Return")
    editor.shows(pairs[0])
    expect(editor.problem).to_contain_text("“我” needs a marker")
    press("Shift_L parenleft 2 parenright Shift_L Return")
    editor.shows(pairs[1])
    assert stored(pairs[0]) == ("reviewed", SOURCE, f"{TARGET} 我(2)")


def test_choosing_a_candidate_neither_links_nor_confirms(editor, pairs, press):
    # ㄏㄠˇ, which no other test types, since Chewing remembers the choice.
    press("l Home c l 3 Down Escape Down 2 Return")
    editor.shows(pairs[0])
    expect(editor.lines.last).to_be_focused()
    typed = editor.lines.last.input_value()
    assert typed[0] not in "好他" and typed[1:] == TARGET


def test_a_click_in_mid_composition_leaves_the_line_and_the_chips_alike(editor, pairs, press):
    press(f"l Home {WO}")
    click(editor.chip(0, 1))
    press("Escape")
    line = editor.lines.last.input_value()
    assert line in (TARGET, f"我{TARGET}")
    press("Return")
    editor.shows(pairs[1])
    assert stored(pairs[0]) == ("reviewed", SOURCE, line)


def test_a_real_double_click_confirms_one_pair(editor, corpus, press, page):
    pairs = load(corpus, aligned(*[(f"{who}[1]", f"{who}(1)") for who in "我你伊"]))
    editor.open(pairs[0])
    # Slow enough for the second click to find the next pair on screen.
    click(page.locator("[data-command=confirm]"), "--repeat", "2", "--delay", "300")
    editor.shows(pairs[1])
    assert stored(pairs[1])[0] == "unreviewed"


def test_a_dialog_takes_the_keys_that_the_input_method_does_not(editor, pairs, press, page):
    box = page.locator("dialog[open] input[name=text]")
    press("w c")
    expect(box).to_have_value("來")
    press("x 9 Escape")
    expect(box).to_have_value("")
    press(f"{WO} Return")
    expect(box).to_have_value("我")
    press("Return")
    editor.reads(SOURCE, "他們(1) 我(1)")
    press("2 a")
    editor.reads(SOURCE, "他們(1) 我(1,2)")
    expect(box).to_have_value("")
    press("Escape")
    expect(box).to_have_count(0)


def test_a_reading_is_typed_in_letters(editor, corpus, press, page):
    editor.open(*load(corpus, "台語\t台羅\t華語\n我 欲\tguá beh\t我 要\n"))
    box = page.locator("dialog[open] input")
    press("shift+v")
    click(page.locator("#board .reading").last, "--repeat", "2")
    expect(box).to_have_value("beh")
    press(f"{LAI} Down Escape")
    expect(box).to_have_value("來")
    press("BackSpace Shift_L b u e h 4 Shift_L Return")
    expect(page.locator("#board .reading")).to_have_text(["guá", "bueh"])


def test_search_waits_for_the_second_enter(pairs, press, page):
    page.goto("/corpora/stories/search/")
    press(f"{LAI} Return j Escape")
    assert "query" not in page.url
    expect(page.get_by_label("Text to find")).to_have_value("來")
    press("Return")
    expect(page.locator("#hits")).to_contain_text("他們")


def test_the_demo_translates_only_committed_text(corpus, editor, press, page):
    load(corpus, aligned(("我[1] 來[2]", "本人(1) 過來(2)")), reviewed=True)
    retrain(corpus)
    page.goto("/corpora/stories/translate/?source=nan")
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    press(f"{WO} {LAI}")
    expect(page.locator("#text")).to_have_value("我來")
    assert not sent
    press("Return j Escape")
    expect(page.locator("#text")).to_have_value("我來")
    expect(page.locator("#translation")).to_have_attribute("data-output", "本人 過來")


def test_tags_and_codes_are_typed_with_the_input_method_on(corpus, editor, press, page):
    editor.open(tagged_corpus(corpus)[1])
    press("shift+t")
    first = page.locator("#tags .tagged button").first
    expect(first).to_be_focused()
    press("n ctrl+s")
    expect(first).to_have_text("我NOUN")
    expect(editor.save_state).to_have_text("Saved")

    page.goto("/corpora/stories/query/?query=[VERB]")
    boxes = page.locator(".kwic input")
    click(boxes.first)
    press(f"{LAI} Return")
    expect(boxes.first).to_be_focused()
    press("Return")
    expect(boxes.nth(1)).to_be_focused()
    expect(boxes.first).to_have_class("saved")
    assert HitCode.objects.get().code == "來"
