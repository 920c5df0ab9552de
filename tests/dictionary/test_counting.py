import random
from collections import Counter

import pytest
from django.core.management import CommandError
from django_tasks_db.models import DBTaskResult

from corpus_app.documents import deletion
from corpus_app.models import PhraseLink, State
from corpus_app.pairs import actions
from corpus_app.text.pairs import Pair
from tests.helpers import aligned, confirm, load, write_by
from tests.translated_pairs import CAT, SECRET
from translate_app.dictionary import counting
from translate_app.dictionary.counting import catch_up
from translate_app.dictionary.entries import recount
from translate_app.dictionary.export import rows
from translate_app.models import Entry, Tally


def entries(corpus, side=0):
    return {
        (source, target): (count, kind) for source, target, count, kind, _ in rows(corpus, side)
    }


@pytest.mark.parametrize(
    ("side", "source", "target", "count", "kind"),
    [
        (0, "有", "有", 2, "one-to-one"),
        (0, "袂赴", "來 不及", 1, "one-to-many"),
        (0, "轉去 厝", "回家", 1, "many-to-one"),
        (0, "敢會使 拍開", "可以打開 嗎", 1, "many-to-many"),
        (0, "阮兜", "我家", 1, "multiple"),
        (0, "共~講", "告訴", 1, "discontinuous"),
        (1, "告訴", "共~講", 1, "discontinuous"),
        (1, "回家", "轉去 厝", 1, "one-to-many"),
        (1, "我家", "阮兜", 1, "one-to-one"),
    ],
)
def test_entries_have_counts_and_classes(corpus, pairs, side, source, target, count, kind):
    assert entries(corpus, side)[source, target] == (count, kind)


def test_a_gap_outranks_several_translations(corpus, pairs):
    load(corpus, aligned(("報[1]", "告訴(1)")), reviewed=True)
    assert entries(corpus, 1)["告訴", "報"] == (1, "discontinuous")


def test_a_tilde_in_the_text_is_no_gap(corpus):
    load(corpus, aligned(("三~五[1]", "三到五(1)")), reviewed=True)
    assert entries(corpus) == {("三~五", "三到五"): (1, "one-to-one")}


def test_phrases_with_no_counterpart_are_counted_apart(corpus, pairs):
    load(corpus, aligned(("有[1] 無[2]", "沒有(2)")), reviewed=True)
    assert "啦" not in {source for source, _ in entries(corpus)}
    assert entries(corpus)["有", "有"] == (2, "one-to-one")
    assert catch_up(corpus).totals["0"]["running_unlinked"] == 2


def test_a_draft_shows_only_once_it_is_confirmed(corpus, annotator):
    [pair] = load(corpus, aligned(CAT))
    assert entries(corpus) == {}
    confirm(annotator, pair, *CAT)
    assert ("貓仔", "貓") in entries(corpus)


@pytest.mark.parametrize("state", [State.FLAGGED, State.BAD_TRANSLATION])
def test_a_pair_that_is_set_aside_leaves_at_once(corpus, pairs, annotator, state):
    assert entries(corpus)["阮兜", "我們家"] == (1, "multiple")
    actions.set_aside(write_by(annotator, pairs[0]), state, "")
    assert ("貓仔", "貓") not in entries(corpus)
    assert entries(corpus)["阮兜", "我們家"] == (1, "one-to-one")


def test_a_document_comes_and_goes_whole(corpus, pairs):
    before = entries(corpus)
    [pair] = load(corpus, aligned(SECRET), reviewed=True)
    assert entries(corpus)["。", "。"] == (3, "one-to-one")
    deletion.withdraw(pair.document)
    assert entries(corpus) == before


def test_a_document_that_goes_after_half_a_count_leaves_nothing(corpus, pairs):
    before = entries(corpus)
    [pair] = load(corpus, aligned(SECRET), reviewed=True)
    recount(corpus, 0, pair.source)
    assert Entry.objects.filter(key=pair.source[0]).exists()
    deletion.withdraw(pair.document)
    deletion.erase_discarded.call()
    assert entries(corpus) == before


