from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from corpus_app.formats.raw import read_path
from corpus_app.glossary.imports import ROLES, read_glossary, store_glossary
from corpus_app.management.base import CorpusCommand, corpus_or_new
from corpus_app.models import Glossary


class Command(CorpusCommand):
    help = "Import a glossary, or a list of words and readings, from CSV, TSV or xlsx."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("path", type=Path, metavar="FILE")
        for name, held in zip(
            ROLES, ("first language", "second language", "readings"), strict=True
        ):
            hint = f"The name or number of the column that holds the {held}."
            add(f"--{name}-column", default="", dest=name, metavar="COLUMN", help=hint)
        for name in "title", "credit", "licence":
            add(f"--{name}", default="")
        add("--publishable", action="store_true", help="Let the visitors' translator use it.")

    def handle(self, *, slug: str, path: Path, **given: Any) -> None:
        corpus, file = corpus_or_new(slug), read_path(path)
        glossary = Glossary(
            title=given["title"] or file.name,
            credit=given["credit"],
            licence=given["licence"],
            is_publishable=given["publishable"],
        )
        glossary.clean_fields(exclude=["corpus", "size", "content_hash"])
        columns = {name: given[name] for name in ROLES}
        words = read_glossary(corpus, file, columns)
        if words.problems:
            raise CommandError("\n".join(["Nothing was imported.", *words.problems]))
        if corpus.pk is None:
            corpus.save()
        for line in *words.notes, store_glossary(corpus, glossary, words.terms):
            self.say(line)
