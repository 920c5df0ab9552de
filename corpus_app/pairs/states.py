"""The table of states: which command, by whom, leads where, and whose queue a pair is then in.

This file is only the table. `transitions` tests each `If`, `team` finds each `Who`, and `actions`
and `boundaries` carry the transitions out.
"""
# ruff: noqa: E501

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class State(TextChoices):
    # Imported in one language, and waiting for the other.
    UNTRANSLATED = "untranslated", _("Untranslated")
    UNREVIEWED = "unreviewed", _("Unreviewed")
    SUBMITTED = "submitted", _("Waiting for approval")
    RETURNED = "returned", _("Returned")
    HALF_DONE = "half-done", _("Waiting for a second opinion")
    DISPUTED = "disputed", _("Two opinions differ")
    REVIEWED = "reviewed", _("Reviewed")
    FLAGGED = "flagged", _("Flagged")
    BAD_TRANSLATION = "bad-translation", _("Excluded: bad translation")
    DEFINITION = "definition", _("Excluded: a definition")
    # Its text went to the pair before it. The row stays for the sake of its history.
    MERGED = "merged", _("Merged into the pair before")


class Command(StrEnum):
    """What a person asks for. The values are the names that the editor and the API use."""

    CONFIRM = "confirm"
    SAVE = "save"
    RETURN = "return"
    FLAG = "flagged"
    EXCLUDE_TRANSLATION = "bad-translation"
    EXCLUDE_DEFINITION = "definition"
    TRANSLATE = "translate"
    BACK_TO_DRAFTS = "untranslated"
    RECUT = "recut"


class Action(TextChoices):
    """What a revision records as having been done."""

    IMPORT = "import", _("Imported")
    SUGGEST = "suggest", _("Suggested")
    TRANSLATE = "translate", _("Translated")
    CONFIRM = "confirm", _("Confirmed")
    APPROVE = "approve", _("Approved")
    RETURN = "return", _("Returned")
    OPINION = "opinion", _("Gave an opinion")
    DRAFT_OPINION = "draft-opinion", _("Saved an unfinished opinion")
    SETTLE = "settle", _("Settled")
    SAVE = "save", _("Saved a draft")
    FLAG = "flag", _("Flagged")
    EXCLUDE = "exclude", _("Excluded")
    RESTORE = "restore", _("Restored an earlier version")
    RECUT = "recut", _("Changed the sentence boundary")
    PAIR_AGAIN = "pair-again", _("Paired again automatically")
    PIN = "pin", _("Pinned or unpinned")
    TO_DRAFTS = "to-drafts", _("Sent back to be translated")


class Task(TextChoices):
    """A kind of work that has a queue of its own."""

    ALIGN = "align", _("To align")
    RETURNED = "returned", _("Returned to you")
    REVIEW = "review", _("Waiting for your approval")
    SETTLE = "settle", _("Disagreements to settle")
    FLAGGED = "flagged", _("Flagged")
    TRANSLATE = "translate", _("To translate")
    # The part of ALIGN that assignments leave to nobody: see alignment_app.queue.tasks.
    OPINION = "opinion", _("Second opinions that fall to you")


class Stage(Enum):
    """How a state counts in the progress figures."""

    TO_TRANSLATE = auto()
    TO_ALIGN = auto()
    IN_REVIEW = auto()
    REVIEWED = auto()
    EXCLUDED = auto()
    GONE = auto()


class Who(Enum):
    """Whom a pair waits for, among those who may annotate."""

    ANYONE = auto()
    REVIEWER = auto()
    # Anyone but the author of the first opinion. Once second opinions are turned off, its author.
    SECOND_ANNOTATOR = auto()
    # The pair's annotator, or the reviewers if that person has left.
    ITS_ANNOTATOR = auto()
    # A reviewer whose work it is not. If there is none, any annotator whose work it is not.
    APPROVER = auto()
    # The same for two opinions. If there is no third person at all, a reviewer among the two.
    SETTLER = auto()


