"""A double click acts once, on the button that its first click met."""

import pytest
from playwright.sync_api import expect

from alignment_app.models import PracticeSet
from corpus_app.models import SentencePair
from tests.browser.network import intercept_from_the_start
from tests.helpers import load


@pytest.fixture(autouse=True)
def _logged_in(page, log_in, admin_user):
    intercept_from_the_start(page)
    log_in(admin_user)


def click(page, count):
    """One click of a run of quick ones, where the mouse is."""
    page.mouse.down(click_count=count)
    page.mouse.up(click_count=count)


@pytest.fixture
def counter(page):
    """Fills the page with some HTML, and counts the clicks that reach a script."""

    def show(html):
        page.goto("/accounts/login/")
        page.locator("main").evaluate(
            """(main, html) => {
                main.innerHTML = html;
                window.clicks = 0;
                main.addEventListener("click", () => window.clicks++);
            }""",
            html,
        )
        page.locator("main > *").first.hover()
        return lambda: page.evaluate("clicks")

    return show


def test_the_next_sentence_is_not_excluded_too(page, corpus):
    load(corpus, "伊欲來。\n阿母無閒。\n", only_side=0)
    page.goto("/corpora/stories/drafts/")
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    page.get_by_role("button", name="Exclude").click()
    expect(page.locator("p.draft-text")).to_have_text("阿母無閒。")
    page.get_by_role("button", name="Exclude").hover()
    click(page, 2)
    page.reload()
    assert len(posts) == 1
    assert SentencePair.objects.filter(state="untranslated").count() == 1


def test_a_form_is_sent_once_however_slow_its_answer(page, pairs):
    page.goto("/corpora/stories/practice/")
    page.get_by_label("Name").fill("Week 1")
    sent = page.get_by_role("button", name="Create").evaluate(
        """(button) => {
            let sent = 0;
            addEventListener("submit", (event) => (sent += !event.defaultPrevented));
            button.click();
            button.click();
            return sent;
        }"""
    )
    expect(page.get_by_role("heading", name="Week 1")).to_be_visible()
    assert (sent, PracticeSet.objects.count()) == (1, 1)


def test_a_form_can_be_sent_again_after_stop(page, pairs):
    page.goto("/corpora/stories/practice/")
    page.get_by_label("Name").fill("Week 1")
    page.route("**/practice/", lambda route: None, times=1)  # It is never answered.
    with page.expect_request("**/practice/"):
        page.get_by_role("button", name="Create").evaluate(
            "(button) => { button.click(); setTimeout(stop, 300); }"
        )
    expect(page.locator("form[aria-busy]")).to_have_count(0)
    page.get_by_role("button", name="Create").click()
    expect(page.get_by_role("heading", name="Week 1")).to_be_visible()


def test_the_second_click_does_nothing_on_the_next_page(page, corpus):
    page.goto("/corpora/stories/")
    page.get_by_role("button", name="Switch between light and dark").hover()
    click(page, 2)
    assert page.evaluate("localStorage.theme") is None


def test_a_scripted_button_acts_once_but_follows_steady_clicking(page, counter):
    clicks = counter("<button type=button>Next</button>")
    page.locator("main button").click(click_count=3)
    assert clicks() == 1
    page.wait_for_timeout(550)
    click(page, 3)
    click(page, 1)
    assert clicks() == 3


def test_a_tick_that_took_a_buttons_place_is_left_alone(page, counter):
    counter("<button type=button>Next</button>")
    click(page, 1)
    page.locator("main").evaluate("(main) => main.innerHTML = '<input type=checkbox>'")
    page.get_by_role("checkbox").hover()
    click(page, 2)
    expect(page.get_by_role("checkbox")).not_to_be_checked()


def test_repeatable_buttons_ticks_and_text_take_both_clicks(page, counter):
    clicks = counter(
        "<button data-repeatable>Undo</button><label><input type=checkbox> Tick</label>"
        "<p><span>word</span></p>"
    )
    page.get_by_role("button", name="Undo").dblclick()
    assert clicks() == 2
    page.get_by_text("Tick").dblclick()
    expect(page.get_by_role("checkbox")).not_to_be_checked()
    page.get_by_text("word", exact=True).dblclick()
    assert page.evaluate("getSelection().toString()").strip() == "word"
