from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare

from corpus_app.people.first_admin import needs_admin, setup_token
from corpus_app.people.forms import NewAccountForm


@login_not_required
def create_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, setup_token()):
        raise Http404
    if not needs_admin():
        return redirect("login")
    form = NewAccountForm(request.POST or None, instance=User(is_superuser=True, is_staff=True))
    if form.is_valid() and (admin := form.create()):
        login(request, admin)
        return redirect("corpora")
    return render(request, "registration/setup.html", {"form": form})
