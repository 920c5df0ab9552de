import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from alignment_app.models import Assignment
from alignment_app.queue import Queue, assign
from alignment_app.queue.assignments import share_out, shares
from alignment_app.queue.claims import release
from corpus_app.models import Document, Role, State
from tests.helpers import load

PAGE = "/corpora/stories/assignments/"


def document(corpus, size, name=None):
    name = name or f"text {corpus.documents.count()}"
    text = "".join(f"伊 {name} {n}\t他 {name} {n}\n" for n in range(size))
    return load(corpus, text, name=name)[0].document


def pairs_left(corpus):
    return {share.person.username: share.pairs_left for share in shares(corpus)}


def finish(document):
    document.pairs.update(state=State.REVIEWED, links=())


@pytest.fixture
def students(member):
    return [member(name).pk for name in ("ann", "bo", "chi")]


def test_one_step_evens_out_the_pairs_and_a_second_changes_nothing(
    corpus, students, member, client
):
    client.force_login(member("teacher", Role.ADMIN))
    for size in 1, 2, 3, 3, 4, 5, 9:
        document(corpus, size)
    finish(done := document(corpus, 20))
    offered = client.get(PAGE).context["form"].initial
    client.post(PAGE, offered)
    assert pairs_left(corpus) == {"ann": 9, "bo": 9, "chi": 9, "teacher": 0}
    assert not done.assignments.exists()
    dealt = list(Assignment.objects.values())
    client.post(PAGE, offered)
    assert list(Assignment.objects.values()) == dealt


def test_sharing_counts_what_people_hold_and_deals_what_a_leaver_held(corpus, students):
    ann, bo, chi = students
    assign(corpus, {document(corpus, 4).pk: [ann], document(corpus, 2).pk: [chi]})
    document(corpus, 2)
    corpus.memberships.filter(user=chi).delete()
    assert share_out(corpus, [ann, bo]) == 2
    assert pairs_left(corpus) == {"ann": 4, "bo": 4}


def test_with_second_opinions_each_document_gets_two_people(corpus, students, admin_client):
    corpus.second_opinion_percent = 10
    corpus.save()
    documents = [document(corpus, 2) for _ in range(3)]
    admin_client.post(PAGE, admin_client.get(PAGE).context["form"].initial)
    assert [each.assignments.count() for each in documents] == [2, 2, 2]
    assert set(pairs_left(corpus).values()) == {4}


def test_only_those_who_may_annotate_get_documents(corpus, students, member, admin_client):
    one = document(corpus, 1)
    for people in [], [member("viewer", Role.VIEWER).pk], [member("outsider", None).pk], ["x"]:
        for url in PAGE, f"{PAGE}{one.pk}/":
            admin_client.post(url, {"people": people, "people_each": 1})
    assert not Assignment.objects.exists()


def test_changing_one_document_leaves_the_others_and_taking_back_does_not(
    corpus, students, admin_client
):
    ann, bo, _ = students
    first, second = document(corpus, 1), document(corpus, 2)
    share_out(corpus, [ann])
    reply = admin_client.post(f"{PAGE}{first.pk}/?person={ann}", {"people": [bo]})
    assert pairs_left(corpus) == {"ann": 2, "bo": 1, "chi": 0}
    assert [row[0] for row in admin_client.get(reply.url).context["documents"]] == [second]
    admin_client.post(f"{PAGE}take-back/")
    assert not Assignment.objects.exists()


def test_students_see_their_own_documents_with_the_unfinished_first(
    corpus, students, annotator, client
):
    done, to_do, others = (document(corpus, 1, name) for name in ("Done", "Mine", "Hers"))
    assign(corpus, {done.pk: [annotator.pk], to_do.pk: [annotator.pk], others.pk: students})
    finish(done)
    client.force_login(annotator)
    for page, end in ("", "</section>"), ("inbox/", "</section>"), ("align/", "</optgroup>"):
        text = client.get(f"/corpora/stories/{page}", follow=True).text
        own = text.partition("Assigned to you")[2].partition(end)[0]
        assert own.index("Mine") < own.index("Done") and "Hers" not in own


@pytest.mark.parametrize("page", ["assignments/", "", "dashboard/", "inbox/", "align/"])
def test_pages_do_not_grow_with_the_documents(corpus, students, member, client, page):
    client.force_login(teacher := member("teacher", Role.ADMIN))
    document(corpus, 1)
    sizes = []
    for _ in range(2):
        more = Document.objects.bulk_create(Document(corpus=corpus, title="x") for _ in range(500))
        assign(corpus, {each.pk: [teacher.pk] for each in more})
        sizes.append(len(client.get(f"/corpora/stories/{page}", follow=True).content))
    assert sizes[1] < sizes[0] + 500


def test_finished_documents_cost_the_queue_nothing(corpus, annotator):
    documents = [document(corpus, 1) for _ in range(12)]
    share_out(corpus, [annotator.pk])
    queries = []
    for finished in documents[:1], documents[1:-1]:
        for each in finished:
            finish(each)
        release(corpus.pairs.all())
        with CaptureQueriesContext(connection) as captured:
            assert Queue(corpus, annotator).next_pair()
        queries.append(len(captured))
    assert queries[0] == queries[1]
