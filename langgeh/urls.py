from django.contrib import admin
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path, register_converter
from django.urls.converters import PathConverter
from django.views.i18n import set_language

from corpus_app.api.errors import not_found
from corpus_app.views.accounts import ChangePassword
from langgeh import views


class AnyPath(PathConverter):
    """Even one with a line break in it."""

    regex = r"[\s\S]+"


register_converter(AnyPath, "any")

handler400 = views.bad_request
handler500 = views.server_error

urlpatterns = [
    path("", include("corpus_app.urls")),
    path("", include("alignment_app.urls")),
    path("", include("translate_app.urls")),
    path("api/", include("corpus_app.api.urls")),
    path("api/", include("alignment_app.api.urls")),
    path("api/", include("translate_app.api.urls")),
    # Last, so that a program gets JSON even for an address that is not there.
    path("api/<any:rest>/", not_found, name="api_not_found"),
    path("accounts/login/", auth_views.LoginView.as_view(), name="login"),
    path("accounts/logout/", login_not_required(auth_views.LogoutView.as_view()), name="logout"),
    path("accounts/password/", ChangePassword.as_view(), name="password_change"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("health/", views.health, name="health"),
    path("admin/", admin.site.urls),
]
