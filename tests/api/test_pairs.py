import pytest

from corpus_app.models import Corpus, Role, SentencePair
from tests.api.client import Api
from tests.helpers import load, stored

PAIRS = "corpora/stories/pairs/"
NEXT = "corpora/stories/next/"


def confirm(api, pair, links, status=200, version=0, **more):
    body = {"version": version, "links": links, **more}
    return api.put(f"pairs/{pair.pk}/alignment/", body, status)


def test_each_claim_gives_another_pair_until_none_is_left(api, pairs):
    first = api.post(NEXT)
    assert (first["source"], first["version"]) == (["我", "欲", "食飯"], 0)
    assert first["is_proposal"]
    assert [1, 1] in first["links"]
    assert [api.post(NEXT)["id"] for _ in range(2)] == [pairs[1].pk, pairs[2].pk]
    api.post(NEXT, status=204)


def test_a_skipped_pair_goes_to_someone_else(api, admin_api, pairs):
    api.post(f"pairs/{api.post(NEXT)['id']}/skip/", status=204)
    assert admin_api.post(NEXT)["id"] == pairs[0].pk


def test_links_count_from_one(api, pairs):
    saved = confirm(api, pairs[1], [[2, 2], [1, 1]])
    assert (saved["version"], saved["links"], saved["is_proposal"]) == (1, [[1, 1], [2, 2]], False)
    assert stored(pairs[1]) == ("reviewed", "伊[1] 來矣[2]", "他(1) 來了(2)")


def test_phrases_can_be_sent_with_the_links(api, pairs):
    confirm(api, pairs[1], [[1, 1]], source=["伊來矣"], target=["他來\u200b了"])
    assert stored(pairs[1]) == ("reviewed", "伊來矣[1]", "他來了(1)")


@pytest.mark.parametrize("links", [[[0, 1]], [[3, 1]], [[1]], [[1, 1, 1]], "1-1", [None], None])
def test_bad_links_change_nothing(api, pairs, links):
    assert confirm(api, pairs[1], links, 400)["detail"]
    assert stored(pairs[1])[0] == "unreviewed"


def test_a_stale_write_gets_the_pair_as_it_stands(api, admin_api, pairs):
    confirm(admin_api, pairs[1], [[1, 1]])
    conflict = confirm(api, pairs[1], [[2, 2]], 409)
    assert (conflict["version"], conflict["links"]) == (1, [[1, 1]])
    api.post(f"pairs/{pairs[1].pk}/flag/", {"version": 0}, 409)
    assert stored(pairs[1]) == ("reviewed", "伊[1] 來矣[2]", "他(1) 來了()")


def test_a_request_sent_again_is_applied_once(api, pairs):
    assert [confirm(api, pairs[1], [[1, 1]], request_id="a")["version"] for _ in "12"] == [1, 1]


def test_links_alone_are_refused_while_the_spacing_can_still_change(api, corpus):
    (pair,) = load(corpus, "nan\tcmn\n我欲去學校讀冊\t我要去學校讀書\n", name="unspaced.tsv")
    assert "spacing is automatic" in confirm(api, pair, [[1, 1]], 400)["detail"]
    api.get(f"pairs/{pair.pk}/")
    assert confirm(api, pair, [[1, 1]])["state"] == "reviewed"


@pytest.mark.parametrize(
    ("method", "action", "body", "state"),
    [
        ("PUT", "draft", {"links": [[1, 1]]}, "unreviewed"),
        ("POST", "flag", {"comment": "?"}, "flagged"),
        ("POST", "exclude", {"reason": "definition"}, "definition"),
    ],
)
def test_other_changes_make_a_version_too(api, pairs, method, action, body, state):
    saved = api.send(method, f"pairs/{pairs[0].pk}/{action}/", {"version": 0, **body})
    assert (saved["state"], saved["version"]) == (state, 1)


