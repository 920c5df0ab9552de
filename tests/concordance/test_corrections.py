from dataclasses import replace
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from django_tasks_db.models import DBTaskResult

from corpus_app.concordance import corrections
from corpus_app.documents.deletion import delete_for_good
from corpus_app.models import Corpus, PhraseLink, Role, SentencePair
from tests.helpers import aligned, confirm, load, stored
from tests.translated_pairs import CAT, DOG

URL = "/corpora/stories/search/"
REPLACE = {"query": "阮兜", "kind": "replace", "corrected_side": 0, "replacement": "阮厝"}
ISOLATE = {"query": "阮", "kind": "isolate", "corrected_side": 0}
LONGER = {"query": "伊", "kind": "replace", "corrected_side": 0, "replacement": "伊仔"}


class Reviewer:
    def __init__(self, client):
        self.client = client

    def preview(self, correction):
        return self.client.get(URL + "correct/", correction).context["preview"]

    def send(self, correction, preview=None, **more):
        preview = preview or self.preview(correction)
        ticks = {
            "seen": [str(change.seen) for change in preview.changes],
            "unseen": [str(preview.unseen)] if preview.unseen else [],
        }
        address = f"{URL}correct/apply/?{urlencode(correction)}"
        body = {**correction, **ticks, "request_id": uuid4(), **more}
        return self.client.post(address, body, follow=True)

    def apply(self, correction, preview=None, **more):
        return self.send(correction, preview, **more).context["record"]

    def undo(self, record):
        self.client.post(record.get_absolute_url() + "undo/")


@pytest.fixture
def reviewer(client, member):
    client.force_login(member("reviewer", Role.REVIEWER))
    return Reviewer(client)


@pytest.fixture
def pairs(corpus):
    return load(corpus, aligned(CAT, DOG), reviewed=True)


@pytest.fixture
def many(corpus, monkeypatch):
    """More pairs than a preview shows or a step writes."""
    monkeypatch.setattr("corpus_app.concordance.preview.MAX_PREVIEWED", 3)
    monkeypatch.setattr(corrections, "PAIRS_A_STEP", 2)
    return load(
        corpus, aligned(*((f"伊[1] {n}[2]", f"他(1) {n}(2)") for n in range(8))), reviewed=True
    )


def run_jobs():
    """As the worker would, but in this test's transaction."""
    jobs = DBTaskResult.objects.filter(task_path=corrections.continue_correction.module_path)
    while job := jobs.first():
        job.delete()
        corrections.continue_correction.call(*job.args_kwargs["args"])


def first_phrases():
    return [pair.source[0] for pair in SentencePair.objects.shown()]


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
    record = reviewer.apply(REPLACE, replace(preview, changes=preview.left_out))
    assert outcomes(record) == ["blind", "blind"]


def test_a_pair_that_would_be_emptied_is_left_out(reviewer, corpus):
    load(corpus, aligned(("阮兜[1]", "我家(1)")), reviewed=True)
    preview = reviewer.preview(REPLACE | {"replacement": ""})
    assert [change.hindrance for change in preview.left_out] == ["unfit"]


def test_linking_reaches_the_dictionary(reviewer, pairs):
    link = {"query": "有", "kind": "link", "corrected_side": 0, "counterpart": "貓"}
    assert outcomes(reviewer.apply(link, confirm=1)) == ["corrected"]
    assert PhraseLink.objects.filter(source_key="有 貓仔", target_key="貓").exists()


def test_one_correction_does_every_hit_and_is_undone_whole(reviewer, many):
    before = everything()
    preview = reviewer.preview(LONGER)
    assert (len(preview.changes), preview.unseen_count) == (3, 5)
    reply = reviewer.send(LONGER)
    assert "Correcting…" in reply.text
    run_jobs()
    record = reply.context["record"]
    assert first_phrases() == ["伊仔"] * 8
    assert "Correcting…" not in reviewer.client.get(record.get_absolute_url()).text
    again = reviewer.preview(LONGER)
    assert (again.changes, again.unchanged) == ([], 3)
    reviewer.undo(record)
    run_jobs()
    assert everything() == before


def test_pairs_that_are_not_shown_can_be_unticked(reviewer, many):
    reviewer.apply(LONGER, unseen=[])
    run_jobs()
    assert first_phrases() == ["伊仔"] * 3 + ["伊"] * 5


def test_a_long_correction_sent_twice_or_from_two_tabs_is_made_once(reviewer, corpus, many):
    merge = {"query": "伊", "kind": "merge-after", "corrected_side": 0}
    load(corpus, aligned(("伊[1] 欲[2] 來[3]", "他(1) 要(2) 來(3)")))
    preview, request_id = reviewer.preview(merge), uuid4()
    first, second = (reviewer.apply(merge, preview, request_id=request_id) for _ in range(2))
    other_tab = reviewer.apply(merge, preview)
    run_jobs()
    assert first == second != other_tab
    assert first_phrases() == [*(f"伊{n}" for n in range(8)), "伊欲"]
    assert {pair.version for pair in corpus.pairs.all()} == {1}


