from playwright.sync_api import expect

from corpus_app.models import Role
from tests.dictionary.test_words import fill


def test_a_reviewer_annotates_a_word_and_a_visitor_finds_it(
    page, log_in, member, corpus, axe_violations
):
    fill(corpus)
    log_in(member("teacher", Role.REVIEWER))
    page.goto("/corpora/stories/dictionary/")
    page.get_by_role("link", name="Words", exact=True).click()
    assert axe_violations() == []
    page.get_by_role("link", name="食飯").click()
    page.get_by_text("Approve, hide or annotate").click()
    page.get_by_label("Approved").check()
    page.get_by_label("Note").fill("三頓攏會使講。")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".entry-note")).to_contain_text("Approved 三頓攏會使講。 teacher")
    assert axe_violations() == []

    page.context.clear_cookies()
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto("/corpora/stories/translate/")
    page.get_by_role("link", name="Dictionary").click()
    page.get_by_role("searchbox").fill("tsiah-png")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("1 entry")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("link", name="食飯").click()
    expect(page.locator(".entry-note")).to_have_text("Approved 三頓攏會使講。")
    expect(page.get_by_text("用餐")).to_have_count(0)
