import re

import pytest
from playwright.sync_api import expect

from corpus_app.models import Corpus, Role, SentencePair
from tests.browser.editor_page import EditorPage
from tests.helpers import aligned, confirm, load, stored

SOURCE, TARGET = "𪜶[1] 共阿母[2] 講[3] 。[4]", "他們(1) 告訴(2) 媽媽(2) 。(4)"


@pytest.fixture
def pairs(corpus, editor):
    pairs = load(
        corpus, aligned((SOURCE, TARGET), ("好[1] 。[2]", "好(1) 。(2)"), ("煞[1]", "完(1)"))
    )
    editor.open(pairs[0])
    return pairs


def test_one_key_confirms_in_one_request_and_another_goes_back(editor, pairs, page):
    requests = []
    page.on(
        "request", lambda request: "/static/" not in request.url and requests.append(request.url)
    )
    editor.press("Enter")
    editor.shows(pairs[1])
    assert [url.split("/")[-2] for url in requests if not re.search("/(uses|progress)/", url)] == [
        "save"
    ]
    assert stored(pairs[0]) == ("reviewed", SOURCE, TARGET)
    expect(page.locator("#progress")).to_contain_text("1 of 3")
    editor.press("b")
    editor.shows(pairs[0])
    expect(page.locator("#state")).to_have_text("Reviewed")
    expect(page.locator("#board")).to_have_class(re.compile("confirmed"))


def test_keys_mouse_and_bracket_line_stay_in_step(editor, pairs, page):
    editor.press("w 3")
    editor.reads(target="他們(1) 告訴(2,3) 媽媽(2) 。(4)")
    expect(page.locator("#board path:not(.near-miss)")).to_have_count(5)
    editor.chip(0, 4).click()
    editor.chip(1, 4).click()
    editor.reads(target="他們(1) 告訴(2,3) 媽媽(2) 。()")
    expect(editor.chip(1, 4)).to_have_class(re.compile("unlinked"))
    editor.lines.last.fill("他們（１） 告訴(3) 媽媽(2) 。(4)")
    expect(editor.chip(1, 2)).to_contain_text("(3)")
    editor.press("Enter")
    editor.shows(pairs[1])
    assert stored(pairs[0]) == ("reviewed", SOURCE, "他們(1) 告訴(3) 媽媽(2) 。(4)")


def test_links_toggle_and_undo_without_the_network(editor, pairs, page):
    page.context.set_offline(True)
    editor.press("e 0 ArrowLeft 3 ArrowUp ArrowLeft 3")
    editor.reads(target="他們(1) 告訴(2,3) 媽媽(1) 。(4)")
    editor.press("z Control+z")
    editor.reads(target="他們(1) 告訴(2) 媽媽() 。(4)")
    editor.press("Shift+Z")
    editor.reads(target="他們(1) 告訴(2,3) 媽媽() 。(4)")


def test_numbers_over_nine_are_typed_as_they_are_written(editor, corpus, page):
    (pair,) = load(corpus, aligned((" ".join(f"字[{n}]" for n in range(1, 14)), "甲() 乙()")))
    editor.open(pair)
    # So that a busy machine cannot part the digits of one number.
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    editor.press("q 1 2 w 1 , 2 1 0")
    editor.reads(target="甲(12) 乙(1,2,10)")


def test_a_wrong_bracket_line_says_why_and_keeps_what_was_typed(editor, pairs):
    editor.lines.last.fill("他們(1) 告訴(9) 媽媽(2) 。(4)")
    editor.press("Enter")
    expect(editor.problem).to_contain_text("“告訴” cites phrase 9")
    expect(editor.lines.last).to_have_attribute("aria-invalid", "true")
    editor.press("Escape")
    editor.reads(SOURCE, "他們(1) 告訴(9) 媽媽(2) 。(4)")
    assert stored(pairs[0])[0] == "unreviewed"
    editor.lines.last.fill(TARGET)
    expect(editor.problem).to_be_hidden()


