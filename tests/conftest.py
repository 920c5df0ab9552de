import io
import os
import sys

import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.core.management import call_command
from hypothesis import HealthCheck, settings

from corpus_app.corpora.sample import read_starter_pairs
from corpus_app.learning.encoder import is_installed
from corpus_app.models import Corpus, Role
from corpus_app.training import spacer
from tests.helpers import PASSWORD, aligned, load
from tests.translated_pairs import ALL

# Seeded, so that a failure comes back on every run.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture
def corpus(db):
    return Corpus.objects.create(slug="stories", name="Stories")


@pytest.fixture
def member(corpus):
    """Makes an account with a role in the corpus, or with none for an outsider."""

    def make(name, role=Role.ANNOTATOR):
        user = User.objects.create_user(name, password=PASSWORD)
        if role:
            corpus.memberships.create(user=user, role=role)
        return user

    return make


@pytest.fixture
def annotator(member):
    return member("annotator")


@pytest.fixture
def run(db, monkeypatch):
    """Runs a command and gives its standard output. Its messages are in `run.messages`."""

    def command(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        output, messages = io.StringIO(), io.StringIO()
        call_command(*map(str, arguments), stdout=output, stderr=messages)
        command.messages = messages.getvalue()
        return output.getvalue()

    return command


@pytest.fixture
def pairs(corpus):
    return load(corpus, aligned(*ALL), reviewed=True)


@pytest.fixture
def member_client(client, annotator):
    client.force_login(annotator)
    return client


@pytest.fixture(scope="session")
def encoder_name():
    """A real encoder, which is downloaded on first use."""
    if not is_installed() and not os.environ.get("CI"):
        pytest.skip("The encoder extra is not installed.")
    return "google-bert/bert-base-chinese"


@pytest.fixture(autouse=True)
def _encode_few_starter_pairs(monkeypatch):
    """A real encoder takes half a minute over all of them."""
    monkeypatch.setattr(spacer, "read_starter_pairs", lambda path: read_starter_pairs(path)[:10])


@pytest.fixture(autouse=True)
def _translate_without_starter_pairs(monkeypatch):
    """They would add seconds to every training. Tests of them put them back."""
    monkeypatch.setattr("translate_app.translator.data.starter_pairs", list)


@pytest.fixture(autouse=True)
def _forget_request_rates():
    cache.clear()
