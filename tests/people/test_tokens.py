from django.contrib.auth.models import User
from django.utils import timezone

from corpus_app.models import ApiToken
from corpus_app.people.tokens import create_token
from tests.helpers import PASSWORD
from tests.people.helpers import token_status

TOKENS = "/accounts/tokens/"


def test_a_token_is_shown_once_and_never_stored(client, teacher):
    reply = client.post(TOKENS, {"name": "my script"})
    key = reply.context["key"]
    assert key in reply.text
    assert token_status(key) == 200
    later = client.get(TOKENS).text
    assert "my script" in later
    assert key not in later
    stored = ApiToken.objects.values().get()
    assert key not in str(stored)
    assert stored["last_used_on"] == timezone.localdate()
    assert token_status(stored["digest"]) == 401


def test_reloading_the_page_makes_no_second_token(client, teacher):
    for _ in range(2):
        client.post(TOKENS, {"name": "my script"})
    assert ApiToken.objects.count() == 1


def test_revoking_one_token_leaves_the_others(client, teacher):
    keys = [create_token(teacher, name) for name in ("old", "new")]
    client.post(f"{TOKENS}{ApiToken.objects.get(name='old').pk}/revoke/")
    assert [token_status(key) for key in keys] == [401, 200]


def test_nobody_sees_or_revokes_another_person_s_token(client, teacher, annotator):
    key = create_token(annotator, "their script")
    assert "their script" not in client.get(TOKENS).text
    client.post(f"{TOKENS}{ApiToken.objects.get().pk}/revoke/")
    assert token_status(key) == 200


def test_a_switched_off_account_s_token_is_refused(annotator):
    key = create_token(annotator, "script")
    User.objects.update(is_active=False)
    assert token_status(key) == 401


def test_add_member_prints_a_working_token_and_nothing_else_each_time(run, corpus):
    command = "add_member", "student", "--corpus", "stories", "--role", "viewer"
    outputs = [run(*command, stdin=PASSWORD), run(*command)]
    assert [token_status(output.removesuffix("\n")) for output in outputs] == [200, 200]
