"""One-time links that let a person choose a new password. An admin makes one and hands it over."""

from axes.utils import reset as lift_lockout
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.urls import reverse

from corpus_app.models import Role
from corpus_app.people.members import corpora_of


def may_reset(admin: User, user: User) -> bool:
    """Whoever holds the link can take the account, so it must bring the admin no new rights."""
    if not admin.is_active or not user.is_active:
        return False
    if admin.is_superuser:
        return True
    return (
        not (user.is_superuser or user.is_staff)
        and user.memberships.exists()
        and not user.memberships.exclude(corpus__in=corpora_of(admin, Role.ADMIN)).exists()
    )


def reset_path(admin: User, user: User) -> str:
    return reverse("new_password", args=[admin.pk, user.pk, _signer(admin).make_token(user)])


def user_to_reset(admin_id: int, user_id: int, token: str) -> User | None:
    """Whose link this is, if it is still good. Rights may have changed since it was made."""
    admin, user = (User.objects.filter(pk=pk).first() for pk in (admin_id, user_id))
    if admin and user and _signer(admin).check_token(user, token) and may_reset(admin, user):
        return user
    return None


@transaction.atomic
def reset(form: "SetPasswordForm[User]") -> User:
    """Shuts out whoever had the account before. A new password ends their sessions by itself."""
    user = form.save()
    user.api_tokens.all().delete()
    lift_lockout(username=user.username)
    return user


def _signer(admin: User) -> PasswordResetTokenGenerator:
    """Its tokens lapse with time, and when the user logs in or gets a new password."""
    signer = PasswordResetTokenGenerator()
    signer.key_salt = f"langgeh.reset-by-{admin.pk}"
    return signer
