from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import timezone

from corpus_app.backups.layout import summary
from corpus_app.backups.write import write_backup
from corpus_app.management import base


class Command(base.Command):
    help = "Write every corpus, account, revision and release into one file, while people work."
    migrates_first = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "-o",
            "--output",
            type=Path,
            default=Path(),
            metavar="FILE",
            help="A file, or a folder for a file named by the time. The current folder by default.",
        )

    def handle(self, *, output: Path, **_: Any) -> None:
        if output.is_dir():
            output /= f"langgeh-backup-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
        elif not output.parent.is_dir():
            raise CommandError(f"There is no folder {output.parent}.")
        self.say(f"Wrote {output} ({summary(write_backup(output))}).")