def test_an_erasure_recounts_the_keys_that_its_document_ever_had_and_no_others(
    corpus, pairs, annotator
):
    [pair] = load(corpus, aligned(("鑫鱻[1]", "鑫鱻(1)")), reviewed=True)
    assert ("鑫鱻", "鑫鱻") in entries(corpus)
    actions.set_aside(write_by(annotator, pair), State.FLAGGED, "")
    load(corpus, aligned(("犇[1]", "犇(1)")), reviewed=True)
    deletion.delete_for_good(pair.document)
    deletion.erase_discarded.call()
    assert not Entry.objects.filter(key__in=["鑫鱻", "犇"]).exists()
    assert ("犇", "犇") in entries(corpus)


def test_a_page_leaves_a_long_count_to_one_job(corpus, pairs, annotator, client, monkeypatch):
    monkeypatch.setattr(counting, "_MOST_WORK_FOR_A_PAGE", 0)
    client.force_login(annotator)
    url = "/corpora/stories/dictionary/"
    assert "being counted" in client.get(url).text
    assert client.get(f"{url}?waiting").status_code == 204
    job = DBTaskResult.objects.get(task_path=counting.count_entries.module_path)
    job.task.call(*job.args_kwargs["args"])
    assert client.get(f"{url}?waiting")["HX-Refresh"] == "true"

    confirm(annotator, pairs[0], "貓仔[1]", "小貓(1)")
    page = client.get(url).text
    assert "阮兜" in page and "still being counted" in page and "小貓" not in page
    assert ("貓仔", "小貓") in entries(corpus)
    assert "being counted" not in client.get(url).text


def test_an_unfinished_import_is_not_counted(corpus, pairs):
    corpus.documents.update(is_hidden=True)
    assert entries(corpus) == {}


def test_a_revision_that_commits_after_a_later_one_is_counted(corpus, pairs, annotator):
    catch_up(corpus)
    confirm(annotator, pairs[0], "貓仔[1]", "小貓(1)")
    confirm(annotator, pairs[1], "狗仔[1]", "小狗(1)")
    seen = list(pairs[1].revisions.values_list("pk", flat=True))
    Tally.objects.update(recent_revisions=seen)
    assert ("貓仔", "小貓") in entries(corpus)


def test_only_the_newest_revisions_are_listed(corpus, pairs, annotator, monkeypatch):
    monkeypatch.setattr(counting, "RECENT_REVISIONS", 2)
    for pair in pairs[:3]:
        confirm(annotator, pair, "貓仔[1]", "小貓(1)")
    ids = sorted(corpus.revisions.values_list("pk", flat=True))
    tally = catch_up(corpus)
    assert (tally.settled_revision, tally.recent_revisions) == (ids[-3], ids[-2:])
    assert entries(corpus)["貓仔", "小貓"] == (3, "one-to-one")


def test_a_page_reads_the_backlog_once(corpus, pairs, annotator, django_assert_num_queries):
    confirm(annotator, pairs[0], "貓仔[1]", "小貓(1)")
    catch_up(corpus)
    with django_assert_num_queries(3):
        counting.catch_up_for_page(corpus)


def test_catching_up_equals_counting_afresh(corpus, pairs, annotator):
    chance = random.Random(1)
    for _ in range(60):
        pair = chance.choice(pairs)
        pair.refresh_from_db()
        source, target = chance.choices("甲乙丙", k=3), chance.choices("子丑寅", k=3)
        links = [(s, t) for s in range(3) for t in range(3) if chance.random() < 0.25]
        change = chance.choice([actions.confirm, actions.confirm, actions.save])
        change(write_by(annotator, pair), Pair(source, target, links))
        if chance.random() < 0.5:
            catch_up(corpus)

    caught_up = entries(corpus), entries(corpus, 1), +Counter(catch_up(corpus).totals["0"])
    Entry.objects.all().delete()
    Tally.objects.all().delete()
    assert caught_up == (entries(corpus), entries(corpus, 1), Counter(catch_up(corpus).totals["0"]))
    linked = PhraseLink.objects.exclude(source_key="").exclude(target_key="")
    assert caught_up[2]["running"] == linked.count()


def test_the_command_writes_one_row_a_translation(corpus, pairs, run):
    lines = run("export_dictionary", "--corpus", "stories", "--source", "nan").splitlines()
    assert lines[0] == "source\ttarget\tcount\tclass\tprobability"
    assert {"阮兜\t我家\t1\tmultiple\t0.5", "阮兜\t我們家\t1\tmultiple\t0.5"} <= set(lines)


def test_the_command_names_the_languages_it_knows(corpus, run):
    with pytest.raises(CommandError, match="nan or cmn"):
        run("export_dictionary", "--corpus", "stories", "--source", "hak")
