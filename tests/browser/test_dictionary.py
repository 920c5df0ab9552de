from playwright.sync_api import expect

from tests.helpers import aligned, load
from tests.translated_pairs import ALL


def test_a_member_searches_filters_and_opens_an_entry(
    page, corpus, log_in, annotator, axe_violations
):
    load(corpus, aligned(*ALL), reviewed=True)
    log_in(annotator)
    page.goto("/corpora/stories/dictionary/")
    assert axe_violations() == []
    headwords = page.locator("#entries .headword")

    page.get_by_label("Class", exact=True).select_option("discontinuous")
    expect(headwords).to_have_text(["共~講"])
    page.get_by_label("Class", exact=True).select_option("")
    page.get_by_role("searchbox").fill("真歹勢啦")
    expect(headwords).to_have_text(["歹勢"])

    headwords.click()
    expect(page.locator("mark")).to_have_text(["歹勢", "不好意思"])
    assert axe_violations() == []
    page.go_back()
    expect(headwords).to_have_text(["歹勢"])
