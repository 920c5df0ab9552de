import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from corpus_app.concordance.search import Search
from corpus_app.glossary.terms import find_terms
from corpus_app.models import Audience, Corpus, Glossary, Role, Variant
from tests.helpers import aligned, load

URL = "/corpora/stories/glossary/variants/"
HEADWORDS = "主編碼,屬性,詞目,音讀\n１,1,人,lâng\n2.0,1,跤手,kha-tshiú\n"
TABLE = json.dumps({"1": ["儂"], "2": ["骹手", "腳手"], "9": ["茨"]})


@pytest.fixture
def admin(client, member):
    client.force_login(member("admin", Role.ADMIN))
    return client


@pytest.fixture
def found(corpus):
    texts = "好人", "好儂", "跤手", "骹手", "腳手"
    load(corpus, aligned(*((f"{text}[1]", "某人(1)") for text in texts)))
    return lambda query, side=0: [p.source[0] for p in Search(corpus, query, side).pairs()]


@pytest.fixture
def command(run, tmp_path):
    def import_variants(table=TABLE, headwords=HEADWORDS, slug="stories"):
        files = tmp_path / "table.json", tmp_path / "headwords.csv"
        for file, text in zip(files, (table, headwords), strict=True):
            file.write_text(text, "utf-8")
        run("import_variants", *files, "--corpus", slug)
        return run.messages

    return import_variants


def test_the_command_joins_the_table_to_its_headwords(command, found):
    assert found("好儂") == ["好儂"]
    report = command()
    assert "added: 3" in report
    assert "1 (9)" in report
    assert found("好儂") == found("好人") == ["好人", "好儂"]
    assert found("骹手") == found("跤手") == ["跤手", "骹手", "腳手"]
    assert found("某儂", side=1) == []
    assert "added: 0" in command()


def test_glossaries_follow_the_variants(corpus, command):
    glossary = Glossary.objects.create(corpus=corpus, title="Terms", size=1, is_hidden=False)
    glossary.terms.create(source="好人", source_search="好人", target="善人")
    command()
    assert [term.source for term in find_terms(corpus, "好儂", Audience.MEMBERS)] == ["好人"]


@pytest.mark.parametrize(
    ("table", "headwords", "message"),
    [
        ('{\n"1": [', HEADWORDS, "not a variant table"),
        ('{"1": "儂"}', HEADWORDS, "not a variant table"),
        ('{"1": %s}' % ("9" * 5000), HEADWORDS, "not a variant table"),
        (HEADWORDS, TABLE, "not a variant table"),
        (TABLE, "甲,乙\n1,人\n", "needs the columns"),
        ('{"9": ["茨"]}', HEADWORDS, "None of the variants"),
        ('{"1": ["儂", ""]}', HEADWORDS, "must each be a word"),
    ],
    ids=range(7),
)
def test_a_bad_file_stores_nothing(command, table, headwords, message):
    with pytest.raises(CommandError, match=message):
        command(table, headwords, "new")
    assert not Corpus.objects.exists()


def test_an_admin_imports_adds_and_removes(admin, found):
    files = {"variants": ("table.json", TABLE), "headwords": ("headwords.csv", HEADWORDS)}
    sent = {key: SimpleUploadedFile(name, text.encode()) for key, (name, text) in files.items()}
    assert "added: 3" in admin.post(URL, {"import": "", **sent}, follow=True).text
    for _ in range(2):
        admin.post(URL, {"word": "好人", "variant": "善人"})
    assert (found("善人"), Variant.objects.count()) == (["好人"], 4)
    assert [row.variant for row in admin.get(URL, {"query": "儂"}).context["page"]] == ["儂"]

    admin.post(URL + "remove/", {"variant": Variant.objects.get(variant="儂").pk})
    assert found("好儂") == ["好儂"]
    other = Corpus.objects.create(slug="other", name="Other")
    kept = other.variants.create(word="人", variant="儂")
    for chosen in kept.pk, "all":
        admin.post(URL + "remove/", {"variant": chosen})
    assert list(Variant.objects.all()) == [kept]
