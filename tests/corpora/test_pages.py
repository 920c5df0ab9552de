import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.urls import reverse

from corpus_app.models import Corpus, Membership, Role
from tests.helpers import aligned, confirm, load

LINES = "<b>x</b>[1] 來[2]", "他(1) 來(2)"


@pytest.fixture
def owner(client, member):
    user = member("owner", Role.ADMIN)
    client.force_login(user)
    return user


def test_the_pair_list_filters_and_shows_text_as_text(client, corpus, owner):
    first, _ = load(corpus, aligned(LINES, ("毋通[1]", "不要(1)")))
    confirm(owner, first, *LINES)
    page = client.get("/corpora/stories/pairs/?state=reviewed").text
    assert "&lt;b&gt;x&lt;/b&gt;" in page
    assert "毋通" not in page


def test_the_home_page_says_what_to_do_next(client, corpus, owner):
    assert "Import a file" in client.get("/corpora/stories/").text
    load(corpus, aligned(LINES), reviewed=True)
    load(corpus, "好 。\t好 。\n")
    assert "1 of 2 pairs done" in client.get("/corpora/stories/").text


def test_a_private_corpus_is_listed_only_for_its_members(client, corpus, member):
    assert "Stories" not in client.get("/").text
    client.force_login(member("outsider", None))
    assert "Stories" not in client.get("/").text
    client.force_login(member("viewer", Role.VIEWER))
    assert "Stories" in client.get("/").text


def test_a_visitor_is_led_to_a_public_corpuss_dictionary(corpus, client):
    Corpus.objects.update(is_public=True)
    assert "/corpora/stories/dictionary/browse/" in client.get("/").text


def test_a_site_admin_creates_a_corpus_with_two_different_languages(admin_client):
    fields = {"name": "客語", "slug": "hakka", "source_language": "cmn", "target_language": "cmn"}
    assert "must differ" in admin_client.post("/new-corpus/", fields).text
    admin_client.post("/new-corpus/", fields | {"source_language": "hak"})
    assert Corpus.objects.get().source_name == "Hakka"


def test_the_admin_shows_the_corpus_but_changes_none_of_it(admin_client, corpus, annotator):
    confirm(annotator, load(corpus, aligned(LINES))[0], *LINES)
    models = [
        m for m in admin.site._registry if m._meta.app_label == "corpus_app" and m is not Membership
    ]
    assert len(models) >= 6
    for model in models:
        name, pk = f"admin:corpus_app_{model._meta.model_name}", model.objects.first().pk
        assert admin_client.get(reverse(f"{name}_changelist")).status_code == 200
        assert admin_client.get(reverse(f"{name}_change", args=[pk])).status_code == 200
        for url in (
            reverse(f"{name}_add"),
            reverse(f"{name}_change", args=[pk]),
            reverse(f"{name}_delete", args=[pk]),
        ):
            assert admin_client.post(url, {"post": "yes"}).status_code == 403


def test_deleting_an_account_cannot_take_its_work_along(admin_client, corpus, annotator):
    confirm(annotator, load(corpus, aligned(LINES))[0], *LINES)
    admin_client.post(reverse("admin:auth_user_delete", args=[annotator.pk]), {"post": "yes"})
    assert User.objects.filter(pk=annotator.pk).exists()


def test_the_admin_is_closed_to_mere_staff(client, db):
    client.force_login(User.objects.create_user("staff", is_staff=True))
    assert client.get("/admin/").status_code == 302
