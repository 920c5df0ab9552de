import json

import pytest
from django.urls import reverse

from alignment_app.editor.history import submission
from alignment_app.queue import Queue, Task, waiting_for
from alignment_app.team import activity
from corpus_app.models import Corpus, PhraseLink, Role, SentencePair, State
from corpus_app.pairs import actions, comparisons
from corpus_app.pairs.blindness import SeenPair
from corpus_app.pairs.boundaries import recut
from corpus_app.pairs.transitions import Situation
from corpus_app.pairs.undo import undo_recut
from corpus_app.text.brackets import parse_pair, print_pair
from corpus_app.text.errors import InputError
from tests.helpers import confirm, load, stored, write_by

RIGHT = "伊[1] 欲來[2]", "他(1) 要來(2)"
# With a text of its own, so that a leak shows in any page that has it.
SECRET = "伊[1] 欲來[2]", "祂(2) 要來(1)"


@pytest.fixture
def pair(corpus):
    return load(corpus, "伊 欲來\t他 要來\n")[0]


@pytest.fixture
def reviewer(member):
    return member("reviewer", Role.REVIEWER)


@pytest.fixture
def needs_approval(corpus):
    Corpus.objects.update(requires_approval=True)
    corpus.refresh_from_db()


@pytest.fixture
def goes_to_two(corpus):
    Corpus.objects.update(second_opinion_percent=100)
    corpus.refresh_from_db()


def inbox(user, task):
    return list(waiting_for(Corpus.objects.visible_for(user).get(), user, task))


