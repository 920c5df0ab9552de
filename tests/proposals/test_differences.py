from alignment_app.proposals import differences as module
from alignment_app.proposals.differences import differences, refresh
from corpus_app.models import State
from corpus_app.polarity.lexicons import replace_lexicons
from corpus_app.words.training import retrain_converter
from tests.helpers import confirm, load
from tests.site_map import client_of

TEXT = """nan\tcmn
我 知影 。\t我 不知道 。
Guá m̄ tsai-iánn.\t我 不知道 。
Guá ū saⁿ ê kiáⁿ.\t我 有3個 孩子 。
Guá ū sann ê kiánn.\t我 有五個 孩子 。
風颱 來矣 。\t颱風 來了 。
"""


def listed(corpus):
    refresh(corpus)
    return [(row.kind, row.words) for row in differences(corpus)]


def test_pairs_in_any_script_are_listed_with_their_reasons(corpus, annotator):
    pairs = load(corpus, TEXT, name="a.tsv")
    assert listed(corpus) == [("negation", [[], ["不"]]), ("number", [["sann"], ["五"]])]
    rows = client_of(annotator).get("/api/corpora/stories/differences/").json()["results"]
    assert [row["pair_id"] for row in rows] == [pairs[0].pk, pairs[3].pk]


def test_a_negation_that_the_corpus_writes_in_letters_counts(corpus):
    rows = (f"我 m̄去 {n} 。\t我 不去 {n} 。\tGuá m̄ khì {n}.\n" for n in range(30))
    load(corpus, "nan\tcmn\treading\n" + "".join(rows), name="a.tsv")
    retrain_converter(corpus)
    assert listed(corpus) == []


def test_only_what_has_changed_is_checked_again(corpus, annotator, monkeypatch):
    pairs = load(corpus, TEXT, name="a.tsv")
    refresh(corpus)
    confirm(annotator, pairs[0], "我[1] 毋知影[2] 。[3]", "我(1) 不知道(2) 。(3)")
    assert [row.kind for row in differences(corpus)] == ["number"]
    corpus.pairs.filter(pk=pairs[3].pk).update(state=State.DEFINITION)
    checked, check = [], module._check
    monkeypatch.setattr(module, "_check", lambda c, ids, x: checked.extend(ids) or check(c, ids, x))
    assert listed(corpus) == []
    assert checked == [pairs[0].pk, pairs[3].pk]

    replace_lexicons(corpus, [[("風颱", 1)], [("颱風", -1)]])
    assert listed(corpus) == [("polarity", [["風颱"], ["颱風"]])]


def test_a_dismissal_lasts_until_the_reason_changes(corpus, annotator, member_client):
    [pair] = load(corpus, "nan\tcmn\n我 知影 。\t我 不知道 。\n", name="a.tsv")
    url = f"/corpora/stories/align/{pair.pk}/dismiss/"
    refresh(corpus)
    member_client.post(url, {"version": 7})
    assert len(listed(corpus)) == 1
    member_client.post(url, {"version": 0})
    pair = confirm(annotator, pair, "我[1] 知影[2] 。[3]", "我(1) 不知道(2) 。(3)")
    assert listed(corpus) == []
    confirm(annotator, pair, "我[1] 毋知影[2] 。[3]", "我(1) 知道(2) 。(3)")
    assert listed(corpus) == [("negation", [["毋"], []])]
