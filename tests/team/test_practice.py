import json

import pytest

from alignment_app.team import practice
from corpus_app.documents.deletion import delete_for_good
from corpus_app.models import Revision, Role
from corpus_app.text.pairs import Pair
from tests.helpers import aligned, load

EASY = "我[1] 來[2]", "我(1) 來(2)"
CROSSED = "甲[1] 乙[2]", "丙(2) 丁(1)"


@pytest.fixture
def practice_set(corpus):
    load(corpus, aligned(EASY, CROSSED), reviewed=True)
    return practice.make_set(corpus, "Week one", 5)


def answer(client, exercise, links, **phrases):
    sides = {"source": exercise.source, "target": exercise.target, **phrases}
    work = json.dumps({**sides, "links": links})
    url = f"/corpora/stories/practice/{exercise.practice_set_id}/{exercise.pk}/save/"
    return client.post(url, {"version": 0, "work": work}, headers={"HX-Request": "true"}).text


def test_a_set_favours_pairs_that_lcs_gets_wrong_and_takes_only_reviewed_ones(corpus):
    load(corpus, aligned(*[EASY] * 30, CROSSED), reviewed=True)
    load(corpus, aligned(("丑[1] 寅[2]", "卯(2) 辰(1)")))
    assert [str(e) for e in practice.make_set(corpus, "Two", 2).exercises.all()] == [
        "我 來",
        "甲 乙",
    ]


def test_only_the_first_attempt_counts_and_the_corpus_is_untouched(practice_set, member, client):
    client.force_login(member("=student", Role.VIEWER))
    easy, crossed = practice_set.exercises.all()
    assert "Right" in answer(client, easy, [[0, 0], [1, 1]])
    for links in [[0, 0], [1, 1]], [[0, 1], [1, 0]]:
        assert "The reviewed answer differs" in answer(client, crossed, links)
    assert not Revision.objects.exists()

    url = f"/corpora/stories/practice/{practice_set.pk}/scores.csv"
    assert client.get(url).status_code == 403
    client.force_login(member("teacher", Role.ADMIN))
    assert (
        client.get(url).getvalue().decode("utf-8-sig").splitlines()[1]
        == "'=student,2,1,0.5,0.0,1.0,1.0"
    )


def test_a_student_sees_no_one_elses_score(practice_set, annotator, member, client):
    exercise = practice_set.exercises.first()
    practice.attempt(exercise, member("classmate"), exercise.work)
    client.force_login(annotator)
    assert "classmate" not in client.get("/corpora/stories/practice/").text


def test_the_home_page_points_a_student_to_practice_until_it_is_done(
    practice_set, annotator, client
):
    client.force_login(annotator)
    for exercise in practice_set.exercises.all():
        assert "Week one" in client.get("/corpora/stories/").text
        practice.attempt(exercise, annotator, exercise.work)
    assert "Week one" not in client.get("/corpora/stories/").text


def test_deleting_a_set_leaves_its_pairs_in_the_corpus(corpus, practice_set, admin_client):
    admin_client.post(f"/corpora/stories/practice/{practice_set.pk}/delete/")
    assert (corpus.practice_sets.count(), corpus.pairs.reviewed().count()) == (0, 2)


def test_an_admin_with_no_reviewed_pair_is_told_to_align_first(corpus, admin_client):
    assert "Align some yourself" in admin_client.get("/corpora/stories/practice/").text


def test_create_sent_twice_makes_one_set(corpus, pairs, admin_client):
    for _ in range(2):
        reply = admin_client.post(
            "/corpora/stories/practice/", {"name": "Week two", "size": 2}, follow=True
        )
    assert corpus.practice_sets.count() == 1
    assert "has been made" in reply.text


def test_an_answer_shows_a_spacing_mistake(practice_set, member_client):
    easy, crossed = practice_set.exercises.all()
    page = answer(member_client, easy, [[0, 0], [0, 1]], source=["我來"])
    assert "<del>我來</del> <ins>我 來</ins>" in page
    assert "Only in yours" not in page
    assert "Your spacing" not in answer(member_client, crossed, [])


def test_a_deleted_documents_exercises_go_at_once(corpus, practice_set, annotator):
    delete_for_good(corpus.documents.get())
    assert practice.next_exercise(practice_set, annotator) is None


def test_a_second_answer_is_told_that_the_first_one_stands(practice_set, member_client):
    crossed = practice_set.exercises.last()
    for _ in range(2):
        assert "already answered" not in answer(member_client, crossed, [[0, 0]])
    assert "already answered" in answer(member_client, crossed, [[0, 1], [1, 0]])


def test_another_word_of_the_same_length_is_refused(practice_set, member_client):
    easy = practice_set.exercises.first()
    assert "Leave the words" in answer(member_client, easy, [[0, 0], [1, 1]], target=["我", "去"])
    assert not easy.attempts.exists()


def test_a_romanized_word_may_be_split(corpus, annotator):
    load(corpus, aligned(("tsia̍h-pn̄g[1]", "吃飯(1)")), reviewed=True)
    exercise = practice.make_set(corpus, "Tâi-lô", 1).exercises.get()
    work = Pair(["tsia̍h", "pn̄g"], ["吃飯"], [(0, 0), (1, 0)])
    assert not practice.attempt(exercise, annotator, work).is_right


def test_a_teacher_goes_over_everyones_mistakes_and_a_student_their_own(
    practice_set, member, client, admin_client
):
    easy, crossed = practice_set.exercises.all()
    amei, bun = member("amei"), member("bun")
    practice.attempt(easy, amei, easy.work)
    practice.attempt(easy, bun, easy.work._replace(links=[(0, 0)]))
    for student in amei, bun:
        practice.attempt(crossed, student, crossed.work._replace(links=[(0, 1)]))
    url = f"/corpora/stories/practice/{practice_set.pk}/mistakes/"
    page = admin_client.get(url).text
    assert page.index("<dt>amei · bun</dt>") < page.index("<dt>bun</dt>")
    client.force_login(amei)
    page = client.get(url).text
    assert page.count("<mark") == 1
    assert '<mark class="phrase">丙<small>()</small></mark>' in page
    assert "bun" not in page


def test_only_a_teacher_sees_who_has_not_begun(practice_set, member, client, admin_client):
    exercise, amei = practice_set.exercises.first(), member("amei")
    practice.attempt(exercise, amei, exercise.work)
    member("bun")
    assert "Not begun: bun<" in admin_client.get("/corpora/stories/practice/").text
    client.force_login(amei)
    assert "bun" not in client.get("/corpora/stories/practice/").text
