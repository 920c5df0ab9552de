import pytest
from django.core.files.storage import default_storage

from alignment_app.team import practice
from corpus_app.documents import deletion
from corpus_app.models import PhraseLink, Revision, Role, SentencePair, TrainedModel
from corpus_app.releases.build import make_release
from corpus_app.text.errors import InputError
from corpus_app.training import schedule
from tests.helpers import aligned, confirm, load
from translate_app.models import Entry, Judgement

SECRET = "祕密[1] 代誌[2]", "祕密(1) 事情(2)"
CAT = "貓仔[1]", "貓(1)"


@pytest.fixture
def secret(corpus, annotator):
    load(corpus, aligned(CAT), reviewed=True, name="cat")
    (pair,) = load(corpus, aligned(SECRET), name="secret")
    confirm(annotator, pair, *SECRET)
    return pair.document


def test_a_deleted_document_takes_all_that_was_made_of_it(
    corpus, secret, annotator, django_capture_on_commit_callbacks
):
    schedule.retrain.call(corpus.pk)
    release = make_release(corpus, "1")
    other = make_release(corpus, "2", [corpus.documents.get(title="cat").pk])
    for text in "祕密 代誌", "貓仔":
        Judgement.objects.create(
            corpus=corpus, digest=text, source=text, is_alternate=True, judge=annotator
        )
    corpus.evaluations.create(seed=1)
    paths = [release.file.name, *TrainedModel.objects.values_list("file", flat=True)]
    assert len(paths) > 1

    with django_capture_on_commit_callbacks(execute=True):
        deletion.delete_for_good(secret)
    assert [pair.source for pair in SentencePair.objects.of(corpus)] == [["貓仔"]]
    assert not any(map(default_storage.exists, paths))
    assert [r.state for r in corpus.releases.all()] == ["frozen", "withdrawn"]
    assert default_storage.exists(other.file.name)

    deletion.erase_discarded.call()
    assert (SentencePair.objects.count(), PhraseLink.objects.count()) == (1, 1)
    assert not Revision.objects.exists()
    assert not corpus.evaluations.exists()
    assert set(Entry.objects.values_list("key", flat=True)) == {"貓仔", "貓"}
    assert Judgement.objects.get().source == "貓仔"


def test_a_model_that_was_being_trained_meanwhile_goes_too(corpus, secret):
    deletion.delete_for_good(secret)
    TrainedModel.objects.create(corpus=corpus, kind="late")
    assert not TrainedModel.objects.exists()
    corpus.refresh_from_db()
    TrainedModel.objects.create(corpus=corpus, kind="trained without it")
    deletion.erase_discarded.call()
    assert TrainedModel.with_outdated.get().kind == "trained without it"


def test_practice_scores_and_verdicts_are_named_before_they_go(client, corpus, annotator, member):
    (pair,) = load(corpus, aligned(CAT), reviewed=True)
    practice.attempt(practice.make_set(corpus, "Week 1", 1).exercises.get(), annotator, pair.work)
    Judgement.objects.create(corpus=corpus, source="貓仔", is_alternate=True, judge=annotator)
    with pytest.raises(InputError, match="Someone has worked on"):
        deletion.withdraw(pair.document)
    client.force_login(member("owner", Role.ADMIN))
    page = client.get(f"/corpora/stories/documents/{pair.document_id}/").text
    assert "Practice answers, with their scores: 1" in page
    assert "Verdicts on translations of its sentences: 1" in page


def test_a_withdrawn_file_can_be_imported_again_at_once(corpus):
    deletion.withdraw(load(corpus, aligned(CAT))[0].document)
    assert len(load(corpus, aligned(CAT))) == 1


def test_a_released_document_cannot_be_withdrawn(corpus):
    (pair,) = load(corpus, aligned(CAT), reviewed=True)
    make_release(corpus, "1")
    with pytest.raises(InputError, match="in a release"):
        deletion.withdraw(pair.document)


def test_the_page_deletes_only_when_the_title_is_typed(client, corpus, secret, member):
    client.force_login(member("owner", Role.ADMIN))
    for title, count in ("cat", 2), ("secret", 1):
        client.post(f"/corpora/stories/documents/{secret.pk}/delete/", {"title": title})
        assert SentencePair.objects.of(corpus).count() == count
