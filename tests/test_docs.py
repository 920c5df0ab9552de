"""The manual's commands run as they are shown, and its links lead somewhere."""

import hashlib
import io
import json
import re
import shlex
import zipfile
from itertools import pairwise
from pathlib import Path

import pytest
from django.conf import settings
from django.core.management import get_commands, load_command_class

from alignment_app.proposals.links import aligners
from corpus_app.corpora.first_corpus import load_sample
from corpus_app.formats.spreadsheets import write_xlsx
from corpus_app.glossary.terms import term_pairs
from corpus_app.models import Audience, Corpus
from corpus_app.people.tokens import use_token
from tests.helpers import PASSWORD, aligned, load
from tests.trees import TREEBANK, columns
from translate_app.translator.store import translator_for

PAGES = sorted([*settings.BASE_DIR.glob("README*.md"), *settings.BASE_DIR.glob("docs/*.md")])
# These run until they are stopped, or need an install of their own. Other tests run them.
ONLY_PARSED = {"serve", "worker", "restore"}
# Stand-ins for the files that the manual has its reader bring.
FILES = {
    "lessons.xlsx": b"".join(write_xlsx([["台語", "華語"], ["食飯", "吃飯"]])),
    "pairs.tsv": "nan\tcmn\n食飯\t吃飯\n".encode(),
    "moedict-data-twblg/uni/例句.csv": "例句,例句標音,華語翻譯\n食飯,tsia̍h-pn̄g,吃飯\n".encode(),
    "moedict-data-twblg/uni/詞目總檔.csv": "主編碼,詞目\n53,人\n".encode(),
    "moedict-data-twblg/x-異用字.json": '{"53": ["儂"]}'.encode(),
    "input.txt": "阿母\n".encode(),
    "story.txt": "我袂曉講。\n".encode(),
    "icorpus.nan.txt": b"tsiah8-png7\n",
    "icorpus.cmn.txt": "吃飯\n".encode(),
    "zh_gsd-ud-dev.conllu": TREEBANK.encode(),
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
        printed = run(name, *arguments, stdin=f"{PASSWORD}\n")
        options = dict(pairwise(arguments))
        corpus = Corpus.objects.filter(slug=options.get("--corpus")).first()
        output = Path(options["-o"]).read_bytes() if "-o" in options else printed.encode()
        check_result(name, arguments, corpus, output, run.messages)


def check_result(name, arguments, corpus, output, messages):
    """`output` is what the command wrote to its file, or else to standard output."""
    match name:
        case "add_member":
            assert corpus.memberships.get().user == use_token(output.decode().strip()).user
        case "backup":
            assert "阿母" in member_of(output, "tables/corpus_app_sentencepair.jsonl")
        case "convert":
            assert output.decode() == "Guá bē-hiáu kóng.\n"
        case "evaluate":
            rows = corpus.evaluations.get().rows
            assert len(rows) == 12
            assert all(f"{row['chrf']:.2f}" in output.decode() for row in rows)
        case "export_corpus":
            assert "好" in output.decode()
            assert ("食飯" in output.decode()) == ("--with-proposals" in arguments)
        case "export_document":
            assert "食飯" in member_of(output, "word/document.xml")
        case "export_dictionary":
            assert "\n阿母\t媽媽\t" in output.decode()
        case "import_corpus" if arguments[0].endswith(".zip"):
            loaded = corpus.documents.last().pairs.reviewed().get()
            assert (loaded.source, list(loaded.links)) == (["好"], [(0, 0)])
            assert "Imported 1 pair" in messages
        case "import_corpus" if "--reference" in arguments:
            assert corpus.documents.reference().get().reference_pairs.get().target == ["吃飯"]
        case "import_corpus":
            assert "吃飯" in ["".join(pair.target) for pair in corpus.pairs.all()]
        case "import_glossary":
            assert list(term_pairs(corpus)) == [("食飯", "吃飯")]
        case "import_treebank":
            assert corpus.treebanks.get().tree_count == 48
        case "parse":
            assert columns(output.decode(), 1, 3)[0][0] == "我 PRON"
        case "export_treebank":
            assert columns(output.decode(), 1) == [["好"]]
        case "import_variants":
            assert str(corpus.variants.get()) == "人 = 儂"
        case "load_resource":
            assert "itaigi: " in output.decode()
        case "make_release":
            assert hashlib.sha256(output).hexdigest() == corpus.releases.get().sha256
            assert json.loads(member_of(output, "corpus.jsonl"))["source"] == ["好"]
        case "propose":
            assert aligners.newest(corpus).facts["unreviewed"] == corpus.pairs.unreviewed().count()
        case "train_translator":
            record = translator_for(corpus, 0, Audience.MEMBERS).record
            assert record.facts["reviewed"] == corpus.pairs.reviewed().count()
        case "translate":
            assert output.decode() == "媽媽\n"
        case _:
            pytest.fail(f"Say here what {name} must give.")


def member_of(archive, name):
    return zipfile.ZipFile(io.BytesIO(archive)).read(name).decode()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_that_exist(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
