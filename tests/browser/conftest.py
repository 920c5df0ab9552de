import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect

from tests.browser.editor_page import EditorPage

# Only a failing test waits this long, and a busy machine should not make one fail.
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    """The system's Chromium where there is one, and otherwise Playwright's own."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    return {**browser_type_launch_args, **({"executable_path": path} if path else {})}


@pytest.fixture
def browser_context_args(browser_context_args, live_server):
    viewport = {"width": 1366, "height": 850}
    return {**browser_context_args, "base_url": live_server.url, "viewport": viewport}


@pytest.fixture
def page(transactional_db, page):
    """A page whose script errors and blocked inline code fail the test."""
    errors = []
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.on("console", lambda m: "Content Security Policy" in m.text and errors.append(m.text))
    yield page
    assert errors == []


@pytest.fixture
def log_in(page, live_server):
    def as_user(user):
        client = Client()
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        page.context.add_cookies(
            [{"name": name, "value": client.cookies[name].value, "url": live_server.url}]
        )

    return as_user


@pytest.fixture
def axe_violations(page):
    def find():
        violations = Axe().run(page).response["violations"]
        return [(v["id"], [node["html"] for node in v["nodes"]]) for v in violations]

    return find


@pytest.fixture
def editor(page, log_in, annotator):
    log_in(annotator)
    return EditorPage(page)
