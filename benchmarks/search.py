"""The concordance on the news pairs, side by side with Label Studio, and at ten times the size.

python -m benchmarks.search DATA [--label-studio VENV]
"""

import argparse
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import requests

from benchmarks.data import read_rows
from benchmarks.label_studio import label_studio
from benchmarks.server import Studio, median_and_p95, studio

ROUNDS = 30
QUERY = "學生"
# A word, one of the commonest characters, text that is nowhere, and a word in another script.
QUERIES_AT_SCALE = QUERY, "的", "鱻鱻", "ha̍k-sing"


def timed(*requests_in_turn: Callable[[], object]) -> list[list[float]]:
    """Turn about, so that all meet the same load. The first round only warms up."""
    times: list[list[float]] = [[] for _ in requests_in_turn]
    for _ in range(ROUNDS + 1):
        for request, seconds in zip(requests_in_turn, times, strict=True):
            started = time.perf_counter()
            request()
            seconds.append(time.perf_counter() - started)
    return [seconds[1:] for seconds in times]


def fetch(ours: Studio, session: requests.Session, path: str, query: str) -> None:
    reply = session.get(f"{ours.url}/corpora/news/search/{path}", params={"query": query})
    reply.raise_for_status()


def load(ours: Studio, file: Path) -> None:
    ours.run("import_corpus", file, "--corpus", "news")
    ours.run("propose", "--corpus", "news")
    ours.add_member("reviewer", "news")


def side_by_side(news: Path, venv: Path) -> None:
    with studio() as ours, label_studio(venv) as peer:
        load(ours, news)
        peer.import_rows(read_rows(news))
        with ours.serving():
            get = partial(fetch, ours, ours.log_in("reviewer"))
            page, theirs, summary = timed(
                partial(get, "", QUERY),
                partial(peer.search, QUERY),
                partial(get, "summary/", QUERY),
            )
    print(f"LangGeh Studio, the page of hits: {median_and_p95(page)}")
    print(f"LangGeh Studio, the summary:      {median_and_p95(summary)}")
    print(f"Label Studio, the page of hits:   {median_and_p95(theirs)}")
    print(f"{statistics.median(theirs) / statistics.median(page):.1f} times as fast")


def at_scale(news: Path) -> None:
    rows = read_rows(news) * 10
    with studio() as ours:
        file = ours.folder / "large.tsv"
        file.write_text("".join(f"{s}\t{t}\n" for s, t in [("nan", "cmn"), *rows]), "utf-8")
        load(ours, file)
        with ours.serving():
            get = partial(fetch, ours, ours.log_in("reviewer"))
            started = time.perf_counter()
            get("", QUERY)
            print(f"The first search after a start: {time.perf_counter() - started:.1f} s")
            for query in QUERIES_AT_SCALE:
                page, summary = timed(partial(get, "", query), partial(get, "summary/", query))
                print(f"{len(rows):,} pairs, {query}: page {median_and_p95(page)};", end=" ")
                print(f"summary {median_and_p95(summary)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--label-studio", type=Path, help="Compare with it, at the usual size.")
    arguments = parser.parse_args()
    news = arguments.data / "news/train.tsv"
    if arguments.label_studio:
        side_by_side(news, arguments.label_studio)
    else:
        at_scale(news)


if __name__ == "__main__":
    main()
