import re

import pytest
from django.core.management import CommandError

from corpus_app.documents.deletion import delete_for_good, erase_discarded
from corpus_app.models import Role
from corpus_app.models.trained import OutdatedError
from tests.helpers import aligned, load
from tests.translated_pairs import errands
from translate_app.evaluation import judging, runs
from translate_app.models import Evaluation, Judgement

URL = "/corpora/stories/evaluation/"
HTMX = {"HX-Request": "true"}


@pytest.fixture
def reviewed(corpus):
    load(corpus, aligned(*errands()), reviewed=True)


@pytest.fixture
def evaluation(corpus, reviewed):
    return runs.evaluate_now(corpus)


def shown(response):
    found = re.search(r'name="digest" value="(\w+)"', response.text)
    return found and found[1]


def press(client, verdict, digest, **fields):
    fields |= {"verdict": verdict, "digest": digest or ""}
    return shown(client.post(f"{URL}judge/", fields, headers=HTMX))


def test_the_command_prints_the_table_and_the_aligners(reviewed, run):
    report = run("evaluate", "--corpus", "stories")
    assert len(re.findall(r"^\| (nan→cmn|cmn→nan) ", report, re.MULTILINE)) == 12
    assert "chrF: nrefs:1" in report
    assert "Learned: precision" in report
    assert "automatic" not in report


def test_without_reviewed_pairs_it_runs_on_proposals_only_if_chosen(corpus, run, member_client):
    load(corpus, re.sub(r"\[\d\]|\(\d\)", "", "".join(f"{s}\t{t}\n" for s, t in errands())))
    with pytest.raises(CommandError, match="at least 25 pairs, and has 0"):
        run("evaluate", "--corpus", "stories")
    run("train_translator", "--corpus", "stories", "--include-unreviewed")
    assert "automatic proposals" in run("evaluate", "--corpus", "stories")
    assert "automatic proposals" in member_client.get(URL).text


def test_the_page_runs_it_in_the_background(member_client, reviewed):
    assert "Running in the background" in member_client.post(f"{URL}start/", follow=True).text
    assert member_client.get(URL, headers=HTMX).status_code == 204
    runs.evaluate_in_background.call(Evaluation.objects.get().pk)
    assert member_client.get(URL, headers=HTMX)["HX-Refresh"] == "true"
    assert len(member_client.get(URL).context["rows"]) == 12


def test_a_new_run_takes_the_place_of_a_waiting_one(corpus, reviewed):
    runs.evaluate_soon(corpus)
    runs.evaluate_soon(corpus)
    first, second = Evaluation.objects.order_by("pk")
    runs.evaluate_in_background.call(first.pk)
    assert judging.finished_evaluation(corpus) is None
    runs.evaluate_in_background.call(second.pk)
    assert list(Evaluation.objects.all()) == [judging.finished_evaluation(corpus)]


def test_a_failed_run_says_so_and_keeps_the_last_table(member_client, corpus, evaluation):
    runs.evaluate_soon(corpus)
    corpus.documents.all().delete()
    with pytest.raises(ValueError, match="at least"):
        runs.evaluate_in_background.call(Evaluation.objects.latest("pk").pk)
    response = member_client.get(URL)
    assert "The last run failed" in response.text
    assert response.context["evaluation"] == evaluation


def test_too_small_a_corpus_is_told_what_to_do(member_client, pairs):
    assert "Review more pairs" in member_client.post(f"{URL}start/", follow=True).text
    assert "nothing to judge" in member_client.get(f"{URL}judge/").text


@pytest.mark.parametrize(("verdict", "is_alternate"), [("same", True), ("different", False)])
def test_verdicts_are_counted_and_outlive_the_run(
    member_client, corpus, evaluation, verdict, is_alternate
):
    before = judging.judged_figures(evaluation)
    digest = shown(member_client.get(f"{URL}judge/"))
    while digest:
        digest = press(member_client, verdict, digest)

    assert 0 < Judgement.objects.count() < sum(row.unjudged for row in before)
    expected = [row._replace(alternate=row.unjudged * is_alternate, unjudged=0) for row in before]
    assert judging.judged_figures(evaluation) == expected
    assert judging.judged_figures(runs.evaluate_now(corpus)) == expected


def test_skipping_judges_nothing(member_client, evaluation):
    first = shown(member_client.get(f"{URL}judge/"))
    assert press(member_client, "skip", first) not in (first, None)
    assert not Judgement.objects.exists()


