import pytest
from django.core.cache import cache

from tests.helpers import aligned, load
from tests.translate.pairs import ALL


@pytest.fixture
def pairs(corpus):
    return load(corpus, aligned(*ALL), reviewed=True)


@pytest.fixture
def member_client(client, annotator):
    client.force_login(annotator)
    return client


@pytest.fixture(autouse=True)
def _forget_request_rates():
    cache.clear()
