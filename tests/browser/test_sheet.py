import pytest
from playwright.sync_api import expect

from corpus_app.models import SentencePair
from tests.browser.network import intercept_from_the_start, lose_next_reply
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


def test_a_row_that_was_joined_opens_again_and_can_be_undone(editor, pairs, page):
    page.goto("/corpora/stories/sheet/?order=document")
    page.get_by_role("button", name="Open").first.click()
    editor.shows(pairs[0])
    editor.press("j")
    page.get_by_role("button", name="Join the two pairs").click()
    page.locator("#undo-cut").get_by_role("button").click()
    editor.reads("伊[1] 有[2] 0[3] 隻[4]")
    assert SentencePair.objects.standing().count() == 25


@pytest.mark.only_browser("chromium")
def test_a_sheet_whose_reply_was_lost_is_applied_once(editor, pairs, page):
    intercept_from_the_start(page)
    page.goto("/corpora/stories/sheet/?order=document")
    expect(page.locator(".sheet-row input:checked")).to_have_count(20)
    lose_next_reply(page, "**/sheet/*")
    editor.press("Control+Enter")
    expect(page.locator(".sheet-bar .notice")).to_contain_text("did not answer")
    editor.press("Control+Enter")
    expect(page.get_by_text("Confirmed on the last sheet: 20")).to_be_visible()
    assert {pair.version for pair in SentencePair.objects.reviewed()} == {1}


def test_a_row_can_be_flagged_from_the_sheet(editor, pairs, page):
    page.goto("/corpora/stories/sheet/?order=document")
    page.get_by_role("button", name="Open").first.click()
    editor.shows(pairs[0])
    editor.press("f")
    page.get_by_label("What should someone look at?").fill("odd wording")
    editor.press("Enter")
    expect(page.locator(".row-state").first).to_have_text("Flagged")
    expect(page.locator(".sheet-row").nth(1)).to_be_focused()


def test_a_row_closed_while_a_line_is_unread_keeps_what_was_typed(editor, pairs, page):
    page.clock.install(time=0)
    page.goto("/corpora/stories/sheet/?order=document")
    page.get_by_role("button", name="Open").first.click()
    editor.shows(pairs[0])
    page.clock.pause_at(3600)
    editor.lines.last.fill("他有(1,2) 0隻(3,4)")
    editor.press("Escape Escape")
    page.clock.run_for(1000)
    expect(page.locator(".sheet-row input").first).to_be_disabled()
    editor.press("Enter")
    editor.reads(target="他有(1,2) 0隻(3,4)")


def join_to_the_next(editor, pairs, row):
    editor.page.get_by_role("button", name="Open").nth(row).click()
    editor.shows(pairs[row])
    editor.press("j")
    editor.page.get_by_role("button", name="Join the two pairs").click()


def test_a_join_leaves_an_unticked_row_unticked(editor, pairs, page):
    page.goto("/corpora/stories/sheet/?order=document")
    ticks = page.locator(".sheet-row input[type=checkbox]")
    expect(page.locator(".sheet-row input:checked")).to_have_count(20)
    ticks.first.uncheck()
    join_to_the_next(editor, pairs, 3)
    expect(page.locator("#undo-cut")).to_be_visible()
    editor.press("Escape")
    ticks.first.scroll_into_view_if_needed()
    expect(ticks.nth(1)).to_be_checked()
    expect(ticks.first).to_be_enabled()
    expect(ticks.first).not_to_be_checked()


def test_a_pair_with_unsaved_edits_is_not_joined_without_them(editor, pairs, page):
    page.goto("/corpora/stories/sheet/?order=document")
    page.get_by_role("button", name="Open").nth(1).click()
    editor.shows(pairs[1])
    editor.press("r 0 Escape")
    join_to_the_next(editor, pairs, 0)
    expect(page.locator(".notice", has_text="The next pair has edits")).to_be_visible()
    assert SentencePair.objects.standing().count() == len(pairs)


def open_sheet(page, ticked):
    page.goto("/corpora/stories/sheet/?order=document")
    expect(page.locator(".sheet-row input:enabled")).not_to_have_count(0)
    expect(page.locator(".sheet-row input:checked")).to_have_count(ticked)
    return page.locator(".sheet-row input")


def test_a_rejected_row_never_ticks_itself_again(editor, corpus, page):
    first, *others = load(corpus, "".join(f"伊 有 {n} 隻\t他 有 {n} 隻\n" for n in range(3)))
    ticks = open_sheet(page, 3)
    ticks.first.uncheck()
    # As when the aligner has learned meanwhile: the opened row has other links than it showed.
    SentencePair.objects.filter(pk=first.pk).update(links=((0, 1),))
    page.get_by_role("button", name="Open").first.click()
    editor.shows(first)
    editor.press("Escape")
    expect(ticks.first).not_to_be_checked()
    for come_back in page.reload, lambda: (page.goto("/"), page.go_back()):
        come_back()
        expect(page.locator(".sheet-row input:enabled")).to_have_count(3)
        expect(ticks.first).not_to_be_checked()
    editor.press("Control+Enter")
    expect(page.locator(".sheet-row")).to_have_count(1)
    expect(ticks).to_be_enabled()
    expect(ticks).not_to_be_checked()
    expect(page.locator(".caution")).to_have_text("Skipped before")
    assert list(SentencePair.objects.reviewed().order_by("pk")) == others


def test_an_empty_side_or_a_doubtful_pairing_has_a_badge_and_no_tick(editor, corpus, page):
    empty, doubtful, plain = load(corpus, "".join(f"伊 {n}\t他 {n}\n" for n in range(3)))
    SentencePair.objects.filter(pk=empty.pk).update(target=[])
    SentencePair.objects.filter(pk=doubtful.pk).update(pairing_is_doubtful=True)
    ticks = open_sheet(page, 1)
    expect(page.locator(".caution")).to_have_text(["One side is empty", "Doubtful pairing"])
    expect(ticks.nth(1)).to_be_enabled()
    expect(ticks.first).to_be_disabled()
    editor.press("Control+Enter")
    expect(page.get_by_text("Confirmed on the last sheet: 1")).to_be_visible()
    assert list(SentencePair.objects.reviewed()) == [plain]


@pytest.mark.only_browser("chromium")
def test_a_row_unticked_after_a_lost_reply_is_shown_to_be_confirmed(editor, pairs, page):
    intercept_from_the_start(page)
    ticks = open_sheet(page, 20)
    lose_next_reply(page, "**/sheet/*")
    editor.press("Control+Enter")
    expect(page.locator(".sheet-bar .notice")).to_contain_text("did not answer")
    ticks.first.uncheck()
    editor.press("Control+Enter")
    expect(page.locator(".sheet-bar .notice")).to_contain_text("stored after all")
    expect(page.locator(".row-state").first).to_have_text("Reviewed")


@pytest.mark.only_browser("chromium")
def test_a_double_click_does_not_confirm_the_next_sheet(editor, corpus, page):
    load(corpus, "".join(f"伊 有 {n} 隻\t他 有 {n} 隻\n" for n in range(40)))
    ticks = open_sheet(page, 20)
    page.locator("#confirm-sheet").click()
    expect(page.get_by_text("Confirmed on the last sheet")).to_be_visible()
    expect(ticks.first).to_be_checked()
    page.locator("#confirm-sheet").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.get_by_role("button", name="Open").first.click()
    expect(page.locator("#board")).to_be_visible()
    assert SentencePair.objects.reviewed().count() == 20
