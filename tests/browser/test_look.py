import pytest
from playwright.sync_api import expect

from alignment_app.proposals.training import retrain
from corpus_app.corpora.first_corpus import load_sample
from corpus_app.models import Corpus, Role, SentencePair
from corpus_app.releases.build import make_release
from tests.helpers import confirm, load

PAGES = "align sheet pairs inbox dashboard proposals practice assignments settings drafts"


@pytest.fixture
def sample(page, log_in, admin_user, annotator):
    corpus = load_sample()
    corpus.memberships.create(user=annotator, role=Role.ANNOTATOR)
    confirm(annotator, SentencePair.objects.of(corpus).last(), "阿母[1] 買菜[2]", "媽媽(2) 買菜(1)")
    retrain(corpus)
    log_in(admin_user)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 768)])
def test_pages_have_no_axe_violations_and_fit_the_screen(
    sample, page, axe_violations, scheme, width
):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 1024})
    for url in (
        "/",
        "/missing/",
        "/corpora/sample/",
        *(f"/corpora/sample/{name}/" for name in PAGES.split()),
    ):
        page.goto(url)
        assert (url, axe_violations()) == (url, [])
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), url


def test_the_editors_dialogs_have_no_axe_violations(sample, page, axe_violations):
    page.goto("/corpora/sample/align/")
    page.keyboard.press("w")
    for key in "?scafxhgj":
        page.keyboard.press(key)
        expect(page.locator("dialog[open]")).to_be_visible()
        assert (key, axe_violations()) == (key, [])
        page.keyboard.press("Escape")


def test_the_language_follows_the_browser_until_it_is_switched(page, new_context):
    chinese = new_context(locale="zh-TW").new_page()
    chinese.goto("/accounts/login/")
    expect(chinese.get_by_role("heading")).to_have_text("登入")
    chinese.get_by_role("button", name="English").click()
    expect(chinese.get_by_role("heading")).to_have_text("Log in")


def test_the_chosen_theme_outlasts_the_page(page):
    page.goto("/accounts/login/")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 25, 27)")


def test_a_page_put_in_place_of_the_servers_reply_is_a_failure(page, log_in, corpus, annotator):
    load(corpus, "伊欲來。\n", only_side=0)
    log_in(annotator)
    page.route("**/drafts/*/", lambda route: route.fulfill(body="<p>Welcome to our hotel</p>"))
    page.goto("/corpora/stories/drafts/")
    page.get_by_label("Mandarin").fill("他要來。")
    page.get_by_role("button", name="Save and go on").click()
    expect(page.get_by_role("alert")).to_contain_text("did not reach the server")
    expect(page.get_by_label("Mandarin")).to_have_value("他要來。")


MORE_PAGES = "search/?query=阿母 dictionary/ dictionary/new-terms/ glossary/ translate/ evaluation/"
ADMIN_PAGES = "import/ export/ members/ releases/ releases/1.0/ new-release/"


def test_the_main_pages_and_the_menus_fit_a_phone(sample, page, admin_user):
    corpus = Corpus.objects.get(slug="sample")
    make_release(corpus, "1.0")
    admin_user.username = "a-teacher-with-a-very-long-name@example.org"
    admin_user.save()
    page.set_viewport_size({"width": 375, "height": 667})
    paths = ["", f"documents/{corpus.documents.get().pk}/", *f"{MORE_PAGES} {ADMIN_PAGES}".split()]
    paths += [f"{name}/" for name in PAGES.split()]
    too_wide = []
    for url in "/", "/accounts/tokens/", *(f"/corpora/sample/{path}" for path in paths):
        assert page.goto(url).ok, url
        if page.evaluate("document.documentElement.scrollWidth") > 375:
            too_wide.append(url)
    assert too_wide == []
    for menu in page.locator(".site-header .menu").all():
        menu.locator("summary").click()
        box = menu.locator("div").bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 375
        menu.locator("summary").click()
