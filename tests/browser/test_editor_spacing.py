import re

import numpy as np
import pytest
from playwright.sync_api import expect

from alignment_app.proposals import confidence
from corpus_app.models import Role, SentencePair
from corpus_app.text.spacing.probabilities import GapProbabilities
from tests.browser.editor_page import EditorPage
from tests.browser.network import Held, intercept_from_the_start
from tests.helpers import aligned, load, stored

SOURCE, TARGET = "我[1] 欲去學校[2] 。[3]", "我(1) 要去學校(2) 。(3)"


@pytest.fixture
def pair(corpus, monkeypatch):
    """Its spacer doubts the gaps after 我 and 去 of the source, and 去 of the target."""
    first, _ = load(corpus, "我 欲去學校 。\t我 要去學校 。\n好 。\t好 。\n")
    SentencePair.objects.filter(pk=first.pk).update(source_spacing="automatic")
    gaps = GapProbabilities(np.array([0.6, 0, 0.4, 0, 1]), np.array([1, 0, 0.3, 0, 1]), 0.3)
    monkeypatch.setattr(confidence, "gaps_of", lambda _, pairs, __: [gaps] * len(pairs))
    return first


def gap(page, side, unit):
    return page.locator(f'#board .gap[data-side="{side}"][data-unit="{unit}"]')


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_click_in_a_gap_splits_or_merges(editor, pair, page):
    editor.open(pair)
    page.mouse.click(*middle(gap(page, 0, 2)))
    editor.reads("我[1] 欲去[2] 學校[3] 。[4]")
    page.mouse.dblclick(*middle(gap(page, 1, 2)))
    editor.reads(target="我(1) 要去(2) 學校(3) 。(4)")
    page.mouse.click(*middle(gap(page, 0, 0)))
    editor.reads("我欲去[1] 學校[2] 。[3]", "我(1) 要去(1) 學校(2) 。(3)")
    editor.press("z z z")
    editor.reads(SOURCE, TARGET)


@pytest.mark.parametrize("keys", ["", "Shift+V"])
def test_selecting_and_linking_by_click_cut_nothing(editor, pair, page, keys):
    editor.open(pair).press(keys)
    expect(page.locator("#board .reading")).to_have_count(3 if keys else 0)
    # The middle of this phrase is between two characters.
    page.mouse.click(*middle(editor.chip(0, 2)))
    page.mouse.click(*middle(gap(page, 1, 2)))
    editor.reads(SOURCE, "我(1) 要去學校() 。(3)")


def test_a_doubtful_gap_takes_one_key_and_any_other_two(editor, pair, page, axe_violations):
    editor.open(pair)
    expect(page.locator("#board .gap.doubtful")).to_have_count(3)
    expect(gap(page, 0, 2)).to_have_attribute("title", "A boundary may be missing: 40% likely")
    editor.press("= [")
    editor.reads("我[1] 欲去[2] 學校[3] 。[4]", "我(1) 要去(2) 學校(3) 。(4)")
    expect(page.locator("#board .gap.doubtful")).to_have_count(1)
    editor.press("Space")
    expect(gap(page, 0, 1)).to_have_attribute("data-key", "A")
    assert axe_violations() == []
    # An input method changes what a key means, but not where it is.
    editor.chip(1, 1).dispatch_event("keydown", {"key": "Process", "code": "KeyA"})
    editor.reads("我[1] 欲[2] 去[3] 學校[4] 。[5]")
    # A letter that no gap has does not skip or exclude.
    editor.press("k Escape z")
    editor.reads("我[1] 欲去[2] 學校[3] 。[4]")


def test_quick_keys_and_clicks_wait_their_turn(editor, pair, page):
    intercept_from_the_start(page)
    editor.open(pair)
    held = Held(page, "**/edit/", times=1)
    editor.press("= Space a")
    page.mouse.click(*middle(gap(page, 1, 2)))
    editor.press("Space a")
    editor.chip(0, 3).click()
    editor.chip(1, 1).click()
    editor.press("Enter")
    editor.reads(SOURCE, TARGET)
    held.request(1).continue_()
    editor.reads("好[1] 。[2]")
    assert stored(pair) == (
        "reviewed",
        "我[1] 欲去[2] 學校[3] 。[4]",
        "我(1,4) 要去(2) 學校(3) 。(4)",
    )


def test_links_are_proposed_again_unless_the_person_set_them(editor, pair):
    editor.open(pair).press("q 3 = Space a [")
    editor.reads(target="我(1,5) 要去(2,3) 學校(4) 。(5)")
    editor.press("z z z w 1 = Space a [")
    editor.reads(target="我(1,5) 要去(1,2,3,4) 學校(1,2,3,4) 。(5)")
    editor.press("z z z d = Space a [")
    editor.reads(target="我(1) 要去(2,3) 學校(4) 。(5)")


def test_links_from_a_file_are_not_proposed_again(editor, corpus):
    (pair,) = load(corpus, aligned((SOURCE, TARGET)))
    editor.open(pair).press("Space c b h")
    editor.reads("我[1] 欲[2] 去[3] 學校[4] 。[5]", "我(1) 要去(2,3,4) 學校(2,3,4) 。(5)")


def test_space_again_reaches_the_rest_of_a_long_pair(editor, corpus, page):
    (pair,) = load(corpus, aligned(("一二三四五六七八九十" * 4 + "[1]", "甲乙(1)")))
    editor.open(pair).press("Space Space g")
    editor.reads(target="甲(1) 乙(1)")


@pytest.mark.only_browser("chromium")
def test_a_tap_in_a_gap_splits(new_context, live_server, page, editor, pair):
    tablet = new_context(has_touch=True, is_mobile=True, storage_state=page.context.storage_state())
    editor = EditorPage(tablet.new_page()).open(pair)
    editor.page.touchscreen.tap(*middle(editor.chip(1, 2)))
    expect(editor.chip(1, 2)).to_have_class(re.compile("armed"))
    x, y = middle(gap(editor.page, 1, 2))
    editor.page.touchscreen.tap(x + 6, y + 8)
    editor.reads(SOURCE, "我(1) 要去(2) 學校(2) 。(3)")


def test_the_sheet_leaves_doubtful_spacing_unticked_and_mends_it(editor, pair, page):
    page.goto(f"/corpora/{pair.corpus.slug}/sheet/")
    doubtful, sure = page.locator(".sheet-row").first, page.locator(".sheet-row").last
    expect(sure.get_by_role("checkbox")).to_be_checked()
    expect(doubtful.get_by_role("checkbox")).not_to_be_checked()
    expect(doubtful.locator(".gap.doubtful")).to_have_count(3)
    doubtful.get_by_role("button", name="Open").click()
    editor.shows(pair)
    page.mouse.click(*middle(gap(page, 0, 2)))
    editor.press("[ Enter")
    expect(doubtful.locator(".row-state")).to_have_text("Reviewed")
    assert stored(pair)[1:] == ("我[1] 欲去[2] 學校[3] 。[4]", "我(1) 要去(2) 學校(3) 。(4)")


def test_a_viewer_is_offered_no_gap_keys(editor, pair, page, log_in, member):
    log_in(member("reader", Role.VIEWER))
    page.goto(pair.get_absolute_url())
    editor.reads(SOURCE, TARGET)
    editor.press("Space")
    expect(page.locator("#board .gap[data-key]")).to_have_count(0)
