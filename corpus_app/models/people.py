import secrets
from datetime import datetime

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from corpus_app.models.corpora import Corpus, Role


def new_invitation_key() -> str:
    # Hex, because chat programs drop a hyphen or an underscore from the end of a link.
    return secrets.token_hex(16)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self, now: datetime | None = None) -> "InvitationQuerySet":
        return self.filter(expires_at__gt=now or timezone.now())


class Invitation(models.Model):
    """A link that lets any number of people into a corpus. Revoking it deletes it."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="invitations")
    key = models.CharField(max_length=32, unique=True, default=new_invitation_key)
    role = models.PositiveSmallIntegerField(choices=Role)
    expires_at = models.DateTimeField()
    # People who were removed or given a lower role while the link was out.
    closed_to = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.get_role_display()} in {self.corpus}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.key])


class ApiToken(models.Model):
    """Acts as its owner, with whatever roles they have at the time. Only its hash is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(_("name"), max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_on = models.DateField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
