import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from alignment_app.editor.history import history
from alignment_app.proposals.evaluation import score_aligners
from alignment_app.proposals.links import proposed_links
from alignment_app.proposals.reports import acceptance, possible_mistakes
from alignment_app.proposals.training import retrain
from corpus_app.corpora.first_corpus import load_sample
from corpus_app.models import Revision, SentencePair, State
from corpus_app.pairs import actions
from corpus_app.pairs.boundaries import recut
from corpus_app.text.brackets import parse_pair
from tests.helpers import aligned, confirm, load, write_by

HTMX = {"HX-Request": "true"}


@pytest.fixture
def pairs(client, corpus, annotator):
    client.force_login(annotator)
    return load(corpus, "".join(f"伊 有 {n} 隻\t他 有 {n} 隻\n" for n in range(12)))


def save(client, pair, outcome="confirm", **fields):
    work = {"source": pair.source, "target": pair.target, "links": [[0, 0]]}
    fields = {"version": pair.version, "work": json.dumps(work), "outcome": outcome, **fields}
    return client.post(pair.get_absolute_url() + "save/", fields, headers=HTMX)


def payload(response):
    return json.loads(re.search(r'id="pair-payload"[^>]*>(.*?)</script>', response.text)[1])


def test_confirming_answers_with_the_next_pair_among_its_neighbours(client, pairs):
    response = save(client, pairs[4], then_next=1)
    assert payload(response)["id"] == pairs[5].pk
    assert re.findall(r"伊 有 (\d+) 隻", response.text) == ["3", "4", "5", "6", "7"]
    assert "<html" not in response.text


def test_confirm_and_next_takes_the_same_queries_for_any_corpus_or_pair(client, corpus, pairs):
    def queries(pair):
        with CaptureQueriesContext(connection) as captured:
            assert save(client, pair, then_next=1).status_code == 200
        return len(captured)

    # The first save of a run also reserves the rest of it.
    queries(pairs[0])
    small = queries(pairs[1])
    long_pairs = load(corpus, "".join(f"{'好 ' * 30}{n}\t{'好 ' * 30}{n}\n" for n in range(300)))
    queries(long_pairs[150])
    assert queries(long_pairs[151]) == small <= 23


def test_a_stale_save_gives_the_version_that_stands(client, pairs, member):
    confirm(member("teammate"), pairs[0], "伊有[1] 0隻[2]", "他有(1) 0隻(2)")
    response = save(client, pairs[0], then_next=1)
    assert (response.status_code, response.json()["author"]) == (409, "teammate")
    assert response.json()["pair"]["work"]["sides"][0][0]["text"] == "伊有"


@pytest.mark.parametrize(
    "work",
    [
        "{",
        "[]",
        '{"source": [1], "target": [], "links": []}',
        '{"source": [" "], "target": ["a"], "links": []}',
        '{"source": ["a"], "target": ["a"], "links": [[0, -1]]}',
        '{"source": ["a"], "target": ["a"], "links": [[0, "0"]]}',
    ],
)
def test_malformed_work_is_refused_with_a_reason(client, pairs, work):
    response = save(client, pairs[0], work=work)
    assert response.status_code == 400
    assert response.json()["error"]
    assert not Revision.objects.exists()


@pytest.mark.parametrize("outcome", ["skip", "save", "flagged", "definition"])
def test_an_untouched_proposal_is_not_stored_by_any_outcome_but_confirming(client, pairs, outcome):
    assert save(client, pairs[0], outcome).status_code == 200
    assert save(client, pairs[1], outcome, is_edited="true").status_code == 200
    assert [pair.links for pair in SentencePair.objects.order_by("pk")[:2]] == [None, ((0, 0),)]


def test_an_inquiry_tells_whether_a_save_was_stored_and_stores_nothing(client, pairs):
    assert save(client, pairs[0], request_id="a", is_inquiry=1).json()["version"] == 0
    assert not Revision.objects.exists()
    save(client, pairs[0], request_id="a")
    assert save(client, pairs[0], request_id="a", is_inquiry=1).json()["version"] == 1
    assert save(client, pairs[0], request_id="b", is_inquiry=1).status_code == 409


def test_an_expired_login_is_not_mistaken_for_success(client, pairs):
    client.logout()
    assert save(client, pairs[0]).status_code == 401


