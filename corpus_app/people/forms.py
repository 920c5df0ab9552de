from datetime import timedelta
from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from corpus_app.models import Corpus, Invitation, Role

INVITATION_DAYS = {1: _("One day"), 7: _("One week"), 30: _("30 days")}


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        label=_("Role"), choices=Role.choices, coerce=int, initial=Role.ANNOTATOR
    )


class InvitationForm(RoleForm):
    days = forms.TypedChoiceField(
        label=_("Works for"),
        choices=INVITATION_DAYS.items(),
        coerce=int,
        initial=7,
    )

    def save(self, corpus: Corpus) -> Invitation:
        expires_at = timezone.now() + timedelta(days=self.cleaned_data["days"])
        return corpus.invitations.create(role=self.cleaned_data["role"], expires_at=expires_at)


class NewAccountForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {
            "username": _("Others see it beside your work. Chinese characters are fine; no spaces.")
        }

    def create(self) -> User | None:
        """None if the name was taken while the password was being hashed."""
        user = self.save(commit=False)
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            self.add_error("username", user.unique_error_message(User, ["username"]))
            return None
        return user


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=100, help_text=_("What you will use it for, such as a script.")
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_name(self) -> str:
        # This also keeps a reload of the page from making a second token.
        name: str = self.cleaned_data["name"]
        if self.user.api_tokens.filter(name=name).exists():
            raise forms.ValidationError(_("You already have a token with this name."))
        return name
