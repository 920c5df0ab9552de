import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from corpus_app.glossary.terms import find_terms, listed_words, term_pairs
from corpus_app.models import Audience, Role

HEADWORDS = "主編碼,屬性,詞目,音讀,部首\n7,1,貓桌,bâ-tok/niau-toh,\n9,3,犬椅,,\n"


def listed(corpus):
    rows = listed_words(corpus, Audience.MEMBERS)
    return list(rows.values_list("source", "target", "reading", "code"))


@pytest.fixture
def add(run, corpus, tmp_path):
    def word_list(text, *options, command="import_glossary"):
        (tmp_path / "words.csv").write_text(text, "utf-8")
        run(command, tmp_path / "words.csv", "--corpus", "stories", *options)
        return run.messages

    return word_list


def test_headwords_load_as_published_and_teach_readings_but_no_translations(add, corpus, run):
    assert "a list of words and their readings" in add(HEADWORDS)
    assert listed(corpus) == [("貓桌", "", "bâ-tok/niau-toh", "7"), ("犬椅", "", "", "9")]
    assert term_pairs(corpus) == list(find_terms(corpus, "貓桌", Audience.MEMBERS)) == []
    assert run("convert", "--corpus", "stories", "--to", "tailo", stdin="貓桌\n") == "bâ-tok\n"


def test_the_page_takes_them_and_lists_them(client, corpus, member):
    client.force_login(member("admin", Role.ADMIN))
    file = SimpleUploadedFile("words.csv", HEADWORDS.encode())
    page = client.post("/corpora/stories/glossary/import/", {"file": file}, follow=True)
    assert "bâ-tok/niau-toh" in page.text


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("食飯,tsia̍h-pn̄g\n", []),
        ("台語\t台羅\n食飯\ttsia̍h-pn̄g\n", []),
        ("a,b,c\n1,食飯,tsia̍h-pn̄g\n", ["--source-column", "b", "--reading-column", "c"]),
        ("a,b,c\n1,食飯,tsia̍h-pn̄g\n", ["--source-column", "b", "--target-column", "c"]),
    ],
)
def test_readings_are_never_taken_for_translations(add, corpus, text, options):
    add(text, *options)
    assert listed(corpus) == [("食飯", "", "tsia̍h-pn̄g", "")]


def test_a_word_list_is_not_a_corpus(add):
    with pytest.raises(CommandError, match="not clear which columns"):
        add(HEADWORDS, command="import_corpus")


def test_examples_are_not_confused_with_their_headwords(add, corpus):
    add("詞目,例句,華語\n食,食飯,吃飯\n")
    assert term_pairs(corpus) == [("食飯", "吃飯")]
