import pytest
from playwright.sync_api import expect

from tests.helpers import aligned, load
from tests.translated_pairs import errands
from translate_app.evaluation import judging, runs
from translate_app.models import Evaluation, Judgement

URL = "/corpora/stories/evaluation/"


@pytest.fixture(autouse=True)
def _logged_in(page, corpus, log_in, annotator):
    load(corpus, aligned(*errands()), reviewed=True)
    log_in(annotator)


def test_the_table_appears_when_the_run_ends(page, axe_violations):
    page.goto(URL)
    page.get_by_role("button", name="Run the evaluation").click()
    expect(page.get_by_text("Running in the background")).to_be_visible()
    runs.evaluate_in_background.call(Evaluation.objects.get().pk)
    expect(page.locator(".figures tbody tr")).to_have_count(12)
    assert axe_violations() == []


def test_outputs_are_judged_from_the_keyboard(page, corpus, axe_violations):
    total = len(set(judging.unjudged(runs.evaluate_now(corpus)).values_list("digest")))
    page.goto(f"{URL}judge/")
    assert axe_violations() == []

    page.dispatch_event("body", "keydown", {"code": "KeyY", "isComposing": True})
    # What an input method sends in place of the letter.
    page.dispatch_event("body", "keydown", {"code": "KeyN", "key": "Process"})
    expect(page.locator("#case")).to_contain_text(f"{total - 1} left")
    for key, left in ("y", total - 2), ("z", total - 1), ("y", total - 2):
        page.keyboard.press(key)
        expect(page.locator("#case")).to_contain_text(f"{left} left")
    assert [each.is_alternate for each in Judgement.objects.order_by("pk")] == [False, True]