def test_undo_takes_back_only_ones_own_verdict(member_client, corpus, evaluation, member):
    first = shown(member_client.get(f"{URL}judge/"))
    other = member("other")
    judging.record_verdict(corpus, other, first, is_alternate=False)
    second = press(member_client, "same", first)
    assert press(member_client, "undo", second, given=first) == first
    assert list(Judgement.objects.values_list("judge", "is_alternate")) == [(other.pk, False)]


def test_undo_on_a_new_page_takes_back_nothing(member_client, evaluation):
    second = press(member_client, "same", shown(member_client.get(f"{URL}judge/")))
    assert press(member_client, "undo", second) == second
    assert Judgement.objects.count() == 1


@pytest.mark.parametrize(
    ("votes", "is_alternate"),
    [([True, True], True), ([True, False], False), ([False, True, True], True)],
)
def test_an_alternate_needs_a_majority(corpus, evaluation, member, votes, is_alternate):
    digest = evaluation.outputs.first().digest
    for number, vote in enumerate(votes):
        judging.record_verdict(corpus, member(f"judge{number}"), digest, is_alternate=vote)
    rows, uses = (
        judging.judged_figures(evaluation),
        evaluation.outputs.filter(digest=digest).count(),
    )
    assert Judgement.objects.count() == len(votes)
    assert sum(row.alternate for row in rows) == uses * is_alternate
    assert sum(row.unjudged for row in rows) == evaluation.outputs.count() - uses


def test_viewers_read_the_verdicts_and_give_none(client, corpus, evaluation, annotator, member):
    output = evaluation.outputs.first()
    judging.record_verdict(corpus, annotator, output.digest, is_alternate=True)
    client.force_login(member("viewer", Role.VIEWER))
    page = client.get(f"{URL}verdicts/").text
    assert output.output in page and "annotator: Means the same" in page
    fields = {"digest": output.digest, "verdict": "different"}
    assert client.post(f"{URL}verdicts/", fields).status_code == 403


def test_a_verdict_on_an_output_of_a_replaced_run_is_refused_aloud(member_client, evaluation):
    fields = {"verdict": "same", "digest": "0" * 32}
    assert "was not saved" in member_client.post(f"{URL}judge/", fields, headers=HTMX).text


def test_a_capital_is_not_marked_as_a_difference():
    _, output = judging.differences("Guá lâi", "guá khì")
    assert output == [("guá ", False), ("khì", True)]


def test_a_judge_can_keep_to_one_row(member_client, evaluation):
    row = evaluation.outputs.first().row
    digest = shown(member_client.get(f"{URL}judge/", {"row": row}))
    while digest:
        digest = press(member_client, "same", digest, row=row)
    of_row = evaluation.outputs.filter(row=row).values_list("digest")
    assert set(Judgement.objects.values_list("digest")) == set(of_row)


def test_a_verdict_on_no_output_is_ignored(member_client, evaluation):
    assert press(member_client, "same", "\0", row="x")
    assert not Judgement.objects.exists()


@pytest.mark.parametrize(("path", "for_viewer"), [("", 200), ("start/", 403), ("judge/", 403)])
def test_viewers_only_look_and_outsiders_see_nothing(client, corpus, member, path, for_viewer):
    send = client.post if path else client.get
    assert send(URL + path).url.startswith("/accounts/login/")
    client.force_login(member("outsider", None))
    assert send(URL + path).status_code == 404
    client.force_login(member("viewer", Role.VIEWER))
    assert send(URL + path).status_code == for_viewer


def test_a_command_stores_no_sentences_that_were_erased_while_it_ran(corpus, reviewed, monkeypatch):
    def run_and_erase(split, run=runs.run_experiment):
        delete_for_good(corpus.documents.get())
        erase_discarded.call()
        return run(split)

    monkeypatch.setattr(runs, "run_experiment", run_and_erase)
    with pytest.raises(OutdatedError):
        runs.evaluate_now(corpus)
    assert not Evaluation.objects.exists()


def test_a_deleted_documents_sentences_leave_the_pages_at_once(
    member_client, corpus, evaluation, annotator
):
    output = evaluation.outputs.first()
    judging.record_verdict(corpus, annotator, output.digest, is_alternate=True)
    delete_for_good(corpus.documents.get())
    assert output.source not in member_client.get(f"{URL}verdicts/").text
    assert shown(member_client.get(f"{URL}judge/")) is None
