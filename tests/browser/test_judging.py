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


@pytest.fixture
def evaluation(page, corpus):
    finished = runs.evaluate_now(corpus)
    page.goto(f"{URL}judge/")
    return finished


def shown(page):
    return page.locator("[name=digest]").input_value()


def judged_and_gone(page, digest):
    expect(page.locator("[name=digest]")).not_to_have_value(digest)


@pytest.mark.parametrize("how", ["double click", "held Enter", "held Y"])
@pytest.mark.only_browser("chromium")
def test_one_gesture_judges_one_output(page, evaluation, how):
    first, button = shown(page), page.get_by_role("button", name="Means the same")
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    if how == "double click":
        button.click()
        judged_and_gone(page, first)
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
    else:
        button.focus()
        key = "Enter" if how == "held Enter" else "y"
        page.keyboard.down(key)
        judged_and_gone(page, first)
        page.keyboard.down(key)
        page.keyboard.up(key)
    second = shown(page)
    page.keyboard.press("s")
    judged_and_gone(page, second)
    assert [post.post_data_json["verdict"] for post in posts] == ["same", "skip"]
    assert Judgement.objects.get().digest == first


def test_a_second_verdict_is_kept_counted_and_listed(
    page, corpus, evaluation, member, axe_violations
):
    judging.record_verdict(corpus, member("first"), shown(page), is_alternate=False)
    page.keyboard.press("y")
    expect(page.locator("#last .badge")).to_have_text(
        ["first: Does not", "annotator: Means the same"]
    )
    expect(page.locator("#last")).to_contain_text("It counts as not right.")

    page.get_by_role("link", name="All verdicts").click()
    expect(page.locator(".card .badge")).to_have_count(2)
    assert axe_violations() == []
    page.get_by_role("button", name="Take back mine").click()
    expect(page.locator(".card .badge")).to_have_text(["first: Does not"])


def test_undo_takes_back_the_verdict_given_on_this_page(page, corpus, evaluation, annotator):
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    here = shown(page)
    page.keyboard.press("y")
    judged_and_gone(page, here)
    in_another_tab = judging.unjudged(evaluation).last().digest
    judging.record_verdict(corpus, annotator, in_another_tab, is_alternate=True)
    page.keyboard.press("z")
    expect(page.locator("[name=digest]")).to_have_value(here)
    assert Judgement.objects.get().digest == in_another_tab
