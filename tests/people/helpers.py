from django.test import Client

from corpus_app.models import Role

MEMBERS = "/corpora/stories/members/"
NEW_PASSWORD = "another long password"


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


def roles(corpus):
    return {m.user.username: Role(m.role) for m in corpus.memberships.all()}


def invite(client, corpus, role=Role.ANNOTATOR):
    client.post(f"{MEMBERS}invitations/", {"role": role, "days": 7})
    return corpus.invitations.first()


def token_status(key, url="/api/corpora/stories/"):
    return Client().get(url, headers={"Authorization": f"Token {key}"}).status_code
