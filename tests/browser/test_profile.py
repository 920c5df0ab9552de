from playwright.sync_api import expect

from alignment_app.proposals.training import retrain
from corpus_app.models import Role
from tests.documents.test_profile import storm
from tests.helpers import load


def test_a_profile_leads_to_the_search_and_follows_a_new_lexicon(
    page, log_in, member, corpus, axe_violations
):
    log_in(member("teacher", Role.ADMIN))
    page.goto(f"/corpora/stories/pairs/?document={storm(corpus).pk}")
    page.get_by_role("link", name="Profile").click()
    expect(page.locator("#tone")).to_contain_text("Mostly negative (-1.00)")
    assert axe_violations() == []
    address = page.url
    page.locator("#tone").get_by_role("link", name="不周全").click()
    expect(page.get_by_role("main")).to_contain_text("一點也不")

    page.goto(address)
    page.get_by_role("link", name="Polarity lexicon").click()
    for row, reply in ("颱風,很好", "is no polarity"), ("颱風,正面", "Mandarin: your own list"):
        file = {"name": "a.csv", "mimeType": "text/csv", "buffer": f"詞語,極性\n{row}".encode()}
        page.get_by_label("File").set_input_files(file)
        page.get_by_role("button", name="Replace it").click()
        expect(page.get_by_role("main")).to_contain_text(reply)
    assert axe_violations() == []
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(address)
    expect(page.locator("#tone")).to_contain_text("Mostly positive (+1.00)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_an_annotator_sees_why_a_pair_is_listed_and_dismisses_it(
    page, log_in, annotator, corpus, axe_violations
):
    load(corpus, "nan\tcmn\n我 知影 。\t我 不知道 。\n三本冊\t五本書\n", name="a.tsv")
    retrain(corpus)
    log_in(annotator)
    page.goto("/corpora/stories/proposals/")
    expect(page.locator("#mistakes")).to_contain_text("不知道")
    assert axe_violations() == []
    page.get_by_role("link", name="Numbers (1)").click()
    expect(page.locator("#mistakes tbody td").nth(1)).to_have_text("三五")
    page.get_by_role("button", name="No mistake").click()
    expect(page.locator("#mistakes nav")).to_have_text("Negation (1)")
