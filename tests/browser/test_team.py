import pytest
from playwright.sync_api import expect

from alignment_app.team import practice
from corpus_app.models import Corpus, Role
from tests.browser.editor_page import EditorPage
from tests.helpers import PASSWORD, aligned, load, stored

SOURCE = "伊[1] 欲來[2]"


@pytest.fixture
def teacher(member):
    return member("teacher", Role.ADMIN)


def go_through_inbox(page):
    page.goto("/corpora/stories/")
    page.get_by_role("link", name="Inbox 1").click()
    page.get_by_role("link", name="Go through them").click()
    expect(page.locator("[data-command=confirm]")).to_be_enabled()


def test_a_student_is_invited_and_their_pair_is_returned_and_then_approved(
    corpus, teacher, page, log_in, axe_violations
):
    Corpus.objects.update(requires_approval=True)
    (pair,) = load(corpus, "伊 欲來\t他 要來\n")
    editor = EditorPage(page)
    log_in(teacher)
    page.goto("/corpora/stories/members/")
    page.locator("form[action$='/invitations/'] button").click()
    link = page.locator("input[readonly]").first.input_value()
    page.context.clear_cookies()
    page.goto(link)
    page.locator("[name=username]").fill("student")
    for field in "password1", "password2":
        page.locator(f"[name={field}]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Align", exact=True).first.click()
    editor.shows(pair)
    editor.press("q 2 Enter")
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    expect(page.locator("#in-review")).to_have_text("1 in review")
    student = corpus.memberships.get(user__username="student").user

    log_in(teacher)
    go_through_inbox(page)
    editor.shows(pair)
    expect(page.locator("#pair ins")).to_have_text("欲來 ↔ 他")
    assert axe_violations() == []
    editor.press("Shift+R")
    page.keyboard.type("one link too many")
    editor.press("Enter")
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()

    log_in(student)
    go_through_inbox(page)
    expect(page.locator("#pair")).to_contain_text("teacher: one link too many")
    editor.press("q 2 Enter")
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()

    log_in(teacher)
    go_through_inbox(page)
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    expect(page.locator("#corpus-nav .badge")).to_have_count(0)
    assert stored(pair) == ("reviewed", SOURCE, "他(1) 要來(2)")


def test_two_opinions_are_overlaid_for_a_reviewer_to_settle(
    corpus, teacher, member, page, log_in, axe_violations
):
    Corpus.objects.update(second_opinion_percent=100)
    (pair,) = load(corpus, "伊 欲來\t他 要來\n")
    editor = EditorPage(page)
    for name, keys in ("first", "q 2"), ("second", "w 1"):
        log_in(member(name))
        page.goto("/corpora/stories/align/")
        editor.reads(SOURCE, "他(1) 要來(2)")
        editor.press(f"{keys} Enter")
        expect(page.get_by_text("Nothing is waiting")).to_be_visible()

    log_in(teacher)
    go_through_inbox(page)
    for kind in "first", "second":
        expect(page.locator(f"#overlay path.{kind}")).to_have_count(1)
    assert axe_violations() == []
    editor.press("Shift+Digit2 Enter")
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    assert stored(pair) == ("reviewed", SOURCE, "他(1) 要來(1,2)")


@pytest.fixture
def disputes(corpus, teacher, member, page, log_in):
    """Two pairs that two people spaced differently, the first of them open for the teacher."""
    Corpus.objects.update(second_opinion_percent=100)
    pairs = load(corpus, "伊 欲來\t他 要來\n我 欲去\t我 要去\n")
    editor = EditorPage(page)
    for name, keys in ("first", "q m Enter"), ("second", "w 2 2 Enter"):
        log_in(member(name))
        page.goto("/corpora/stories/align/")
        for pair in pairs:
            editor.shows(pair)
            editor.press(keys)
        expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    log_in(teacher)
    page.goto("/corpora/stories/inbox/")
    expect(page.locator("thead th")).to_have_text(["Taiwanese", "Mandarin"])
    page.get_by_role("link", name="Go through them").click()
    editor.shows(pairs[0])
    return pairs


def test_a_reviewer_sees_what_differs_what_is_taken_and_how_many_are_left(disputes, page):
    editor = EditorPage(page)
    expect(page.locator(".opinion mark")).to_have_text(["他要來(1,2)", "他(1)", "要來(2)"])
    taken = page.locator(".opinion:has([aria-pressed=true])")
    expect(taken).to_contain_text("Only first")
    editor.press("Shift+Digit2")
    expect(taken).to_contain_text("Only second")
    editor.click("Turn round")
    expect(page.locator("#overlay .chip").first).to_have_attribute("data-side", "1")
    editor.click("Settle")
    editor.shows(disputes[1])
    expect(page.locator("#corpus-nav .badge")).to_have_text("1")


def test_someone_who_disagreed_is_told_why_they_see_one_opinion(disputes, corpus, page, log_in):
    log_in(corpus.memberships.get(user__username="first").user)
    EditorPage(page).open(disputes[0]).reads(SOURCE, "他要來(1,2)")
    expect(page.locator("#pair")).to_contain_text("waits for someone else to settle it")


def test_opinions_that_another_tab_settled_leave_the_screen(disputes, page):
    editor = EditorPage(page)
    other = editor.new_tab().open(disputes[0])
    other.press("Shift+Digit2 Enter")
    expect(other.page.get_by_text("Nothing is waiting")).to_be_visible()
    editor.click("Settle")
    editor.click("Take theirs")
    expect(page.locator(".opinion")).to_have_count(0)
    editor.reads(SOURCE, "他(1) 要來(2)")


def test_practice_starts_from_lcs_and_shows_the_answer_after_each(
    corpus, editor, page, axe_violations
):
    load(
        corpus,
        aligned(("甲[1] 乙[2]", "丙(2) 丁(1)"), ("我[1] 來[2]", "我(1) 來了(2)")),
        reviewed=True,
    )
    practice.make_set(corpus, "Week one", 2)
    page.goto("/corpora/stories/practice/")
    page.get_by_role("link", name="Practise").click()
    editor.reads(target="丙(1) 丁(2)")
    editor.press("k q 2 Enter")
    expect(page.locator("#overlay path.first")).to_have_count(1)
    assert axe_violations() == []
    page.get_by_role("button", name="Next").click()
    editor.reads(target="我(1) 來了(2)")
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_text("Right: that is")).to_be_visible()
    page.get_by_role("button", name="Next").click()
    page.get_by_role("link", name="See your score").click()
    expect(page.locator("tbody td")).to_contain_text(["2", "1"])


def test_the_overview_fits_a_phone(corpus, teacher, page, log_in):
    load(corpus, "伊 欲來\t他 要來\n", name="a_long_file_name_with_nowhere_to_break_it_2024.txt")
    log_in(teacher)
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/corpora/stories/")
    edit = page.get_by_role("link", name="Edit").bounding_box()
    assert edit["x"] + edit["width"] <= 360
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
