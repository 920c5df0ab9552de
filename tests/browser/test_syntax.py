from dataclasses import replace

import pytest
from playwright.sync_api import expect

from corpus_app.models import HitCode, Role, SentencePair
from corpus_app.pairs import actions
from corpus_app.text.syntax.given import stored_tags, tagged_words
from tests.helpers import load, write_by
from tests.trees import TEXT, TREEBANK, tagged_corpus


@pytest.fixture
def pairs(corpus):
    return tagged_corpus(corpus)


def given(pair):
    return tagged_words(SentencePair.objects.get(pk=pair.pk).tags)


def row(editor, side=0):
    return editor.page.locator("#tags .tagged").nth(side).locator("button")


def open_tags(editor, pair):
    editor.open(pair).press("Shift+T")
    expect(row(editor).first).to_be_focused()


def test_without_a_treebank_nothing_of_tags_is_shown_or_asked_for(editor, corpus, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    editor.open(load(corpus, TEXT, spaces="phrases")[0])
    expect(page.locator("[data-command=toggleTags]")).to_be_hidden()
    assert not [url for url in requests if url.endswith("/tags/")]


def test_tags_are_corrected_by_quick_keys_and_only_those_are_stored(editor, pairs, axe_violations):
    open_tags(editor, pairs[1])
    expect(row(editor)).to_have_text(["我PRON", "攏ADV", "食VERB", "菜頭NOUN", "。PUNCT"])
    assert axe_violations() == []
    editor.press("Space a k 1 Shift+ArrowRight z ArrowRight Shift+ArrowLeft ArrowDown o Enter")
    editor.shows(pairs[2])
    assert given(pairs[1]) == ["我/PRON", "攏/AUX", "菜/NOUN", "我/PROPN"]
    expect(row(editor).first).to_be_focused()
    editor.press("Escape 0")
    expect(editor.save_state).to_have_text("Edited, not saved yet")


def test_by_mouse_they_outlast_a_reload_and_follow_the_text(editor, pairs):
    editor.open(pairs[1]).click("Tags")
    row(editor).nth(3).click()
    editor.click("PROPN")
    expect(row(editor).nth(3)).to_have_text("菜頭PROPN")
    editor.reload()
    editor.chip(0, 2).click()
    editor.press("Delete")
    expect(row(editor).nth(2)).to_have_text("菜頭PROPN")
    editor.press("Control+s")
    expect(editor.save_state).to_have_text("Saved")
    assert given(pairs[1]) == ["菜頭/PROPN"]


def test_quick_clicks_accept_one_word_each(editor, pairs):
    editor.open(pairs[1]).click("Tags")
    expect(row(editor)).to_have_count(5)
    editor.page.locator("#tags [data-argument=accept]").dblclick()
    expect(editor.page.locator("#tags .given")).to_have_text(["我PRON", "攏ADV"])


def test_saving_over_someone_keeps_the_tags_that_only_they_changed(editor, pairs, member):
    pair = pairs[1]
    editor.open(pair)
    tags = stored_tags(pair.work, [[(0, 1, "NOUN")], []])
    actions.save(replace(write_by(member("other"), pair), tags=tags), pair.work)
    editor.press("0 Control+s")
    editor.click("Save mine over it")
    expect(editor.save_state).to_have_text("Saved")
    assert given(pair) == ["我/NOUN"]
    editor.press("z Control+s")
    expect(editor.save_state).to_have_text("Saved")
    assert SentencePair.objects.get(pk=pair.pk).version == 3
    assert given(pair) == ["我/NOUN"]


def test_a_researcher_queries_sorts_and_codes(page, log_in, annotator, pairs, axe_violations):
    log_in(annotator)
    page.goto("/corpora/stories/search/")
    page.get_by_role("link", name="Patterns and frequencies").click()
    page.get_by_role("searchbox").fill("攏 [VERB]")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("48 hits")
    page.get_by_label("Order", exact=True).select_option("hit")
    expect(page.locator(".kwic mark").first).to_have_text("攏 揣")
    assert axe_violations() == []
    codes = page.locator(".kwic input")
    page.route("**/code/", lambda route: route.abort(), times=2)
    codes.first.fill("habitual")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not saved yet")
    page.keyboard.insert_text("全稱")
    expect(page.locator(".kwic .saved")).to_have_count(2)
    codes.nth(3).fill("sorted")
    with page.expect_navigation():
        page.get_by_label("Order", exact=True).select_option("left")
    page.locator(".kwic input[value='']").first.fill("last")
    page.get_by_role("link", name="Collocates").click()
    expect(page.locator(".counts")).to_contain_text("logDice")
    saved = sorted(HitCode.objects.values_list("code", flat=True))
    assert saved == ["habitual", "last", "sorted", "全稱"]


def test_an_admin_imports_a_treebank_twice_and_removes_it(page, log_in, member, axe_violations):
    log_in(member("admin", Role.ADMIN))
    page.goto("/corpora/stories/treebanks/")
    for said in "48 sentences", "already has":
        file = {"name": "trees.conllu", "mimeType": "text/plain", "buffer": TREEBANK.encode()}
        page.get_by_label("Files").set_input_files(file)
        page.get_by_role("button", name="Import").click()
        expect(page.locator("main")).to_contain_text(said)
    assert axe_violations() == []
    page.get_by_role("button", name="Download").click()
    expect(page.locator("main")).to_contain_text("no tagger yet")
    page.get_by_text("Remove", exact=True).click()
    page.get_by_role("button", name="Remove it for good").click()
    expect(page.locator("table")).to_have_count(0)
