import random
from contextlib import suppress
from datetime import timedelta
from itertools import chain

import pytest
from django.utils import timezone

from corpus_app.documents import deletion
from corpus_app.formats.raw import File
from corpus_app.imports.read import ImportOptions
from corpus_app.imports.tasks import start_import
from corpus_app.imports.updates.rows import stored_rows
from corpus_app.models import Revision, Role, SentencePair, State
from corpus_app.pairing import again, by_hand
from corpus_app.pairing.steps import last_step
from corpus_app.pairing.window import find, pairs_of
from corpus_app.pairs import actions
from corpus_app.pairs.revisions import StaleVersion
from corpus_app.pairs.undo import undoable
from corpus_app.text.errors import InputError
from corpus_app.text.phrases import run_together
from corpus_app.text.units import units
from tests.helpers import write_by
from tests.pairing.book import book, do, rows, sentence, slipped_book, texts
from tests.site_map import client_of

READ = [
    ("天光矣，鳥仔咧叫。", "天亮了，", "Thinn kng--ah, tsiáu-á teh kiò."),
    ("阿母起來，", "鳥兒在叫。媽媽起來，", "A-bú khí--lâi,"),
    ("伊去煮飯。我猶咧睏。", "她去煮飯。", "i khì tsú-pn̄g. Guá iáu teh khùn."),
    ("狗仔來矣，", "我還在睡。小狗來了，", "Káu-á lâi--ah,"),
    ("貓仔走矣。", "小貓跑了。", "niau-á tsáu--ah."),
    ("日頭真大，風真透。", "太陽很大，", "Ji̍t-thâu tsin tuā, hong tsin thàu."),
    ("阿爸轉來，", "風很強。爸爸回來，", "A-pah tńg--lâi,"),
    ("咱來食飯。", "我們來吃飯。", "lán lâi tsia̍h-pn̄g."),
]


@pytest.fixture
def story(corpus):
    return book(corpus, *READ)


def undo(document, user):
    return do(document, user, "undo", step=last_step(document, user))


def review(user, pair):
    return actions.confirm(write_by(user, pair), pair.work._replace(links=[(0, 0)]))


def claim(user, pair, minutes=30):
    until = timezone.now() + timedelta(minutes=minutes)
    SentencePair.objects.filter(pk=pair.pk).update(claimed_by=user, claimed_until=until)


@pytest.mark.parametrize(
    ("operation", "side", "result"),
    [
        ("merge", 0, [("天光矣，鳥仔咧叫。阿母起來，", "天亮了，鳥兒在叫。媽媽起來，")]),
        ("split", 0, [("天光矣，", "天亮了，"), ("鳥仔咧叫。", ""), READ[1][:2]]),
        (
            "shift-up",
            1,
            [("天光矣，鳥仔咧叫。", "天亮了，鳥兒在叫。"), ("阿母起來，", "媽媽起來，")],
        ),
        ("shift-down", 0, [("天光矣，", "天亮了，"), ("鳥仔咧叫。阿母起來，", READ[1][1])]),
    ],
)
def test_whole_sentences_move(story, annotator, operation, side, result):
    do(story, annotator, operation, side=side)
    assert texts(story) == result + [row[:2] for row in READ[2:]]
    # The editor's Undo is for the editor's own cuts.
    assert undoable(pairs_of(story)[0], annotator) == []


def test_a_split_parts_two_single_sentences_and_no_more(story, annotator):
    do(story, annotator, "split", 4)
    assert texts(story)[4:6] == [("貓仔走矣。", ""), ("", "小貓跑了。")]
    with pytest.raises(InputError, match="single sentence"):
        do(story, annotator, "split", 4)
    assert find(story, None, "") == pairs_of(story)[4]
    do(story, annotator, "pin", 4)
    assert list(story.pairs.doubtful()) == [pairs_of(story)[5]]


