"""Looking a command up in the state table, for one person and one pair."""

from functools import cached_property
from typing import assert_never

from django.contrib.auth.models import User
from django.db.models import Q

from corpus_app.models import Action, Corpus, Revision, Role, SentencePair, State
from corpus_app.models.revisions import OPINIONS
from corpus_app.pairs import blindness
from corpus_app.pairs.revisions import same_work
from corpus_app.pairs.states import TRANSITIONS, Command, If, Rule, Who
from corpus_app.pairs.team import Teammate, has_opinion_by
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair


class Situation:
    """A person before a pair, with the work that they send, if any.

    It takes for granted that they may annotate, which `corpus_app.access` checks.
    """

    def __init__(
        self,
        pair: SentencePair,
        user: User,
        work: Pair | None = None,
        *,
        reading: str | None = None,
        is_harmless: bool = False,
    ) -> None:
        self._reading = reading
        self.pair, self.user, self.work, self.is_harmless = pair, user, work, is_harmless
        self._teammate = Teammate(pair.corpus, user)

    def follow(self, command: Command) -> tuple[Action, State]:
        """What the command comes to. If the rule says so, the person becomes the annotator."""
        rule = self.rule(command)
        if rule.takes_over:
            self.pair.annotator = self.user
        return rule.action, rule.to or State(self.pair.state)

    def rule(self, command: Command) -> Rule:
        for rule in TRANSITIONS[command]:
            if self._fits(rule):
                return rule
        raise self._refusal(command)

    def commands(self) -> list[Command]:
        """All that the person may do to the pair."""
        # The last rules are the most general, and so seldom need a query.
        return [c for c, rules in TRANSITIONS.items() if any(map(self._fits, reversed(rules)))]

    @property
    def approves(self) -> bool:
        return self.pair.state == State.SUBMITTED and self._is_approver

    @property
    def opinions_to_settle(self) -> list[Revision]:
        """The one case in which a person is shown others' opinions."""
        settles = self._holds(If.SETTLER) or self._holds(If.LAST_RESORT)
        return list(self._opinions.values()) if settles else []

    @cached_property
    def agreed_reading(self) -> str | None:
        """Where the work equals the other opinion, unless the two correct the reading otherwise."""
        pair, work, others = self.pair, self.work, self._other_opinions
        if work is None or len(others) != 1 or not same_work(work, others[0].work):
            return None
        own = blindness.SeenPair(pair, self.user).reading_for(work.source, self._reading)
        theirs = blindness.reading_in(others[0], pair)
        one, other = blindness.shared_readings(pair, (work.source, own), (work.source, theirs))
        return one if one == other else None

    def agreed_tags(self, sent: str | None, work: Pair) -> str:
        """Of two opinions that agree. Tags are no part of the comparison, so both people's stay."""
        own = blindness.SeenPair(self.pair, self.user).tags_for(work, sent)
        return blindness.shared_tags(self.pair, self._other_opinions[0], own, work)

    @cached_property
    def recipient_id(self) -> int | None:
        """Whom a return goes to: the annotator, or with no open work, whoever flagged the pair."""
        pair = self.pair
        if pair.state == State.FLAGGED and (pair.is_blind or pair.annotator_id is None):
            flags = pair.revisions.filter(action=Action.FLAG).order_by("version")
            return flags.values_list("author", flat=True).last()
        return pair.annotator_id

    def _fits(self, rule: Rule) -> bool:
        return self.pair.state in rule.states and all(map(self._holds, rule.conditions))

    def _holds(self, condition: If) -> bool:
        pair, teammate = self.pair, self._teammate
        match condition:
            case If.APPROVAL:
                return pair.corpus.requires_approval
            case If.REVIEWER:
                return teammate.is_reviewer
            case If.NOT_REVIEWER:
                return not teammate.is_reviewer
            case If.APPROVER:
                return self._is_approver
            case If.OUTSIDER:
                return pair.annotator_id != self.user.pk and not self._is_approver
            case If.SETTLER if pair.corpus.requires_approval:
                return self._is_disputed and self._is_among(teammate.judges(has_opinion_by))
            case If.SETTLER:
                return self._is_disputed and teammate.is_reviewer
            case If.LAST_RESORT:
                return self._is_disputed and self._is_among(teammate.is_last_resort())
            case If.TO_TWO:
                return blindness.goes_to_two(pair)
            case If.BLIND:
                return blindness.keeps_work_hidden(pair)
            case If.NOT_BLIND:
                return not pair.is_blind
            case If.NO_OTHER_OPINION:
                return not self._other_opinions
            case If.ONE_OTHER_OPINION:
                return len(self._other_opinions) == 1
            case If.NO_HIDDEN_WORK:
                begun = pair.revisions.filter(action__in=OPINIONS).exclude(author=self.user)
                return not pair.is_blind or teammate.is_reviewer or not begun.exists()
            case If.RETURNABLE:
                can_be_confirmed = bool(pair.source and pair.target) and not self._is_disputed
                return can_be_confirmed and self.recipient_id not in (None, self.user.pk)
            case If.ONE_SIDED:
                return not (pair.source and pair.target)
            case If.UNCHANGED:
                return self.work is not None and same_work(self.work, pair.work)
            case If.HARMLESS:
                return self.is_harmless
            case If.AGREES:
                return self.agreed_reading is not None
            case _:
                assert_never(condition)

    @cached_property
    def _is_approver(self) -> bool:
        is_own = self.pair.annotator_id == self.user.pk
        return not is_own and self._is_among(self._teammate.pairs_as(Who.APPROVER))

    @cached_property
    def _opinions(self) -> dict[int | None, Revision]:
        return blindness.opinions(self.pair) if self.pair.is_blind else {}

    @property
    def _other_opinions(self) -> list[Revision]:
        return [opinion for author, opinion in self._opinions.items() if author != self.user.pk]

    @property
    def _is_disputed(self) -> bool:
        """Also while it is flagged or excluded."""
        return len(self._opinions) > 1

    def _is_among(self, pairs: Q) -> bool:
        return SentencePair.objects.filter(pairs, pk=self.pair.pk).exists()

    def _refusal(self, command: Command) -> InputError:
        if self.pair.state == State.UNTRANSLATED:
            return InputError("This sentence has no translation yet.")
        match command:
            case Command.CONFIRM:
                return InputError("Two people disagree on this pair, so a reviewer must settle it.")
            case Command.RETURN:
                return InputError(
                    "Only a reviewer can return a pair, and only one that someone else submitted,"
                    " flagged or had approved."
                )
            case Command.RECUT:
                return InputError(
                    "Someone else has worked on one of these pairs. Flag it for a reviewer to cut."
                )
            case _:
                return InputError("Only a sentence with no translation can be translated.")


def commands_for(corpus: Corpus, pair: SentencePair, user: User) -> list[Command]:
    """What to offer the person. A corpus that `corpus_for` fetched knows a viewer by their role."""
    return [] if corpus.role == Role.VIEWER else Situation(pair, user).commands()
