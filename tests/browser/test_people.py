import pytest
from playwright.sync_api import expect

from corpus_app.models import Role
from tests.helpers import PASSWORD, aligned, load

MEMBERS = "/corpora/stories/members/"


@pytest.fixture(params=["light", "dark"])
def teacher(request, page, log_in, member):
    page.emulate_media(color_scheme=request.param)
    user = member("teacher", Role.ADMIN)
    log_in(user)
    return user


def click(control):
    """Also waits for the scripts and styles of the page that it leads to."""
    control.click()
    control.page.wait_for_load_state()


def press(within, name):
    click(within.get_by_role("button", name=name, exact=True).last)


def choose_password(page, password):
    for field in page.locator("[type=password]").all():
        field.fill(password)


def test_a_student_is_invited_promoted_reset_and_removed(
    page, teacher, log_in, corpus, axe_violations
):
    load(corpus, aligned(("落雨[1]", "下雨(1)")))
    page.context.grant_permissions(["clipboard-read"])
    page.goto(MEMBERS)
    press(page, "Make a link")
    press(page, "Copy")
    link = page.evaluate("navigator.clipboard.readText()")
    assert axe_violations() == []

    page.context.clear_cookies()
    page.goto(link)
    assert axe_violations() == []
    page.get_by_label("Username").fill("阿明")
    choose_password(page, PASSWORD)
    press(page, "Make my account and join")
    expect(page.get_by_text("Welcome to Stories.")).to_be_visible()
    expect(page.get_by_role("link", name="Align the next pair")).to_be_visible()

    log_in(teacher)
    page.goto(MEMBERS)
    row = page.get_by_role("row", name="阿明")
    row.get_by_label("Role of 阿明").select_option("Reviewer")
    press(row, "Change role")
    expect(page.get_by_text("阿明 now has the role Reviewer.")).to_be_visible()
    press(row, "Reset password")
    page.goto(page.get_by_label("Password link").input_value())
    choose_password(page, "a new long password")
    press(page, "Save")
    expect(page.get_by_text("Your new password is saved.")).to_be_visible()

    log_in(teacher)
    page.goto(MEMBERS)
    click(row.get_by_role("link", name="Remove"))
    expect(page.get_by_role("heading", name="Remove 阿明?")).to_be_visible()
    assert axe_violations() == []
    press(page, "Remove")
    expect(page.get_by_text("阿明 was removed.")).to_be_visible()
    page.goto(link)
    expect(page.get_by_role("heading", name="This link no longer works")).to_be_visible()


def test_someone_with_an_account_logs_in_on_the_way(page, member, corpus):
    member("guest", None)
    invitation = corpus.invitations.create(role=Role.VIEWER, expires_at="2999-01-01T00:00Z")
    page.goto(invitation.get_absolute_url())
    click(page.get_by_role("link", name="I already have an account here"))
    page.get_by_label("Username").fill("guest")
    choose_password(page, PASSWORD)
    press(page, "Log in")
    press(page, "Join as guest")
    expect(page.get_by_text("Welcome to Stories.")).to_be_visible()


def test_a_new_token_works_in_the_api_viewer(page, teacher, live_server, axe_violations):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/accounts/tokens/")
    page.get_by_label("Name").fill("trying it out")
    press(page, "Make a token")
    token = page.get_by_label("Token", exact=True).input_value()
    assert axe_violations() == []

    page.get_by_role("link", name="Explore the API").click()
    press(page, "Authorize")
    page.locator(".auth-container input").fill(token)
    press(page, "Apply credentials")
    press(page, "Close")
    page.get_by_text("List corpora").click()
    press(page, "Try it out")
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text('"slug": "stories"')
    assert axe_violations() == []
    assert all(url.startswith(live_server.url) for url in requested)
