"""The word dictionary, what visitors see of both dictionaries, and reviewers' notes."""

import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from xml.etree import ElementTree

import pytest
from django.db import connection

from alignment_app.proposals.training import retrain
from corpus_app.documents import deletion
from corpus_app.models import Audience, Corpus, Role, State
from corpus_app.pairs import actions
from corpus_app.releases.build import make_release
from corpus_app.training import schedule
from corpus_app.variants.table import add_variants
from tests.api.client import Api
from tests.helpers import aligned, confirm, load, write_by
from translate_app.dictionary import counting
from translate_app.dictionary import uses as counted
from translate_app.dictionary.export import rows
from translate_app.dictionary.uses import Uses
from translate_app.dictionary.words import linking
from translate_app.dictionary.words.linking import link_words
from translate_app.models import EntryKind, EntryNote, WordLink

BROWSE = "/corpora/stories/dictionary/browse/"
ARTICLES, NOTE = "corpora/stories/dictionary/articles/", "corpora/stories/dictionary/note/"
OPEN = (
    "nan\tcmn\tlinks\treading\n"
    "阿母食飯 。\t媽媽吃飯 。\t0-0 1-1\tA-bú tsia̍h-pn̄g.\n"
    "Tsia̍h-pn̄g\t吃飯\t0-0\t\n"
    "it-tēng·ē·hó\t一定會好\t0-0\t\n"
)


@pytest.fixture
def pairs(corpus):
    return fill(corpus)


def fill(corpus):
    pairs = load(corpus, OPEN, reviewed=True, name="open.tsv")
    secret = aligned(("食飯[1] 暗號[2]", "用餐(1) 密碼(2)"))
    pairs += load(corpus, secret, reviewed=True, is_publishable=False)
    retrain(corpus)
    link_words(corpus)
    Corpus.objects.update(is_public=True)
    return pairs


def words(corpus, audience=Audience.MEMBERS):
    uses = Uses(corpus, EntryKind.WORDS, 0, audience)
    return {a.key: a for a in uses.articles([key for key, _ in uses.headwords()])}


def senses(article):
    return [(sense.spelling, sense.times) for sense in article.senses]


def test_linking_that_is_cut_short_loses_no_word(corpus, pairs, monkeypatch):
    whole, insert, inserted = words(corpus), linking.insert_rows, []
    WordLink.objects.all().delete()

    def insert_once(*arguments):
        if inserted:
            raise InterruptedError
        inserted.append(insert(*arguments))

    monkeypatch.setattr(linking, "_ROWS_AT_A_TIME", 1)
    monkeypatch.setattr(linking, "insert_rows", insert_once)
    for _ in range(2):
        inserted.clear()
        with pytest.raises(InterruptedError):
            link_words(corpus)
        assert WordLink.objects.count() == 1
    monkeypatch.setattr(linking, "insert_rows", insert)
    link_words(corpus)
    assert words(corpus) == whole


def test_a_large_corpus_is_linked_by_one_job_after_another(corpus, pairs, monkeypatch):
    whole = words(corpus)
    WordLink.objects.all().delete()
    monkeypatch.setattr(linking, "_PAIRS_A_JOB", 1)
    link_words(corpus)
    assert words(corpus) != whole
    while job := schedule.waiting(linking.link_more_words, corpus.pk).first():
        job.delete()
        linking.link_more_words.call(corpus.pk)
    assert words(corpus) == whole


def test_a_word_is_one_entry_in_every_script(corpus, pairs):
    found = words(corpus)
    assert senses(found["阿母"]) == [("媽媽", 1)]
    assert senses(found["食飯"]) == [("吃飯", 2), ("用餐", 1)]
    assert found["食飯"].other_spellings == ["Tsia̍h-pn̄g"]
    assert found["食飯"].readings == [("tsia̍h-pn̄g", False)]
    assert found["暗號"].readings == [("àm-hō", True)]
    for query in "tsiah png", "chia̍h-pn̄g", "吃饭":
        assert [entry["key"] for entry in Api().get(ARTICLES, query=query)["results"]] == ["食飯"]


def test_a_variant_joins_its_word_once_the_table_has_it(corpus, pairs):
    add_variants(corpus, [("阿母", "暗號")])
    link_words(corpus)
    assert senses(words(corpus)["阿母"]) == [("媽媽", 1), ("密碼", 1)]


def test_words_follow_their_pair(corpus, pairs, annotator):
    actions.set_aside(write_by(annotator, pairs[0]), State.FLAGGED, "")
    confirm(annotator, pairs[3], "暗號[1]", "暗語(1)")
    assert {"阿母", "暗號"}.isdisjoint(words(corpus))
    link_words(corpus)
    assert senses(words(corpus)["暗號"]) == [("暗語", 1)]


