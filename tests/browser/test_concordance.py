from playwright.sync_api import expect

from corpus_app.concordance import corrections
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


def test_ticks_last_through_paging_and_only_what_the_boxes_say_is_applied(
    page, corpus, log_in, member
):
    pairs = load(corpus, aligned(*((f"伊[1] {n}[2]", "他(1)") for n in range(32))))
    log_in(member("reviewer", Role.REVIEWER))
    page.goto("/corpora/stories/search/?query=伊")
    ticks = page.get_by_label("Select this pair")
    ticks.nth(0).check()
    ticks.nth(1).check()
    page.get_by_role("link", name="Next").click()
    expect(ticks).to_have_count(2)
    ticks.last.check()
    page.reload()
    page.get_by_role("link", name="Previous").click()
    expect(page.get_by_text("Ticked: 3")).to_be_visible()
    ticks.nth(1).uncheck()
    page.get_by_role("button", name="Correct the ticked pairs…").click()

    box = page.get_by_label("Replace it with", exact=True)
    box.fill("怹")
    box.press("Enter")
    expect(page.get_by_text("2 pairs will change.")).to_be_visible()
    box.fill("𪜶")
    page.get_by_role("button", name="Correct the ticked pairs").click()
    expect(page.get_by_text("Nothing was changed")).to_be_visible()
    page.get_by_role("button", name="Correct the ticked pairs").click()
    expect(page.get_by_role("heading", name="Corrected 2")).to_be_visible()
    assert [stored(pair)[1][0] for pair in pairs] == ["𪜶", *"伊" * 30, "𪜶"]


def test_a_long_corrections_page_follows_the_worker(page, corpus, log_in, member, monkeypatch):
    monkeypatch.setattr(corrections, "PAIRS_A_STEP", 1)
    load(corpus, aligned(CAT, DOG))
    log_in(member("reviewer", Role.REVIEWER))
    page.goto("/corpora/stories/search/correct/?query=阮&kind=isolate&corrected_side=0")
    page.get_by_role("button", name="Correct the ticked pairs").dblclick()
    expect(page.get_by_text("Correcting…")).to_be_visible()
    corrections.continue_correction.call(corpus.corrections.get().pk)
    expect(page.get_by_role("heading", name="Corrected 2")).to_be_visible()


def test_search_and_corrections_fit_a_phone(page, corpus, log_in, member):
    load(corpus, aligned(*ALL), name="A document with a long name, as they have.txt")
    log_in(member("reviewer", Role.REVIEWER))
    page.set_viewport_size({"width": 375, "height": 700})

    def fits(shown):
        expect(page.get_by_text(shown).first).to_be_visible()
        page.wait_for_load_state()
        return page.evaluate("document.documentElement.scrollWidth") <= 375

    page.goto("/corpora/stories/search/?query=阮")
    assert fits("Unreviewed pairs count")
    page.get_by_role("button", name="Correct them all…").click()
    page.get_by_label("Make it a phrase of its own").check()
    page.get_by_role("button", name="Preview").click()
    assert fits("2 pairs will change")
    page.get_by_role("button", name="Correct the ticked pairs").click()
    assert fits("Undo this correction")
    page.get_by_role("link", name="Earlier corrections").click()
    assert fits("Undone")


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
