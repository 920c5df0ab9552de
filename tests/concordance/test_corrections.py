from urllib.parse import urlencode

import pytest

from corpus_app.concordance import corrections
from corpus_app.models import Corpus, PhraseLink, Role, SentencePair
from tests.helpers import aligned, confirm, load, stored
from tests.translated_pairs import CAT, DOG

URL = "/corpora/stories/search/"
REPLACE = {"query": "阮兜", "kind": "replace", "corrected_side": 0, "replacement": "阮厝"}
ISOLATE = {"query": "阮", "kind": "isolate", "corrected_side": 0}


class Reviewer:
    def __init__(self, client):
        self.client = client

    def preview(self, correction):
        return self.client.get(URL + "correct/", correction).context["preview"]

    def apply(self, correction, preview=None, **more):
        seen = [str(change.seen) for change in (preview or self.preview(correction)).changes]
        address = f"{URL}correct/apply/?{urlencode(correction)}"
        return self.client.post(address, {"seen": seen, **more}, follow=True).context["record"]

    def undo(self, record):
        self.client.post(record.get_absolute_url() + "undo/")


@pytest.fixture
def reviewer(client, member):
    client.force_login(member("reviewer", Role.REVIEWER))
    return Reviewer(client)


@pytest.fixture
def pairs(corpus):
    return load(corpus, aligned(CAT, DOG), reviewed=True)


def outcomes(record):
    return list(record.pairs.order_by("pair").values_list("outcome", flat=True))


def everything():
    columns = "source", "target", "links", "state", "annotator", "source_search"
    links = PhraseLink.objects.values_list("pair", "source_key", "target_key")
    return list(SentencePair.objects.order_by("pk").values_list(*columns)), sorted(links)


def test_a_preview_writes_nothing_and_a_replacement_keeps_links_and_review(reviewer, pairs):
    before = everything()
    assert len(reviewer.preview(REPLACE).changes) == 2
    assert everything() == before
    reviewer.apply(REPLACE)
    assert stored(pairs[0]) == ("reviewed", "阮厝[1] 有[2] 貓仔[3] 。[4]", CAT[1])


def test_only_the_ticked_pairs_change(reviewer, pairs):
    reviewer.apply(REPLACE | {"pair": pairs[1].pk})
    assert [stored(pair)[1][:2] for pair in pairs] == ["阮兜", "阮厝"]


@pytest.mark.parametrize(
    ("more", "approval", "state"),
    [
        ({}, False, "unreviewed"),
        ({"confirm": 1}, False, "reviewed"),
        ({"confirm": 1}, True, "submitted"),
    ],
)
def test_respacing_stays_reviewed_only_if_confirmed_and_is_undone_whole(
    reviewer, corpus, pairs, more, approval, state
):
    Corpus.objects.update(requires_approval=approval)
    (fresh,) = load(corpus, "nan\tcmn\n阮兜 真遠\t我家 很遠\n")
    before = everything()
    record = reviewer.apply(ISOLATE, **more)
    assert stored(pairs[0]) == (
        state,
        "阮[1] 兜[2] 有[3] 貓仔[4] 。[5]",
        "我家(1,2) 有(3) 貓(4) 。(5)",
    )
    assert stored(fresh)[0] == "unreviewed"
    for _ in range(2):
        reviewer.undo(record)
        assert everything() == before
        assert outcomes(record) == ["undone"] * 3


def test_a_pair_that_changed_after_the_preview_is_skipped_and_named(reviewer, pairs, annotator):
    preview = reviewer.preview(REPLACE)
    confirm(annotator, pairs[0], "阮兜[1] 有貓仔[2]", "我家(1) 有貓(2)")
    record = reviewer.apply(REPLACE, preview)
    assert outcomes(record) == ["stale", "corrected"]
    assert stored(pairs[0])[1] == "阮兜[1] 有貓仔[2]"
    assert "changed after the preview" in reviewer.client.get(record.get_absolute_url()).text


def test_a_pair_that_was_respaced_after_the_preview_is_skipped(reviewer, corpus):
    load(corpus, "nan\tcmn\n阮兜 真遠\t我家 很遠\n")
    preview = reviewer.preview(REPLACE)
    SentencePair.objects.update(source=["阮兜真遠"])
    assert outcomes(reviewer.apply(REPLACE, preview)) == ["stale"]


def test_a_correction_sent_twice_is_made_once(reviewer, pairs):
    doubling = REPLACE | {"replacement": "阮兜兜"}
    preview = reviewer.preview(doubling)
    reviewer.apply(doubling, preview)
    assert outcomes(reviewer.apply(doubling, preview)) == ["stale", "stale"]


def test_undo_leaves_what_someone_has_changed_since(reviewer, pairs, annotator):
    record = reviewer.apply(REPLACE)
    pairs[0].refresh_from_db()
    confirm(annotator, pairs[0], "阮厝[1] 有[2] 貓仔[3] 。[4]", CAT[1])
    reviewer.undo(record)
    assert outcomes(record) == ["kept", "undone"]
    assert [stored(pair)[1][:2] for pair in pairs] == ["阮厝", "阮兜"]


def test_corrections_are_undone_from_the_last_to_the_first(reviewer, pairs):
    before = everything()
    first, second = reviewer.apply(REPLACE), reviewer.apply(ISOLATE)
    reviewer.undo(first)
    assert outcomes(first) == ["kept", "kept"]
    reviewer.undo(second)
    reviewer.undo(first)
    assert everything() == before


def test_pairs_that_go_to_two_are_left_out_even_if_sent(reviewer, corpus, annotator):
    pairs = load(corpus, aligned(CAT, DOG))
    Corpus.objects.update(second_opinion_percent=100)
    confirm(annotator, pairs[0], *CAT)
    preview = reviewer.preview(REPLACE)
    assert (preview.changes, len(preview.left_out)) == ([], 2)
    record = reviewer.apply(REPLACE, corrections.Preview(preview.left_out))
    assert outcomes(record) == ["blind", "blind"]


def test_a_pair_that_would_be_emptied_is_left_out(reviewer, corpus):
    load(corpus, aligned(("阮兜[1]", "我家(1)")), reviewed=True)
    preview = reviewer.preview(REPLACE | {"replacement": ""})
    assert [change.hindrance for change in preview.left_out] == ["unfit"]


def test_linking_reaches_the_dictionary(reviewer, pairs):
    link = {"query": "有", "kind": "link", "corrected_side": 0, "counterpart": "貓"}
    assert outcomes(reviewer.apply(link, confirm=1)) == ["corrected"]
    assert PhraseLink.objects.filter(source_key="有 貓仔", target_key="貓").exists()


def test_a_long_correction_goes_in_rounds(reviewer, pairs, monkeypatch):
    monkeypatch.setattr(corrections, "MAX_PAIRS", 1)
    assert reviewer.preview(REPLACE).is_cut_short
    reviewer.apply(REPLACE)
    assert [change.pair for change in reviewer.preview(REPLACE).changes] == pairs[1:]


def test_a_split_must_spell_the_search(reviewer, pairs):
    split = {"query": "阮兜", "kind": "split", "corrected_side": 0}
    assert not reviewer.preview(split | {"halves": "恁 兜"})
    assert len(reviewer.preview(split | {"halves": "阮 兜"}).changes) == 2


def test_annotators_may_neither_correct_nor_undo(client, reviewer, pairs, annotator):
    record = reviewer.apply(REPLACE).get_absolute_url()
    client.force_login(annotator)
    addresses = URL + "correct/", URL + "correct/apply/", URL + "corrections/", record + "undo/"
    assert {client.post(address).status_code for address in (*addresses, record)} == {403}
