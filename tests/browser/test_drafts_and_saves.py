"""Tabs, lost replies, and text that was typed but not yet applied."""

import pytest
from playwright.sync_api import expect

from corpus_app.models import Corpus, Role, SentencePair, State
from corpus_app.pairs import actions
from tests.browser.network import answer_as_a_hotel, intercept_from_the_start, lose_next_reply
from tests.helpers import aligned, confirm, load, stored, write_by

SOURCE, TARGET = "𪜶[1] 來[2]", "他們(1) 來(1)"
FIXED, FURTHER = "他們(1) 來(2)", "他們(1,2) 來(2)"


@pytest.fixture
def pairs(corpus, editor, page):
    intercept_from_the_start(page)
    pairs = load(corpus, aligned((SOURCE, TARGET), ("好[1]", "好(1)"), ("煞[1]", "完(1)")))
    editor.open(pairs[0])
    return pairs


def test_a_tab_whose_save_failed_does_not_overwrite_a_later_tab(
    editor, pairs, page, log_in, annotator
):
    page.context.clear_cookies(name="sessionid")
    editor.press("w 1 2 Enter")
    expect(editor.problem).to_contain_text("login has expired")
    log_in(annotator)
    second = editor.new_tab().open(pairs[0])
    second.lines.last.fill(FURTHER)
    second.press("Enter")
    second.shows(pairs[1])
    editor.press("Enter")
    expect(editor.conflict.locator(".theirs")).to_contain_text(FURTHER)
    expect(editor.conflict.locator(".yours")).to_contain_text(FIXED)
    assert stored(pairs[0]) == ("reviewed", SOURCE, FURTHER)


@pytest.mark.parametrize("reloads", [False, True])
@pytest.mark.only_browser("chromium")
def test_work_goes_on_after_a_lost_reply_without_a_conflict(editor, pairs, page, reloads):
    lose_next_reply(page, "**/save/*")
    editor.press("w 1 2 Control+s")
    expect(editor.save_state).to_have_text("Not saved")
    editor.press("q 2")
    if reloads:
        editor.reload()
        editor.shows(pairs[0])
    editor.press("Enter")
    editor.shows(pairs[1])
    assert stored(pairs[0]) == ("reviewed", SOURCE, FURTHER)


@pytest.mark.only_browser("chromium")
def test_an_undo_after_a_lost_reply_is_an_edit_too(editor, pairs, page):
    lose_next_reply(page, "**/save/*")
    editor.press("w 2 Control+s")
    expect(editor.save_state).to_have_text("Not saved")
    editor.press("z")
    editor.reload()
    editor.reads(SOURCE, TARGET)
    editor.press("Control+s")
    expect(editor.save_state).to_have_text("Saved")
    assert stored(pairs[0]) == ("unreviewed", SOURCE, TARGET)


def test_a_confirmation_that_never_arrived_is_not_made_by_a_later_skip(editor, pairs, page):
    page.route("**/save/*", lambda route: route.abort(), times=1)
    editor.press("Enter")
    expect(editor.save_state).to_have_text("Not saved")
    editor.press("k")
    editor.shows(pairs[1])
    assert stored(pairs[0])[0] == "unreviewed"


def test_a_skip_does_not_move_a_draft_onto_a_version_it_never_saw(editor, pairs, annotator):
    pair = confirm(annotator, pairs[0], SOURCE, TARGET)
    editor.open(pair)
    confirm(annotator, pair, SOURCE, FURTHER)
    editor.press("w 1 2 k")
    editor.shows(pairs[1])
    editor.press("b")
    editor.shows(pair)
    editor.press("Enter")
    expect(editor.conflict.locator(".theirs")).to_contain_text(FURTHER)


@pytest.mark.parametrize(
    ("typed", "is_offline"), [("她們(1) 來(2", False), ("她們(1) 來(2)", True)]
)
def test_a_typed_line_outlives_clicks_keys_and_a_reload(editor, pairs, page, typed, is_offline):
    page.context.set_offline(is_offline)
    editor.lines.last.fill(typed)
    expect(editor.problem).to_be_visible()
    editor.chip(0, 2).click()
    editor.chip(1, 1).click()
    editor.press("1 0 d m")
    expect(editor.problem).to_contain_text("What you typed is kept")
    editor.reads(SOURCE, typed)
    page.context.set_offline(False)
    editor.reload()
    editor.reads(SOURCE, typed)


def test_a_line_typed_offline_is_read_before_the_next_click(editor, pairs, page):
    page.context.set_offline(True)
    editor.lines.last.fill(FIXED)
    expect(editor.problem).to_be_visible()
    page.context.set_offline(False)
    editor.chip(0, 2).click()
    editor.chip(1, 1).click()
    editor.reads(SOURCE, FURTHER)


def test_a_correction_outlives_esc_and_a_reload_but_not_cancel(editor, pairs, page):
    editor.press("q c")
    page.keyboard.insert_text("她們")
    editor.press("Escape")
    expect(editor.kept).to_contain_text("她們")
    editor.reload()
    editor.click("Go on with it")
    editor.press("Enter")
    editor.reads(SOURCE, "她們(1) 來(1)")
    editor.press("c")
    page.keyboard.insert_text("它們")
    editor.click("Cancel")
    editor.press("c")
    expect(page.locator("#retype-dialog input")).to_have_value("她們")
    expect(editor.kept).to_be_empty()


def test_a_comment_outlives_a_reload_in_the_middle_of_typing(editor, pairs, page):
    editor.press("x ArrowDown")
    page.get_by_label("Comment, if any").fill("it only explains")
    editor.reload()
    editor.shows(pairs[0])
    editor.press("x Enter")
    editor.shows(pairs[1])
    last = pairs[0].revisions.order_by("version").last()
    assert (last.state, last.comment) == ("definition", "it only explains")
    assert page.evaluate("Object.keys(localStorage)") == []


