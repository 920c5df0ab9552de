"""Every URL, as a visitor, an outsider and each role. A new URL must join tests/site_map.py."""

import re
from itertools import product

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import User
from django.core.cache import cache

from corpus_app.models import Corpus, Role
from tests import site_map
from tests.site_map import IN_A_CORPUS, RULES, SECRET, address, client_of, routes, undone

ROUTES = dict(routes())
METHODS = "GET", "POST", "PUT", "PATCH", "DELETE"
# Enough for the searches to find the corpus's text, were they allowed to.
QUERY = {"query": "暗號", "key": "暗號", "phrase": "暗號", "text": "暗號", "format": "jsonl"}


@pytest.fixture
def private(db):
    cache.clear()
    return site_map.fill_corpus()


@pytest.fixture(params=["visitor", "outsider"])
def stranger(request, db):
    """The outsider is the admin of a corpus of their own."""
    return client_of(admin_elsewhere() if request.param == "outsider" else None)


def admin_elsewhere():
    user = User.objects.create_user("outsider")
    Corpus.objects.create(slug="own", name="Own").memberships.create(user=user, role=Role.ADMIN)
    return user


def ask(client, method, name, values, **query):
    """The status, and all that the reply says."""
    with undone():
        reply = client.generic(method, address(ROUTES[name], values), query_params=query)
        body = reply.getvalue().decode(errors="replace")
    client.cookies.pop("messages", None)
    return reply.status_code, f"{reply.get('Location')} {reply.get('Content-Disposition')} {body}"


def everything_stored():
    own = [apps.get_app_config(name) for name in ("corpus_app", "alignment_app", "translate_app")]
    models = [model for app in own for model in app.get_models() if model.__name__ != "ApiToken"]
    return [list(model.objects.order_by("pk").values()) for model in models]


def test_every_url_is_covered():
    covered = [*site_map.FOR_ANYONE, *site_map.FOR_ACCOUNTS, *IN_A_CORPUS]
    assert sorted(name for name, _route in routes()) == sorted(covered)


def test_every_method_of_the_api_is_covered(client):
    paths = client.get("/api/schema/").json()["paths"]
    braced = {name: re.sub(r"<\w+:(\w+)>", r"{\1}", f"/{route}") for name, route in ROUTES.items()}
    described = {(name, m.upper()) for name in IN_A_CORPUS for m in paths.get(braced[name], ())}
    assert described == {(name, method) for name, method, _ in RULES if name.startswith("api_")}


@pytest.mark.parametrize("role", Role)
def test_each_role_may_do_its_own_work_and_no_more(private, role):
    corpus, values = private
    user = User.objects.create_user("member")
    corpus.memberships.create(user=user, role=role)
    client, wrong = client_of(user), []
    for name, method, least in RULES:
        status, _ = ask(client, method, name, values, **QUERY)
        if status not in ((200, 202, 204, 302, 400, 422) if role >= least else (403,)):
            wrong.append((method, name, status))
    assert wrong == []


def test_to_a_stranger_a_private_corpus_is_like_one_that_is_not_there(private, stranger):
    def heard(method, name, values):
        status, said = ask(stranger, method, name, values, **QUERY)
        return status, re.sub(r'value="\w{64}"|kept-private|never-there|\d+', "", said)

    _, values = private
    missing = {name: 999_999 if name.endswith("_id") else value for name, value in values.items()}
    missing["slug"] = "never-there"
    for name, method in product(IN_A_CORPUS, METHODS):
        status, said = heard(method, name, values)
        assert status in (302, 401, 404, 405), (method, name)
        assert not SECRET.search(said), (method, name)
        assert (status, said) == heard(method, name, missing), (method, name)


def test_a_public_corpus_gives_strangers_translation_alone(private, stranger):
    corpus, values = private
    Corpus.objects.filter(pk=corpus.pk).update(is_public=True)
    answered = {
        name
        for name, method in product(IN_A_CORPUS, METHODS)
        for status, said in [ask(stranger, method, name, values, **QUERY)]
        if status not in (401, 403, 404, 405) and not said.startswith("/accounts/login/")
    }
    assert answered == set(site_map.FOR_THE_PUBLIC)


def test_another_corpus_s_ids_open_nothing_under_one_s_own_corpus(private):
    client, values = client_of(admin_elsewhere()), {**private[1], "slug": "own"}
    borrowing = [
        (name, method)
        for name, method, _ in RULES
        if any(p.endswith("_id") or p == "name" for p in site_map.parameters_of(ROUTES[name]))
    ]
    before = everything_stored()
    for name, method in borrowing:
        assert client.generic(method, address(ROUTES[name], values)).status_code == 404, name
    assert everything_stored() == before


def test_one_s_own_corpus_shows_nothing_of_another(private):
    client, values = client_of(admin_elsewhere()), {**private[1], "slug": "own"}
    query = {**QUERY, "document": values["document_id"], "document_id": values["document_id"]}
    for name, method, _ in RULES:
        for asked in QUERY, query:
            # The page may repeat what it was asked for.
            said = ask(client, method, name, values, **asked)[1].replace("暗號", "")
            assert not SECRET.search(said), (method, name)


def test_the_pages_outside_corpora_name_no_private_one(private, stranger):
    values = {**private[1], "key": "wrong"}
    for name in [*site_map.FOR_ANYONE, *site_map.FOR_ACCOUNTS]:
        assert not SECRET.search(ask(stranger, "GET", name, values)[1]), name


def test_an_account_s_pages_need_a_login(private):
    for name, method in product(site_map.FOR_ACCOUNTS, METHODS):
        status, said = ask(client_of(None), method, name, private[1])
        assert status == 401 or said.startswith("/accounts/login/"), (method, name)


def test_the_django_admin_is_for_site_admins_alone(private):
    User.objects.update(is_staff=True)
    owner = client_of(User.objects.get(username="Hush-owner"))
    root = client_of(User.objects.create_superuser("root"))
    lists = [f"/admin/{m._meta.app_label}/{m._meta.model_name}/" for m in admin.site._registry]
    for url in ["/admin/", *lists]:
        assert owner.get(url).url.startswith("/admin/login/")
        assert root.get(url).status_code == 200, url


def test_the_api_takes_no_session_and_the_pages_no_token(private):
    owner = User.objects.get(username="Hush-owner")
    with_token, with_session = client_of(owner), client_of(None)
    with_token.cookies.clear()
    with_session.force_login(owner)
    assert with_token.get("/corpora/kept-private/").status_code == 302
    assert with_session.get("/api/corpora/kept-private/").status_code == 401