def test_phrases_are_split_merged_and_corrected_with_their_links(editor, pairs, page):
    editor.press("w ArrowUp s 1")
    editor.reads("𪜶[1] 共[2] 阿母[3] 講[4] 。[5]", "他們(1) 告訴(2) 媽媽(3) 。(5)")
    editor.press("w m 4")
    editor.reads(target="他們(1) 告訴媽媽(2,3,4) 。(5)")
    editor.press("q c")
    page.locator("#retype-dialog input").fill("她們")
    editor.press("Enter")
    editor.reads(target="她們(1) 告訴媽媽(2,3,4) 。(5)")
    editor.press("z z z z")
    editor.reads(SOURCE, TARGET)


def test_pairs_are_joined_and_cut_with_their_links(editor, pairs, page):
    editor.press("w 3 j")
    page.get_by_role("button", name="Join the two pairs").click()
    editor.reads(f"{SOURCE} 好[5] 。[6]", "他們(1) 告訴(2,3) 媽媽(2) 。(4) 好(5) 。(6)")
    editor.press("g")
    expect(page.locator("#fetched-dialog")).to_be_visible()
    editor.press("ArrowLeft ArrowRight Enter")
    editor.reads(SOURCE, "他們(1) 告訴(2,3) 媽媽(2) 。(4)")
    editor.shows(pairs[0])
    editor.press("Enter")
    editor.reads("好[1] 。[2]", "好(1) 。(2)")


def test_a_mistaken_cut_is_undone_with_the_links_that_it_dropped(editor, pairs, page):
    editor.press("g")
    page.get_by_role("radio", name="After 𪜶").check()
    editor.press("Enter")
    editor.reads("𪜶[1]")
    notice = page.locator("#undo-cut")
    expect(notice).to_be_visible()
    editor.press("w 1 z z")
    editor.reads(SOURCE, TARGET)
    expect(notice).to_have_count(0)
    assert list(SentencePair.objects.standing().order_by("position")) == pairs


def test_the_guide_is_shown_until_that_person_hides_it(editor, pairs, page, log_in, member):
    page.get_by_role("button", name="Hide this").click()
    editor.open(pairs[0])
    expect(page.locator("#guide")).to_be_hidden()
    log_in(member("classmate"))
    editor.open(pairs[1])
    expect(page.locator("#guide")).to_be_visible()


def test_reset_gives_the_proposal_and_plain_lcs_can_be_shown_beside_it(editor, corpus, page):
    (pair,) = load(corpus, "我 欲去 學校\t我 要去 學校\n")
    editor.open(pair)
    expect(page.locator("#confidence")).to_contain_text("%")
    editor.press("q 0 w 3 d v")
    editor.reads(target="我(1) 要去(2) 學校(3)")
    expect(page.locator("#lcs path")).to_have_count(3)


def test_the_numbering_can_be_turned_round(editor, pairs, page):
    page.get_by_role("button", name="Turn round").click()
    editor.press("e 2")
    editor.reads("𪜶(1) 共阿母(2,3) 講(2) 。(4)", "他們[1] 告訴[2] 媽媽[3] 。[4]")


def test_the_history_shows_the_difference_and_restores(editor, pairs, page):
    editor.press("w 3 Control+s")
    expect(editor.save_state).to_have_text("Saved")
    editor.press("h")
    expect(page.locator("#fetched-dialog ins")).to_have_text("講 ↔ 告訴")
    page.get_by_role("button", name="Restore").click()
    editor.reads(SOURCE, TARGET)
    expect(editor.save_state).to_have_text("Saved")
    assert [r.action for r in pairs[0].revisions.order_by("version")] == [
        "import",
        "save",
        "restore",
    ]


def test_a_pair_is_skipped_flagged_or_excluded(editor, pairs, page):
    editor.press("k")
    editor.shows(pairs[1])
    editor.press("f")
    page.keyboard.type("odd wording")
    editor.press("Enter")
    editor.shows(pairs[2])
    editor.press("x ArrowDown Enter")
    editor.shows(pairs[0])
    assert [stored(pair)[0] for pair in pairs] == ["unreviewed", "flagged", "definition"]
    page.locator(".neighbour").nth(1).click()
    expect(page.locator("#pair")).to_contain_text("annotator: odd wording")