@pytest.mark.parametrize("kind", EntryKind)
def test_visitors_get_only_what_may_be_published(corpus, pairs, client, kind):
    for asked in {}, {"source": "cmn"}, {"key": "食飯"}, {"query": "用"}, {"query": "號"}:
        page = client.get(BROWSE, {"kind": kind, **asked}).text
        assert not any(secret in page for secret in ("暗號", "密碼", "用餐"))
    assert client.get(BROWSE, {"kind": kind, "key": "暗號"}).status_code == 404
    assert "媽媽" in client.get(BROWSE, {"kind": kind}).text
    corpus.documents.update(is_publishable=False)
    assert Api().get(ARTICLES, kind=kind)["count"] == 0


def test_visitors_counts_leave_private_uses_out(corpus, pairs):
    assert senses(words(corpus, Audience.VISITORS)["食飯"]) == [("吃飯", 2)]


def test_counts_are_kept_only_until_something_changes(
    corpus, pairs, member, annotator, django_assert_max_num_queries
):
    def seen():
        return words(corpus, Audience.VISITORS)

    assert {"阿母", "食飯"} <= seen().keys()
    with django_assert_max_num_queries(5):
        seen()
    assert "暗號" in words(corpus)
    assert "暗號" not in seen()
    Api(member("teacher", Role.REVIEWER)).put(
        NOTE, {"key": "阿母", "status": "hidden", "text": "", "version": 0}
    )
    assert "阿母" not in seen()
    actions.set_aside(write_by(annotator, pairs[1]), State.FLAGGED, "")
    assert senses(seen()["食飯"]) == [("吃飯", 1)]


@pytest.mark.parametrize("kind", EntryKind)
@pytest.mark.parametrize("later_edits", range(5))
def test_a_change_is_noticed_however_many_edits_follow(
    corpus, pairs, annotator, monkeypatch, kind, later_edits
):
    def seen():
        return str(Uses(corpus, kind, 0, Audience.VISITORS).headwords())

    monkeypatch.setattr(counted, "RECENT_REVISIONS", 2)
    others = load(
        corpus, "nan\tcmn\n" + "".join(f"第{n}句\t第{n}句\n" for n in range(4)), name="a.tsv"
    )
    assert "阿母" in seen()
    for pair in [pairs[0], *others[:later_edits]]:
        actions.set_aside(write_by(annotator, pair), State.FLAGGED, "")
    assert "阿母" not in seen()


def test_a_new_review_has_phrases_counted_again_and_words_once_they_are_linked(
    corpus, pairs, annotator, django_assert_max_num_queries
):
    def seen(kind):
        return str(Uses(corpus, kind, 0, Audience.VISITORS).headwords())

    (pair,) = load(corpus, "nan\tcmn\n阿公\t爺爺\n", name="new.tsv")
    assert not any("阿公" in seen(kind) for kind in EntryKind)
    confirm(annotator, pair, "阿公[1]", "爺爺(1)")
    assert "阿公" in seen(EntryKind.PHRASES)
    with django_assert_max_num_queries(5):
        assert "阿公" not in seen(EntryKind.WORDS)
    link_words(corpus)
    assert "阿公" in seen(EntryKind.WORDS)


@pytest.mark.parametrize("kind", EntryKind)
def test_a_search_counts_alike_however_much_it_finds(corpus, pairs, monkeypatch, kind):
    uses = Uses(corpus, kind, 0, Audience.VISITORS)
    few = uses.headwords("飯")
    monkeypatch.setattr(counted, "_MOST_COUNTED_APART", 0)
    assert uses.headwords("飯") == few
    assert [count for _, count in few] == ([2] if kind == EntryKind.WORDS else [1, 1])


def test_a_search_keeps_to_its_own_corpus(corpus, pairs):
    other = Corpus.objects.create(slug="other", name="Other")
    load(other, aligned(("食飯[1]", "開動(1)")), reviewed=True)
    retrain(other)
    link_words(other)
    found = [
        Uses(c, EntryKind.WORDS, 0, Audience.MEMBERS).headwords("開動") for c in (corpus, other)
    ]
    assert found == [[], [("食飯", 1)]]


def test_people_read_spaces_between_words(pairs, member_client):
    assert "it-tēng ē hó" in member_client.get("/corpora/stories/dictionary/").text