def test_a_pair_is_returned_and_then_approved(api, admin_api, pairs):
    Corpus.objects.update(requires_approval=True)
    pair = pairs[1]
    assert confirm(api, pair, [[1, 1]])["state"] == "submitted"
    assert admin_api.post(NEXT, task="review")["id"] == pair.pk
    admin_api.post(f"pairs/{pair.pk}/return/", {"version": 1, "comment": "One is missing."})
    assert api.post(NEXT, task="returned")["id"] == pair.pk
    confirm(api, pair, [[1, 1], [2, 2]], version=2)
    assert confirm(admin_api, pair, [[1, 1], [2, 2]], version=3)["state"] == "reviewed"
    history = api.get(f"pairs/{pair.pk}/history/")["results"]
    assert [r["action"] for r in history] == ["approve", "confirm", "return", "confirm", "import"]
    assert (history[2]["author"], history[2]["comment"]) == ("teacher", "One is missing.")


def test_an_opinion_reaches_only_its_author_and_whoever_settles_it(api, admin_api, member, pairs):
    Corpus.objects.update(second_opinion_percent=100)
    pair, second = pairs[1], Api(member("second"))
    url = f"pairs/{pair.pk}/"
    assert confirm(api, pair, [[1, 1]], source=["secret"])["source"] == ["secret"]
    replies = [second.get(url), second.get(PAIRS), second.get(f"{url}history/"), second.post(NEXT)]
    replies += [confirm(second, pair, [], 409), confirm(second, pair, [], version=1)]
    assert "secret" not in str([*replies, second.get(f"{url}history/")])
    assert second.get("corpora/stories/concordance/", query="secret")["count"] == 0
    opinions = admin_api.post(NEXT, task="settle")["opinions"]
    assert [(o["author"], o["links"]) for o in opinions] == [
        ("annotator", [[1, 1]]),
        ("second", []),
    ]


def test_an_excluded_sentence_without_a_translation_goes_back_to_drafts(api, pairs):
    url = f"pairs/{pairs[0].pk}/back-to-drafts/"
    assert "no translation" in api.post(url, {"version": 0}, 400)["detail"]
    SentencePair.objects.filter(pk=pairs[0].pk).update(target=[], state="bad-translation")
    assert api.post(url, {"version": 0})["state"] == "untranslated"


def test_the_list_is_paged_and_filtered(api, member, pairs, reviewed):
    def found(**query):
        return [pair["id"] for pair in viewer.get(PAIRS, **query)["results"]]

    viewer = Api(member("viewer", Role.VIEWER))
    confirm(api, pairs[2], [[1, 1]])
    page = viewer.get(PAIRS, page_size=2)
    assert page["count"] == 5
    assert page["next"].endswith("page=2&page_size=2")
    assert found(page=2, page_size=2) == [pairs[2].pk, reviewed[0].pk]
    assert found(state="unreviewed") == [pairs[0].pk, pairs[1].pk]
    assert found(document=reviewed[0].document_id) == [pair.pk for pair in reviewed]
    assert found(annotator="annotator") == [pairs[2].pk]
    assert "state" in viewer.get(PAIRS, status=400, state="finished")["errors"]


def test_a_longer_page_takes_no_more_queries(api, corpus, django_assert_max_num_queries):
    load(corpus, "".join(f".d. 第{n} 句\n.m. 第{n} 句\n<\\br>\n" for n in range(60)))
    api.get(PAIRS)
    with django_assert_max_num_queries(8):
        assert len(api.get(PAIRS)["results"]) == 60


def test_a_reading_is_written_kept_and_given_as_words(api, pairs):
    path = f"pairs/{pairs[0].pk}/"
    sent = {"version": 0, "links": [[1, 1]], "reading": "guá bueh 食飯"}
    api.put(path + "draft/", sent)
    pair = api.put(path + "alignment/", {"version": 1, "links": [], "source": ["欲", "食飯"]})
    assert pair["reading"] == "bueh 食飯"
    assert "source_words" not in api.get(path)
    pair = api.get(path, words="true")
    words = [(w["written"], w["reading"], w["is_proposed"]) for w in pair["source_words"]]
    assert words == [("欲", "bueh", False), ("食飯", "tsia̍h-pn̄g", True)]
    api.put(path + "draft/", {"version": 2, "links": [], "reading": "guá"})
    assert api.get(path, words="true")["reading_matches"] is False
    assert api.put(path + "draft/", {"version": 3, "links": [], "reading": ""})["reading"] == ""