def test_focus_lights_the_group_and_shows_how_it_was_linked_elsewhere(editor, corpus, pairs, page):
    load(
        corpus,
        aligned(*[("阿母[1] 來[2]", "媽媽(1) 來(2)")] * 2, ("老母[1]", "媽媽(1)")),
        reviewed=True,
    )
    editor.press("e")
    expect(page.locator("#board .chip.lit .text")).to_have_text(["共阿母", "告訴", "媽媽"])
    expect(page.locator(".use .row")).to_have_text(
        [re.compile(r"阿母\s+× 2"), re.compile(r"老母\s+× 1")]
    )
    editor.chip(0, 1).hover()
    expect(page.locator("#board .chip.lit .text")).to_have_text(["𪜶", "他們"])


@pytest.mark.only_browser("chromium")
def test_the_bundled_font_draws_rare_characters(editor, corpus, page):
    (pair,) = load(corpus, "𪜶 𠢕 o͘ a̍\t他們 會\n")
    editor.open(pair)
    page.evaluate("document.fonts.ready")
    devtools = page.context.new_cdp_session(page)
    root = devtools.send("DOM.getDocument")["root"]["nodeId"]
    devtools.send("CSS.enable")
    nodes = devtools.send("DOM.querySelectorAll", {"nodeId": root, "selector": ".chip .text"})[
        "nodeIds"
    ]
    fonts = [
        f
        for node in nodes
        for f in devtools.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]
    ]
    assert {(font["familyName"], font["isCustomFont"]) for font in fonts} == {("Iansui", True)}


def test_sixty_phrases_wrap_with_each_above_its_counterpart(editor, corpus, page):
    numbered = " ".join(f"第{n}句[{n}]" for n in range(1, 61))
    editor.open(*load(corpus, aligned((numbered, numbered.replace("[", "(").replace("]", ")")))))
    for number in 1, 30, 60:
        upper, lower = (editor.chip(side, number).bounding_box() for side in (0, 1))
        assert upper["x"] == pytest.approx(lower["x"], abs=2)
        assert 0 < lower["y"] - upper["y"] < 150
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_markup_in_a_phrase_stays_text(editor, corpus, page):
    editor.open(*load(corpus, aligned((r"<b>x</b>[1] \[2][2]", r"</script>(1) \(1)(2)"))))
    expect(page.locator("#board .text")).to_have_text(["<b>x</b>", "</script>", "[2]", "(1)"])
    editor.press("w 1")
    editor.reads(r"<b>x</b>[1] \[2][2]", r"</script>(1) \(1)(1,2)")


def test_a_viewer_can_look_but_not_change(page, corpus, log_in, member):
    (pair,) = load(corpus, aligned((SOURCE, TARGET)))
    log_in(member("viewer", Role.VIEWER))
    page.goto(pair.get_absolute_url())
    editor = EditorPage(page)
    editor.reads(SOURCE, TARGET)
    editor.press("w 3 Enter ?")
    expect(page.locator("#help-dialog")).to_be_visible()
    editor.reads(SOURCE, TARGET)
    assert not SentencePair.objects.filter(was_opened=True).exists()


def test_an_untranslated_neighbour_opens_for_translating(editor, corpus, page):
    first, second = load(corpus, "伊來。阮去。", only_side=0)
    SentencePair.objects.filter(pk=first.pk).update(target=["他來"], state="unreviewed")
    editor.open(first)
    page.locator(".neighbour").last.click()
    expect(page).to_have_url(re.compile(f"/drafts/{second.pk}/"))


@pytest.mark.parametrize("tool", ["Merge", "Split", "Correct"])
def test_a_click_after_a_tool_selects_and_does_not_link(editor, pairs, page, tool):
    editor.chip(1, 2).click()
    page.locator(".tools").get_by_role("button", name=tool).click()
    if tool == "Correct":
        page.keyboard.insert_text("跟")
        editor.press("Enter")
    expect(editor.save_state).to_have_text("Edited, not saved yet")
    before = editor.lines.last.input_value()
    editor.chip(0, 1).click()
    expect(editor.chip(0, 1)).to_have_class(re.compile("cursor"))
    editor.reads(target=before)


