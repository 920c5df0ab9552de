"""A team does random things to a small corpus, and the rules must hold throughout.

The oracle reads only plain rows and its own record of what was done, and never the state table.
Set STATE_TABLE_SEEDS to try more seeds.
"""

import json
import os
import random
from collections import Counter, defaultdict

import pytest
from django.contrib.auth.models import User
from django.db import transaction

from alignment_app.api.serializers import all_shown
from alignment_app.editor.history import history
from alignment_app.models import Assignment
from alignment_app.queue import Queue, Task, assign, inbox_of, waiting_for
from alignment_app.team import activity
from alignment_app.templatetags.waiting import doubtful_pairs, inbox_count
from corpus_app.models import PhraseLink, Revision, Role, SentencePair, State
from corpus_app.pairs import actions, progress
from corpus_app.pairs.blindness import SeenPair
from corpus_app.pairs.boundaries import recut
from corpus_app.pairs.transitions import Situation
from corpus_app.pairs.undo import undo_recut, undoable
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair
from tests.helpers import load, write_by

SEEDS = range(int(os.environ.get("STATE_TABLE_SEEDS", 4)))
STEPS = 48
FINISHED = {"reviewed", "bad-translation", "definition", "merged"}
EXCLUDED = {"bad-translation", "definition"}
WAITING = {"submitted", "returned", "half-done", "disputed"}
RESTORED_BY_UNDO = (
    *("source", "target", "links", "reading", "state", "annotator", "is_blind"),
    *("pairing_is_doubtful", "source_spacing", "target_spacing", "is_unedited_draft"),
)


