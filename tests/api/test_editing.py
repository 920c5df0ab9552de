"""Boundaries, bulk correction and drafting."""

from uuid import uuid4

import pytest

from alignment_app.models import PossibleMistake
from alignment_app.proposals import differences
from corpus_app.concordance import preview
from corpus_app.models import SentencePair
from tests.helpers import confirm, load, stored, work_off_the_jobs

HOME = "corpora/stories/"
REPLACE = {"query": "阿母", "language": "nan", "kind": "replace", "text": "老母"}


def sources(api):
    return [pair["source"] for pair in api.get(HOME + "pairs/")["results"]]


def correct(api, seen, status=202, **more):
    body = REPLACE | {"seen": seen, "request_id": str(uuid4())} | more
    return api.post(HOME + "corrections/", body, status)


def test_a_pair_is_cut_joined_and_put_back(api, reviewed):
    before, url = sources(api), f"pairs/{reviewed[0].pk}/boundary/"
    cut = {"version": 0, "source_cut": 1, "target_cut": 1}
    assert api.post(url, cut)["source"] == ["阿母"]
    assert api.post(url, cut, 409)["version"] == 1
    assert sources(api) == [["阿母"], ["佇厝"], before[1]]
    assert api.post(url + "undo/", {"version": 1})["source"] == before[0]
    join = {"version": 2, "source_cut": 4, "target_cut": 4}
    api.post(url, join | {"next": {"id": reviewed[1].pk, "version": 5}}, 409)
    joined = api.post(url, join | {"next": {"id": reviewed[1].pk, "version": 0}})
    assert sources(api) == [joined["source"]] == [before[0] + before[1]]


def test_automatic_spacing_must_be_held_still_before_a_cut(api, corpus):
    (pair,) = load(corpus, "nan\tcmn\n我今仔日欲去學校讀冊\t我今天要去學校讀書\n", name="a.tsv")
    cut = {"version": 0, "source_cut": 1, "target_cut": 1}
    assert "Fetch" in api.post(f"pairs/{pair.pk}/boundary/", cut, 400)["detail"]
    api.get(f"pairs/{pair.pk}/")
    api.post(f"pairs/{pair.pk}/boundary/", cut)


def test_a_correction_makes_what_was_previewed_once_and_is_undone(admin_api, annotator, reviewed):
    changes = admin_api.post(HOME + "corrections/preview/", REPLACE)["changes"]
    assert [change["after"]["source"][0] for change in changes] == ["老母"] * 2
    confirm(annotator, reviewed[1], "阿母[1] 來矣[2]", "媽媽(1) 來啦(2)")
    seen, once = [change["seen"] for change in changes], {"request_id": str(uuid4())}
    made = correct(admin_api, seen, **once)
    assert made["stage"] == "done" and correct(admin_api, seen, **once) == made
    url = f"{HOME}corrections/{made['id']}/"
    assert admin_api.get(HOME + "corrections/")["results"] == [admin_api.get(url)] == [made]
    pairs = admin_api.get(url + "pairs/")["results"]
    assert [pair["outcome"] for pair in pairs] == [
        "corrected",
        "stale",
    ]
    assert [source[0] for source in sources(admin_api)] == ["老母", "阿母"]
    admin_api.delete(url, status=202)
    assert stored(reviewed[0]) == ("reviewed", "阿母[1] 佇厝[2]", "媽媽(1) 在家(2)")


@pytest.mark.django_db(transaction=True)
def test_a_correction_reaches_the_pairs_beyond_its_preview(admin_api, reviewed, monkeypatch):
    monkeypatch.setattr(preview, "MAX_PREVIEWED", 1)
    shown = admin_api.post(HOME + "corrections/preview/", REPLACE)
    assert shown["unseen_count"] == 1
    correct(admin_api, [shown["changes"][0]["seen"]], unseen=shown["unseen"], confirm=True)
    work_off_the_jobs()
    assert [stored(pair)[0] for pair in reviewed] == ["reviewed"] * 2
    assert [source[0] for source in sources(admin_api)] == ["老母"] * 2


def test_a_correction_that_makes_no_sense_is_refused(admin_api, reviewed):
    assert "text" in correct(admin_api, ["1-0-0"], 400, kind="split")["errors"]
    for seen in [], ["1-0"]:
        assert "seen" in correct(admin_api, seen, 400)["errors"]


def test_a_sentence_is_claimed_and_translated_once(api, corpus):
    load(corpus, "阿母佇厝。", only_side=0)
    sentence = api.post(HOME + "next-to-translate/")
    assert (sentence["language"], sentence["text"]) == ("nan", "阿母佇厝。")
    api.post(HOME + "next-to-translate/", status=204)
    url, sent = f"pairs/{sentence['id']}/translation/", {"version": 0, "draft": "媽媽在家。"}
    pair = api.put(url, sent | {"text": "媽媽在家。"})
    assert (pair["state"], "".join(pair["target"])) == ("unreviewed", "媽媽在家。")
    assert not SentencePair.objects.written_by_people().exists()
    api.put(url, sent | {"text": "媽媽不在。"}, 409)


def test_a_suggestion_joins_the_queue_once(api):
    first, again = (
        api.post(HOME + "suggestions/", {"source": "落雨", "target": "下雨"}) for _ in "12"
    )
    assert first["id"] == again["id"] == api.post(HOME + "next/")["id"]


def test_likely_definitions_are_listed(admin_api, corpus):
    text = "nan\tcmn\n落雨\t下雨\n烏白來\t指人做事不按規矩，任意胡作非為的意思。\n"
    _, pair = load(corpus, text, name="a.tsv")
    found = admin_api.get(f"documents/{pair.document_id}/definitions/")["results"]
    assert [each["id"] for each in found] == [pair.pk]


def test_possible_mistakes_are_listed_and_a_difference_is_dismissed(api, corpus, reviewed):
    PossibleMistake.objects.create(
        corpus=corpus, pair=reviewed[0], version=0, score=1, links=[(0, 1)]
    )
    assert [found["links"] for found in api.get(HOME + "mistakes/")["results"]] == [[[1, 2]]]
    (pair,) = load(corpus, "nan\tcmn\n我 知影 。\t我 不知道 。\n", name="a.tsv")
    differences.refresh(corpus)
    for version, left in (7, 1), (0, 0):
        api.post(f"pairs/{pair.pk}/dismiss/", {"version": version}, 204)
        assert api.get(HOME + "differences/")["count"] == left
