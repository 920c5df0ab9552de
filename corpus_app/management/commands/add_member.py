import getpass
import sys
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.management import CommandError, CommandParser
from django.db import transaction

from corpus_app.management.base import CorpusCommand, find_corpus
from corpus_app.models import Role
from corpus_app.people.members import set_role
from corpus_app.people.tokens import create_token

_ROLES = {role.name.lower(): role for role in Role}


class Command(CorpusCommand):
    help = (
        "Give someone a role in a corpus, and print a new API token for them."
        " A new account's password is read from standard input."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("username", metavar="USER")
        parser.add_argument("--role", required=True, choices=_ROLES, type=str.lower)

    def handle(self, *, username: str, slug: str, role: str, **_: Any) -> None:
        corpus = find_corpus(slug)
        username = User.normalize_username(username)
        user = User.objects.filter(username=username).first() or _new_user(username)
        with transaction.atomic():
            user.save()
            set_role(corpus, user, _ROLES[role])
            token = create_token(user, "add_member")
        self.say(f"{user} is now in {slug} as {role}. API token:")
        self.stdout.write(token)


def _new_user(username: str) -> User:
    user = User(username=username)
    user.clean_fields(exclude=["password"])
    password = getpass.getpass() if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
    if not password:
        raise CommandError("A new account needs a password, on standard input.")
    validate_password(password, user)
    user.set_password(password)
    return user