class Team:
    def __init__(self, corpus, seed):
        self.corpus, self.random = corpus, random.Random(seed)
        self.people = [User.objects.create(username=name) for name in ("ann", "bo", "chi", "de")]
        # The first stays its admin, since a corpus cannot lose its last one.
        self.roles = dict.fromkeys(self.people)
        self.set_role(self.people[0], Role.ADMIN)
        for person in self.people[1 : self.random.randint(2, 4)]:
            self.set_role(person, self.random.choice([Role.ANNOTATOR] * 2 + [Role.REVIEWER]))
        self.change_settings()
        load(corpus, "台語\t台羅\t華語\n伊 欲 來\ti beh lâi\t他 要 來\n阮 去\tguán khì\t我們 去\n")
        *_, doubtful, untranslated = load(corpus, "你 好 無\t你 好 嗎\n食 飯\t吃 飯\n")
        SentencePair.objects.filter(pk=doubtful.pk).update(
            pairing_is_doubtful=True, source_spacing="automatic"
        )
        SentencePair.objects.filter(pk=untranslated.pk).update(target=[], state="untranslated")
        # The oracle's own record.
        self.vouched = defaultdict(set)
        self.secrets = {}
        self.before_cut = {}

    @property
    def workers(self):
        return [person for person, role in self.roles.items() if (role or 0) >= Role.ANNOTATOR]

    def pairs(self):
        pairs = list(SentencePair.objects.order_by("position"))
        for pair in pairs:
            pair.corpus = self.corpus
        return pairs

    def rows(self):
        rows = SentencePair.objects.values("pk", *RESTORED_BY_UNDO)
        return {row["pk"]: row for row in rows}

    def step(self):
        kinds = {self.work: 16, self.cut: 2, self.undo: 3, self.change_role: 2}
        kinds |= {self.change_settings: 1, self.change_assignments: 1}
        self.random.choices(list(kinds), list(kinds.values()))[0]()

    def set_role(self, person, role):
        self.roles[person] = role
        self.corpus.memberships.filter(user=person).delete()
        if role:
            self.corpus.memberships.create(user=person, role=role)

    def change_role(self):
        self.set_role(self.random.choice(self.people[1:]), self.random.choice([None, *Role]))

    def change_settings(self):
        self.corpus.requires_approval = self.random.random() < 0.6
        self.corpus.second_opinion_percent = self.random.choice([0, 100, 100])
        self.corpus.save()

    def change_assignments(self):
        chosen = {
            document.pk: [p.pk for p in self.random.sample(self.people, self.random.randint(0, 2))]
            for document in self.corpus.documents.all()
        }
        assign(self.corpus, chosen)

    def someone_and_a_pair(self):
        standing = [pair for pair in self.pairs() if pair.state != "merged"]
        return self.random.choice(self.workers), self.random.choice(standing)

    def work(self):
        person, pair = self.someone_and_a_pair()
        if self.random.random() < 0.3:
            pair = Queue(self.corpus, person).next_pair() or pair
        command = self.random.choice(
            ["confirm"] * 9
            + ["save", "return", "translate"] * 2
            + ["flagged", "definition", "untranslated"]
        )
        is_offered = command in Situation(pair, person).commands()
        work = self.edited(pair, person)
        try:
            after = act(person, pair, command, work)
        except (InputError, actions.StaleVersion):
            assert not is_offered, f"{command} was offered on a {pair.state} pair, and refused"
            return
        assert is_offered, f"{command} was not offered on a {pair.state} pair, and succeeded"
        if command == "confirm":
            self.vouched[pair.pk, key(work)].add(person)
        if command in ("confirm", "save") and key(after.work) != key(work):
            self.secrets[after.pk, after.version] = person
        if after.state in ("submitted", "reviewed"):
            self.secrets = {k: author for k, author in self.secrets.items() if k[0] != pair.pk}
        self.check_outcome(pair, after, person, command)

    def edited(self, pair, person):
        """Few kinds of work, so that two people often agree."""
        work = SeenPair(pair, person).work
        work = Pair(work.source or ["空"], work.target or ["空"], work.links)
        if self.random.random() < 0.4 and work.links:
            return work
        straight = [(n, n) for n in range(min(len(work.source), len(work.target)))]
        return work._replace(links=self.random.choice([straight, straight, [(0, 0)]]))

    def cut(self):
        person, pair = self.someone_and_a_pair()
        following = SentencePair.objects.after(pair)
        pairs = [pair, following] if following and self.random.random() < 0.4 else [pair]
        works = [SeenPair(each, person).work for each in pairs]
        ends = [sum(len(work[side]) for work in works) for side in (0, 1)]
        cut = self.random.choice([ends, [1, 1], [self.random.randint(0, end) for end in ends]])
        before = self.rows()
        try:
            after = recut([write_by(person, each) for each in pairs], tuple(cut))
        except InputError:
            assert self.rows() == before
            return
        if after.version > pair.version:
            self.before_cut[after.revisions.get(version=after.version).request_id] = before
            if self.corpus.requires_approval:
                changed = [row for pk, row in self.rows().items() if row != before.get(pk)]
                barred = {"reviewed"} | (EXCLUDED if self.roles[person] < Role.REVIEWER else set())
                assert not barred & {row["state"] for row in changed}

    def undo(self):
        standing = [pair for pair in self.pairs() if pair.state != "merged"]
        cut = [pair for pair in standing if pair.revisions.filter(action="recut").exists()]
        for pair in self.random.sample(cut, len(cut)):
            for person in self.workers:
                if cuts := undoable(pair, person):
                    undo_recut(write_by(person, pair))
                    before, now = self.before_cut[cuts[0].request_id], self.rows()
                    for pk in (each.pair_id for each in cuts):
                        assert now[pk] == before.get(pk, now[pk] | {"state": "merged"})
                    return

    def check_outcome(self, before, after, person, command):
        """Nothing is reviewed or excluded against the rules."""
        is_reviewer = self.roles[person] >= Role.REVIEWER
        needs_approval = self.corpus.requires_approval
        if needs_approval and after.state in EXCLUDED and after.state != before.state:
            assert is_reviewer
        if after.state == "returned" and command == "return":
            assert after.annotator not in (None, person)
        is_as_it_was = before.state == "reviewed" and key(before.work) == key(after.work)
        if after.state != "reviewed" or is_as_it_was:
            return
        assert command == "confirm"
        assert all(after.work[:2])
        earlier = after.revisions.filter(action="opinion", version__lte=before.version)
        opinions = {r.author for r in earlier} if before.is_blind else set()
        if opinions - {person} and self.vouched[after.pk, key(after.work)] & opinions - {person}:
            return
        if needs_approval:
            authors = opinions if len(opinions) == 2 else {before.annotator}
            assert before.state == "submitted" or len(opinions) == 2
            assert person not in authors
            reviewers = {p for p in self.workers if self.roles[p] >= Role.REVIEWER}
            assert is_reviewer or reviewers <= authors
        elif opinions - {person}:
            assert is_reviewer
            assert len(opinions) == 2

    def check_queues(self):
        """Every unfinished pair waits for someone, who can act on it."""
        holders = defaultdict(list)
        assigned = defaultdict(set)
        for assignment in Assignment.objects.filter(user__in=self.workers):
            assigned[assignment.document_id].add(assignment.user_id)
        for person in self.workers:
            queues = {t: waiting_for(self.corpus, person, t) for t in (Task.ALIGN, Task.TRANSLATE)}
            for task, pairs in (queues | inbox_of(self.corpus, person)).items():
                for pk in pairs.values_list("pk", flat=True):
                    holders[pk].append((person, task))
        pairs = self.pairs()
        for pair in pairs:
            if pair.state in FINISHED:
                assert not holders[pair.pk]
            elif not self.needs_another_member(pair):
                assert holders[pair.pk], f"a {pair.state} pair waits for nobody"
            for person, task in holders[pair.pk]:
                if task in (Task.ALIGN, Task.TRANSLATE) and pair.annotator_id != person.pk:
                    assert person.pk in (assigned[pair.document_id] or {person.pk})
        if waiting := [(pair, *holder) for pair in pairs for holder in holders[pair.pk]]:
            pair, person, task = self.random.choice(waiting)
            self.check_acting(pair, person, task)
            held = [t for each in holders.values() for p, t in each if p == person]
            in_inbox = [t for t in held if t not in (Task.ALIGN, Task.TRANSLATE)]
            assert inbox_count(self.corpus, person) == len(in_inbox)

    def needs_another_member(self, pair):
        """The settings ask for a second person, and the corpus has only the first."""
        asks = {
            "submitted": self.corpus.requires_approval,
            "half-done": self.corpus.second_opinion_percent,
        }
        return asks.get(pair.state) and self.workers == [pair.annotator]

    def check_acting(self, pair, person, task):
        with transaction.atomic():
            command = "translate" if task == Task.TRANSLATE else "confirm"
            assert act(person, pair, command, self.edited(pair, person)).state != pair.state
            transaction.set_rollback(True)

    def check_blindness(self):
        person = self.random.choice(self.people)
        for pair in self.pairs():
            hidden = {v for (pk, v), by in self.secrets.items() if pk == pair.pk and by != person}
            if not hidden:
                continue
            assert not hidden & {entry.revision.version for entry in history(pair, person)}
            own = pair.revisions.filter(author=person)
            assert key(SeenPair(pair, person).work) in {key(r.work) for r in (pair, *own)}
            if pair.is_blind:
                assert pair.links is None
                (shown,) = all_shown(self.corpus, [pair], person)
                if shown["opinions"]:
                    assert len({opinion.author for opinion in shown["opinions"]}) == 2
                    assert person in self.workers

    def check_counts(self):
        pairs = self.pairs()
        states = [pair.state for pair in pairs if pair.state != "merged"]
        counted = progress.of_corpus(self.corpus)
        assert (counted.total, counted.done, counted.in_review) == (
            len(states),
            sum(state in FINISHED for state in states),
            sum(state in WAITING for state in states),
        )
        assert doubtful_pairs(self.corpus).count() == sum(
            pair.pairing_is_doubtful or not all(pair.work[:2])
            for pair in pairs
            if pair.state not in {*FINISHED, "untranslated"}
        )
        linked = set(PhraseLink.objects.values_list("pair", flat=True))
        assert linked == {pair.pk for pair in pairs if pair.state == "reviewed"}

    def check_dashboard(self):
        done = set(Revision.objects.values_list("author__username", "pair", "action"))
        columns = [
            Counter(name for name, _ in {row[:2] for row in done if row[2] in kinds})
            for kinds in (["confirm", "opinion"], ["approve", "return"], ["settle"])
        ]
        shown = {p.name: p[1:4] for p in activity.by_person(self.corpus) if any(p[1:4])}
        assert shown == {name: tuple(c[name] for c in columns) for name in set().union(*columns)}
        assert sum(day.confirmed for day in activity.by_day(self.corpus)) == columns[0].total()


def act(person, pair, command, work):
    write = write_by(person, pair)
    match command:
        case "confirm":
            return actions.confirm(write, work)
        case "save":
            return actions.save(write, work)
        case "return":
            return actions.send_back(write, "look again")
        case "translate":
            side = 1 if pair.source else 0
            return actions.translate(write, side, ["譯", "文"], "author", is_unedited_draft=True)
        case "untranslated":
            return actions.back_to_drafts(write)
        case _:
            return actions.set_aside(write, State(command), "")


def key(work):
    return json.dumps([work.source, work.target, sorted(work.links)])


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_a_team_does_the_rules_hold(corpus, seed):
    team = Team(corpus, seed)
    for step in range(1, STEPS + 1):
        team.step()
        team.check_blindness()
        # These take the most time, and what they look for lasts longer than a step.
        if step % 4 == 0:
            team.check_queues()
            team.check_counts()
    team.check_dashboard()
