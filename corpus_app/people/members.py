"""Every change to who is in a corpus. Pages and commands all come here."""

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from corpus_app.models import Corpus, Invitation, Membership, Role
from corpus_app.text.errors import InputError

_NO_ROLE = 0


def corpora_of(user: User | AnonymousUser, role: Role = Role.VIEWER) -> QuerySet[Corpus]:
    """Where the user has at least this role. A site admin has every role everywhere."""
    if user.is_superuser:
        return Corpus.objects.all()
    return Corpus.objects.filter(memberships__user__pk=user.pk or 0, memberships__role__gte=role)


def may_create_corpora(user: User | AnonymousUser) -> bool:
    """A site admin may, and so may the admin of any corpus."""
    return user.is_superuser or corpora_of(user, Role.ADMIN).exists()


@transaction.atomic
def found(corpus: Corpus, admin: User) -> Corpus:
    """Save a new corpus, with its first admin."""
    corpus.validate_constraints()
    corpus.save()
    corpus.memberships.create(user=admin, role=Role.ADMIN)
    return corpus


def listed(corpus: Corpus) -> QuerySet[Membership]:
    return corpus.memberships.select_related("user").order_by("user__username")


def role_of(user: User, corpus: Corpus) -> int:
    """The role that the user holds as a member, or 0."""
    membership = corpus.memberships.filter(user=user).first()
    return membership.role if membership else _NO_ROLE


@transaction.atomic
def set_role(corpus: Corpus, user: User, role: int) -> None:
    _lock(corpus)
    _take_rights_above(role, corpus, user)
    corpus.memberships.update_or_create(user=user, defaults={"role": role})


@transaction.atomic
def remove(corpus: Corpus, user: User, *, revoke_invitations: bool = False) -> None:
    """Their account and their work stay, and the history still names them."""
    _lock(corpus)
    _take_rights_above(_NO_ROLE, corpus, user)
    corpus.memberships.filter(user=user).delete()
    if revoke_invitations:
        corpus.invitations.all().delete()
    _revoke_needless_tokens(user)


def remove_everyone(corpus: Corpus) -> None:
    """For a corpus that is being deleted."""
    users = [membership.user for membership in listed(corpus)]
    corpus.invitations.all().delete()
    corpus.memberships.all().delete()
    for user in users:
        _revoke_needless_tokens(user)


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """Join a corpus, or rise to the invitation's role. A higher role stays."""
    corpus = invitation.corpus
    _lock(corpus)
    if role_of(user, corpus) >= invitation.role:
        return
    if not corpus.invitations.open().exclude(closed_to=user).filter(pk=invitation.pk).exists():
        raise PermissionDenied
    set_role(corpus, user, invitation.role)


def _revoke_needless_tokens(user: User) -> None:
    """Someone who has left their last corpus loses their tokens."""
    if not user.is_superuser and not user.memberships.exists():
        user.api_tokens.all().delete()


def _lock(corpus: Corpus) -> None:
    """One change at a time, or two admins could each step down and leave none."""
    Corpus.objects.lock(pk=corpus.pk)


def _take_rights_above(role: int, corpus: Corpus, user: User) -> None:
    old_role = role_of(user, corpus)
    if old_role <= role:
        return
    ways_back = corpus.invitations.filter(role__gt=role)
    if old_role == Role.ADMIN:
        admins = corpus.memberships.filter(role=Role.ADMIN, user__is_active=True)
        if not admins.exclude(user=user).exists():
            raise InputError("A corpus needs an admin. Make someone else an admin first.")
        # A former admin knows every invitation link, and could rejoin with a new account.
        ways_back.delete()
    for invitation in ways_back.open():
        invitation.closed_to.add(user)
    if role < Role.ANNOTATOR:
        claimed = corpus.pairs.filter(claimed_by=user)
        claimed.update(claimed_by=None, claimed_until=None, is_handed_out=False)