@pytest.mark.parametrize("seed", range(6))
def test_any_steps_keep_the_texts_and_all_work_and_are_undone(
    story, annotator, member, seed, monkeypatch
):
    monkeypatch.setattr(again, "_PAIRS_A_CHANGE", 1 + seed % 3)
    chance, other = random.Random(seed), member("other")
    kept = chance.sample(list(pairs_of(story)), seed % 3)
    for pair, work_on in zip(kept, (review, claim), strict=False):
        work_on(other, pair)

    def whole():
        pairs = list(pairs_of(story))
        for pair in pairs:
            assert len(units(pair.reading)) == len(units(" ".join(pair.source)))
        layers = zip(*((p.source, p.target, p.reading.split()) for p in pairs), strict=True)
        work = list(story.pairs.filter(pk__in=[p.pk for p in kept]).values_list("pk", "version"))
        return [list(chain(*layer)) for layer in layers], sorted(work)

    start, earlier = whole(), []
    operations = ["merge", "split", "shift-up", "shift-down"] * 2 + ["pin", "unpin", "pair-again"]
    for _ in range(30):
        before = rows()
        if earlier and chance.random() < 0.25:
            undo(story, annotator)
            assert rows() == earlier.pop()
        else:
            place = chance.randrange(len(before)), chance.randrange(2)
            with suppress(InputError):
                if do(story, annotator, chance.choice(operations), *place).step:
                    earlier.append(before)
                    before = None
            assert before in (None, rows())
        assert whole() == start
    assert earlier
    while earlier:
        undo(story, annotator)
        assert rows() == earlier.pop()
    assert last_step(story, annotator) == ""


@pytest.mark.parametrize("work", ["review", "draft", "opinion", "flag", "claim"])
def test_anyone_s_work_stays(story, annotator, member, work):
    other, pair = member("other"), pairs_of(story)[1]
    if work == "opinion":
        story.corpus.second_opinion_percent = 100
        story.corpus.save()
    if work == "claim":
        claim(other, pair)
    elif work == "draft":
        actions.save(write_by(other, pair), pair.work._replace(links=[(0, 0)]))
    elif work == "flag":
        actions.set_aside(write_by(other, pair), State.FLAGGED, "Odd")
    else:
        review(other, pair)
    before = rows(pk=pair.pk)
    for operation, number in ("merge", 0), ("shift-up", 1), ("split", 1), ("pin", 1):
        with pytest.raises(InputError, match="stays as it is"):
            do(story, annotator, operation, number)
    assert do(story, annotator, "pair-again").changed
    assert rows(pk=pair.pk) == before


def test_one_s_own_claim_and_a_lapsed_one_hold_nothing(story, annotator, member):
    claim(annotator, pairs_of(story)[0])
    claim(member("other"), pairs_of(story)[1], minutes=-1)
    assert do(story, annotator, "merge").changed == 2


def test_a_place_stays_doubtful_until_it_is_pinned(story, annotator):
    story.pairs.filter(pk=pairs_of(story)[1].pk).update(pairing_is_doubtful=True)
    do(story, annotator, "shift-up", side=1)
    assert story.pairs.doubtful().count() == 2
    by_hand.pin([write_by(annotator, pair) for pair in pairs_of(story)[:2]], is_pinned=True)
    assert story.pairs.doubtful().count() == 0
    undo(story, annotator)
    assert story.pairs.doubtful().count() == 2


def test_a_second_tab_changes_nothing(story, annotator):
    first, second, third = (write_by(annotator, pair) for pair in pairs_of(story)[:3])
    step = by_hand.shift([first, second], 1, up=True).step
    after = rows()
    for writes in (
        [first, second],
        [second, third],
        [third, write_by(annotator, pairs_of(story)[4])],
    ):
        with pytest.raises(StaleVersion):
            by_hand.merge(writes)
    assert rows() == after
    do(story, annotator, "undo", step=step)
    with pytest.raises(InputError, match="no longer"):
        do(story, annotator, "undo", step=step)


@pytest.mark.parametrize("work_on", [review, claim])
def test_an_undo_passes_over_what_someone_has_taken_up(story, annotator, member, work_on):
    first, second = (do(story, annotator, "merge", number).step for number in (0, 3))
    other = member("other")
    assert last_step(story, other) == ""
    work_on(other, pairs_of(story)[3])
    for user, step in (annotator, second), (other, first):
        with pytest.raises(InputError, match="no longer"):
            do(story, user, "undo", step=step)
    assert last_step(story, annotator) == first


