from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare

from corpus_app.first_start import needs_admin, setup_token


@login_not_required
def create_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, setup_token()):
        raise Http404
    if not needs_admin():
        return redirect("login")
    form = UserCreationForm[User](
        request.POST or None, instance=User(is_superuser=True, is_staff=True)
    )
    if form.is_valid():
        login(request, form.save())
        return redirect("corpora")
    return render(request, "registration/setup.html", {"form": form})
