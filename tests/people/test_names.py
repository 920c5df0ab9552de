import unicodedata

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client

from tests.people.helpers import NEW_PASSWORD, invite

NAME = "Lîm-Tsi̍t"
PASSWORDS = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


@pytest.mark.parametrize("way", ["invitation", "add_member", "admin site", "createsuperuser"])
def test_a_name_with_tone_marks_is_taken_and_logs_in_however_it_is_composed(
    corpus, admin_client, run, monkeypatch, way
):
    typed = unicodedata.normalize("NFD", NAME)
    if way == "invitation":
        url = invite(admin_client, corpus).get_absolute_url()
        Client().post(url, {"username": typed, **PASSWORDS})
    elif way == "add_member":
        run("add_member", typed, "--corpus=stories", "--role=viewer", stdin=NEW_PASSWORD)
    elif way == "admin site":
        admin_client.post("/admin/auth/user/add/", {"username": typed, **PASSWORDS})
    else:
        monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", NEW_PASSWORD)
        call_command("createsuperuser", username=typed, email="a@example.org", interactive=False)
    assert User.objects.filter(username=NAME).exists()
    for form in "NFC", "NFD":
        fields = {"username": unicodedata.normalize(form, NAME), "password": NEW_PASSWORD}
        assert Client().post("/accounts/login/", fields).status_code == 302


@pytest.mark.parametrize("name", ["two words", "\u030da", "a<b", "amy\ufe0f"])
def test_spaces_signs_and_invisible_marks_are_refused(corpus, run, name):
    with pytest.raises(CommandError, match="tone marks"):
        run("add_member", name, "--corpus=stories", "--role=viewer", stdin=NEW_PASSWORD)