def test_a_slip_through_a_whole_book_is_mended_in_short_changes(corpus, annotator):
    document = slipped_book(corpus, 70)
    start = rows()
    assert do(document, annotator, "pair-again").changed == 68
    assert texts(document) == [(sentence(n, 0), sentence(n, 1)) for n in range(70)]
    # Each source sentence is still in its own row, with that row's other columns.
    assert [row["id"] for row in rows()[:69]] == [row["id"] for row in start]
    assert len(set(Revision.objects.filter(version__gt=0).values_list("request_id"))) == 3
    # It is a proposal, and nobody's work.
    assert not document.pairs.exclude(annotator=None, links=None)
    assert deletion.why_not_withdrawn(document) is None
    # A corrected file must not put its rows in the place of pairs that hold other text now.
    assert all(row.is_entangled for row in stored_rows(document)[1:])
    written = Revision.objects.count()
    assert do(document, annotator, "pair-again").step == ""
    assert Revision.objects.count() == written
    undo(document, annotator)
    assert rows() == start
    assert deletion.why_not_withdrawn(document) is None


def test_the_pairer_leaves_pins_and_later_cuts_and_writes_only_what_differs(corpus, annotator):
    document = book(corpus, *((sentence(n, 0), sentence(n, 1)) for n in range(12)))
    do(document, annotator, "merge", 8)
    do(document, annotator, "pin", 8)
    do(document, annotator, "merge", 5)
    right = texts(document)
    do(document, annotator, "merge", 1)
    assert do(document, annotator, "pair-again").changed == 1
    assert texts(document) == right
    assert pairs_of(document).filter(version=0).count() == 6


def test_work_done_while_the_pairer_runs_is_kept(corpus, annotator, monkeypatch):
    document, pair_in = slipped_book(corpus, 40), again.pair_in
    pair, before = pairs_of(document)[35], texts(document)

    def slowly(*arguments):
        review(annotator, pair)
        # As the spacer would, which makes no new version.
        early = pairs_of(document)[5]
        document.pairs.filter(pk=early.pk).update(source=list(run_together(early.source)))
        return pair_in(*arguments)

    monkeypatch.setattr(again, "pair_in", slowly)
    result = do(document, annotator, "pair-again")
    assert result.changed and result.left
    after = texts(document)
    assert after[5] == (sentence(5, 0), sentence(5, 1))
    assert document.pairs.reviewed().get().work[:2] == pair.work[:2]
    for side in 0, 1:
        assert "".join(row[side] for row in after) == "".join(row[side] for row in before)


def test_the_ways_in(corpus, member, client):
    admin = member("admin", Role.ADMIN)
    client.force_login(admin)
    file = File("a.tsv", "天光矣。\t天亮了。\n".encode())
    job = start_import(corpus, admin, [file], ImportOptions(), preview=False)
    document = job.documents.get()
    view = f"/corpora/stories/documents/{document.pk}/pairing/"
    pages = [job.get_absolute_url(), "/corpora/stories/", view.removesuffix("pairing/")]
    assert [view in client.get(page).text for page in pages] == [False, False, True]
    document.pairs.update(pairing_is_doubtful=True)
    assert all(view in client.get(page).text for page in pages)
    for bad in "1", "1:", "9" * 30 + ":0", "a:b":
        assert client.post(view, {"operation": "pin", "side": 0, "pairs": bad}).status_code == 400


def test_the_api(story, annotator):
    client, url = client_of(annotator), f"/api/documents/{story.pk}/pairing/"
    both = [{"id": pair.pk, "version": 0} for pair in pairs_of(story)[:2]]

    def post(**body):
        return client.post(url, body, content_type="application/json")

    step = post(operation="shift-up", pairs=both, side=1).json()["step"]
    assert texts(story)[1] == ("阿母起來，", "媽媽起來，")
    assert post(operation="merge", pairs=both).status_code == 409
    assert post(operation="merge", pairs=both[:1]).status_code == 400
    assert post(operation="pin", pairs=[{"id": 10**6, "version": 0}]).status_code == 400
    assert post(operation="undo").status_code == 400
    assert post(operation="undo", step=step).json()["changed"] == 2
    assert texts(story) == [row[:2] for row in READ]
