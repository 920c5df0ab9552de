"""A pair's revisions, each with what it changed."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from django.contrib.auth.models import User

from corpus_app.models import Action, Revision, SentencePair, State
from corpus_app.models.revisions import CUTS, OPINIONS
from corpus_app.pairs.blindness import SeenPair
from corpus_app.pairs.undo import without_undone
from corpus_app.text.pairs import Link
from corpus_app.text.phrases import Phrases, plain
from corpus_app.text.syntax.given import tagged_words


class Difference(NamedTuple):
    """How a revision differs from an earlier one."""

    revision: Revision
    # For each side whose phrases changed: (phrase, "kept" | "removed" | "added").
    text: list[list[tuple[str, str]]]
    # The same for the words of the reading, if it changed.
    reading: list[tuple[str, str]]
    # And for the words that have been given tags.
    tags: list[tuple[str, str]]
    links_removed: list[str]
    links_added: list[str]
    can_be_restored: bool


class Submission(NamedTuple):
    """What a reviewer is asked to approve."""

    difference: Difference
    # Those who made the difference. Empty if there is none.
    authors: list[str]
    # The return that the difference is counted from, with its comment.
    returned: Revision | None


def history(pair: SentencePair, user: User) -> list[Difference]:
    """Newest first."""
    revisions = SeenPair(pair, user).revisions
    # Cuts count even where the person may not see them.
    lasting = without_undone(pair.revisions.order_by("version"))
    cut = next((r for r in reversed(lasting) if r.action in CUTS), None)
    restorable = {r.version for r in lasting if _ends_as_now(r, cut)} - {pair.version}
    # What each author had before them, which is never someone else's opinion.
    standing = revisions[0] if revisions else None
    found = []
    for revision in revisions:
        can_be_restored = revision.version in restorable
        found.append(_compare(standing or revision, revision, revision.proposal, can_be_restored))
        if revision.action not in OPINIONS or revision.state == State.REVIEWED:
            standing = revision
    return found[::-1]


def submission(pair: SentencePair) -> Submission:
    """What changed in a submitted pair since it was last returned, reviewed, cut or imported."""
    revisions = without_undone(pair.revisions.select_related("author").order_by("version"))
    start = max(
        index
        for index, revision in enumerate(revisions)
        if index == 0
        or revision.state == State.REVIEWED
        or revision.action in (Action.RETURN, Action.TRANSLATE)
        # A clean cut submits an approved pair, and is then itself the change.
        or (revision.action in CUTS and revision.state != State.SUBMITTED)
    )
    base, since = revisions[start], revisions[start + 1 :]
    proposal = next((r.proposal for r in since if r.proposal is not None), None)
    if proposal is None and base.links is None:
        # Nothing recorded what the annotator started from, so every link is shown as theirs.
        proposal = ()
    difference = _compare(base, revisions[-1], proposal, False)
    authors = [
        str(after.author)
        for before, after in pairwise(revisions[start:])
        if _is_change(_compare(before, after, proposal, False))
    ]
    return Submission(
        difference,
        list(dict.fromkeys(authors)) if _is_change(difference) else [],
        base if base.action == Action.RETURN else None,
    )


def _is_change(difference: Difference) -> bool:
    links = difference.links_added or difference.links_removed
    return bool(difference.text or difference.reading or difference.tags or links)


def _ends_as_now(revision: Revision, last_cut: Revision | None) -> bool:
    """A version from before the boundary moved may hold text that now belongs to a neighbour."""
    if last_cut is None or revision.version >= last_cut.version:
        return True
    return all(
        plain("".join(then)) == plain("".join(now))
        for then, now in zip(revision.work[:2], last_cut.work[:2], strict=True)
    )


def _compare(
    before: Revision, after: Revision, proposal: Sequence[Link] | None, can_be_restored: bool
) -> Difference:
    old, new = before.work, after.work
    # By their phrases, since a split renumbers links that it does not change.
    new_links = new.named(new.links)
    if before.links is not None:
        old_links = old.named(old.links)
    else:
        old_links = new_links if proposal is None else old.named(proposal)
    return Difference(
        after,
        [_marked(a, b) for a, b in zip(old[:2], new[:2], strict=True) if a and a != b],
        _reading_changes(before.reading, after.reading),
        _tag_changes(before.tags, after.tags),
        [link for link in old_links if link not in new_links],
        [link for link in new_links if link not in old_links],
        can_be_restored,
    )


def _reading_changes(before: str | None, after: str | None) -> list[tuple[str, str]]:
    if before is None or after is None or before == after:
        return []
    return _marked(before.split(), after.split())


def _tag_changes(before: str | None, after: str | None) -> list[tuple[str, str]]:
    old, new = tagged_words(before or ""), tagged_words(after or "")
    return [] if old == new else _marked(old, new)


def _marked(before: Phrases, after: Phrases) -> list[tuple[str, str]]:
    marked = []
    for kind, i, end_i, j, end_j in SequenceMatcher(None, before, after, False).get_opcodes():
        if kind != "equal":
            marked += [(phrase, "removed") for phrase in before[i:end_i]]
        marked += [(phrase, "kept" if kind == "equal" else "added") for phrase in after[j:end_j]]
    return marked
