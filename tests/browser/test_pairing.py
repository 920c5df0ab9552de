import pytest
from playwright.sync_api import expect

from corpus_app.models import Role
from corpus_app.pairing.window import pairs_of
from tests.pairing.book import book, do, sentence, slipped_book, texts
from tests.pairing.test_operations import READ, review

WRITTEN = [row[:2] for row in READ]


@pytest.fixture
def story(corpus):
    document = book(corpus, *READ)
    doubtful = [pair.pk for pair in pairs_of(document)][::3]
    document.pairs.filter(pk__in=doubtful).update(pairing_is_doubtful=True)
    return document


def show(page, document):
    page.goto(f"/corpora/stories/documents/{document.pk}/pairing/")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def current(page):
    return page.locator("li[aria-current]")


def test_by_keyboard_from_the_overview(page, log_in, annotator, story, axe_violations):
    log_in(annotator)
    page.goto("/corpora/stories/")
    page.locator(".stats div", has_text="Doubtful pairings").get_by_role("link").click()
    expect(page.locator("#counts")).to_contain_text("Doubtful pairings: 3")
    assert axe_violations() == []
    # Faster than the server answers.
    press(page, "ArrowDown", "ArrowRight", "Shift+ArrowUp", "m", "s", "Enter")
    expect(current(page)).to_contain_text("阿爸轉來")
    assert texts(story)[:3] == [
        ("天光矣，鳥仔咧叫。", "天亮了，鳥兒在叫。"),
        ("阿母起來，", "媽媽起來，"),
        READ[2][:2],
    ]
    expect(page.locator("li.pinned")).to_have_count(4)
    page.reload()
    expect(current(page)).to_contain_text("阿爸轉來")
    press(page, *"zzzzz")
    expect(page.get_by_role("status")).to_have_text("Nothing to undo.")
    assert texts(story) == WRITTEN


def test_with_an_input_method_and_an_enter_too_many(page, log_in, annotator, story):
    log_in(annotator)
    show(page, story)
    composing = {"key": "Process", "code": "KeyM", "keyCode": 229}
    current(page).dispatch_event("keydown", composing | {"isComposing": True})
    current(page).dispatch_event("keydown", composing | {"code": "KeyN"})
    expect(current(page)).to_contain_text("狗仔來矣")
    current(page).evaluate(
        """line => [1, 2].map(() =>
        line.dispatchEvent(new KeyboardEvent("keydown", {code: "Enter", bubbles: true})))"""
    )
    expect(current(page)).to_contain_text("阿爸轉來")
    press(page, "n")
    expect(current(page)).to_contain_text("天光矣")
    assert (story.pairs.filter(is_pinned=True).count(), texts(story)) == (1, WRITTEN)


def test_by_mouse_beside_other_people(page, log_in, annotator, member, story):
    log_in(annotator)
    review(member("other"), pairs_of(story)[4])
    show(page, story)
    page.get_by_text("我還在睡。").click()
    page.get_by_role("button", name="Merge with next").click()
    expect(page.get_by_role("status")).to_contain_text("stays as it is")
    page.locator(".chosen").get_by_role("button", name="Shift the first sentence up").click()
    expect(page.locator("#window li").nth(2)).to_contain_text("我還在睡。")
    # In another tab.
    do(story, annotator, "pin", 3)
    page.get_by_role("button", name="Split").click()
    expect(page.get_by_role("status")).to_contain_text("changed elsewhere")
    current(page).get_by_role("button", name="Unpin").click()
    expect(page.locator("li.pinned")).to_have_count(0)
    assert texts(story)[3] == ("狗仔來矣，", "小狗來了，")


def test_a_long_book_is_paired_again_and_read_in_windows(page, log_in, annotator, corpus):
    document = slipped_book(corpus, 60)
    log_in(annotator)
    show(page, document)
    expect(page.locator("#window li")).to_have_count(41)
    press(page, "r")
    expect(page.get_by_role("status")).to_contain_text("Paired again")
    press(page, *["ArrowDown"] * 45)
    expect(current(page)).to_contain_text(sentence(45, 0))
    expect(current(page)).to_contain_text(sentence(45, 1))
    expect(current(page)).to_be_in_viewport()
    page.get_by_label("Go to no.").fill("31")
    press(page, "Enter")
    expect(current(page)).to_contain_text(sentence(30, 0))
    page.evaluate("scrollTo(0, 0)")
    press(page, "m")
    expect(page.get_by_role("status")).to_contain_text("out of sight")
    expect(current(page)).to_be_in_viewport()
    assert len(texts(document)) == 60


def test_a_viewer_only_looks(page, log_in, member, story):
    log_in(member("viewer", Role.VIEWER))
    show(page, story)
    expect(page.get_by_role("button", name="Merge with next")).to_have_count(0)
    press(page, "m", "Enter", "n")
    expect(current(page)).to_contain_text("狗仔來矣")
    assert not story.corpus.revisions.exists()