class If(Enum):
    """What a transition can depend on."""

    APPROVAL = "the corpus requires approval"
    REVIEWER = "the person is a reviewer or an admin"
    NOT_REVIEWER = "the person is only an annotator"
    APPROVER = "the person may approve this annotator's work"
    OUTSIDER = "the person is neither its annotator nor an approver"
    SETTLER = "two opinions differ, and the person may settle them"
    LAST_RESORT = "two opinions differ, one is this reviewer's, and there is no third person"
    TO_TWO = "the pair is among those that go to two people"
    BLIND = "it goes to two people, or holds hidden opinions"
    NOT_BLIND = "it holds no hidden opinion"
    NO_OTHER_OPINION = "nobody else has given an opinion"
    ONE_OTHER_OPINION = "exactly one other person has"
    NO_HIDDEN_WORK = "nobody else has begun an opinion, or the person is a reviewer"
    RETURNABLE = "there is someone else to return it to, who could then confirm it"
    ONE_SIDED = "one of its sides is empty"
    UNCHANGED = "the work that is sent is the work that stands"
    HARMLESS = "the change leaves every link true, as a typo's repair or a clean cut does"
    AGREES = "the work that is sent equals the other opinion"


class Place(NamedTuple):
    stage: Stage
    task: Task | None = None
    who: Who | None = None


# fmt: off
STATES = {
    #                            counts as           waits in        for
    State.UNTRANSLATED:    Place(Stage.TO_TRANSLATE, Task.TRANSLATE, Who.ANYONE),
    State.UNREVIEWED:      Place(Stage.TO_ALIGN,     Task.ALIGN,     Who.ANYONE),
    State.FLAGGED:         Place(Stage.TO_ALIGN,     Task.FLAGGED,   Who.REVIEWER),
    State.HALF_DONE:       Place(Stage.IN_REVIEW,    Task.ALIGN,     Who.SECOND_ANNOTATOR),
    State.DISPUTED:        Place(Stage.IN_REVIEW,    Task.SETTLE,    Who.SETTLER),
    State.SUBMITTED:       Place(Stage.IN_REVIEW,    Task.REVIEW,    Who.APPROVER),
    State.RETURNED:        Place(Stage.IN_REVIEW,    Task.RETURNED,  Who.ITS_ANNOTATOR),
    State.REVIEWED:        Place(Stage.REVIEWED),
    State.BAD_TRANSLATION: Place(Stage.EXCLUDED),
    State.DEFINITION:      Place(Stage.EXCLUDED),
    State.MERGED:          Place(Stage.GONE),
}
# fmt: on


def states_in(*stages: Stage) -> tuple[State, ...]:
    return tuple(state for state, place in STATES.items() if place.stage in stages)


IN_REVIEW = states_in(Stage.IN_REVIEW)
EXCLUDED = states_in(Stage.EXCLUDED)
SET_ASIDE = State.FLAGGED, *EXCLUDED
UNUSABLE = states_in(Stage.TO_TRANSLATE, Stage.EXCLUDED, Stage.GONE)
# Every state in which a pair opens in the editor.
EDITABLE = states_in(Stage.TO_ALIGN, Stage.IN_REVIEW, Stage.REVIEWED, Stage.EXCLUDED)
STANDING = State.UNTRANSLATED, *EDITABLE


class Rule(NamedTuple):
    states: tuple[State, ...]
    conditions: list[If]
    action: Action
    # None keeps the state.
    to: State | None
    # Whether the person becomes the pair's annotator.
    takes_over: bool = False


S, A, SAME, TAKES = State, Action, None, True

