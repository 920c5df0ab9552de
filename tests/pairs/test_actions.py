import pytest
from django.db import IntegrityError, transaction

from corpus_app.documents import deletion
from corpus_app.models import Action, Document, PhraseLink, Revision, SentencePair, State
from corpus_app.pairs import actions
from corpus_app.pairs.boundaries import recut
from corpus_app.pairs.suggestions import suggest_pair
from corpus_app.pairs.undo import undo_recut, undoable
from corpus_app.text.brackets import parse_pair, print_pair
from corpus_app.text.errors import InputError
from tests.helpers import aligned, confirm, load, stored, write_by

LINES = "共[1] 伊[2] 講[3]", "告訴(1,3) 他(2) 喔()"
WORK = parse_pair(*LINES)
OTHER = WORK._replace(links=[(1, 1)])


@pytest.fixture
def pair(corpus):
    return load(corpus, "共 伊 講\t告訴 他 喔\n")[0]


@pytest.fixture
def two(corpus):
    first, second = ("我[1] 來[2] ，[3]", "我(1) 來(2) ，(3)"), ("伊[1] 去[2]", "他(1) 去(2)")
    return load(corpus, aligned(first, second), reviewed=True)


def entries():
    return sorted(map(str, PhraseLink.objects.all()))


def standing(corpus):
    return [
        (*print_pair(pair.work), pair.state) for pair in SentencePair.objects.of(corpus).standing()
    ]


def test_confirming_writes_the_links_and_keeps_the_import_in_the_history(pair, annotator):
    confirm(annotator, pair, *LINES)
    assert entries() == [" → 喔", "伊 → 他", "共~講 → 告訴"]
    assert list(
        pair.revisions.order_by("version").values_list("version", "action", "author", "state")
    ) == [
        (0, "import", None, "unreviewed"),
        (1, "confirm", annotator.pk, "reviewed"),
    ]


def test_a_stale_write_changes_nothing_even_from_the_same_person(pair, annotator):
    actions.confirm(write_by(annotator, pair, "first"), WORK)
    for request_id in "second", "":
        with pytest.raises(actions.StaleVersion) as stale:
            actions.confirm(write_by(annotator, pair, request_id), OTHER)
        assert print_pair(stale.value.pair.work) == LINES
    assert pair.revisions.count() == 2


def test_a_repeated_request_is_applied_once(pair, annotator):
    write = write_by(annotator, pair, "lost reply")
    assert [actions.confirm(write, work).version for work in (WORK, WORK)] == [1, 1]


@pytest.mark.parametrize(
    "second",
    [
        lambda write: actions.confirm(write, OTHER),
        lambda write: actions.save(write, WORK),
        lambda write: actions.restore(write, OTHER),
        lambda write: actions.set_aside(write, State.FLAGGED, "", OTHER),
    ],
)
def test_another_request_under_the_same_id_is_a_conflict(pair, annotator, second):
    write = write_by(annotator, pair, "shared by two tabs")
    actions.confirm(write, WORK)
    with pytest.raises(actions.StaleVersion):
        second(write)
    assert stored(pair) == ("reviewed", *LINES)


def test_a_repeat_is_known_by_its_reason_and_comment_too(pair, annotator):
    write = write_by(annotator, pair, "lost reply")
    versions = [actions.set_aside(write, State.DEFINITION, "a", WORK).version for _ in range(2)]
    assert versions == [2, 2]
    for state, comment in (State.BAD_TRANSLATION, "a"), (State.DEFINITION, "b"):
        with pytest.raises(actions.StaleVersion):
            actions.set_aside(write, state, comment, WORK)


def test_a_repeat_never_overwrites_what_came_after_it(pair, annotator, member):
    write = write_by(annotator, pair, "lost reply")
    saved = actions.confirm(write, WORK)
    actions.confirm(write_by(member("teammate"), saved), OTHER)
    with pytest.raises(actions.StaleVersion):
        actions.confirm(write, WORK)


def test_a_link_to_a_missing_phrase_is_refused(pair, annotator):
    with pytest.raises(InputError, match="4–1"):
        actions.confirm(write_by(annotator, pair), WORK._replace(links=[(3, 0)]))
    assert not Revision.objects.exists()


def test_a_typo_keeps_the_review_and_a_changed_link_ends_it(pair, annotator):
    pair = confirm(annotator, pair, *LINES)
    pair = actions.save(write_by(annotator, pair), WORK._replace(target=["告訴", "她", "喔"]))
    assert (pair.state, "伊 → 她" in entries()) == (State.REVIEWED, True)
    pair = actions.save(write_by(annotator, pair), OTHER)
    assert (pair.state, entries()) == (State.UNREVIEWED, [])


@pytest.mark.parametrize("state", [State.FLAGGED, State.BAD_TRANSLATION, State.DEFINITION])
def test_a_pair_set_aside_leaves_the_dictionary_until_confirmed_again(pair, annotator, state):
    pair = actions.set_aside(write_by(annotator, confirm(annotator, pair, *LINES)), state, "why")
    assert (pair.state, entries(), print_pair(pair.work)) == (state, [], LINES)
    confirm(annotator, pair, *LINES)
    assert len(entries()) == 3


def test_merging_reviewed_pairs_keeps_every_link_and_both_histories(corpus, two, annotator):
    recut([write_by(annotator, pair) for pair in two], (5, 5))
    assert standing(corpus) == [
        ("我[1] 來[2] ，[3] 伊[4] 去[5]", "我(1) 來(2) ，(3) 他(4) 去(5)", "reviewed")
    ]
    assert len(entries()) == 5
    assert two[1].revisions.get(version=0).source == ["伊", "去"]
    with pytest.raises(actions.StaleVersion):
        actions.confirm(actions.Write(annotator, two[1].pk, 1), WORK)


