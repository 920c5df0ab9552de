import pytest

from alignment_app.editor.history import history
from alignment_app.editor.payloads import conflict_payload
from corpus_app.models import Corpus, Role, SentencePair, State
from corpus_app.pairs import actions
from corpus_app.pairs.blindness import SeenPair
from corpus_app.pairs.boundaries import recut, undo_recut
from corpus_app.pairs.transitions import Situation
from corpus_app.text.brackets import parse_pair, print_pair
from tests.helpers import confirm, load, write_by

CORRECTED = "伊[1] 欲來[2]", "他(1) 要來(2)"


@pytest.fixture
def pair(corpus):
    return load(corpus, "伊 欲萊\t他 要來\n阮 去\t我們 去\n")[0]


def cut_and_undo(user, *pairs, cut=(1, 1)):
    undo_recut(write_by(user, recut([write_by(user, pair) for pair in pairs], cut)))
    return SentencePair.objects.get(pk=pairs[0].pk)


def test_versions_from_before_can_still_be_restored_or_saved_over(pair, annotator):
    pair = cut_and_undo(annotator, confirm(annotator, pair, *CORRECTED))
    found = [
        change.revision.version for change in history(pair, annotator) if change.can_be_restored
    ]
    assert found == [1, 0]
    assert conflict_payload(pair, 1, annotator)["canOverwrite"]
    assert not conflict_payload(pair, 2, annotator)["canOverwrite"]


def test_an_opinion_of_a_dispute_comes_back_hidden(pair, member):
    Corpus.objects.update(second_opinion_percent=100)
    pair = confirm(member("first"), pair, "伊[1] 欲來[2]", "他(1,2) 要來(2)")
    pair = confirm(member("second"), pair, *CORRECTED)
    teacher = member("teacher", Role.REVIEWER)
    pair = cut_and_undo(teacher, pair)
    assert (pair.state, pair.links, pair.annotator.username) == (State.DISPUTED, None, "first")
    assert len(Situation(pair, teacher).opinions_to_settle) == 2


def test_one_s_own_opinion_comes_back_though_it_was_flagged(pair, annotator):
    Corpus.objects.update(second_opinion_percent=100)
    pair = actions.set_aside(write_by(annotator, pair), State.FLAGGED, "?", parse_pair(*CORRECTED))
    pair = cut_and_undo(annotator, pair)
    assert (pair.state, pair.links, pair.annotator) == (State.FLAGGED, None, None)
    assert print_pair(SeenPair(pair, annotator).work) == CORRECTED


def test_a_reviewed_pair_still_teaches_after_meeting_a_machine_s_draft(pair, annotator):
    pair = confirm(annotator, pair, *CORRECTED)
    SentencePair.objects.unreviewed().update(is_unedited_draft=True)
    cut_and_undo(annotator, pair, SentencePair.objects.after(pair), cut=(4, 4))
    assert list(SentencePair.objects.reviewed().written_by_people()) == [pair]
