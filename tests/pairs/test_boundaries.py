import pytest

from alignment_app.editor.history import history
from alignment_app.editor.payloads import conflict_payload
from corpus_app.models import Corpus, Role, SentencePair, State
from corpus_app.pairs import actions
from corpus_app.pairs.blindness import SeenPair
from corpus_app.pairs.boundaries import recut
from corpus_app.pairs.transitions import Situation
from corpus_app.pairs.undo import undo_recut, undoable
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


@pytest.fixture
def read(corpus):
    rows = "伊 欲 來\ti beh lâi\t他 要 來\n阮 去\tguán khì\t我們 去\n"
    return load(corpus, "台語\t台羅\t華語\n" + rows)


def readings():
    return list(
        SentencePair.objects.standing().order_by("position").values_list("reading", flat=True)
    )


def fresh(user, pair):
    return write_by(user, SentencePair.objects.get(pk=pair.pk))


def test_the_reading_is_cut_moved_and_joined_with_its_text(read, annotator):
    first = recut([write_by(annotator, read[0])], (1, 1))
    assert readings() == ["i", "beh lâi", "guán khì"]
    half = SentencePair.objects.after(first)
    half = recut([write_by(annotator, half), write_by(annotator, read[1])], (3, 3))
    assert readings() == ["i", "beh lâi guán", "khì"]
    first = recut([write_by(annotator, first), write_by(annotator, half)], (4, 4))
    assert readings() == ["i beh lâi guán", "khì"]
    kept = first.revisions.order_by("version").values_list("reading", flat=True)
    assert list(kept) == ["i beh lâi", "i", "i beh lâi guán"]


def test_cuts_and_joins_are_undone_one_after_another_with_all_that_they_changed(read, annotator):
    def rows():
        bookkeeping = {"version", "position"}
        found = SentencePair.objects.standing().order_by("position").values()
        return [{name: row[name] for name in row.keys() - bookkeeping} for row in found]

    SentencePair.objects.filter(pk=read[1].pk).update(
        pairing_is_doubtful=True, source_spacing="automatic", is_unedited_draft=True
    )
    first = confirm(annotator, read[0], "伊[1] 欲[2] 來[3]", "他(1) 要(2) 來(3)")
    steps = [rows()]
    recut([fresh(annotator, first), fresh(annotator, read[1])], (5, 5))
    for cut in (4, 4), (1, 2):
        steps.append(rows())
        recut([fresh(annotator, first)], cut)
    for before in reversed(steps):
        undo_recut(fresh(annotator, first))
        assert rows() == before
    assert undoable(SentencePair.objects.get(pk=first.pk), annotator) == []


def test_a_restored_version_brings_its_reading_unless_it_is_too_old_to_have_one(read, annotator):
    pair = read[0]
    for version, reading in enumerate([None, "i bueh lâi"]):
        old = {"source": pair.source, "target": pair.target, "state": pair.state}
        pair.revisions.create(corpus=pair.corpus, version=version, reading=reading, **old)
    SentencePair.objects.filter(pk=pair.pk).update(version=1)
    assert actions.put_back(fresh(annotator, pair), 0, None).reading == "i beh lâi"
    assert actions.put_back(fresh(annotator, pair), 1, None).reading == "i bueh lâi"


def test_a_cut_that_is_undone_gives_away_no_opinion(pair, annotator, member):
    Corpus.objects.update(second_opinion_percent=100)
    pair = cut_and_undo(annotator, confirm(annotator, pair, *CORRECTED))
    assert [entry.revision.action for entry in history(pair, member("second"))] == ["import"]
