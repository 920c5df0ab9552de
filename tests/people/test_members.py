import pytest
from django.core.management import CommandError

from alignment_app.queue import Queue
from corpus_app.models import Corpus, Role
from corpus_app.people.tokens import create_token
from tests.helpers import aligned, confirm, load, stored
from tests.people.helpers import MEMBERS, logged_in, roles, token_status


@pytest.fixture
def pairs(corpus):
    return load(corpus, aligned(("我[1]", "我(1)"), ("伊[1]", "他(1)"), ("雨[1]", "雨(1)")))


def test_a_new_role_holds_from_the_next_request(client, teacher, annotator):
    student = logged_in(annotator)
    assert student.get("/corpora/stories/align/").status_code == 200
    client.post(f"{MEMBERS}{annotator.pk}/role/", {"role": Role.VIEWER})
    assert student.get("/corpora/stories/align/").status_code == 403


def test_removal_keeps_the_work_and_ends_access(client, teacher, annotator, pairs):
    confirm(annotator, pairs[0], "我[1]", "我(1)")
    student, key = logged_in(annotator), create_token(annotator, "script")
    assert token_status(key) == 200
    client.post(f"{MEMBERS}{annotator.pk}/remove/")
    assert student.get("/corpora/stories/").status_code == 404
    assert token_status(key) == 401
    assert stored(pairs[0])[0] == "reviewed"
    assert pairs[0].revisions.get(version=1).author == annotator


def test_after_removal_a_token_still_opens_its_owner_s_other_corpora(client, teacher, annotator):
    Corpus.objects.create(slug="other").memberships.create(user=annotator, role=Role.VIEWER)
    key = create_token(annotator, "script")
    client.post(f"{MEMBERS}{annotator.pk}/remove/")
    assert (token_status(key), token_status(key, "/api/corpora/other/")) == (404, 200)


@pytest.mark.parametrize("action", ["remove", "role"])
def test_the_claims_of_someone_who_may_no_longer_align_are_freed(
    client, corpus, teacher, annotator, pairs, action
):
    assert Queue(corpus, annotator).next_pair() == pairs[0]
    client.post(f"{MEMBERS}{annotator.pk}/{action}/", {"role": Role.VIEWER})
    assert Queue(corpus, teacher).next_pair() == pairs[0]


@pytest.mark.parametrize("action", ["remove", "role"])
def test_the_last_admin_stays_until_there_is_another(client, corpus, teacher, member, action):
    url = f"{MEMBERS}{teacher.pk}/{action}/"
    assert "needs an admin" in client.post(url, {"role": Role.VIEWER}, follow=True).text
    assert roles(corpus) == {"teacher": Role.ADMIN}
    member("successor", Role.ADMIN)
    assert client.post(url, {"role": Role.VIEWER}, follow=True).status_code == 200
    assert roles(corpus).get("teacher") != Role.ADMIN


def test_the_command_keeps_the_last_admin_too(run, teacher):
    with pytest.raises(CommandError, match="needs an admin"):
        run("add_member", "teacher", "--corpus", "stories", "--role", "viewer")


def test_an_account_outside_the_corpus_cannot_be_pulled_in(client, corpus, teacher, member):
    url = f"{MEMBERS}{member('outsider', None).pk}/role/"
    assert client.post(url, {"role": Role.VIEWER}).status_code == 404
    assert "outsider" not in roles(corpus)
