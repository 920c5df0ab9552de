from argparse import ArgumentTypeError, BooleanOptionalAction
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from corpus_app.formats.files import declared_languages
from corpus_app.formats.raw import ENCODING_NAMES, File, read_path
from corpus_app.formats.sentences.spaces import Spaces
from corpus_app.formats.tables.columns import ROLES
from corpus_app.imports.preview import differences_of
from corpus_app.imports.read import ImportOptions, Upload, definitions_in, read_upload
from corpus_app.imports.store import Watcher, store_upload
from corpus_app.imports.updates.plan import Outcome, Update
from corpus_app.management.base import CorpusCommand, corpus_or_new, find_document, find_side
from corpus_app.models import Corpus

_PROBLEMS_SHOWN = 50


class Command(CorpusCommand):
    help = (
        "Import tables, two texts, LangGeh, TMX or JSON files, or a release, creating the corpus"
        " if need be."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("paths", nargs="+", type=Path, metavar="FILE")
        add(
            "--reviewed",
            action="store_true",
            dest="as_reviewed",
            help="Take the files' links as reviewed. Without this they are a draft.",
        )
        add(
            "--reference",
            action="store_true",
            dest="is_reference",
            help="Only teach the models. It is never queued, searched, exported or released.",
        )
        add(
            "--spaces",
            choices=[spaces.value for spaces in Spaces],
            default="",
            help="What spaces separate. By default it is told from the text.",
        )
        add(
            "--column",
            action="append",
            type=_pick,
            default=[],
            dest="picks",
            metavar="ROLE=COLUMN",
            help=f"A column by its name or number. The roles are {', '.join(ROLES)}.",
        )
        add("--header", action=BooleanOptionalAction, dest="has_header", help="Of a table.")
        add("--rows-are-paragraphs", action="store_true", help="Cut each row into sentences.")
        add("--line-parallel", action="store_true", help="Even if the names give no language.")
        add("--prose", action="store_true", help="Two texts whose paragraphs need not match.")
        add("--alternating", action="store_true", help="Lines in the two languages by turns.")
        add("--encoding", choices=ENCODING_NAMES, default="", help="Of text that is not Unicode.")
        add("--split-examples", action="store_true", help="Rows with a/b on both sides.")
        add("--only", metavar="LANG", help="The files are in this language alone, to translate.")
        add("--exclude-definitions", action="store_true", help="Rows far longer on one side.")
        add("--languages", nargs=2, metavar="LANG", help="Of a new corpus. The default is nan cmn.")
        for name in "title", "credit", "licence":
            add(f"--{name}", default="", help="For a file that does not give its own.")
        add("--not-for-publication", action="store_false", dest="is_publishable")
        add("--update", metavar="TITLE", help="The document that the file corrects.")
        add("--as-new", action="store_true", help="Even if it looks like a corrected file.")
        add("--overwrite", action="store_true", help="An update also wins over people's work.")
        add("--dry-run", action="store_true", help="Check the files, and store nothing.")

    def handle(self, *, slug: str, paths: list[Path], dry_run: bool, **given: Any) -> None:
        corpus = corpus_or_new(slug)
        files = [read_path(path) for path in paths]
        _settle_languages(corpus, given["languages"], files[0])
        upload = read_upload(corpus, files, _options(corpus, given))
        for note in upload.notes:
            self.say(note)
        if upload.problems:
            raise CommandError("\n".join(["Nothing was imported.", *_explained(upload)]))
        self._describe(upload)
        for update, _ in upload.updates:
            self._describe_update(update, in_full=dry_run)
        if dry_run:
            count = len(upload.records)
            self.say(f"Found {count:,} pair{pluralize(count)} to import. Nothing was stored.")
            return
        if corpus.pk is None:
            corpus.save()
        with tqdm(total=len(upload.records), unit=" pairs", disable=None, leave=False) as bar:
            report = store_upload(corpus, upload, _BarWatcher(bar))
        self.say(report)

    def _describe(self, upload: Upload) -> None:
        if (layout := upload.layout) and layout.has_header and len(layout.names) > 2:
            roles = (f"{role}={layout.names[index]}" for role, index in layout.columns.items())
            self.say(f"Columns: {', '.join(roles)}.")
        if not upload.options.exclude_definitions and (found := definitions_in(upload.records)):
            advice = (
                "--exclude-definitions leaves them out."
                if upload.options.is_reference
                else "The document's page lists them, to be excluded together."
            )
            self.say(
                f"Pairs that look like definitions: {len(found):,}, from line {found[0].line}."
                f" {advice}"
            )

    def _describe_update(self, update: Update, *, in_full: bool) -> None:
        if in_full:
            self.say(f"“{update.document}” would be updated. {update.summary()}")
        for found in differences_of(update):
            if in_full or found["outcome"] == Outcome.KEPT:
                versions = (" | ".join(filter(None, found[v])) for v in ("old", "new") if found[v])
                self.say(f"{found['label']}: {' → '.join(versions)}")
        if Outcome.KEPT in update.counts() and not in_full:
            self.say("--overwrite lets the file win, except over pairs that were cut or joined.")


class _BarWatcher(Watcher):
    def __init__(self, bar: "tqdm[Any]") -> None:
        self._bar = bar

    def stored(self, count: int) -> None:
        self._bar.update(count)


def _pick(text: str) -> tuple[str, str]:
    role, equals, column = text.partition("=")
    if not equals or role not in ROLES:
        raise ArgumentTypeError(f"give ROLE=COLUMN, with one of the roles {', '.join(ROLES)}")
    return role, column


def _settle_languages(corpus: Corpus, given: list[str] | None, first: File) -> None:
    if corpus.pk is None:
        if len(tags := given or declared_languages(first.data)) == 2:
            corpus.source_language, corpus.target_language = tags
            corpus.full_clean()
    elif given and tuple(given) != corpus.languages:
        raise CommandError(f"The corpus exists, and is in {' and '.join(corpus.languages)}.")


def _options(corpus: Corpus, given: dict[str, Any]) -> ImportOptions:
    return ImportOptions(
        columns=dict(given["picks"]),
        updates=0
        if given["as_new"]
        else given["update"] and find_document(corpus, given["update"]).pk,
        only_side=find_side(corpus, given["only"]) if given["only"] else None,
        **{field.name: given[field.name] for field in fields(ImportOptions) if field.name in given},
    )


def _explained(upload: Upload) -> list[str]:
    lines = upload.problems[:_PROBLEMS_SHOWN]
    if upload.problems[_PROBLEMS_SHOWN:]:
        lines.append("… and more. The import page shows a longer list.")
    if (layout := upload.layout) and not layout.has_both_sides:
        lines.append(f"The columns are: {' | '.join(layout.labels())}")
        lines.append("Choose them as in --column source=1 --column target=2, or try --no-header.")
    return lines