def test_a_draft_outlives_what_another_tab_does_to_the_pair(editor, pairs):
    editor.press("w 1 2")
    second = editor.new_tab().open(pairs[0])
    second.reads(SOURCE, TARGET)
    second.press("q 2 Enter")
    second.shows(pairs[1])
    editor.reload()
    editor.reads(SOURCE, FIXED)
    editor.shows(pairs[0])
    editor.press("Enter")
    expect(editor.conflict).to_be_visible()


def test_a_closed_tabs_draft_is_offered(editor, pairs, page):
    other = editor.new_tab().open(pairs[0])
    other.press("w 1 2")
    other.page.close()
    editor.open(pairs[0])
    expect(editor.kept).to_contain_text(FIXED)
    editor.click("Use them here")
    editor.press("Enter")
    editor.shows(pairs[1])
    assert stored(pairs[0]) == ("reviewed", SOURCE, FIXED)
    assert page.evaluate("Object.keys(localStorage)") == []


def test_a_draft_in_the_earlier_format_opens(editor, pairs, page, annotator):
    page.evaluate(
        """key => {
          const {work} = JSON.parse(document.getElementById("pair-payload").textContent);
          const draft = {work: {...work, links: [[0, 0], [1, 1]]}, version: 0, requestId: "old"};
          localStorage.setItem(key, JSON.stringify(draft));
        }""",
        f"{annotator.pk}:{pairs[0].get_absolute_url()}",
    )
    editor.open(pairs[1])
    page.locator("#left-drafts a").click()
    editor.reads(SOURCE, FIXED)
    editor.shows(pairs[0])
    editor.press("Enter")
    editor.shows(pairs[1])
    assert pairs[0].revisions.get(version=1).request_id != "old"
    assert page.evaluate("Object.keys(localStorage)") == []


def test_the_draft_of_a_pair_that_is_gone_stays_until_it_is_discarded(editor, pairs, page):
    editor.press("w 1 2")
    page.locator(".neighbour").nth(1).click()
    editor.shows(pairs[1])
    SentencePair.objects.filter(pk=pairs[0].pk).delete()
    left = page.locator("#left-drafts")
    left.get_by_role("link").click()
    expect(editor.problem).to_contain_text("has been removed")
    expect(left).to_contain_text(FIXED)
    left.get_by_role("button", name="Discard").click()
    expect(left).to_be_hidden()


def test_a_foreign_page_is_not_taken_for_a_save(editor, pairs, page):
    page.route("**/save/*", answer_as_a_hotel)
    for key in "Control+s", "Enter":
        editor.press(f"w 2 {key}")
        expect(editor.save_state).to_have_text("Not saved")
        expect(editor.problem).to_contain_text("did not answer")
    editor.shows(pairs[0])


def test_an_untouched_proposal_is_not_called_saved(editor, corpus):
    editor.open(*load(corpus, "我 欲去\t我 要去\n"))
    editor.press("Control+s")
    expect(editor.save_state).to_contain_text("Nothing to save")


def is_uncovered(locator):
    return locator.evaluate(
        """found => {
          const {left, right, top, bottom} = found.getBoundingClientRect();
          const points = [top + 2, bottom - 2].map((y) => [(left + right) / 2, y]);
          return points.every((point) => found.contains(document.elementFromPoint(...point)));
        }"""
    )


@pytest.mark.parametrize("length", [12, 60])
def test_errors_and_conflicts_are_in_view_on_a_laptop(editor, corpus, page, member, length):
    page.set_viewport_size({"width": 1280, "height": 800})
    intercept_from_the_start(page)
    numbered = " ".join(f"第{n}句[{n}]" for n in range(1, length + 1))
    (pair,) = load(corpus, aligned((numbered, numbered.replace("[", "(").replace("]", ")"))))
    editor.open(pair)
    page.route("**/save/*", lambda route: route.abort(), times=1)
    editor.press("q 2 Enter")
    expect(editor.problem).to_be_visible()
    assert is_uncovered(editor.problem)
    actions.set_aside(write_by(member("teammate"), pair), State.FLAGGED, "wrong tone")
    editor.press("Enter")
    expect(editor.conflict).to_contain_text("Flagged wrong tone")
    parts = editor.conflict.locator("button, .who").all()
    assert [is_uncovered(part) for part in parts] == [True] * 3


def test_a_conflict_shows_no_proposal_as_somebodys_version(editor, corpus, member):
    (pair,) = load(corpus, "我 欲去\t我 要去\n")
    editor.open(pair)
    actions.set_aside(write_by(member("teammate"), pair), State.BAD_TRANSLATION, "")
    editor.press("Enter")
    expect(editor.conflict.locator(".badge")).to_have_text(State.BAD_TRANSLATION.label.format())
    expect(editor.conflict.locator(".theirs")).to_have_text("我 欲去 我 要去")


def test_a_conflict_on_a_second_opinion_says_that_theirs_is_hidden(editor, pairs, corpus, member):
    Corpus.objects.filter(pk=corpus.pk).update(second_opinion_percent=100)
    confirm(member("teammate"), pairs[0], SOURCE, FURTHER)
    editor.press("w 1 2 Enter")
    expect(editor.conflict.locator(".theirs")).to_contain_text("you do not see their work")
    editor.click("Save mine as well")
    editor.shows(pairs[1])
    assert stored(pairs[0])[0] == "disputed"


def test_a_demoted_annotator_is_told_so(editor, pairs, corpus):
    corpus.memberships.update(role=Role.VIEWER)
    editor.press("w 2 Enter")
    expect(editor.problem).to_contain_text("Your role")
    expect(editor.problem.get_by_role("link")).to_have_count(0)
