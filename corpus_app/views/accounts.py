"""What people do for their own account: join, choose a new password, and keep API tokens."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.models import User
from django.contrib.auth.views import PasswordChangeView
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from corpus_app.access import MemberRequest
from corpus_app.models import Invitation
from corpus_app.people import members, passwords
from corpus_app.people.forms import NewAccountForm, TokenForm
from corpus_app.people.tokens import create_token


@login_not_required
@never_cache
def join(request: HttpRequest, key: str) -> HttpResponse:
    invitation = Invitation.objects.open().filter(key=key).first()
    if invitation is None:
        return _dead_link(request)
    # On a shared device, someone else may have logged in since the form was shown.
    form = NewAccountForm(request.POST if "username" in request.POST else None)
    if form.is_valid() and (user := form.create()):
        login(request, user)
    if request.method == "POST" and not form.errors and isinstance(request.user, User):
        return _accept(request, invitation, request.user)
    return render(request, "registration/join.html", {"invitation": invitation, "form": form})


@login_not_required
@never_cache
def new_password(request: HttpRequest, admin_id: int, user_id: int, token: str) -> HttpResponse:
    user = passwords.user_to_reset(admin_id, user_id, token)
    if user is None:
        return _dead_link(request)
    form = SetPasswordForm(user, request.POST or None)
    if form.is_valid():
        login(request, passwords.reset(form))
        messages.success(request, gettext("Your new password is saved."))
        return redirect("corpora")
    return render(request, "registration/new_password.html", {"form": form})


class ChangePassword(PasswordChangeView):
    template_name = "registration/password.html"
    success_url = reverse_lazy("corpora")

    def form_valid(self, form: PasswordChangeForm) -> HttpResponse:
        messages.success(self.request, gettext("Your new password is saved."))
        return super().form_valid(form)


@never_cache
def tokens(request: MemberRequest) -> HttpResponse:
    form, key = TokenForm(request.user, request.POST or None), None
    if form.is_valid():
        form, key = TokenForm(request.user), create_token(request.user, form.cleaned_data["name"])
    return render(request, "people/tokens.html", {"form": form, "key": key})


@require_POST
def revoke_token(request: MemberRequest, token_id: int) -> HttpResponse:
    get_object_or_404(request.user.api_tokens, pk=token_id).delete()
    messages.success(request, gettext("The token no longer works."))
    return redirect("tokens")


def _accept(request: HttpRequest, invitation: Invitation, user: User) -> HttpResponse:
    try:
        members.accept(invitation, user)
    except PermissionDenied:
        return _dead_link(request)
    messages.success(request, gettext("Welcome to %(corpus)s.") % {"corpus": invitation.corpus})
    return redirect(invitation.corpus)


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "registration/dead_link.html", status=404)
