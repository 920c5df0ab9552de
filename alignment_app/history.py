"""A pair's revisions, each with what it changed."""

from difflib import SequenceMatcher
from typing import NamedTuple

from corpus_app.models import Action, Revision, SentencePair
from corpus_app.text.pairs import Pair


class Change(NamedTuple):
    revision: Revision
    # For each side whose phrases changed: (phrase, "kept" | "removed" | "added").
    text: list[list[tuple[str, str]]]
    links_removed: list[str]
    links_added: list[str]
    can_be_restored: bool


def history(pair: SentencePair) -> list[Change]:
    """Newest first."""
    revisions = list(pair.revisions.select_related("author").order_by("version"))
    # A version from before the boundary moved holds text that now belongs to a neighbour.
    oldest_restorable = max((r.version for r in revisions if r.action == Action.RECUT), default=0)
    changes = []
    for before, revision in zip([*revisions[:1], *revisions], revisions, strict=False):
        old, new = before.work, revision.work
        # By their phrases, since a split renumbers links that it does not change.
        old_links, new_links = old.named(old.links), new.named(new.links)
        if before.links is None:
            old_links = new_links
        changes.append(
            Change(
                revision,
                _text_changes(old, new),
                [link for link in old_links if link not in new_links],
                [link for link in new_links if link not in old_links],
                oldest_restorable <= revision.version < pair.version,
            )
        )
    return changes[::-1]


def _text_changes(old: Pair, new: Pair) -> list[list[tuple[str, str]]]:
    sides = []
    for before, after in (old.source, new.source), (old.target, new.target):
        if before and before != after:
            marked = []
            for kind, i, end_i, j, end_j in SequenceMatcher(
                None, before, after, False
            ).get_opcodes():
                if kind != "equal":
                    marked += [(phrase, "removed") for phrase in before[i:end_i]]
                marked += [
                    (phrase, "kept" if kind == "equal" else "added") for phrase in after[j:end_j]
                ]
            sides.append(marked)
    return sides