@pytest.mark.usefixtures("needs_approval")
class TestApproval:
    def test_a_pair_reaches_the_dictionary_only_once_a_reviewer_approves(
        self, pair, annotator, reviewer
    ):
        pair = confirm(annotator, pair, *SECRET)
        assert (pair.state, PhraseLink.objects.count()) == (State.SUBMITTED, 0)
        assert (inbox(reviewer, Task.REVIEW), inbox(annotator, Task.REVIEW)) == ([pair], [])
        pair = confirm(reviewer, pair, *RIGHT)
        assert (stored(pair), pair.annotator) == (("reviewed", *RIGHT), annotator)

    def test_nobody_approves_their_own_work_even_after_another_resubmits_it(
        self, pair, annotator, reviewer, member
    ):
        member("second reviewer", Role.REVIEWER)
        for person in reviewer, reviewer, annotator, reviewer:
            pair = confirm(person, pair, *RIGHT)
            assert pair.state == State.SUBMITTED

    def test_a_returned_pair_goes_to_its_annotator_or_if_they_left_to_reviewers(
        self, corpus, pair, annotator, reviewer
    ):
        pair = confirm(annotator, pair, *SECRET)
        with pytest.raises(InputError):
            actions.send_back(write_by(annotator, pair), "mine")
        actions.send_back(write_by(reviewer, pair), "crossed")
        assert (inbox(annotator, Task.RETURNED), inbox(reviewer, Task.RETURNED)) == ([pair], [])
        corpus.memberships.filter(user=annotator).delete()
        assert inbox(reviewer, Task.RETURNED) == [pair]

    def test_an_annotator_approves_for_a_reviewer_who_has_no_colleague(
        self, pair, annotator, reviewer
    ):
        pair = confirm(reviewer, pair, *RIGHT)
        assert inbox(annotator, Task.REVIEW) == [pair]
        assert confirm(annotator, pair, *RIGHT).state == State.REVIEWED

    def test_a_classmates_edit_is_not_passed_off_as_the_submitters(
        self, pair, annotator, reviewer, member
    ):
        pair, classmate = confirm(annotator, pair, *RIGHT), member("classmate")
        pair = actions.save(write_by(classmate, pair), parse_pair(*SECRET))
        assert (pair.state, pair.annotator) == (State.UNREVIEWED, classmate)

    def test_the_reviewers_comment_stays_while_the_annotator_works(
        self, pair, annotator, reviewer, client
    ):
        pair = actions.send_back(write_by(reviewer, confirm(annotator, pair, *SECRET)), "crossed")
        actions.save(write_by(annotator, pair), parse_pair(*RIGHT))
        client.force_login(annotator)
        for url in pair.get_absolute_url(), "/corpora/stories/inbox/":
            assert "crossed" in client.get(url).text

    def test_any_change_to_an_approved_pair_needs_approving_again(self, pair, annotator, reviewer):
        pair = confirm(reviewer, confirm(annotator, pair, *RIGHT), *RIGHT)
        assert confirm(annotator, pair, *RIGHT).state == State.REVIEWED
        pair.refresh_from_db()
        pair = actions.save(write_by(reviewer, pair), parse_pair(RIGHT[0], "她(1) 要來(2)"))
        assert (pair.state, inbox(reviewer, Task.REVIEW)) == (State.SUBMITTED, [])

    def test_looking_at_a_pair_does_not_keep_it_from_whom_it_waits_for(
        self, corpus, pair, annotator, reviewer, client
    ):
        pair = confirm(annotator, pair, *RIGHT)
        client.force_login(annotator)
        client.get(pair.get_absolute_url())
        assert Queue(corpus, reviewer, task=Task.REVIEW).next_pair() == pair
        actions.send_back(write_by(reviewer, pair), "look again")
        client.force_login(reviewer)
        client.get(pair.get_absolute_url())
        assert Queue(corpus, annotator, task=Task.RETURNED).next_pair() == pair

    def test_a_reviewers_undone_cut_leaves_the_pair_submitted_by_its_annotator(
        self, pair, annotator, reviewer
    ):
        pair = confirm(annotator, pair, RIGHT[0], "他(1,2) 要來(2)")
        undo_recut(write_by(reviewer, recut([write_by(reviewer, pair)], (1, 1))))
        (waiting,) = inbox(reviewer, Task.REVIEW)
        assert (waiting.annotator, waiting.links) == (annotator, pair.links)
        assert submission(waiting).difference.revision.author == annotator

    def test_the_reviewer_sees_what_was_changed_in_the_proposal(self, pair, annotator):
        write = actions.Write(annotator, pair.pk, 0, proposal=[(0, 0), (1, 1)])
        pair = actions.save(write, parse_pair(RIGHT[0], "他(1,2) 要來(2)"))
        change = submission(confirm(annotator, pair, RIGHT[0], "他(1,2) 要來()")).difference
        assert (change.links_added, change.links_removed) == (["欲來 ↔ 他"], ["欲來 ↔ 要來"])

    def test_a_resubmitted_pair_is_compared_with_what_was_returned(
        self, pair, annotator, reviewer, member, client
    ):
        def returned(pair):
            return actions.send_back(write_by(reviewer, pair), "crossed")

        write = actions.Write(annotator, pair.pk, 0, proposal=[(0, 0), (1, 1)])
        crossed = RIGHT[0], "他(2) 要來(1)"
        pair = confirm(annotator, returned(actions.confirm(write, parse_pair(*crossed))), *crossed)
        assert (submission(pair).authors, submission(pair).returned.comment) == ([], "crossed")
        pair = actions.save(write_by(member("helper"), returned(pair)), parse_pair(*RIGHT))
        pair = confirm(annotator, pair, *RIGHT)
        assert submission(pair).difference.links_added == ["伊 ↔ 他", "欲來 ↔ 要來"]
        client.force_login(reviewer)
        page = client.get(pair.get_absolute_url()).text
        assert "<q>crossed</q>" in page
        assert "Since then, helper changed this" in page

    def test_an_annotators_exclusion_waits_for_a_reviewer(self, pair, annotator, reviewer):
        pair = confirm(reviewer, confirm(annotator, pair, *RIGHT), *RIGHT)
        pair = actions.set_aside(write_by(annotator, pair), State.DEFINITION, "It explains.")
        (flagged,) = waiting_for(pair.corpus, reviewer, Task.FLAGGED).with_comment()
        assert flagged.comment == "Please exclude this as a definition. It explains."
        assert (
            actions.set_aside(write_by(reviewer, pair), State.DEFINITION, "").state == "definition"
        )

    def test_a_cut_neither_approves_nor_excludes_text(self, corpus, annotator, reviewer):
        first, second = load(corpus, "伊 欲來\t他 要來\n阮 去\t我們 去\n")
        first = confirm(reviewer, confirm(annotator, first, *RIGHT), *RIGHT)
        second = actions.set_aside(write_by(reviewer, second), State.DEFINITION, "")
        first = recut([write_by(annotator, first)], (1, 1))
        half = SentencePair.objects.after(first)
        assert inbox(reviewer, Task.REVIEW) == [first, half]
        recut([write_by(annotator, half), write_by(annotator, second)], (1, 0))
        assert inbox(reviewer, Task.FLAGGED) == [second]

    def test_an_approved_or_flagged_pair_can_be_returned_but_not_without_a_comment(
        self, corpus, pair, annotator, reviewer
    ):
        pair = confirm(reviewer, confirm(annotator, pair, *RIGHT), *RIGHT)
        with pytest.raises(InputError, match="Write a comment"):
            actions.send_back(write_by(reviewer, pair), " ")
        actions.send_back(write_by(reviewer, pair), "On second thoughts")
        (untouched,) = load(corpus, "阮 去\t我們 去\n")
        flagged = actions.set_aside(write_by(annotator, untouched), State.FLAGGED, "Is 阮 we?")
        assert "return" not in Situation(flagged, annotator).commands()
        actions.send_back(write_by(reviewer, flagged), "Yes")
        assert inbox(annotator, Task.RETURNED) == [pair, flagged]

    def test_once_approval_is_off_a_lone_reviewer_finishes_their_own(self, pair, reviewer):
        pair = confirm(reviewer, pair, *RIGHT)
        Corpus.objects.update(requires_approval=False)
        assert inbox(reviewer, Task.REVIEW) == [pair]
        assert confirm(reviewer, pair, *RIGHT).state == State.REVIEWED

    def test_the_dashboard_counts_a_resubmitted_pair_once(self, corpus, pair, annotator, reviewer):
        for _ in range(2):
            pair = actions.send_back(write_by(reviewer, confirm(annotator, pair, *RIGHT)), "again")
        counts = [person[:3] for person in activity.by_person(corpus)]
        assert counts == [("annotator", 1, 0), ("reviewer", 0, 1)]
        assert activity.by_day(corpus)[-1].confirmed == 1


