"""The reading as part of the work: saved, confirmed, given as an opinion and cut."""

import json
from dataclasses import replace

import pytest

from alignment_app.editor.history import history, submission
from alignment_app.editor.payloads import dispute_payload
from corpus_app.models import Corpus, PhraseLink, Role, SentencePair, State
from corpus_app.pairs import actions
from corpus_app.pairs.blindness import SeenPair, opinions
from corpus_app.pairs.boundaries import recut
from corpus_app.pairs.revisions import StaleVersion
from corpus_app.pairs.undo import undo_recut
from corpus_app.text.errors import InputError
from corpus_app.text.limits import MAX_READING
from corpus_app.text.pairs import Pair
from tests.helpers import load, write_by

WORK = Pair(["伊", "欲來"], ["他", "要來"], [(0, 0), (1, 1)])
GIVEN, CORRECTED, OTHER = "i beh lâi", "i bueh lâi", "i berh lâi"


@pytest.fixture
def pair(corpus):
    return load(corpus, f"台語\t台羅\t華語\n伊 欲來\t{GIVEN}\t他 要來\n阮 去\t\t我們 去\n")[0]


def reading(user, pair, text, request_id=""):
    return replace(write_by(user, pair, request_id), reading=text)


def test_without_a_reading_the_stored_one_follows_the_text(pair, annotator):
    pair = actions.confirm(write_by(annotator, pair), WORK)
    assert pair.reading == GIVEN
    pair = actions.save(write_by(annotator, pair), WORK._replace(source=["伊", "欲去"]))
    assert pair.reading == "i beh 去"


@pytest.mark.parametrize("needs_approval", [False, True])
def test_correcting_a_reading_leaves_the_links_reviewed(pair, annotator, needs_approval):
    pair = actions.confirm(write_by(annotator, pair), WORK)
    Corpus.objects.update(requires_approval=needs_approval)
    pair = actions.save(reading(annotator, pair, CORRECTED), WORK)
    assert (pair.state, pair.reading, PhraseLink.objects.count()) == (State.REVIEWED, CORRECTED, 2)
    changed = [word for word in history(pair, annotator)[0].reading if word[1] != "kept"]
    assert changed == [("beh", "removed"), ("bueh", "added")]


def test_a_reviewer_is_told_of_a_changed_reading(pair, annotator):
    Corpus.objects.update(requires_approval=True)
    write = replace(reading(annotator, pair, CORRECTED), proposal=WORK.links)
    assert submission(actions.confirm(write, WORK)).authors == ["annotator"]


def test_another_reading_is_no_repeat_and_an_endless_one_is_refused(pair, annotator):
    with pytest.raises(InputError):
        actions.save(reading(annotator, pair, "a" * (MAX_READING + 1)), WORK)
    actions.save(reading(annotator, pair, CORRECTED, "one"), WORK)
    with pytest.raises(StaleVersion):
        actions.save(reading(annotator, pair, OTHER, "one"), WORK)


@pytest.mark.parametrize(
    ("first", "second", "state", "stands"),
    [
        (CORRECTED, GIVEN, State.REVIEWED, CORRECTED),
        (CORRECTED, None, State.REVIEWED, CORRECTED),
        (GIVEN, CORRECTED, State.REVIEWED, CORRECTED),
        (CORRECTED, CORRECTED, State.REVIEWED, CORRECTED),
        (CORRECTED, OTHER, State.DISPUTED, GIVEN),
    ],
)
def test_two_opinions_differ_only_if_both_correct_the_reading(
    pair, annotator, member, first, second, state, stands
):
    Corpus.objects.update(second_opinion_percent=100)
    pair, other = actions.confirm(reading(annotator, pair, first), WORK), member("other")
    assert (SeenPair(pair, annotator).reading, SeenPair(pair, other).reading) == (first, GIVEN)
    pair = actions.confirm(reading(other, pair, second), WORK)
    assert (pair.state, pair.reading) == (state, stands)


def test_whichever_opinion_a_reviewer_takes_a_lone_correction_stays(pair, annotator, member):
    Corpus.objects.update(second_opinion_percent=100)
    pair = actions.confirm(write_by(annotator, pair), WORK._replace(links=[]))
    pair = actions.confirm(reading(member("other"), pair, CORRECTED), WORK)
    reviewer = member("reviewer", Role.REVIEWER)
    pair.corpus.role = Role.REVIEWER
    shown = dispute_payload(pair, reviewer, *opinions(pair).values(), has_draft=False)
    assert [opinion["reading"] for opinion in shown["opinions"]] == [CORRECTED, CORRECTED]


def test_joining_a_pair_that_has_no_reading_leaves_its_text_unread(pair, annotator):
    both = [write_by(annotator, each) for each in (pair, SentencePair.objects.after(pair))]
    pair = recut(both, (4, 4))
    assert pair.reading == "i beh lâi 阮去"
    pair = recut([write_by(annotator, pair)], (2, 2))
    assert (pair.reading, SentencePair.objects.after(pair).reading) == (GIVEN, "")
    undo_recut(write_by(annotator, pair))
    assert SentencePair.objects.get(pk=pair.pk).reading == "i beh lâi 阮去"


def test_a_draft_from_before_readings_were_sent_loses_none(pair, member_client):
    work = json.dumps(WORK._asdict())
    change = {"work": work, "edit": "retype", "side": 0, "position": 0, "text": ""}
    assert (
        member_client.post(pair.get_absolute_url() + "edit/", change).json()["reading"] == "beh lâi"
    )
