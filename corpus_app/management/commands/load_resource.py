from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from corpus_app.formats.raw import read_path
from corpus_app.management.base import CorpusCommand, find_corpus
from corpus_app.resources.catalogue import resources_for
from corpus_app.resources.tasks import load


class Command(CorpusCommand):
    help = "Download and load a public corpus or word list. Without a KEY, list them."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("key", nargs="?", metavar="KEY")
        parser.add_argument(
            "paths", nargs="*", type=Path, metavar="FILE", help="Load these, and download nothing."
        )

    def handle(self, *, slug: str, key: str | None, paths: list[Path], **given: Any) -> None:
        corpus = find_corpus(slug)
        if not (resources := resources_for(corpus)):
            raise CommandError("The public resources are for corpora that have Mandarin.")
        if key and key not in resources:
            raise CommandError(f"There is no resource “{key}”. Use one of {', '.join(resources)}.")
        for resource in [resources[key]] if key else resources.values():
            self.stdout.write(f"{resource.key}: {resource.title}. {resource.description}")
            self.stdout.write(f"  {resource.credit}")
            self.stdout.write(f"  {resource.licence.name}. {resource.licence.warning}".rstrip())
        if key:
            for line in load(corpus, resources[key], list(map(read_path, paths)) or None):
                self.say(line)
