import pytest
from playwright.sync_api import expect

from corpus_app.models import SentencePair
from tests.helpers import load, stored


@pytest.fixture
def pairs(corpus, editor):
    return load(corpus, "".join(f"伊 有 {n} 隻\t他 有 {n} 隻\n" for n in range(25)))


def test_twenty_pairs_fit_one_screen_and_are_confirmed_together(editor, pairs, page):
    page.goto("/corpora/stories/sheet/?order=document")
    expect(page.locator(".sheet-row input:checked")).to_have_count(20)
    editor.press("ArrowDown Space Enter")
    editor.shows(pairs[1])
    editor.press("Escape Control+Enter")
    expect(page.locator(".sheet-row")).to_have_count(5)
    assert list(SentencePair.objects.reviewed().order_by("pk")) == [pairs[0], *pairs[2:20]]


def test_a_pair_that_was_never_on_screen_is_not_confirmed(editor, pairs, page):
    page.set_viewport_size({"width": 800, "height": 500})
    page.goto("/corpora/stories/sheet/?order=document")
    expect(page.locator(".sheet-row input").first).to_be_checked()
    expect(page.locator(".sheet-row input").last).to_be_disabled()
    editor.press("Control+Enter")
    expect(page.get_by_text("Confirmed on the last sheet")).to_be_visible()
    assert 0 < SentencePair.objects.reviewed().count() < 7


def test_a_row_opens_in_place_and_its_edits_go_with_the_sheet(editor, pairs, page, axe_violations):
    page.goto("/corpora/stories/sheet/?order=document")
    expect(page.locator(".sheet-row input:checked")).to_have_count(20)
    editor.press("Enter")
    editor.shows(pairs[0])
    assert axe_violations() == []
    editor.press("q 2 Enter")
    expect(page.locator(".row-state").first).to_have_text("Reviewed")
    editor.press("Enter")
    editor.shows(pairs[1])
    editor.press("r 0 Escape Control+Enter")
    expect(page.locator(".sheet-row")).to_have_count(5)
    assert stored(pairs[0]) == ("reviewed", "伊[1] 有[2] 0[3] 隻[4]", "他(1,2) 有(2) 0(3) 隻(4)")
    assert stored(pairs[1])[0] == "reviewed"
    assert stored(pairs[1])[2].endswith("1(3) 隻()")
    assert page.evaluate("Object.keys(localStorage)") == []