def test_a_hidden_entry_stays_out_through_a_recount(corpus, pairs, member, client, annotator):
    api = Api(member("teacher", Role.REVIEWER))
    sent = {"kind": "phrases", "key": "阿母食飯", "status": "hidden", "text": "", "version": 0}
    assert api.put(NOTE, sent)["version"] == 1
    assert "meanwhile" in api.put(NOTE, sent | {"status": "approved"}, 400)["detail"]
    confirm(annotator, pairs[0], "阿母食飯[1] ！[2]", "媽媽吃飯(1) ！(2)")
    for side in 0, 1:
        assert "阿母" not in str(list(rows(corpus, side)))
        asked = {"kind": "phrases", "source": corpus.languages[side]}
        assert "阿母" not in client.get(BROWSE, asked).text
    with zipfile.ZipFile(make_release(corpus, "1").file) as release:
        listed = release.read("dictionary.nan-cmn.tsv").decode()
    assert ("阿母" in listed, "一定會好" in listed) == (False, True)


def erase_and_relink(document):
    deletion.delete_for_good(document)
    deletion.erase_discarded.call()
    corpus = Corpus.objects.get()
    retrain(corpus)
    link_words(corpus)


@pytest.mark.parametrize("unlinked", [(), (3,), (0, 1), (0, 1, 3)])
def test_a_note_goes_with_the_only_document_that_has_its_entry(corpus, pairs, member, unlinked):
    """Also where the erasure comes while the words are being linked again."""
    api = Api(member("teacher", Role.REVIEWER))
    for kind, key in ("words", "暗號"), ("words", "食飯"), ("words", "阿母"), ("phrases", "暗號"):
        api.put(NOTE, {"kind": kind, "key": key, "status": "hidden", "text": "a", "version": 0})
    WordLink.objects.filter(pair__in=[pairs[number] for number in unlinked]).delete()
    assert deletion.why_not_withdrawn(pairs[3].document)
    erase_and_relink(pairs[3].document)
    assert {note.key for note in EntryNote.objects.all()} == {"食飯", "阿母"}


def test_a_note_that_outlasted_an_erasure_outlasts_a_lost_review(corpus, pairs, member, annotator):
    sent = {"key": "食飯", "status": "", "text": "a", "version": 0}
    Api(member("teacher", Role.REVIEWER)).put(NOTE, sent)
    WordLink.objects.filter(pair__in=pairs[:2]).delete()
    erase_and_relink(pairs[3].document)
    for pair in pairs[:2]:
        actions.set_aside(write_by(annotator, pair), State.FLAGGED, "")
    link_words(Corpus.objects.get())
    assert ("食飯" in words(corpus), EntryNote.objects.count()) == (False, 1)


@pytest.mark.django_db(transaction=True)
def test_a_pair_is_saved_while_its_words_are_being_stored(corpus, annotator, monkeypatch):
    (pair,) = load(corpus, aligned(("食飯[1]", "吃飯(1)")), reviewed=True)
    retrain(corpus)
    saves, insert = [], linking.insert_rows

    def save():
        with closing(connection):
            confirm(annotator, pair, "食飯[1]", "用餐(1)")

    def insert_during_a_save(*arguments):
        saves.append(pool.submit(save))
        # Long enough for the save to come up against this transaction's locks.
        wait(saves, timeout=0.5)
        insert(*arguments)

    with ThreadPoolExecutor(1) as pool, monkeypatch.context() as meanwhile:
        meanwhile.setattr(linking, "insert_rows", insert_during_a_save)
        link_words(corpus)
    saves[0].result()
    link_words(corpus)
    assert senses(words(corpus)["食飯"]) == [("用餐", 1)]


def test_a_search_of_uncounted_phrases_never_says_that_nothing_matches(
    corpus, pairs, annotator, client, monkeypatch
):
    monkeypatch.setattr(counting, "_MOST_WORK_FOR_A_PAGE", 0)
    asked = {"kind": "phrases", "query": "阿母"}
    page = client.get(BROWSE, asked).text
    assert ("still being counted" in page, "No entry matches" in page) == (True, False)
    refusal = client.get(f"/api/{ARTICLES}", asked)
    assert (refusal.status_code, refusal["Retry-After"]) == (409, "10")
    assert Api(annotator).get(ARTICLES, **asked)["count"] == 1
    assert "阿母食飯" in client.get(BROWSE, asked).text


def test_lift_has_senses_given_readings_and_notes(pairs, member, member_client):
    note = {"key": "食飯", "status": "approved", "text": "<常用>", "version": 0}
    Api(member("teacher", Role.REVIEWER)).put(NOTE, note)
    reply = member_client.get("/corpora/stories/dictionary/nan.lift", {"kind": "words"})
    entries = {
        e.findtext("lexical-unit/form/text"): e for e in ElementTree.fromstring(reply.content)
    }
    assert [text.text for text in entries["食飯"].iterfind("sense/gloss/text")] == ["吃飯", "用餐"]
    assert entries["食飯"].findtext("pronunciation/form/text") == "tsia̍h-pn̄g"
    assert entries["食飯"].findtext("note/form/text") == "<常用>"
    assert entries["暗號"].find("pronunciation") is None