def test_splitting_again_and_again_keeps_the_order(corpus, two, annotator):
    first = recut([write_by(annotator, two[0])], (2, 2))
    recut([write_by(annotator, first)], (1, 1))
    assert [line for line, _, _ in standing(corpus)] == ["我[1]", "來[1]", "，[1]", "伊[1] 去[2]"]
    assert len(entries()) == 5


def test_moving_one_sides_boundary_keeps_other_links_and_sends_both_back(corpus, two, annotator):
    recut([write_by(annotator, pair) for pair in two], (3, 2))
    assert standing(corpus) == [
        ("我[1] 來[2] ，[3]", "我(1) 來(2)", "unreviewed"),
        ("伊[1] 去[2]", "，() 他(1) 去(2)", "unreviewed"),
    ]
    assert entries() == []


def test_an_excluded_neighbour_stays_excluded_and_cannot_be_joined(corpus, two, annotator):
    pairs = [two[0], actions.set_aside(write_by(annotator, two[1]), State.DEFINITION, "")]
    with pytest.raises(InputError, match="flagged or excluded"):
        recut([write_by(annotator, pair) for pair in pairs], (5, 5))
    recut([write_by(annotator, pair) for pair in pairs], (2, 2))
    assert [state for _, _, state in standing(corpus)] == ["unreviewed", "definition"]


def test_joining_a_linked_pair_keeps_the_proposal_of_the_other(corpus, annotator):
    first, second = load(corpus, "伊 來\t他 來\n阮 去\t我們 去\n")
    second = confirm(annotator, second, "阮[1] 去[2]", "我們(1) 去(2)")
    proposed = actions.Write(annotator, first.pk, 0, proposal=[(0, 0), (1, 1)])
    recut([proposed, write_by(annotator, second)], (4, 4))
    assert standing(corpus)[0][1:] == ("他(1) 來(2) 我們(3) 去(4)", "unreviewed")


def test_a_boundary_moves_only_if_both_pairs_are_as_they_were(corpus, two, annotator):
    actions.set_aside(write_by(annotator, two[1]), State.FLAGGED, "wait")
    with pytest.raises(actions.StaleVersion):
        recut([write_by(annotator, pair) for pair in two], (5, 5))
    assert len(standing(corpus)) == 2


@pytest.mark.parametrize(
    ("count", "cut"), [(1, (1, 2)), (2, (5, 5)), (2, (3, 2))], ids=["cut", "join", "move"]
)
def test_undoing_a_change_of_boundary_brings_back_links_and_reviews(
    corpus, two, annotator, count, cut
):
    before = standing(corpus), entries()
    first = recut([write_by(annotator, pair) for pair in two[:count]], cut)
    assert standing(corpus) != before[0]
    undo_recut(write_by(annotator, first))
    assert (standing(corpus), entries()) == before
    first.refresh_from_db()
    assert undoable(first, annotator) == []


def test_undoing_a_join_parts_the_readings_and_leaves_proposals_unstored(corpus, annotator):
    pairs = load(corpus, "台語\t台羅\t華語\n伊 來\ti lâi\t他 來\n阮 去\tguán khì\t我們 去\n")
    undo_recut(write_by(annotator, recut([write_by(annotator, pair) for pair in pairs], (4, 4))))
    rows = SentencePair.objects.of(corpus).unreviewed().values_list("reading", "links")
    assert list(rows) == [("i lâi", None), ("guán khì", None)]


def test_an_undo_never_takes_away_later_work_or_someone_elses_cut(corpus, two, annotator, member):
    first = recut([write_by(annotator, two[0])], (1, 2))
    teammate = member("teammate")
    with pytest.raises(InputError):
        undo_recut(write_by(teammate, first))
    second = SentencePair.objects.after(first)
    actions.confirm(write_by(teammate, second), second.work)
    with pytest.raises(InputError, match="has changed since"):
        undo_recut(write_by(annotator, first))
    assert len(standing(corpus)) == 3


def test_a_repeated_request_cuts_once(corpus, two, annotator):
    write = write_by(annotator, two[0], "lost reply")
    recut([write], (2, 2))
    with pytest.raises(actions.StaleVersion):
        recut([write], (1, 1))


def test_the_database_refuses_to_alter_a_revision_or_review_without_links(pair, annotator):
    with pytest.raises(IntegrityError), transaction.atomic():
        SentencePair.objects.update(state=State.REVIEWED)
    confirm(annotator, pair, *LINES)
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        Revision.objects.update(comment="rewritten")


def test_a_document_can_be_withdrawn_only_before_anyone_works_on_it(corpus, pair, two, annotator):
    deletion.withdraw(two[0].document)
    deletion.erase_discarded.call()
    assert entries() == []
    confirm(annotator, pair, *LINES)
    with pytest.raises(InputError):
        deletion.withdraw(pair.document)
    assert len(standing(corpus)) == 1


def test_a_save_that_meets_a_withdrawal_is_refused_and_not_erased_in_silence(pair, annotator):
    Document.objects.update(is_hidden=True)
    with pytest.raises(InputError, match="taken out"):
        confirm(annotator, pair, *LINES)


def test_a_suggestion_joins_the_queue_once_under_its_authors_name(corpus, annotator):
    for _ in range(2):
        pair = suggest_pair(corpus, annotator, "伊 欲來", "他 要來")
    suggest_pair(corpus, annotator, "伊 無來", "他 沒來")
    assert [state for _, _, state in standing(corpus)] == ["unreviewed"] * 2
    assert list(pair.revisions.values_list("action", "author")) == [(Action.SUGGEST, annotator.pk)]
