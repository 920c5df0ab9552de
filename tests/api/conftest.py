import pytest

from corpus_app.models import Role
from tests.api.client import Api
from tests.helpers import aligned, load


@pytest.fixture
def api(annotator):
    return Api(annotator)


@pytest.fixture
def admin_api(member):
    return Api(member("teacher", Role.ADMIN))


@pytest.fixture
def pairs(corpus):
    """Three unreviewed pairs with no links."""
    text = ".d. 我 欲 食飯\n.m. 我 要 吃飯\n<\\br>\n.d. 伊 來矣\n.m. 他 來了\n<\\br>\n"
    return load(corpus, text + ".d. 落雨\n.m. 下雨\n<\\br>\n")


@pytest.fixture
def reviewed(corpus):
    text = aligned(("阿母[1] 佇厝[2]", "媽媽(1) 在家(2)"), ("阿母[1] 來矣[2]", "媽媽(1) 來了(2)"))
    return load(corpus, text, reviewed=True, name="reviewed.txt")
