import pytest

from corpus_app.models import Role


@pytest.fixture
def teacher(member, client):
    """The corpus's admin, logged in."""
    user = member("teacher", Role.ADMIN)
    client.force_login(user)
    return user
