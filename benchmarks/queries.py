"""The query page at scale, with its counts checked against a plain scan of the exported treebank.

python -m benchmarks.queries DATA FOLDER [--pairs 365000]

The corpus is made in FOLDER, which takes a quarter of an hour. A second run only times it.
"""

import argparse
import re
import resource
import statistics
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import requests

from benchmarks.scale_corpus import write_files
from benchmarks.search import timed
from benchmarks.server import Studio, pair_in
from benchmarks.syntax import cpu_time_of
from corpus_app.text.languages import TAIWANESE
from corpus_app.text.search import fold

# Each query, with a pattern for a sentence that is written as " 共/ADP 伊/PRON".
CHECKED = {
    "共 … 講": r" 共/\w+(?: \S+)* 講/",
    "有 [VERB]": r" 有/\w+ \S+/VERB",
    "[VERB] … [NOUN]": r" \S+/VERB(?: \S+)* \S+/NOUN",
    "[NOUN]": r" \S+/NOUN",
}
TIMED: list[dict[str, str]] = [
    *({"query": query} for query in CHECKED),
    {"query": "[VERB] … [NOUN]", "order": "right"},
    {"query": "_ … _ … _ … _ … _ … _"},
    {"query": "ha̍k-sing [VERB]", "linked_to": "學生"},
    {"query": "[VERB]", "links": "crossing", "sample": "200"},
    {"view": "frequencies"},
    {"query": "有 [VERB]", "view": "frequencies"},
    {"query": "的", "view": "collocates"},
]


def fetch(ours: Studio, session: requests.Session, asked: dict[str, str]) -> str:
    reply = session.get(f"{ours.url}/corpora/big/query/", params=asked)
    reply.raise_for_status()
    return reply.text


def sentences_of(treebank: Path) -> Iterator[str]:
    sentence = ""
    with treebank.open(encoding="utf-8") as lines:
        for line in lines:
            if line[0].isdigit():
                _, word, _, tag, *_ = line.split("\t")
                sentence += f" {fold(word, TAIWANESE).replace(' ', '')}/{tag}"
            elif line == "\n":
                yield sentence
                sentence = ""


def prepare(ours: Studio, data: Path, pairs: int) -> None:
    files = reviewed, unreviewed = ours.folder / "reviewed.txt", ours.folder / "rest.tsv"
    write_files(data, pairs, *files)
    ours.run("import_corpus", reviewed, "--corpus", "big", "--reviewed")
    ours.run("import_corpus", unreviewed, "--corpus", "big")
    trees = data / "treebanks/cmn.train.conllu"
    ours.run("import_treebank", trees, "--corpus", "big", "--language", "cmn")
    ours.add_member("linguist", "big")
    with cpu_time_of("Training and export_treebank"):
        ours.run(
            "export_treebank", "--corpus", "big", "--language", "nan", "-o", ours.folder / "all"
        )
    with cpu_time_of("Indexing"):
        code = "from corpus_app.queries.indexing import update_index; update_index.call(1)"
        ours.run("shell", "-c", code)
    size = next(ours.folder.rglob("word-index*")).stat().st_size
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(f"The index takes {size / 2**20:.0f} MB. No command took over {peak / 2**10:.0f} MB.")
    scanned = dict.fromkeys(CHECKED, 0)
    for sentence in sentences_of(ours.folder / "all"):
        for query, pattern in CHECKED.items():
            scanned[query] += len(re.findall(f"(?={pattern})", sentence))
    with ours.serving("--no-worker"):
        session = ours.log_in("linguist")
        for query, count in scanned.items():
            said = re.search(r"([\d,]+) hits?\b", fetch(ours, session, {"query": query}))
            print(f"{query}: {said and said[1]} hits, and the scan finds {count:,}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pairs", type=int, default=365_000)
    arguments = parser.parse_args()
    ours = Studio(arguments.folder)
    if not ours.folder.exists():
        ours.folder.mkdir()
        prepare(ours, arguments.data, arguments.pairs)
    with ours.serving("--no-worker"):
        session = ours.log_in("linguist")
        get = partial(fetch, ours, session)
        started = time.perf_counter()
        get({"query": "共"})
        print(f"The first query after a start: {time.perf_counter() - started:.1f} s")
        for asked in TIMED:
            [times] = timed(partial(get, asked))
            print(f"{1000 * statistics.median(times):6.0f} ms  {asked}", flush=True)
        pair, times = pair_in(session.get(f"{ours.url}/corpora/big/align/")), []
        for _ in range(10):
            pair = ours.confirm_and_next(session, pair)
            started = time.perf_counter()
            get({"query": "有 [VERB]"})
            times.append(time.perf_counter() - started)
        print(f"{1000 * statistics.median(times):6.0f} ms  有 [VERB], straight after an edit")


if __name__ == "__main__":
    main()