def test_a_correction_counts_for_the_very_next_proposal_and_after_retraining(corpus, annotator):
    first, second = load(corpus, "甲甲 乙乙 。\t丙丙 丁丁 。\n甲甲 乙乙 ！\t丙丙 丁丁 ！\n")
    retrain(corpus)
    crossed = [(0, 1), (1, 0), (2, 2)]
    assert proposed_links(corpus, [second.work]) != [crossed]
    confirm(annotator, first, "甲甲[1] 乙乙[2] 。[3]", "丙丙(2) 丁丁(1) 。(3)")
    assert proposed_links(corpus, [second.work]) == [crossed]
    retrain(corpus)
    assert proposed_links(corpus, [second.work]) == [crossed]


def test_the_chart_counts_each_proposal_once(client, corpus, pairs):
    save(client, pairs[0], proposal="[[0, 0]]")
    save(client, pairs[1], proposal="[[0, 1]]")
    pairs[1].refresh_from_db()
    save(client, pairs[1])
    assert [(run.pairs, run.kept) for run in acceptance(corpus)] == [(2, 1)]
    assert "50%" in client.get("/corpora/stories/proposals/").text


def test_a_wrong_review_is_listed_until_someone_looks_again(admin_client, admin_user):
    corpus = load_sample()
    (wrong,) = load(
        corpus,
        aligned(("阿母[1] 今仔日[2] 買菜[3] 。[4]", "媽媽(3) 今天(2) 買菜(1) 。(4)")),
        reviewed=True,
    )
    retrain(corpus)
    assert wrong in [mistake.pair for mistake in possible_mistakes(corpus)[:3]]
    assert "<ins>阿母 ↔ 媽媽</ins>" in admin_client.get("/corpora/sample/proposals/").text
    actions.confirm(write_by(admin_user, wrong), wrong.work)
    load(corpus, "好 。\t好 。\n")
    retrain(corpus)
    assert wrong not in [mistake.pair for mistake in possible_mistakes(corpus)]


def test_the_learned_aligner_beats_lcs_on_held_out_sample_pairs(corpus):
    assert score_aligners(corpus) is None
    scores = score_aligners(load_sample())
    assert scores.lcs.pairs == scores.learned.pairs > 50
    assert scores.learned.edits < scores.lcs.edits


def test_the_history_shows_what_each_revision_changed(corpus, annotator):
    (pair,) = load(corpus, aligned(("伊[1] 欲來[2]", "他(1) 要來(1)")))
    pair = confirm(annotator, pair, "伊[1] 欲來[2]", "他(1) 要來(2)")
    pair = actions.save(write_by(annotator, pair), parse_pair("伊[1] 欲來[2]", "她(1) 要來(2)"))
    typo, relinked, imported = history(pair, annotator)
    assert typo.text == [[("他", "removed"), ("她", "added"), ("要來", "kept")]]
    assert (relinked.links_removed, relinked.links_added) == (["伊 ↔ 要來"], ["欲來 ↔ 要來"])
    assert [change.can_be_restored for change in (typo, relinked, imported)] == [False, True, True]
    pair = recut([write_by(annotator, pair)], (1, 1))
    assert not any(change.can_be_restored for change in history(pair, annotator))


def test_versions_from_before_a_cut_can_be_restored_once_the_halves_are_joined(corpus, annotator):
    (pair,) = load(corpus, aligned(("甲[1] 乙[2]", "丙(2) 丁(1)")))
    pair = recut([write_by(annotator, pair)], (1, 1))
    halves = pair, SentencePair.objects.after(pair)
    pair = recut([write_by(annotator, half) for half in halves], (2, 2))
    restorable = [c.revision.links for c in history(pair, annotator) if c.can_be_restored]
    assert (pair.links, restorable) == (None, [((0, 1), (1, 0))])


def test_the_sheet_confirms_the_rows_sent_and_names_the_stale(client, pairs, member):
    actions.set_aside(write_by(member("teammate"), pairs[1]), State.FLAGGED, "wait")
    fields = {"form-TOTAL_FORMS": 3, "form-INITIAL_FORMS": 0}
    for index, pair in enumerate(pairs[:3]):
        work = json.dumps({"source": pair.source, "target": pair.target, "links": [[0, 0]]})
        row = {"pair": pair.pk, "version": 0, "work": work, "is_ticked": index < 2}
        fields |= {f"form-{index}-{name}": value for name, value in row.items()}
    page = client.post("/corpora/stories/sheet/", fields, headers=HTMX).text
    assert list(SentencePair.objects.reviewed()) == [pairs[0]]
    assert f'data-stale="{pairs[1].pk}"' in page
    assert page.count('class="sheet-row"') == 9
