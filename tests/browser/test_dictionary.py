import pytest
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


def test_a_class_link_keeps_the_direction(page, pairs, log_in, annotator):
    log_in(annotator)
    page.goto("/corpora/stories/dictionary/")
    page.get_by_label("Direction").select_option("cmn")
    expect(page.locator("#entries .headword").first).to_have_attribute("lang", "cmn")
    link = page.get_by_role("link", name="Discontinuous")
    expect(link).to_be_hidden()
    page.get_by_text("Entries by class").click()
    link.click()
    expect(link).to_be_visible()
    expect(page.locator("#entries .headword")).to_have_text(["告訴"])


@pytest.mark.parametrize(
    "path", ["", "entry/?key=阮兜", "entry/pairs/?key=有&translation=有", "new-terms/"]
)
def test_the_pages_fit_a_phone(page, corpus, pairs, log_in, annotator, path):
    long = "Tiong-huâ-bîn-kok-kàu-io̍k-pōo[1]", "中華民國教育部(1)"
    load(corpus, aligned(long), reviewed=True)
    log_in(annotator)
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(f"/corpora/stories/dictionary/{path}")
    too_wide = """[document.documentElement, ...document.querySelectorAll(".card")]
        .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className)"""
    assert page.evaluate(too_wide) == []


def test_a_later_page_is_not_replaced_by_the_first(page, corpus, log_in, annotator):
    load(corpus, aligned(*[(f"詞{n}[1]", f"字{n}(1)") for n in range(41)]), reviewed=True)
    log_in(annotator)
    page.goto("/corpora/stories/dictionary/?page=2")
    searches = []
    page.on("request", lambda request: "query=" in request.url and searches.append(request.url))
    page.wait_for_timeout(600)
    assert searches == []
    expect(page.locator("#entries .headword")).to_have_count(1)
