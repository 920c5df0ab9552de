"""Blocks and the evaluation."""

import pytest

from tests.helpers import aligned, load, work_off_the_jobs
from tests.translated_pairs import errands
from translate_app.translator.training import train_now

HOME = "corpora/stories/"


def test_a_blocked_translation_is_not_given_until_it_is_unblocked(admin_api, corpus, reviewed):
    def translation():
        return admin_api.post(HOME + "translate/", {"source": "nan", "text": "阿母"})["text"]

    train_now(corpus)
    sent = {"source": "nan", "phrase": "阿母", "translation": "媽媽"}
    made = admin_api.post(HOME + "blocks/", sent)
    assert made == admin_api.post(HOME + "blocks/", sent) == sent | made
    assert admin_api.get(HOME + "blocks/")["results"] == [made]
    assert translation() != "媽媽"
    admin_api.delete(f"{HOME}blocks/{made['id']}/", status=204)
    assert translation() == "媽媽"


@pytest.mark.django_db(transaction=True)
def test_an_evaluation_runs_and_verdicts_move_its_figures(api, corpus):
    def alternates():
        return sum(row["alternate"] for row in api.get(url)["rows"])

    url = HOME + "evaluation/"
    assert api.get(url) == {"state": None, "rows": []}
    api.post(url, status=400)
    load(corpus, aligned(*errands()), reviewed=True)
    assert api.post(url, status=202)["state"] == "running"
    work_off_the_jobs()
    digests = [output["digest"] for output in api.get(url + "unjudged/")["results"]]
    assert len(set(digests)) == len(digests)
    verdict = {"digest": digests[0], "is_alternate": True}
    api.put(url + "verdicts/", verdict | {"digest": "unknown"}, 404)
    api.put(url + "verdicts/", verdict, 204)
    assert alternates() > 0
    assert [v["judge"] for v in api.get(url + "verdicts/")["results"]] == ["annotator"]
    api.put(url + "verdicts/", verdict | {"is_alternate": None}, 204)
    assert alternates() == 0