@pytest.mark.parametrize("state", [State.FLAGGED, State.BAD_TRANSLATION])
def test_an_untranslated_sentence_set_aside_goes_back_to_drafts_and_is_never_confirmed(
    pair, annotator, state
):
    SentencePair.objects.update(target=[], state=State.UNTRANSLATED)
    pair = actions.set_aside(write_by(annotator, pair), state, "")
    with pytest.raises(InputError, match="empty side"):
        actions.confirm(write_by(annotator, pair), pair.work)
    actions.back_to_drafts(write_by(annotator, pair))
    assert inbox(annotator, Task.TRANSLATE) == [pair]


def test_a_flag_reaches_the_reviewers(pair, annotator, reviewer, client):
    actions.set_aside(write_by(annotator, pair), State.FLAGGED, "odd wording")
    assert inbox(annotator, Task.FLAGGED) == []
    client.force_login(reviewer)
    assert "odd wording" in client.get("/corpora/stories/inbox/").text


@pytest.mark.usefixtures("goes_to_two")
class TestSecondOpinions:
    def test_the_pair_goes_to_another_person_and_agreement_settles_it(
        self, corpus, pair, annotator, member
    ):
        pair = confirm(annotator, pair, *RIGHT)
        assert (pair.state, pair.links, PhraseLink.objects.count()) == (State.HALF_DONE, None, 0)
        assert Queue(corpus, annotator).next_pair() is None
        teammate = member("teammate")
        assert stored(confirm(teammate, Queue(corpus, teammate).next_pair(), *RIGHT)) == (
            "reviewed",
            *RIGHT,
        )
        assert comparisons.summary(corpus) == [
            {"pairs": 1, "spacing_f1": 1, "spacing_kappa": 1, "link_f1": 1, "link_kappa": 1}
        ]

    def test_a_disagreement_waits_for_a_reviewer(self, corpus, pair, annotator, member, reviewer):
        pair = confirm(member("teammate"), confirm(annotator, pair, *SECRET), *RIGHT)
        assert (pair.state, pair.links, inbox(reviewer, Task.SETTLE)) == (
            State.DISPUTED,
            None,
            [pair],
        )
        with pytest.raises(InputError, match="reviewer must settle"):
            confirm(member("third"), pair, *RIGHT)
        assert stored(confirm(reviewer, pair, *RIGHT)) == ("reviewed", *RIGHT)
        (twosome,) = comparisons.by_twosome(corpus)
        assert (twosome.names, twosome.agreement.links.f1) == (("annotator", "teammate"), 0)

    def test_a_cut_keeps_ones_own_opinion_and_never_voids_anothers(self, pair, annotator, member):
        pair = actions.save(write_by(annotator, pair), parse_pair(RIGHT[0], "祂(1) 要來(2)"))
        with pytest.raises(InputError, match="Someone else"):
            recut([write_by(member("teammate"), pair)], (1, 1))
        assert stored(recut([write_by(annotator, pair)], (1, 1))) == (
            "unreviewed",
            "伊[1]",
            "祂(1)",
        )

    def test_a_reviewers_repeated_opinion_does_not_settle_the_pair(self, pair, annotator, reviewer):
        write = write_by(reviewer, confirm(annotator, pair, *SECRET), "lost reply")
        assert {actions.confirm(write, parse_pair(*RIGHT)).state for _ in range(2)} == {
            State.DISPUTED
        }

    def test_where_approval_is_required_neither_of_the_two_settles(
        self, needs_approval, pair, annotator, reviewer, member
    ):
        member("third")
        pair = confirm(reviewer, confirm(annotator, pair, *SECRET), *RIGHT)
        assert inbox(reviewer, Task.SETTLE) == []
        assert confirm(reviewer, pair, *RIGHT).state == State.DISPUTED

    def test_an_annotator_settles_for_a_reviewer_who_has_no_colleague(
        self, needs_approval, pair, annotator, reviewer, member
    ):
        pair = confirm(reviewer, confirm(annotator, pair, *SECRET), *RIGHT)
        third, viewer = member("third"), member("viewer", Role.VIEWER)
        assert [inbox(user, Task.SETTLE) for user in (annotator, viewer, third)] == [[], [], [pair]]
        assert confirm(third, pair, *RIGHT).state == State.REVIEWED

    def test_two_reviewers_who_disagree_have_an_annotator_settle_or_else_one_another(
        self, needs_approval, corpus, pair, reviewer, member
    ):
        colleague, student = member("colleague", Role.REVIEWER), member("student")
        pair = confirm(colleague, confirm(reviewer, pair, *SECRET), *RIGHT)
        assert (inbox(student, Task.SETTLE), inbox(reviewer, Task.SETTLE)) == ([pair], [])
        corpus.memberships.filter(user=student).delete()
        assert inbox(reviewer, Task.SETTLE) == [pair]
        pair = confirm(reviewer, pair, *SECRET)
        assert (inbox(reviewer, Task.REVIEW), inbox(colleague, Task.REVIEW)) == ([], [pair])
        assert [(p.name, p.settled) for p in activity.by_person(corpus) if p.settled] == [
            ("reviewer", 1)
        ]

    def test_with_second_opinions_turned_off_a_first_goes_back_to_its_author(
        self, pair, annotator, member
    ):
        pair = confirm(annotator, pair, *SECRET)
        Corpus.objects.update(second_opinion_percent=0)
        assert (inbox(annotator, Task.ALIGN), inbox(member("other"), Task.ALIGN)) == ([pair], [])
        pair = actions.confirm(write_by(annotator, pair), SeenPair(pair, annotator).work)
        assert stored(pair) == ("reviewed", *SECRET)

    def test_a_flagged_disagreement_is_listed_once_and_still_needs_a_reviewer(
        self, pair, annotator, reviewer, member
    ):
        pair = confirm(member("teammate"), confirm(annotator, pair, *SECRET), *RIGHT)
        pair = actions.set_aside(write_by(annotator, pair), State.FLAGGED, "odd")
        assert (inbox(reviewer, Task.FLAGGED), inbox(reviewer, Task.SETTLE)) == ([pair], [])
        Corpus.objects.update(second_opinion_percent=0)
        with pytest.raises(InputError, match="reviewer must settle"):
            confirm(member("third"), pair, *RIGHT)
        assert confirm(reviewer, pair, *RIGHT).state == State.REVIEWED

    def test_undoing_a_cut_gives_back_ones_own_opinion(self, pair, annotator):
        pair = confirm(annotator, pair, *SECRET)
        undo_recut(write_by(annotator, recut([write_by(annotator, pair)], (1, 1))))
        pair.refresh_from_db()
        assert (pair.state, pair.links) == (State.HALF_DONE, None)
        assert print_pair(SeenPair(pair, annotator).work) == SECRET

    def test_the_dashboard_lists_everyone_and_takes_no_agreement_for_a_review(
        self, corpus, pair, annotator, member
    ):
        member("idle")
        confirm(member("teammate"), confirm(annotator, pair, *RIGHT), *RIGHT)
        counts = [person[:4] for person in activity.by_person(corpus)]
        assert counts == [("annotator", 1, 0, 0), ("teammate", 1, 0, 0), ("idle", 0, 0, 0)]

    @pytest.mark.parametrize("outcome", ["confirm", "save", "skip", "flagged"])
    def test_no_route_shows_the_other_persons_work(
        self, pair, annotator, client, admin_client, outcome
    ):
        url = pair.get_absolute_url()
        fields = {"version": 0, "outcome": outcome, "is_edited": "true"}
        client.force_login(annotator)
        client.post(url + "save/", {**fields, "work": json.dumps(parse_pair(*SECRET)._asdict())})
        escaped = json.dumps("祂")[1:-1]
        assert escaped in client.get(url).text

        pages = [url + tail for tail in ("", "history/", "history/1/", "boundary/")]
        pages += [f"/corpora/stories/{page}/" for page in ("pairs", "sheet", "inbox", "dictionary")]
        pages += [
            "/corpora/stories/export/langgeh/?with-proposals",
            reverse("admin:corpus_app_revision_changelist"),
        ]
        replies = [admin_client.get(page) for page in pages]
        replies.append(
            admin_client.post(
                url + "save/", {**fields, "work": json.dumps(parse_pair(*RIGHT)._asdict())}
            )
        )
        assert replies[-1].status_code == 409
        for reply in replies:
            assert "祂" not in (text := reply.getvalue().decode())
            assert escaped not in text


