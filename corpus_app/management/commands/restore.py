from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from corpus_app.backups.layout import summary
from corpus_app.backups.restore import restore_backup
from corpus_app.management import base


class Command(base.Command):
    help = "Bring back a backup into an empty install, on either database."
    migrates_first = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **_: Any) -> None:
        self.say(f"Restored ({summary(restore_backup(file))}). `serve` trains the models again.")
