from playwright.sync_api import expect

from corpus_app.models import Role
from tests.helpers import aligned, load, stored
from tests.translated_pairs import ALL, CAT, DOG


def test_a_reviewer_searches_corrects_and_undoes(page, corpus, log_in, member, axe_violations):
    cat, dog, *_ = load(corpus, aligned(*ALL), reviewed=True)
    log_in(member("reviewer", Role.REVIEWER))
    page.goto("/corpora/stories/search/")
    page.get_by_label("Text to find").fill("阮兜")
    page.keyboard.press("Enter")
    expect(page.locator(".linked")).to_have_text(["我家", "我們家"])
    expect(page.locator(".renderings a")).to_have_text(["我家", "我們家"])
    assert axe_violations() == []

    page.get_by_label("Select this pair").last.check()
    page.get_by_role("button", name="Correct the ticked pairs…").click()
    expect(page.get_by_label("Split it as")).to_be_hidden()
    page.get_by_label("Replace it with", exact=True).fill("阮厝")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".sentences > .corpus-text ins")).to_have_text(["阮厝"])
    assert axe_violations() == []

    page.get_by_role("button", name="Correct the ticked pairs").click()
    expect(page.get_by_role("heading", name="Corrected 1")).to_be_visible()
    assert (stored(cat)[1], stored(dog)[1][:2]) == (CAT[0], "阮厝")
    assert axe_violations() == []
    page.get_by_role("button", name="Undo this correction").click()
    expect(page.get_by_role("heading", name="Undone 1")).to_be_visible()
    assert stored(dog) == ("reviewed", *DOG)


def test_an_admin_imports_searches_and_withdraws_a_glossary(page, log_in, member, axe_violations):
    log_in(member("admin", Role.ADMIN))
    page.goto("/corpora/stories/dictionary/")
    page.get_by_role("link", name="Outside glossaries").click()
    page.get_by_role("link", name="Import a glossary").click()
    assert axe_violations() == []
    words = "華語,台語\n花生,塗豆\n番茄,柑仔蜜\n".encode()
    page.get_by_label("File").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": words}
    )
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("searchbox")).to_be_visible()
    page.wait_for_load_state()
    page.get_by_role("searchbox").fill("花生")
    page.keyboard.press("Enter")
    expect(page.locator(".terms tbody th")).to_have_text(["塗豆"])
    assert axe_violations() == []

    page.get_by_text("Withdraw…").click()
    page.get_by_role("button", name="Withdraw this glossary").click()
    expect(page.get_by_role("status")).to_have_text("“a.csv” was withdrawn.")