def test_about_the_chosen_share_goes_to_two(corpus, annotator):
    Corpus.objects.update(second_opinion_percent=25)
    for pair in load(corpus, "".join(f"第 {n}\t第 {n}\n" for n in range(120))):
        actions.confirm(write_by(annotator, pair), pair.work)
    assert 15 <= SentencePair.objects.filter(state=State.HALF_DONE).count() <= 45


def test_someone_working_alone_meets_nothing_of_teams(corpus, pair, member, client):
    client.force_login(member("owner", Role.ADMIN))
    page = "".join(
        client.get(f"/corpora/stories/{path}").text
        for path in ("settings/", "pairs/", "dashboard/")
    )
    assert not [
        word for word in ("Inbox", "approv", "Assignments", "opinion", "Agreement") if word in page
    ]
    member("student")
    assert "approves each pair" in client.get("/corpora/stories/settings/").text


def test_a_teacher_can_turn_on_approval_before_anyone_has_joined(corpus, member, client):
    client.force_login(member("owner", Role.ADMIN))
    client.post("/corpora/stories/members/invitations/", {"role": Role.ANNOTATOR, "days": 7})
    assert "Turn on approval" in client.get("/corpora/stories/members/").text
    assert "approves each pair" in client.get("/corpora/stories/settings/").text


def test_the_dashboard_counts_by_person_and_day(pair, annotator, client):
    actions.confirm(actions.Write(annotator, pair.pk, 0, proposal=[(0, 1)]), parse_pair(*RIGHT))
    client.force_login(annotator)
    context = client.get("/corpora/stories/dashboard/").context
    assert context["people"] == [("annotator", 1, 0, 0, 1, 1)]
    assert [day.confirmed for day in context["days"]] == [0] * 29 + [1]


def test_the_dashboard_takes_no_old_record_of_an_agreement_for_a_settlement(pair, annotator):
    done = {"corpus": pair.corpus, "author": annotator, "source": [], "target": []}
    for version, action in (2, "opinion"), (3, "settle"):
        pair.revisions.create(version=version, action=action, **done)
    assert [person[:4] for person in activity.by_person(pair.corpus)] == [("annotator", 1, 0, 0)]