# The first rule that fits is the one that applies. Where none fits, the command is refused.
# An undo is in no rule, since it puts a pair back exactly as it was.
# fmt: off
TRANSITIONS = {
    #        from                        if                                                 recorded as      to
    Command.CONFIRM: [
        Rule((S.SUBMITTED,),             [If.APPROVER],                                     A.APPROVE,       S.REVIEWED),
        Rule(EDITABLE,                   [If.SETTLER],                                      A.SETTLE,        S.REVIEWED),
        Rule(EDITABLE,                   [If.LAST_RESORT],                                  A.SETTLE,        S.SUBMITTED,  TAKES),
        Rule(EDITABLE,                   [If.ONE_OTHER_OPINION, If.AGREES],                 A.OPINION,       S.REVIEWED),
        Rule(EDITABLE,                   [If.ONE_OTHER_OPINION],                            A.OPINION,       S.DISPUTED),
        Rule(EDITABLE,                   [If.TO_TWO, If.NO_OTHER_OPINION],                  A.OPINION,       S.HALF_DONE,  TAKES),
        Rule((S.REVIEWED,),              [If.UNCHANGED],                                    A.CONFIRM,       SAME),
        Rule((S.SUBMITTED,),             [If.UNCHANGED, If.APPROVAL],                       A.CONFIRM,       SAME),
        Rule(EDITABLE,                   [If.NO_OTHER_OPINION, If.APPROVAL],                A.CONFIRM,       S.SUBMITTED,  TAKES),
        Rule(EDITABLE,                   [If.NO_OTHER_OPINION],                             A.CONFIRM,       S.REVIEWED,   TAKES),
    ],
    Command.SAVE: [
        Rule(EDITABLE,                   [If.BLIND],                                        A.DRAFT_OPINION, SAME),
        Rule((S.UNREVIEWED,),            [],                                                A.SAVE,          SAME,         TAKES),
        Rule(EDITABLE,                   [If.UNCHANGED],                                    A.SAVE,          SAME),
        Rule((S.REVIEWED,),              [If.HARMLESS, If.APPROVAL],                        A.SAVE,          S.SUBMITTED,  TAKES),
        Rule((S.REVIEWED,),              [If.HARMLESS],                                     A.SAVE,          SAME),
        Rule((S.REVIEWED,),              [],                                                A.SAVE,          S.UNREVIEWED, TAKES),
        Rule((S.SUBMITTED,),             [If.OUTSIDER],                                     A.SAVE,          S.UNREVIEWED, TAKES),
        Rule(EDITABLE,                   [],                                                A.SAVE,          SAME),
    ],
    Command.RETURN: [
        Rule((S.SUBMITTED, S.REVIEWED),  [If.RETURNABLE, If.APPROVER],                      A.RETURN,        S.RETURNED),
        Rule((S.FLAGGED,),               [If.REVIEWER, If.RETURNABLE],                      A.RETURN,        S.RETURNED),
    ],
    Command.FLAG: [
        Rule(STANDING,                   [],                                                A.FLAG,          S.FLAGGED),
    ],
    Command.EXCLUDE_TRANSLATION: [
        Rule(STANDING,                   [If.APPROVAL, If.NOT_REVIEWER],                    A.FLAG,          S.FLAGGED),
        Rule(STANDING,                   [],                                                A.EXCLUDE,       S.BAD_TRANSLATION),
    ],
    Command.EXCLUDE_DEFINITION: [
        Rule(STANDING,                   [If.APPROVAL, If.NOT_REVIEWER],                    A.FLAG,          S.FLAGGED),
        Rule(STANDING,                   [],                                                A.EXCLUDE,       S.DEFINITION),
    ],
    Command.TRANSLATE: [
        Rule((S.UNTRANSLATED,),          [],                                                A.TRANSLATE,     S.UNREVIEWED),
    ],
    Command.BACK_TO_DRAFTS: [
        Rule((S.UNREVIEWED, *SET_ASIDE), [If.ONE_SIDED, If.NOT_BLIND],                      A.TO_DRAFTS,     S.UNTRANSLATED),
    ],
    # For each pair that a cut, a join or a moved boundary touches.
    Command.RECUT: [
        Rule((S.REVIEWED,),              [If.HARMLESS, If.APPROVAL],                        A.RECUT,         S.SUBMITTED,  TAKES),
        Rule((S.REVIEWED,),              [If.HARMLESS],                                     A.RECUT,         SAME),
        Rule(EXCLUDED,                   [If.NO_HIDDEN_WORK, If.APPROVAL, If.NOT_REVIEWER], A.RECUT,         S.FLAGGED),
        Rule(SET_ASIDE,                  [If.NO_HIDDEN_WORK],                               A.RECUT,         SAME),
        Rule(EDITABLE,                   [If.NO_HIDDEN_WORK],                               A.RECUT,         S.UNREVIEWED),
    ],
}
# fmt: on
