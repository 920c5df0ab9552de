from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.template.defaultfilters import pluralize

from corpus_app.management.base import CorpusCommand, find_corpus
from corpus_app.models import Corpus
from corpus_app.releases.build import make_release, same_release
from corpus_app.releases.publishing import LOST_ZIP
from corpus_app.releases.selection import column_names


class Command(CorpusCommand):
    help = "Freeze a release of the reviewed pairs, and write its zip."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--name", required=True, help="Its version, such as 1.0.")
        parser.add_argument(
            "--document",
            action="append",
            dest="titles",
            metavar="TITLE",
            help="Give it once for each document. The default is all that may be published.",
        )
        parser.add_argument(
            "--credit-people", action="store_true", help="Name those who worked on its pairs."
        )
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            dest="columns",
            metavar="NAME",
            help="Put in this other column of the imported tables. The default is none.",
        )
        parser.add_argument(
            "--author",
            action="append",
            default=[],
            dest="authors",
            metavar="NAME",
            help="Once for each.",
        )
        parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.zip")

    def handle(
        self,
        *,
        slug: str,
        name: str,
        titles: list[str] | None,
        credit_people: bool,
        columns: list[str],
        authors: list[str],
        output: Path,
        **_: Any,
    ) -> None:
        corpus = find_corpus(slug)
        ids = _document_ids(corpus, titles) if titles else None
        # So that a run which could not write its file can be repeated.
        release = same_release(
            corpus, name, ids, credits_people=credit_people, other_columns=columns, authors=authors
        ) or make_release(
            corpus,
            name,
            ids,
            credits_people=credit_people,
            other_columns=columns,
            authors=authors,
            wait=True,
        )
        if not release.file:
            raise CommandError("One of its documents was deleted meanwhile, so it is withdrawn.")
        if release.zip_is_lost():
            raise CommandError(LOST_ZIP)
        with release.file.open("rb") as stored, output.open("wb") as file:
            file.writelines(stored.chunks())
        count = release.facts["pairs"]
        self.say(f"Release {name} has {count:,} pair{pluralize(count)}. SHA-256: {release.sha256}")
        if left_out := [column for column in column_names(corpus) if column not in columns]:
            self.say(f"Other columns left out: {', '.join(left_out)}. --column NAME puts one in.")
        for title, _count, _credit, licence in release.facts["documents"]:
            if not licence:
                self.say(f"“{title}” states no licence.")


def _document_ids(corpus: Corpus, titles: list[str]) -> list[int]:
    found = dict(corpus.documents.shown().values_list("pk", "title"))
    if missing := set(titles) - set(found.values()):
        known = ", ".join(found.values())
        raise CommandError(f"There is no document “{min(missing)}”. Documents: {known}.")
    return [pk for pk, title in found.items() if title in titles]
