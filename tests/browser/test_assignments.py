from playwright.sync_api import expect

from corpus_app.models import Role
from tests.queue.test_assignments import document


def test_a_teacher_shares_out_and_moves_a_document_and_a_student_sees_it(
    page, log_in, corpus, member, axe_violations
):
    ann, _ = member("ann"), member("bo")
    for size, name in (3, "Long"), (1, "Short"), (2, "Middle"):
        document(corpus, size, name)
    log_in(member("teacher", Role.ADMIN))
    page.goto("/corpora/stories/assignments/")
    assert axe_violations() == []
    page.get_by_role("button", name="Share out").click()
    expect(page.locator("#shares .hint").nth(1)).to_have_text("Documents: 2 · Pairs left: 3")
    assert axe_violations() == []

    page.get_by_role("row", name="Short").get_by_role("link", name="Choose people").click()
    page.get_by_label("bo", exact=True).uncheck()
    page.get_by_label("ann", exact=True).check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("row", name="Short")).to_contain_text("ann")

    log_in(ann)
    page.goto("/corpora/stories/")
    expect(page.locator("#own-documents a")).to_have_text(["Long", "Short"])