@pytest.mark.parametrize("key", ["g", "j"])
def test_a_cut_that_is_cancelled_changes_nothing(editor, pairs, page, annotator, key):
    pair = confirm(annotator, pairs[0], SOURCE, TARGET)
    editor.open(pair)
    editor.press(f"w m {key}")
    expect(page.locator("#fetched-dialog")).to_contain_text("告訴媽媽")
    editor.press("Escape")
    expect(editor.save_state).to_have_text("Edited, not saved yet")
    assert stored(pair) == ("reviewed", SOURCE, TARGET)


@pytest.mark.parametrize("command", ["confirm", "skip"])
@pytest.mark.only_browser("chromium")
def test_a_double_click_does_not_reach_the_next_pair(editor, pairs, page, command):
    page.locator(f"[data-command={command}]").click()
    editor.shows(pairs[1])
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    editor.press("q 0")
    editor.reads(target="好() 。(2)")
    editor.shows(pairs[1])


def test_the_progress_follows_cuts_and_saves(editor, pairs, page):
    editor.press("Enter")
    editor.shows(pairs[1])
    expect(page.locator("#progress")).to_have_text("1 of 3 pairs done")
    editor.press("b")
    editor.shows(pairs[0])
    editor.press("q 0 Control+s")
    expect(page.locator("#progress")).to_have_text("0 of 3 pairs done")
    editor.press("j")
    editor.click("Join the two pairs")
    expect(page.locator("#progress")).to_have_text("0 of 2 pairs done")


def test_cuts_are_undone_one_after_another(editor, pairs):
    for joined in "好[5] 。[6]", "好[5] 。[6] 煞[7]":
        editor.press("j")
        editor.click("Join the two pairs")
        editor.reads(f"{SOURCE} {joined}")
    for left in f"{SOURCE} 好[5] 。[6]", SOURCE:
        editor.press("z")
        editor.reads(left)
    assert list(SentencePair.objects.standing().order_by("position")) == pairs


def test_a_pair_with_an_empty_side_goes_back_to_drafts_with_its_edits(editor, pairs, page):
    expect(page.locator("[data-command=backToDrafts]")).to_be_hidden()
    SentencePair.objects.filter(pk=pairs[1].pk).update(target=[], links=None)
    editor.open(pairs[1])
    expect(page.locator("#pair .badge")).to_have_text("One side is empty")
    editor.press("End Delete")
    editor.reads("好[1]")
    editor.click("Send back to be translated")
    editor.shows(pairs[2])
    assert stored(pairs[1])[:2] == ("untranslated", "好[1]")


def test_under_approval_an_exclusion_is_a_request_that_a_reviewer_can_return(
    editor, corpus, pairs, page, log_in, member
):
    Corpus.objects.filter(pk=corpus.pk).update(requires_approval=True)
    reviewer = member("reviewer", Role.REVIEWER)
    editor.open(pairs[0]).press("x")
    expect(page.locator("#exclude-dialog")).to_contain_text("A reviewer decides")
    editor.press("Enter")
    editor.shows(pairs[1])
    log_in(reviewer)
    editor.open(pairs[0])
    expect(page.locator("#state")).to_have_text("Flagged")
    editor.click("Return")
    page.keyboard.type(" ")
    editor.press("Enter")
    expect(page.locator("#sendBack-dialog")).to_be_visible()
    page.keyboard.type("It is fine")
    editor.press("Enter")
    expect(page.locator("#editor")).not_to_have_attribute("data-pair", str(pairs[0].pk))
    assert stored(pairs[0])[0] == "returned"


def test_the_first_edit_does_not_move_the_phrases_under_the_mouse(editor, pairs, page):
    """The status changes its words then, and with them it could change its number of lines."""
    words = "Chance that it needs no change: 96%", "Edited, not saved yet"
    for width in range(1100, 1400, 20):
        page.set_viewport_size({"width": width, "height": 850})
        tops = set()
        for text in words:
            editor.save_state.evaluate("(status, text) => status.textContent = text", text)
            page.locator("#confidence").evaluate("hint => hint.textContent = ''")
            tops.add(page.locator("#board").bounding_box()["y"])
        assert len(tops) == 1, width
