from django.test import Client

from corpus_app.models import Corpus, Role
from tests.api.client import Api
from tests.helpers import confirm, load

HOME = "corpora/stories/"


def test_an_invitation_lets_someone_in_until_it_is_revoked(admin_api, member):
    made = admin_api.post(HOME + "invitations/", {"role": "reviewer"}, 201)
    assert admin_api.get(HOME + "invitations/")["results"] == [made]
    for name in "early", "late":
        client = Client()
        client.force_login(member(name, None))
        client.post(made["path"])
        admin_api.delete(f"{HOME}invitations/{made['id']}/", status=204 if name == "early" else 404)
    members = admin_api.get(HOME + "members/")["results"]
    assert {m["username"]: m["role"] for m in members} == {"early": "reviewer", "teacher": "admin"}


def test_roles_change_but_the_last_admin_stays(admin_api, annotator, corpus):
    student, teacher = (
        f"{HOME}members/{m['id']}/" for m in admin_api.get(HOME + "members/")["results"]
    )
    assert admin_api.put(student, {"role": "viewer"})["role"] == "viewer"
    assert corpus.memberships.get(user=annotator).role == Role.VIEWER
    admin_api.put(teacher, {"role": "viewer"}, 400)
    admin_api.delete(teacher, status=400)
    admin_api.delete(student, status=204)
    assert corpus.memberships.get().role == Role.ADMIN


def test_sharing_out_moving_one_document_and_taking_back(admin_api, api, annotator, member, corpus):
    other, viewer = member("other"), member("viewer", Role.VIEWER)
    first, second = (load(corpus, f"伊 {n}\t他 {n}\n")[0].document_id for n in (1, 2))

    def held(client):
        return {a["document"]: a["people"] for a in client.get(HOME + "assignments/")["results"]}

    assert "people" in admin_api.post(HOME + "assignments/", {"people": [viewer.pk]}, 400)["errors"]
    assert admin_api.post(HOME + "assignments/", {"people": [annotator.pk, other.pk]}) == {
        "documents": 2
    }
    assert held(api) == {first: [annotator.pk]}
    assert admin_api.put(f"{HOME}assignments/{first}/", {"people": []})["people"] == []
    assert held(admin_api) == {first: [], second: [other.pk]}
    admin_api.delete(HOME + "assignments/", status=204)
    assert held(admin_api) == {first: [], second: []}


def test_the_inbox_and_the_activity_follow_the_work(admin_api, annotator, corpus, pairs):
    Corpus.objects.update(requires_approval=True)
    confirm(annotator, pairs[2], "落雨[1]", "下雨(1)")
    assert {"task": "review", "pairs": 1} in admin_api.get(HOME + "inbox/")["tasks"]
    figures = admin_api.get(HOME + "activity/")
    assert [(p["username"], p["confirmed"]) for p in figures["people"]] == [("annotator", 1)]
    assert sum(day["confirmed"] for day in figures["days"]) == 1


def test_practice_marks_first_answers_and_keeps_scores_private(admin_api, api, reviewed, member):
    made = admin_api.post(HOME + "practice/", {"name": "Week 1", "size": 2}, 201)
    url = f"{HOME}practice/{made['id']}/"
    for links, is_right in ([[2, 2], [1, 1], [1, 1]], True), ([[1, 2]], False):
        exercise = api.get(url + "next/")
        api.post(f"{url}{exercise['id']}/", exercise | {"links": [[9, 9]]}, 400)
        mark = api.post(f"{url}{exercise['id']}/", exercise | {"links": links})
        assert (mark["is_right"], mark["answer"]["links"]) == (is_right, [[1, 1], [2, 2]])
    api.get(url + "next/", status=204)
    for client, scores in (admin_api, [(2, 1)]), (api, [(2, 1)]), (Api(member("other")), []):
        (listed,) = client.get(HOME + "practice/")["results"]
        assert [(score["done"], score["right"]) for score in listed["scores"]] == scores
    admin_api.delete(url, status=204)
    assert not api.get(HOME + "practice/")["count"]


def test_deleting_for_good_takes_the_name(admin_api, reviewed):
    document = f"documents/{reviewed[0].document_id}/"
    title = admin_api.get(document)["title"]
    for url, field, name in (document, "title", title), (HOME, "name", "Stories"):
        admin_api.post(url + "erase/", {field: "another"}, 400)
        admin_api.get(url)
        admin_api.post(url + "erase/", {field: name}, 204)
        # A token goes with its owner's last corpus.
        admin_api.get(url, status=401 if url == HOME else 404)
