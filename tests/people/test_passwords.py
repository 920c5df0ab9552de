from datetime import datetime, timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.test import Client
from django.utils import timezone

from corpus_app.models import Corpus, Role
from corpus_app.people.tokens import create_token
from tests.helpers import PASSWORD
from tests.people.helpers import MEMBERS, NEW_PASSWORD, logged_in, token_status

LOGIN = "/accounts/login/"


def reset_link(client, user):
    return client.post(f"{MEMBERS}{user.pk}/password/").context.get("path")


def choose_password(link):
    return Client().post(link, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD})


def log_in(name, password, url=LOGIN, address="192.0.2.1"):
    """The status: 302 lets them in, 200 asks again, and 429 is a lockout."""
    fields = {"username": name, "password": password}
    return Client(REMOTE_ADDR=address).post(url, fields).status_code


def lock_out(name, url=LOGIN):
    assert [log_in(name, "wrong", url) for _ in range(5)] == [200, 200, 200, 200, 429]


def join_another_corpus(user, role=Role.VIEWER):
    Corpus.objects.get_or_create(slug="other")[0].memberships.create(user=user, role=role)


def test_a_link_sets_a_password_once_and_shuts_out_old_sessions(client, teacher, annotator):
    session, key = logged_in(annotator), create_token(annotator, "script")
    link = reset_link(client, annotator)
    assert choose_password(link).status_code == 302
    assert choose_password(link).status_code == 404
    assert session.get("/corpora/stories/").status_code == 302
    assert token_status(key) == 401
    assert (log_in("annotator", PASSWORD), log_in("annotator", NEW_PASSWORD)) == (200, 302)


def test_changing_one_s_own_password_says_so_and_keeps_the_login(client, teacher):
    new = dict.fromkeys(["new_password1", "new_password2"], NEW_PASSWORD)
    reply = client.post("/accounts/password/", {"old_password": PASSWORD, **new}, follow=True)
    assert "Your new password is saved." in reply.text
    assert client.get(MEMBERS).status_code == 200


def test_a_link_lapses_after_a_day(client, teacher, annotator, monkeypatch):
    link = reset_link(client, annotator)
    later = datetime.now() + timedelta(hours=25)
    monkeypatch.setattr(PasswordResetTokenGenerator, "_now", lambda self: later)
    assert choose_password(link).status_code == 404


def test_a_corpus_admin_cannot_reset_a_site_admin(client, teacher, annotator):
    User.objects.filter(pk=annotator.pk).update(is_superuser=True)
    assert reset_link(client, annotator) is None


def test_a_reset_needs_the_admin_role_in_each_of_the_person_s_corpora(client, teacher, annotator):
    join_another_corpus(annotator)
    join_another_corpus(teacher, Role.REVIEWER)
    assert reset_link(client, annotator) is None
    assert reset_link(logged_in(User.objects.create_superuser("root")), annotator)
    teacher.memberships.update(role=Role.ADMIN)
    assert reset_link(client, annotator)


def test_a_link_dies_when_the_account_gains_rights(client, teacher, annotator):
    link = reset_link(client, annotator)
    join_another_corpus(annotator)
    assert choose_password(link).status_code == 404


def test_a_link_dies_when_its_maker_is_no_longer_an_admin(client, teacher, annotator):
    link = reset_link(client, annotator)
    teacher.memberships.update(role=Role.REVIEWER)
    assert choose_password(link).status_code == 404


def test_a_link_cannot_be_passed_off_as_a_site_admin_s(client, teacher, annotator):
    link, root = reset_link(client, annotator), User.objects.create_superuser("root")
    forged = link.replace(f"/reset/{teacher.pk}/", f"/reset/{root.pk}/")
    assert choose_password(forged).status_code == 404


@pytest.mark.parametrize("url", [LOGIN, "/admin/login/"])
def test_five_wrong_passwords_lock_out_even_the_right_one(db, url):
    User.objects.create_superuser("root", password=PASSWORD)
    lock_out("root", url)
    reply = Client(REMOTE_ADDR="192.0.2.1").post(url, {"username": "root", "password": PASSWORD})
    assert reply.status_code == 429
    assert "15 minutes" in reply.text
    assert "reset your password" in reply.text


def test_a_lockout_spares_classmates_and_other_addresses(annotator, member):
    member("classmate")
    lock_out("annotator")
    assert log_in("classmate", PASSWORD) == 302
    assert log_in("annotator", PASSWORD, address="192.0.2.2") == 302


def test_a_lockout_ends_after_15_minutes(annotator):
    lock_out("annotator")
    for minutes, status in (14, 429), (16, 302):
        AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=minutes))
        assert log_in("annotator", PASSWORD) == status


def test_a_reset_ends_a_lockout(client, teacher, annotator):
    lock_out("annotator")
    choose_password(reset_link(client, annotator))
    assert log_in("annotator", NEW_PASSWORD) == 302


def test_a_wrong_password_is_not_recorded(annotator):
    log_in("annotator", "almost my password")
    assert "almost" not in str(AccessAttempt.objects.values().get())


def test_switching_the_language_on_a_forms_answer_leads_to_a_page(client, teacher, annotator):
    sent = {"language": "zh-hant", "next": f"/corpora/stories/members/{annotator.pk}/password/"}
    reply = client.post("/language/", sent, follow=True, headers={"Accept": "text/html"})
    assert (reply.status_code, reply.request["PATH_INFO"]) == (200, "/corpora/stories/members/")
