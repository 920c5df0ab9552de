"""What the commands share: a ready database, `--corpus`, input, output and plain errors."""

import contextlib
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, cast

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import InterfaceError, OperationalError

from corpus_app.db.migrating import migrate_if_needed
from corpus_app.db.outages import DISK_FULL, first_line, outage
from corpus_app.formats import raw
from corpus_app.models import Corpus, Document
from corpus_app.text.errors import InputError


class Command(BaseCommand):
    # The checks import every view, which would double the start-up time.
    requires_system_checks: list[str] = []
    # Django's options, which would bury a command's own in its help.
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color"),
    }
    migrates_first = True

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.migrates_first:
                migrate_if_needed()
            return super().execute(*args, **options)
        except UnicodeDecodeError as error:
            raise CommandError("The input is not UTF-8 text. Save it as UTF-8.") from error
        except (OperationalError, InterfaceError, OSError) as error:
            raise CommandError(_explained(error)) from error
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        except InputError as error:
            raise CommandError(error) from error

    def say(self, message: str) -> None:
        """Messages go to standard error, which leaves standard output to the results."""
        self.stderr.write(message, style_func=str)

    @contextlib.contextmanager
    def output(self, path: Path | None) -> Iterator[IO[str]]:
        if path is None:
            self.stdout.ending = ""
            yield cast(IO[str], self.stdout)
        else:
            with path.open("w", encoding="utf-8", newline="") as file:
                yield file


class CorpusCommand(Command):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--corpus", required=True, metavar="SLUG", dest="slug")


def add_input_argument(parser: CommandParser) -> None:
    # PowerShell has no `<`, and garbles Han text in a pipe.
    parser.add_argument(
        "path", type=Path, nargs="?", metavar="FILE", help="Read this, not standard input."
    )


def input_lines(path: Path | None) -> list[str]:
    """All at once, so that bad input leaves the output file alone, even if it is the same file."""
    if path is None:
        return [line.rstrip("\r\n") for line in sys.stdin]
    return [line.rstrip("\n") for line in io.StringIO(raw.decode(raw.read_path(path).data))]


def add_output_argument(parser: CommandParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="Write here, not to standard output."
    )


def find_corpus(slug: str) -> Corpus:
    if corpus := Corpus.objects.filter(slug=slug).first():
        return corpus
    known = ", ".join(Corpus.objects.values_list("slug", flat=True)) or "none yet"
    raise CommandError(f"There is no corpus “{slug}”. Corpora: {known}.")


def corpus_or_new(slug: str) -> Corpus:
    """The corpus, or a valid new one that is not saved yet."""
    corpus = Corpus.objects.filter(slug=slug).first() or Corpus(slug=slug, name=slug)
    corpus.clean_fields()
    return corpus


def find_document(corpus: Corpus, title: str) -> Document:
    found = Document.objects.shown().filter(corpus_id=corpus.pk, title=title)
    if len(found) != 1:
        raise CommandError(f"The corpus has {len(found)} documents with the title “{title}”.")
    return found[0]


def find_side(corpus: Corpus, language: str) -> int:
    """0 if the tag is the corpus's source language, 1 if it is the target."""
    if (side := corpus.side_of(language)) is not None:
        return side
    raise CommandError(f"“{language}” is not in this corpus. Use {' or '.join(corpus.languages)}.")


def _explained(error: Exception) -> str:
    if outage(error) == DISK_FULL:
        return "The disk is full. Make some room, then run this again."
    if isinstance(error, OSError):
        return str(error)
    return f"Cannot use the database: {first_line(error)}"
