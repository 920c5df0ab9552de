"""People's tags go wherever the rest of their work does."""

from dataclasses import replace

import pytest

from alignment_app.editor.history import history
from alignment_app.proposals import training
from corpus_app.exports import export
from corpus_app.models import Audience, Corpus, SentencePair, State
from corpus_app.pairs import actions
from corpus_app.pairs.boundaries import recut
from corpus_app.pairs.undo import undo_recut
from corpus_app.syntax.training import material_of
from corpus_app.text.syntax.given import stored_tags, tagged_words
from tests.helpers import aligned, load, write_by
from tests.site_map import client_of
from tests.trees import tagged_corpus
from translate_app.dictionary.uses import Uses
from translate_app.dictionary.words.linking import link_words
from translate_app.models import EntryKind

LINES = "我[1] 食飯[2] 伊[3] 睏[4]", "我(1) 吃飯(2) 他(3) 睡(4)"


@pytest.fixture
def pair(corpus):
    return load(corpus, aligned(LINES))[0]


def tag(user, pair, *spans, action=actions.save):
    pair.refresh_from_db()
    write = replace(write_by(user, pair), tags=stored_tags(pair.work, [spans, []]))
    return action(write, pair.work)


def words_in(corpus):
    return [tagged_words(pair.tags) for pair in SentencePair.objects.of(corpus).standing()]


def test_tags_are_in_the_history_and_a_save_without_them_keeps_them(corpus, pair, annotator):
    pair = tag(annotator, pair, (1, 3, "VERB"), action=actions.confirm)
    assert tag(annotator, pair, (1, 3, "NOUN")).state == State.REVIEWED
    pair.refresh_from_db()
    actions.save(write_by(annotator, pair), pair.work._replace(source=["阮", *pair.source[1:]]))
    assert words_in(corpus) == [["食飯/NOUN"]]
    assert history(pair, annotator)[1].tags == [("食飯/VERB", "removed"), ("食飯/NOUN", "added")]


def test_a_cut_shares_them_out_and_its_undo_brings_them_back(corpus, pair, annotator):
    pair = tag(annotator, pair, (0, 1, "PRON"), (2, 4, "X"), (4, 5, "VERB"))
    pair = recut([write_by(annotator, pair)], (2, 2))
    assert words_in(corpus) == [["我/PRON"], ["睏/VERB"]]
    undo_recut(write_by(annotator, pair))
    assert words_in(corpus) == [["我/PRON", "飯伊/X", "睏/VERB"]]


def test_an_opinions_tags_are_hidden_and_both_peoples_are_kept(corpus, member):
    Corpus.objects.update(second_opinion_percent=100)
    first, second, pair = member("first"), member("second"), load(corpus, aligned(LINES))[0]
    tag(first, pair, (0, 1, "PRON"), action=actions.confirm)
    assert words_in(corpus) == [[]]
    assert "PRON" not in client_of(second).get(f"/api/pairs/{pair.pk}/trees/").text
    assert "PRON" in client_of(first).get(f"/api/pairs/{pair.pk}/trees/").text
    assert tag(second, pair, (4, 5, "VERB"), action=actions.confirm).state == State.REVIEWED
    assert words_in(corpus) == [["我/PRON", "睏/VERB"]]


def test_json_lines_carry_them_to_a_corpus_of_either_direction(corpus, pair, annotator):
    tag(annotator, pair, (1, 3, "VERB"), action=actions.confirm)
    turned = Corpus.objects.create(slug="turned", source_language="cmn", target_language="nan")
    [new] = load(turned, b"".join(export(corpus, "jsonl")).decode(), name="a.jsonl")
    assert new.tags == stored_tags(new.work, [[], [(1, 3, "VERB")]])


def test_the_api_takes_and_gives_them_by_character(pair, annotator):
    def put(version, **fields):
        body = {"version": version, "links": [[1, 1]], **fields}
        return client.put(f"/api/pairs/{pair.pk}/draft/", body, "application/json")

    client, word = client_of(annotator), {"start": 2, "end": 4, "tag": "VERB"}
    assert put(0, source_tags=[word]).json()["source_tags"] == [word | {"text": "食飯"}]
    assert put(1, target_tags=[word]).json()["source_tags"] == [word | {"text": "食飯"}]
    assert put(2, source_tags=[word | {"start": 1}]).status_code == 400
    assert put(2, source_tags=[]).json()["source_tags"] == []


def test_they_teach_the_tagger_and_stand_in_the_word_dictionary(corpus, annotator):
    pair = tagged_corpus(corpus)[0]
    work = pair.work._replace(links=[(n, n) for n in range(5)])
    tags = stored_tags(work, [[(1, 2, "AUX")], []])
    actions.confirm(replace(write_by(annotator, pair), tags=tags), work)
    [example] = [e for e in material_of(corpus).examples if e.side == 0]
    assert example.fits.sum(axis=1).tolist() == [17, 1, 17, 17, 17]
    training.retrain(corpus)
    link_words(corpus)
    found = Uses(corpus, EntryKind.WORDS, 0, Audience.MEMBERS).articles(["攏", "弓蕉"])
    assert [article.tags for article in found] == [[("AUX", False)], [("NOUN", True)]]
