from django.contrib.auth.models import User
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema

from corpus_app.models import Corpus
from tests.api.client import Api
from tests.helpers import confirm


def test_the_schema_is_valid_and_is_made_without_warnings(db):
    validate_schema(SchemaGenerator().get_schema(public=True))
    assert not GENERATOR_STATS


def test_the_list_holds_one_s_own_corpora_with_their_progress(api, pairs, reviewed):
    Corpus.objects.create(slug="private")
    Corpus.objects.create(slug="public", is_public=True)
    (found,) = api.get("corpora/")["results"]
    assert (found["slug"], found["role"]) == ("stories", "annotator")
    assert found["pairs"] == {"unreviewed": 3, "reviewed": 2}
    assert Api(User.objects.create_superuser("root")).get("corpora/")["count"] == 3


def test_only_an_admin_creates_a_corpus_and_becomes_its_admin(api, admin_api):
    new = {"slug": "hakka", "name": "客語", "source_language": "hak"}
    api.post("corpora/", new, 403)
    assert admin_api.post("corpora/", new, 201)["target_language"] == "cmn"
    members = admin_api.get("corpora/hakka/members/")["results"]
    assert [(member["username"], member["role"]) for member in members] == [("teacher", "admin")]
    assert "slug" in admin_api.post("corpora/", new, 400)["errors"]


def test_a_corpus_needs_two_different_languages(admin_api):
    admin_api.post("corpora/", {"slug": "same", "name": "Same", "source_language": "cmn"}, 400)


def test_a_patch_changes_only_the_settings_that_it_names(admin_api):
    admin_api.patch("corpora/stories/", {"second_opinion_percent": 101}, 400)
    admin_api.patch("corpora/stories/", {"is_public": True, "slug": "moved"})
    assert Corpus.objects.values_list("slug", "name", "is_public").get() == (
        "stories",
        "Stories",
        True,
    )


def test_documents_are_changed_and_filtered(admin_api, pairs, reviewed):
    admin_api.patch(f"documents/{pairs[0].document_id}/", {"is_publishable": False})
    for query in {"is_publishable": "true"}, {"title": "REVIEW"}:
        (found,) = admin_api.get("corpora/stories/documents/", **query)["results"]
        assert found["id"] == reviewed[0].document_id
    assert admin_api.get("corpora/stories/documents/")["count"] == 2


def test_a_document_is_withdrawn_only_until_someone_works_on_it(
    admin_api, annotator, pairs, reviewed
):
    confirm(annotator, pairs[2], "落雨[1]", "下雨(1)")
    admin_api.delete(f"documents/{pairs[0].document_id}/", status=400)
    admin_api.delete(f"documents/{reviewed[0].document_id}/", status=204)
    admin_api.get(f"documents/{reviewed[0].document_id}/", status=404)


def test_an_address_that_is_not_there_gets_json(client, db):
    reply = client.post("/api/pairs/first/")
    assert (reply.status_code, reply.json()) == (404, {"detail": "Not found."})


def test_an_address_that_is_not_there_gives_json_even_with_a_line_break(client, db):
    reply = client.get("/api/corpora/a%0Ab/")
    assert (reply.status_code, list(reply.json())) == (404, ["detail"])
