"""Entries in Han and in letters find and show each other, and show their readings."""

import pytest

from tests.api.client import Api
from tests.helpers import aligned, confirm, load

URL = "/corpora/stories/dictionary/"


@pytest.fixture
def entries(corpus, annotator):
    rows = "著愛 共 伊 講 。\t得 告訴 他 。\tTio̍h-ài kā i kóng.\n買 貓仔\t買 貓\tbé niau-á\n"
    first, second = load(corpus, "nan\tcmn\treading\n" + rows)
    confirm(annotator, first, "著愛[1] 共[2] 伊[3] 講[4] 。[5]", "得(1) 告訴(2,4) 他(3) 。(5)")
    confirm(annotator, second, "買[1] 貓仔[2]", "買(1) 貓(2)")
    words = "tio̍h-ài", "bé", "bē", "學校", "ha̍k-hāu", "去學校", "袂", "𣍐"
    load(corpus, aligned(*((f"{word}[1]", "某(1)") for word in words)), reviewed=True)
    api = Api(annotator)

    def find(query):
        rows = api.get("corpora/stories/dictionary/", query=query)["results"]
        return [(row["text"], row["reading"]) for row in rows if row["language"] == "nan"]

    return find


def test_lookup_in_any_script(entries):
    assert entries("著愛") == [("著愛", "tio̍h-ài"), ("tio̍h-ài", "")]
    assert entries("tioh-ai") == [("tio̍h-ài", ""), ("著愛", "tio̍h-ài")]
    assert entries("ha̍k-hāu") == [("ha̍k-hāu", ""), ("學校", ""), ("去學校", "")]
    assert entries("共~講") == [("共~講", "kā ~ kóng")]


def test_a_word_list_gives_a_reading_that_no_pair_does(entries, run, tmp_path):
    (file := tmp_path / "words.tsv").write_text("台語\t華語\t台羅\n學校\t學校\tha̍k-hāu\n", "utf-8")
    run("import_glossary", file, "--corpus", "stories")
    assert entries("學校")[0] == ("學校", "ha̍k-hāu")


@pytest.mark.parametrize(
    "shown",
    [
        {"著愛": [("tio̍h-ài", False)], "tio̍h-ài": [("著愛", False)]},
        {"學校": [("ha̍k-hāu", True)], "ha̍k-hāu": [("學校", True)], "去學校": []},
        {"買": [("bé", False)], "bé": [("買", False)]},
        {"袂": [("bē", True), ("𣍐", False)]},
    ],
)
def test_an_entry_shows_the_same_word_in_other_spellings(entries, member_client, shown):
    for key, others in shown.items():
        reply = member_client.get(URL + "entry/", {"source": "nan", "key": key})
        matches = [match for match, _ in reply.context["same_word"]]
        assert sorted((m.entry.spelling, m.is_proposed) for m in matches) == others
        synonyms = {h.spelling for group in reply.context["synonyms"] for h in group.headwords}
        assert synonyms.isdisjoint(dict(others))
        assert ("Also written" in reply.text) == bool(others)
