"""The members page, and what an admin does from it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from corpus_app.access import MemberRequest, corpus_for
from corpus_app.models import Membership, Role
from corpus_app.people import members, passwords
from corpus_app.people.forms import InvitationForm, RoleForm
from corpus_app.text.errors import InputError


@never_cache
def member_list(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug)
    context = {
        "corpus": corpus,
        "memberships": members.listed(corpus),
        "roles": Role.choices,
        "form": InvitationForm(),
    }
    return render(request, "people/members.html", context)


@require_POST
def invite(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = corpus_for(request, slug, Role.ADMIN)
    form = InvitationForm(request.POST)
    if form.is_valid():
        form.save(corpus)
        messages.success(request, gettext("The link is ready. Copy it and send it to your team."))
    return redirect("members", slug)


@require_POST
def revoke_invitation(request: MemberRequest, slug: str, invitation_id: int) -> HttpResponse:
    get_object_or_404(corpus_for(request, slug, Role.ADMIN).invitations, pk=invitation_id).delete()
    messages.success(request, gettext("The link no longer works. Those who joined by it stay."))
    return redirect("members", slug)


@require_POST
def change_role(request: MemberRequest, slug: str, user_id: int) -> HttpResponse:
    membership, form = _membership_for(request, slug, user_id), RoleForm(request.POST)
    try:
        if form.is_valid():
            members.set_role(membership.corpus, membership.user, form.cleaned_data["role"])
            names = {"name": membership.user, "role": Role(form.cleaned_data["role"]).label}
            messages.success(request, gettext("%(name)s now has the role %(role)s.") % names)
    except InputError as error:
        messages.error(request, error.worded(gettext))
    return redirect("members", slug)


def remove_member(request: MemberRequest, slug: str, user_id: int) -> HttpResponse:
    membership = _membership_for(request, slug, user_id)
    corpus, user = membership.corpus, membership.user
    if request.method != "POST":
        return render(request, "people/remove.html", {"corpus": corpus, "member": user})
    try:
        members.remove(corpus, user, revoke_invitations="revoke_invitations" in request.POST)
    except InputError as error:
        messages.error(request, error.worded(gettext))
        return redirect("members", slug)
    messages.success(request, gettext("%(name)s was removed. Their work stays.") % {"name": user})
    return redirect("corpora") if user == request.user else redirect("members", slug)


@require_POST
@never_cache
def reset_link(request: MemberRequest, slug: str, user_id: int) -> HttpResponse:
    membership = _membership_for(request, slug, user_id)
    context = {"corpus": membership.corpus, "member": membership.user}
    if not passwords.may_reset(request.user, membership.user):
        return render(request, "people/reset_link.html", context, status=403)
    path = passwords.reset_path(request.user, membership.user)
    return render(request, "people/reset_link.html", {**context, "path": path})


def _membership_for(request: MemberRequest, slug: str, user_id: int) -> Membership:
    return get_object_or_404(corpus_for(request, slug, Role.ADMIN).memberships, user__pk=user_id)