def test_a_step_that_is_run_again_after_a_crash_repeats_nothing(reviewer, corpus, many):
    record = reviewer.apply(LONGER)
    plan = record.plan
    run_jobs()
    corpus.corrections.update(stage="correcting", plan=plan)
    corrections.continue_correction.enqueue(record.pk)
    run_jobs()
    assert outcomes(record) == ["corrected"] * 8


def test_what_came_after_the_preview_is_left_alone(reviewer, corpus, many, annotator):
    preview = reviewer.preview(LONGER)
    confirm(annotator, many[-1], "伊[1] 來[2]", "他(1) 來(2)")
    load(corpus, aligned(("伊[1]", "她(1)")))
    record = reviewer.apply(LONGER, preview)
    run_jobs()
    assert outcomes(record) == ["corrected"] * 7 + ["stale"]
    assert first_phrases()[-2:] == ["伊", "伊"]


def test_undo_stops_a_correction_that_is_under_way(reviewer, many):
    before = everything()
    record = reviewer.apply(LONGER)
    reviewer.undo(record)
    run_jobs()
    assert (outcomes(record), everything()) == (["undone"] * 2, before)


def test_a_correction_outlasts_the_deletion_of_a_document(reviewer, corpus, many):
    load(corpus, aligned(("伊[1]", "她(1)")))
    record = reviewer.apply(LONGER)
    delete_for_good(many[0].document)
    run_jobs()
    assert first_phrases() == ["伊仔"]
    assert reviewer.client.get(record.get_absolute_url()).context["counts"] == {"Corrected": 1}


def test_a_correction_that_fails_says_so(reviewer, many, monkeypatch):
    record = reviewer.apply(LONGER)
    monkeypatch.setattr(corrections, "corrected", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run_jobs()
    assert "stopped on an error" in reviewer.client.get(record.get_absolute_url()).text


def test_boxes_that_were_edited_after_the_preview_are_previewed_and_not_applied(reviewer, pairs):
    before = everything()
    reply = reviewer.send(REPLACE, replacement="阮遐")
    assert everything() == before
    assert [change.after.source[0] for change in reply.context["preview"].changes] == ["阮遐"] * 2


def test_a_preview_tells_skipped_hits_from_those_that_need_no_change(reviewer, corpus):
    load(corpus, aligned(*((f"{word}[1]", "我(1)") for word in ("guá", "guā", "góa"))))
    preview = reviewer.preview(LONGER | {"query": "guá", "replacement": "góa"})
    assert (len(preview.changes), preview.unchanged) == (1, 1)
    assert [change.hindrance for change in preview.left_out] == ["spelling"]


def test_a_correction_keeps_to_the_row_that_was_opened(reviewer, pairs):
    reviewer.apply(REPLACE | {"row_side": 0, "row_phrase": "阮兜", "row_translation": "我們家"})
    assert first_phrases() == ["阮兜", "阮厝"]


def test_a_split_must_spell_the_search(reviewer, pairs):
    split = {"query": "阮兜", "kind": "split", "corrected_side": 0}
    assert not reviewer.preview(split | {"halves": "恁 兜"})
    assert len(reviewer.preview(split | {"halves": "阮 兜"}).changes) == 2


def test_annotators_may_neither_correct_nor_undo(client, reviewer, pairs, annotator):
    record = reviewer.apply(REPLACE).get_absolute_url()
    client.force_login(annotator)
    addresses = URL + "correct/", URL + "correct/apply/", URL + "corrections/", record + "undo/"
    assert {client.post(address).status_code for address in (*addresses, record)} == {403}


@pytest.mark.parametrize("previewed", [1, 10])
def test_a_variant_or_another_script_is_never_rewritten(corpus, reviewer, monkeypatch, previewed):
    monkeypatch.setattr("corpus_app.concordance.preview.MAX_PREVIEWED", previewed)
    texts = "袂學", "𣍐學", "袂学", "bē-o̍h", "袂學 𣍐學"
    pairs = load(corpus, aligned(*((f"{text}[1]", "不會學(1)") for text in texts)))
    correction = {**REPLACE, "query": "袂學", "replacement": "毋學", "any_spelling": "on"}
    preview = reviewer.preview(correction)
    assert len(preview.changes) + len(preview.left_out) + preview.unseen_count == len(texts)
    assert {change.hindrance for change in preview.left_out} <= {"spelling"}
    reviewer.apply(correction, preview)
    run_jobs()
    now = [" ".join(SentencePair.objects.get(pk=pair.pk).source) for pair in pairs]
    assert now == ["毋學", *texts[1:4], "毋學 𣍐學"]


def test_an_exact_search_offers_no_correction_of_the_hits_that_it_hides(reviewer, pairs):
    reply = reviewer.client.get(URL + "correct/", {**REPLACE, "whole_words": "on"})
    assert reply.status_code == 302


def test_a_costly_preview_is_cut_short_unless_its_pairs_were_ticked(reviewer, many, monkeypatch):
    monkeypatch.setattr("corpus_app.pairs.proposals._MOST_COST_A_REQUEST", 1)
    preview = reviewer.preview(LONGER)
    assert (len(preview.changes), preview.unseen_count) == (1, 7)
    preview = reviewer.preview(LONGER | {"pair": [pair.pk for pair in many[:2]]})
    assert (len(preview.changes), preview.unseen) == (2, None)
