"""The manual's commands run as they are shown, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from django.conf import settings
from django.core.management import get_commands, load_command_class

from corpus_app.corpora.first_corpus import load_sample
from corpus_app.formats.spreadsheets import write_xlsx
from corpus_app.models import Corpus
from tests.helpers import PASSWORD, aligned, load

PAGES = [settings.BASE_DIR / "README.md", *sorted((settings.BASE_DIR / "docs").glob("*.md"))]
# These run until they are stopped, or need an install of their own. Other tests run them.
ONLY_PARSED = {"serve", "worker", "restore"}
# Stand-ins for the files that the manual has its reader bring.
FILES = {
    "lessons.xlsx": b"".join(write_xlsx([["台語", "華語"], ["食飯", "吃飯"]])),
    "pairs.tsv": "nan\tcmn\n食飯\t吃飯\n".encode(),
    "moedict-data-twblg/uni/例句.csv": "例句,例句標音,華語翻譯\n食飯,tsia̍h-pn̄g,吃飯\n".encode(),
    "icorpus.nan.txt": b"tsiah8-png7\n",
    "icorpus.cmn.txt": "吃飯\n".encode(),
    "itaigi.csv": "HanLoTaibunKip,HoaBun\n食飯,吃飯\n".encode(),
}


def commands_in(page):
    shown = re.findall(r"(?m)^(?:langgeh|python manage\.py) ([^<>#\n]+)", page.read_text("utf-8"))
    return [shlex.split(command) for command in shown]


@pytest.mark.parametrize("page", [p for p in PAGES if commands_in(p)], ids=lambda page: page.name)
def test_the_commands_on_a_page_run_in_order(transactional_db, page, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)
    load_sample()
    load(
        Corpus.objects.create(slug="mine", name="Mine"), aligned(("好[1]", "好(1)")), reviewed=True
    )
    for name, *arguments in commands_in(page):
        if name in ONLY_PARSED:
            parser = load_command_class(get_commands()[name], name).create_parser("langgeh", name)
            parser.parse_args(arguments)
            continue
        printed = run(name, *arguments, stdin=PASSWORD + "\n")
        if "-o" in arguments:
            assert Path(arguments[arguments.index("-o") + 1]).stat().st_size
        else:
            assert printed or run.messages


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_that_exist(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
