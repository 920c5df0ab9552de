"""Glossaries, variants, and what is counted from the pairs."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.api.client import checked
from tests.helpers import load
from translate_app.dictionary import new_terms

HOME = "corpora/stories/"


def upload(api, path, status=200, **parts):
    for name in parts.keys() & {"file", "variants", "headwords"}:
        parts[name] = SimpleUploadedFile(f"{name}.txt", parts[name].encode())
    return checked(api.client.post(f"/api/{HOME}{path}", parts), status)


def test_a_glossary_is_imported_renamed_and_withdrawn(admin_api):
    table = "A\tB\n花生\t塗豆\n"
    upload(admin_api, "glossaries/", 400, file=table, source_column="C")
    report = upload(admin_api, "glossaries/", file=table, source_column="B", target_column="A")
    assert "Imported 1 term" in report["report"]
    (made,) = admin_api.get(HOME + "glossaries/")["results"]
    assert (made["title"], made["is_publishable"]) == ("file.txt", False)
    url = f"{HOME}glossaries/{made['id']}/"
    admin_api.patch(url, {"title": "Food"})
    (term,) = admin_api.get(HOME + "glossary/")["results"]
    assert (term["source"], term["glossary"]) == ("塗豆", "Food")
    admin_api.delete(url, status=204)
    assert not admin_api.get(HOME + "glossary/")["count"]


def test_a_variant_is_found_by_search_until_it_is_removed(admin_api, reviewed):
    def hits(query):
        return admin_api.get(HOME + "concordance/", query=query)["count"]

    variant = {"word": "阿母", "variant": "阿姆"}
    assert [admin_api.post(HOME + "variants/", variant)["is_new"] for _ in "12"] == [True, False]
    admin_api.post(HOME + "variants/", {"word": "。", "variant": "阿姆"}, 400)
    upload(
        admin_api, "variants/import/", variants='{"7": ["佇茨"]}', headwords="主編碼,詞目\n7,佇厝\n"
    )
    assert (hits("阿姆"), hits("佇茨")) == (2, 1)
    (found,) = admin_api.get(HOME + "variants/", query="阿姆")["results"]
    admin_api.delete(f"{HOME}variants/{found['id']}/", status=204)
    assert hits("阿姆") == 0


def test_the_summary_counts_a_string_s_translations(api, reviewed):
    assert api.get(HOME + "concordance/summary/", query="阿母")["results"] == [
        {"language": "nan", "phrase": "阿母", "translation": "媽媽", "reviewed": 2, "unreviewed": 0}
    ]


def test_the_dictionary_downloads(api, reviewed):
    url = HOME + "dictionary/export/"
    assert "媽媽\t阿母" in api.get(url, source="cmn").decode()
    assert "阿母" in api.get(url, format="lift").decode()
    api.get(url, status=400, kind="words")


def test_new_terms_come_once_training_has_found_them(api, corpus):
    load(corpus, "".join(f"{a} 捷運站 {a}\t{a} 車站\n" for a in "我你伊阮"))
    assert not api.get(HOME + "dictionary/new-terms/")["count"]
    new_terms.refresh(corpus)
    (term,) = api.get(HOME + "dictionary/new-terms/")["results"]
    assert (term["text"], term["count"]) == ("捷運站", 4)
