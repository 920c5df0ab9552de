"""A corpus of any size, made from the news pairs: nine tenths reviewed, with a year of history."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from itertools import count, islice
from pathlib import Path

from django.apps import apps
from django.utils import timezone

from alignment_app.aligner.lcs import lcs_links
from benchmarks.data import PROFILES, read_rows
from corpus_app.db.bulk import batches
from corpus_app.text.brackets import print_pair
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import split_at_spaces
from corpus_app.text.units import is_han

ANNOTATORS = 50
_COMMON_CHARACTERS = 300


def write_files(data: Path, size: int, reviewed: Path, unreviewed: Path) -> None:
    rows = islice(endless_rows(read_rows(data / "news/train.tsv")), size)
    with reviewed.open("w", encoding="utf-8") as file:
        for number, texts in enumerate(islice(rows, size * 9 // 10), 1):
            source, target = map(split_at_spaces, texts)
            lines = print_pair(Pair(source, target, lcs_links(source, target, PROFILES)))
            file.write(".da. {}\n.ma. {}\n".format(*lines) + ("" if number % 6 else "<\\br>\n"))
    unreviewed.write_text("nan\tcmn\n" + "".join(f"{s}\t{t}\n" for s, t in rows), "utf-8")


def add_history(password: str) -> None:
    """Run inside Django. Makes it look as if a class had confirmed every reviewed pair."""
    pairs, revisions, members = (
        apps.get_model("corpus_app", name) for name in ("SentencePair", "Revision", "Membership")
    )
    user_model = apps.get_model("auth", "User")
    hashed = user_model.objects.create_user("student0", password=password).password
    for number in range(1, ANNOTATORS):
        user_model.objects.create(username=f"student{number}", password=hashed)
    users = list(user_model.objects.filter(username__startswith="student"))
    reviewed = pairs.objects.reviewed().order_by("pk")
    corpus_id, total = reviewed[0].corpus_id, reviewed.count()
    members.objects.bulk_create(members(corpus_id=corpus_id, user=user, role=2) for user in users)
    start = timezone.now() - timedelta(days=366)
    rows = enumerate(list(reviewed.values_list("pk", "source", "target", "links")))
    for run, batch in enumerate(batches(rows)):
        author = users[run % len(users)]
        revisions.objects.bulk_create(
            revisions(
                **{
                    "corpus_id": corpus_id,
                    "pair_id": pk,
                    "version": version,
                    "source": source,
                    "target": target,
                },
                **{
                    "action": "confirm",
                    "state": "reviewed",
                    "links": links,
                    "author": author,
                    "kept_proposal": bool(pk % 9),
                }
                if version
                else {"action": "import", "state": "unreviewed"},
                created_at=start + timedelta(days=365 * number / total),
            )
            for number, (pk, source, target, links) in batch
            for version in (0, 1)
        )
        pairs.objects.filter(pk__in=[row[0] for _, row in batch]).update(
            version=1, annotator=author
        )


def endless_rows(rows: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Each pass swaps the rarer characters round: common words recur, and the vocabulary grows."""
    counts = Counter(filter(is_han, "".join(source + target for source, target in rows)))
    rare = "".join(character for character, _ in counts.most_common()[_COMMON_CHARACTERS:])
    for shift in count():
        swap = str.maketrans(rare, rare[shift:] + rare[:shift])
        yield from ((source.translate(swap), target.translate(swap)) for source, target in rows)
