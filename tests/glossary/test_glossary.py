import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from alignment_app.proposals import training as alignment_training
from alignment_app.proposals.links import proposed_links
from corpus_app.formats.spreadsheets import write_xlsx
from corpus_app.glossary.imports import withdraw_glossary
from corpus_app.glossary.terms import find_terms, term_pairs
from corpus_app.models import Audience, Corpus, Glossary, GlossaryTerm, Role
from corpus_app.text.pairs import Pair
from corpus_app.training import spacer
from tests.helpers import aligned, confirm, load
from tests.translated_pairs import ALL
from translate_app.dictionary.new_terms import new_terms
from translate_app.translator import training
from translate_app.translator.store import translator_for

HOME = "/corpora/stories/"
WORDS = (
    '\ufeff"DictWordID","PojUnicode","KipUnicode","HanLoTaibunPoj","HanLoTaibunKip","HoaBun"\n'
    '"1","kam-á-bi̍t","kam-á-bi̍t","柑仔蜜","柑仔蜜","番茄"\n'
    '"2","thô͘-tāu","thôo-tāu","塗豆","塗豆","花生"\n'
)
TERMS = [("柑仔蜜", "番茄"), ("塗豆", "花生")]


@pytest.fixture
def add(run, corpus, tmp_path):
    def glossary(text=WORDS, *options):
        (tmp_path / "words.csv").write_text(text, "utf-8")
        run("import_glossary", tmp_path / "words.csv", "--corpus", "stories", *options)
        return run.messages

    return glossary


def test_a_published_word_list_loads_as_it_is_and_only_once(add, corpus):
    assert "Imported 2 terms." in add()
    assert "already has" in add()
    assert term_pairs(corpus) == TERMS
    assert (Glossary.objects.count(), GlossaryTerm.objects.count()) == (1, 2)


def test_repeated_and_one_sided_rows_are_reported(add):
    report = add("cmn,nan\n花生,塗豆\n花生,塗豆\n番茄,\n")
    assert "one side is empty: 1 (line 4)" in report
    assert "Repeated rows left out: 1" in report


def test_unclear_columns_must_be_named(add, corpus):
    text = "id,word,meaning\n1,塗豆,花生\n"
    with pytest.raises(CommandError, match="not clear which columns"):
        add(text)
    add(text, "--source-column", "word", "--target-column", "meaning")
    assert term_pairs(corpus) == TERMS[1:]


def test_one_bad_row_keeps_the_whole_file_out(add):
    with pytest.raises(CommandError, match="line 3: A term is over"):
        add(f"nan,cmn\n塗豆,花生\n{'長' * 101},長\n")
    assert not Glossary.objects.exists()


def test_an_admin_imports_and_withdraws_by_page(client, corpus, member):
    client.force_login(member("admin", Role.ADMIN))
    address = HOME + "glossary/import/"
    assert "is empty" in client.post(address, {"file": SimpleUploadedFile("a.csv", b"")}).text
    file = SimpleUploadedFile("words.xlsx", b"".join(write_xlsx([("台語", "華語"), *TERMS])))
    assert "柑仔蜜" in client.post(address, {"file": file}, follow=True).text
    withdraw = f"{HOME}glossary/{Glossary.objects.get(title='words.xlsx').pk}/withdraw/"

    client.force_login(member("reviewer", Role.REVIEWER))
    assert client.post(withdraw).status_code == client.post(address).status_code == 403
    client.force_login(corpus.memberships.get(role=Role.ADMIN).user)
    client.post(withdraw)
    assert not GlossaryTerm.objects.exists()


@pytest.mark.parametrize("query", ["塗豆", "花", "thoo5-tau7", "我愛食塗豆啦"])
def test_terms_are_found_by_either_language_the_reading_or_a_sentence(add, corpus, query):
    add()
    found = [term.source for term in find_terms(corpus, query, Audience.MEMBERS)]
    assert found == ["塗豆"]


def test_terms_are_shown_as_outside_and_never_counted_or_exported(add, client, corpus, annotator):
    add()
    load(corpus, aligned(*ALL), reviewed=True)
    client.force_login(annotator)
    reply = client.get(HOME + "dictionary/", {"query": "塗豆"})
    assert not reply.context["page"]
    assert "花生" in reply.text
    assert ">Outside<" in reply.text
    assert "塗豆" not in b"".join(client.get(HOME + "dictionary/nan.tsv")).decode()


