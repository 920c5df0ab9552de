import os
import shutil
import threading
import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.core.signals import request_finished, request_started
from django.test import Client
from playwright.sync_api import expect

from tests.browser.editor_page import EditorPage

# Only a failing test waits this long, and a busy machine should not make one fail.
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, browser_name):
    """The system's browser where there is one, and otherwise Playwright's own."""
    own = {}
    if browser_name == "chromium":
        own = {"executable_path": shutil.which("chromium") or shutil.which("chromium-browser")}
    elif browser_name == "firefox" and (path := shutil.which("firefox")):
        # This channel drives an unpatched Firefox, over WebDriver BiDi.
        own = {"executable_path": path, "channel": "moz-firefox"}
        # The test mode only pretends to have the focus, and so gets no input method.
        pretends = "LANGGEH_INPUT_METHOD" not in os.environ
        own["firefox_user_prefs"] = {"focusmanager.testmode": pretends}
    return browser_type_launch_args | own


@pytest.fixture
def browser_context_args(browser_context_args, live_server):
    viewport = {"width": 1366, "height": 850}
    return {**browser_context_args, "base_url": live_server.url, "viewport": viewport}


@pytest.fixture
def quiet_before_the_flush(transactional_db):
    """Emptying the database could deadlock with a request that the closed page left running."""
    running = set()

    def note(signal, **_):
        (running.add if signal is request_started else running.discard)(threading.get_ident())

    request_started.connect(note)
    request_finished.connect(note)
    yield
    deadline = time.monotonic() + 10
    while running and time.monotonic() < deadline:
        time.sleep(0.01)


@pytest.fixture
def page(quiet_before_the_flush, page):
    """A page whose script errors and blocked inline code fail the test."""
    errors = []
    page.on("pageerror", lambda error: errors.append(error.stack or repr(error)))
    page.on("console", lambda m: "Content Security Policy" in m.text and errors.append(m.text))
    yield page
    # Firefox also reports a font that was still on its way when the page was left.
    assert [error for error in errors if "status=2152398850" not in error] == []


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
        # Contrast is judged at rest, not halfway through a fade.
        page.evaluate("document.getAnimations().forEach(a => a.transitionProperty && a.finish())")
        violations = Axe().run(page).response["violations"]
        return [(v["id"], [node["html"] for node in v["nodes"]]) for v in violations]

    return find


@pytest.fixture
def editor(page, log_in, annotator):
    log_in(annotator)
    return EditorPage(page)
