from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from corpus_app.models import Corpus, Role
from corpus_app.people.forms import NewAccountForm
from tests.people.helpers import MEMBERS, NEW_PASSWORD, invite, logged_in, roles

pytestmark = pytest.mark.usefixtures("teacher")


def sign_up(invitation, name, password=NEW_PASSWORD):
    fields = {"username": name, "password1": password, "password2": password}
    return Client().post(invitation.get_absolute_url(), fields, follow=True)


def test_one_link_lets_a_whole_class_join(client, corpus):
    invitation = invite(client, corpus)
    assert f"http://testserver{invitation.get_absolute_url()}" in client.get(MEMBERS).text
    for name in "first", "阿明":
        assert "Welcome to Stories" in sign_up(invitation, name).text
    assert roles(corpus) == {"teacher": Role.ADMIN, "first": Role.ANNOTATOR, "阿明": Role.ANNOTATOR}


def test_an_existing_account_joins_only_by_pressing_the_button(client, corpus, member):
    url, outsider = invite(client, corpus).get_absolute_url(), logged_in(member("outsider", None))
    assert "Join as outsider" in outsider.get(url).text
    assert "outsider" not in roles(corpus)
    outsider.post(url)
    assert roles(corpus)["outsider"] == Role.ANNOTATOR


@pytest.mark.parametrize(
    ("before", "after"), [(Role.VIEWER, Role.ANNOTATOR), (Role.REVIEWER, Role.REVIEWER)]
)
def test_a_link_raises_a_role_and_never_lowers_one(client, corpus, member, before, after):
    logged_in(member("student", before)).post(invite(client, corpus).get_absolute_url())
    assert roles(corpus)["student"] == after


@pytest.mark.parametrize(("name", "password"), [("Teacher", NEW_PASSWORD), ("student", "12345")])
def test_a_taken_name_or_a_weak_password_makes_no_account(client, corpus, name, password):
    assert "errorlist" in sign_up(invite(client, corpus), name, password).text
    assert User.objects.count() == 1


def test_a_name_that_is_taken_at_the_last_moment_is_an_ordinary_error():
    form = NewAccountForm(
        {"username": "twin", "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    )
    assert form.is_valid()
    User.objects.create_user("twin")
    assert form.create() is None
    assert "already exists" in form.errors["username"][0]


def test_an_expired_link_admits_nobody_and_names_no_corpus(client, corpus):
    invitation = invite(client, corpus)
    assert timedelta(days=6) < invitation.expires_at - timezone.now() <= timedelta(days=7)
    corpus.invitations.update(expires_at=timezone.now())
    reply = sign_up(invitation, "late")
    assert reply.status_code == 404
    assert "Stories" not in reply.text
    assert User.objects.count() == 1


def test_a_revoked_link_admits_nobody(client, corpus):
    invitation = invite(client, corpus)
    client.post(f"{MEMBERS}invitations/{invitation.pk}/revoke/")
    assert sign_up(invitation, "late").status_code == 404


def test_an_admin_cannot_revoke_another_corpus_s_link(client):
    other = Corpus.objects.create(slug="other", name="Other")
    invitation = other.invitations.create(role=Role.VIEWER, expires_at=timezone.now())
    client.post(f"{MEMBERS}invitations/{invitation.pk}/revoke/")
    assert other.invitations.exists()


def test_only_admins_see_the_links(client, corpus, member):
    key = invite(client, corpus, Role.ADMIN).key
    assert key not in logged_in(member("reviewer", Role.REVIEWER)).get(MEMBERS).text


@pytest.mark.parametrize(("action", "left_with"), [("remove", None), ("role", Role.VIEWER)])
def test_an_old_link_does_not_undo_a_removal_or_a_lower_role(
    client, corpus, annotator, action, left_with
):
    old = invite(client, corpus)
    client.post(f"{MEMBERS}{annotator.pk}/{action}/", {"role": Role.VIEWER})
    assert logged_in(annotator).post(old.get_absolute_url()).status_code == 404
    assert roles(corpus).get("annotator") == left_with
    assert sign_up(old, "classmate").status_code == 200
    logged_in(annotator).post(invite(client, corpus).get_absolute_url())
    assert roles(corpus)["annotator"] == Role.ANNOTATOR


def test_removing_someone_can_revoke_every_link(client, corpus, annotator):
    invite(client, corpus)
    client.post(f"{MEMBERS}{annotator.pk}/remove/", {"revoke_invitations": "on"})
    assert not corpus.invitations.exists()


def test_links_that_a_former_admin_could_rise_by_are_revoked(client, corpus, member):
    for role in Role.ANNOTATOR, Role.ADMIN:
        invite(client, corpus, role)
    client.post(f"{MEMBERS}{member('assistant', Role.ADMIN).pk}/role/", {"role": Role.REVIEWER})
    assert [invitation.role for invitation in corpus.invitations.all()] == [Role.ANNOTATOR]


@pytest.mark.parametrize(("host", "warns"), [("127.0.0.1:8000", True), ("testserver", False)])
def test_a_link_that_works_only_on_this_computer_says_so(client, corpus, host, warns):
    invite(client, corpus)
    assert ("--host 0.0.0.0" in client.get(MEMBERS, headers={"Host": host}).text) == warns


def test_a_link_made_on_the_server_s_own_computer_reaches_others(client, corpus, member, settings):
    client.force_login(member("host", Role.ADMIN))
    url, here = "/corpora/stories/members/", {"Host": "127.0.0.1:8000"}
    client.post(f"{url}invitations/", {"role": Role.ANNOTATOR, "days": 7})
    assert "only on this computer" in client.get(url, headers=here).text
    settings.SHARED_URL = "http://192.168.1.20:8000"
    page = client.get(url, headers=here).text
    assert "http://192.168.1.20:8000/join/" in page and "only on this computer" not in page


def test_a_new_person_takes_the_invitation_on_a_shared_tablet(client, corpus, member):
    url, tablet = invite(client, corpus).get_absolute_url(), logged_in(member("last", None))
    assert "I am someone else" in tablet.get(url).text
    assert "Make my account" in tablet.post("/accounts/logout/", {"next": url}, follow=True).text


@pytest.mark.parametrize(("password", "joined"), [(NEW_PASSWORD, {"new"}), ("12345", set())])
def test_a_new_persons_form_never_lets_in_whoever_is_logged_in(
    client, corpus, member, password, joined
):
    fields = {"username": "new", "password1": password, "password2": password}
    logged_in(member("last", None)).post(invite(client, corpus).get_absolute_url(), fields)
    assert set(roles(corpus)) == {"teacher", *joined}