def test_the_aligner_follows_a_glossary_until_it_is_withdrawn(add, corpus):
    def proposal():
        alignment_training.retrain(corpus)
        return proposed_links(corpus, [Pair(["甲甲", "乙乙"], ["丁丁", "丙丙"])])[0]

    load(corpus, aligned(*ALL), reviewed=True)
    without = proposal()
    add("nan,cmn\n甲甲,丙丙\n乙乙,丁丁\n")
    assert {(0, 1), (1, 0)} <= set(proposal()) - set(without)
    withdraw_glossary(Glossary.objects.get())
    assert proposal() == without


def test_the_spacer_learns_again_from_a_glossary(add, corpus):
    def learned():
        spacer.retrain(corpus)
        return {
            name: array.tobytes() for name, array in spacer.spacer_for(corpus).to_arrays().items()
        }

    without = learned()
    add()
    assert learned() != without


@pytest.mark.parametrize("options", [[], ["--publishable"]])
def test_visitors_get_a_glossary_only_if_it_may_be_published(add, client, run, corpus, options):
    corpus.is_public = True
    corpus.save()
    load(corpus, aligned(*ALL), reviewed=True)
    add(WORDS, *options)
    training.retrain(corpus)
    assert run("translate", "--corpus", "stories", "--source", "nan", stdin="塗豆\n") == "花生\n"
    page = client.get(HOME + "translate/", {"text": "塗豆"}).text
    behind = client.get(HOME + "translate/sentences/", {"phrase": "塗豆", "translation": "花生"})
    assert ("花" in page) == ("words.csv" in behind.text) == bool(options)


def test_a_withdrawn_glossary_stops_answering_visitors_at_once(add, corpus):
    Corpus.objects.update(is_public=True)
    corpus.refresh_from_db()
    add(WORDS, "--publishable")
    training.retrain(corpus)
    assert translator_for(corpus, 0, Audience.VISITORS).has_learned
    withdraw_glossary(Glossary.objects.get())
    assert translator_for(corpus, 0, Audience.VISITORS) is None


def test_a_new_term_is_listed_until_an_entry_or_a_glossary_has_it(add, client, corpus, annotator):
    rows = "伊食 柑仔蜜\t他吃 番茄\n柑仔蜜 真甜\t番茄 很甜\n買柑 仔蜜矣\t買 番茄了\n"
    pairs = load(corpus, "nan\tcmn\n" + rows)
    client.force_login(annotator)
    assert "in the background" in client.get(HOME + "dictionary/new-terms/").text
    training.retrain(corpus)
    assert "番茄" in client.get(HOME + "dictionary/new-terms/?source=cmn").text
    assert [term.text for term in new_terms(corpus, 0)] == ["柑仔蜜"]

    add()
    assert new_terms(corpus, 0) == []
    withdraw_glossary(Glossary.objects.get())
    confirm(annotator, pairs[0], "伊食[1] 柑仔蜜[2]", "他吃(1) 番茄(2)")
    assert new_terms(corpus, 0) == []


def test_an_admin_changes_a_glossarys_details_and_visitors_lose_it_at_once(
    add, client, corpus, member
):
    Corpus.objects.update(is_public=True)
    corpus.refresh_from_db()
    add(WORDS, "--publishable")
    training.retrain(corpus)
    assert translator_for(corpus, 0, Audience.VISITORS).has_learned
    client.force_login(member("admin", Role.ADMIN))
    address = f"{HOME}glossary/{Glossary.objects.get().pk}/"
    assert f'href="{address}"' in client.get(HOME + "glossary/").text
    assert 'value="words.csv"' in client.get(address).text
    client.post(address, {"title": "菜名", "licence": "CC0"})
    details = Glossary.objects.values_list("title", "licence", "is_publishable").get()
    assert details == ("菜名", "CC0", False)
    assert translator_for(corpus, 0, Audience.VISITORS) is None


def test_what_a_crashed_import_left_is_swept_by_the_next(add, corpus):
    Glossary.objects.create(corpus=corpus, title="crashed", size=1).terms.create(source="半")
    add()
    assert (Glossary.objects.count(), GlossaryTerm.objects.count()) == (1, 2)
