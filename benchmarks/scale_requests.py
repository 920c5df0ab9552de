"""What the scale benchmark asks of a running server: every page and API endpoint that reads."""

import json
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import requests

from benchmarks.scale_corpus import ANNOTATORS
from benchmarks.server import Studio, pair_in

_REPEATS = 5
_PAGES = """
    . settings/ members/ assignments/ inbox/ dashboard/ proposals/ practice/ import/ export/
    align/ align/?order=doubtful align/?order=document sheet/ drafts/ align/1/ align/1/history/
    align/1/boundary/?with-next pairs/ pairs/?page=999999 pairs/?state=unreviewed documents/1/
    documents/1/definitions/ search/?query=學生 search/?query=的
    search/?query=gua search/summary/?query=學生 search/corrections/ dictionary/
    dictionary/?query=學生 dictionary/?page=999999 dictionary/entry/?source=nan&key=的
    dictionary/entry/pairs/?source=nan&key=的&translation=的 dictionary/new-terms/ glossary/
    translate/ translate/?source=nan&text=學生今仔日欲去學校
    translate/sentences/?source=nan&phrase=學生&translation=學生 evaluation/ releases/ releases/1/
    new-release/
"""
_API_READS = """
    corpora/ corpora/big/ corpora/big/members/ corpora/big/documents/ documents/1/
    corpora/big/pairs/ corpora/big/pairs/?state=unreviewed pairs/1/ pairs/1/history/
    corpora/big/concordance/?query=學生 corpora/big/dictionary/ corpora/big/dictionary/?query=學生
    corpora/big/jobs/ corpora/big/releases/ schema/
"""
_API_QUESTIONS: dict[str, Any] = {
    "proposals/": {"pairs": [{"source": "學生今仔日欲去學校", "target": "學生今天要去學校"}]},
    "spacing/": {"language": "nan", "texts": ["學生今仔日欲去學校"]},
    "translate/": {"source": "nan", "text": "學生今仔日欲去學校"},
}


def time_requests(ours: Studio, token: str) -> Iterator[tuple[str, float]]:
    """The median seconds of each request, after one that fills any cache."""
    browser, api = ours.log_in("teacher"), requests.Session()
    api.headers["Authorization"] = f"Token {token}"
    corpus = f"{ours.url}/corpora/big/"
    yield "page /", _median(partial(browser.get, ours.url))
    for page in _PAGES.split():
        yield f"page {page}", _median(partial(browser.get, corpus + page))
    work = json.dumps({"source": ["學生", "的"], "target": ["學生", "的"], "links": [[1, 1]]})
    for tool in "uses/", "edit/":
        fields = {"work": work, "side": 0, "position": 1, "edit": "retype", "text": "个"}
        yield (
            f"page align/1/{tool}",
            _median(partial(browser.post, f"{corpus}align/1/{tool}", fields)),
        )
    for path in _API_READS.split():
        yield f"api {path}", _median(partial(api.get, f"{ours.url}/api/{path}"))
    for path, body in _API_QUESTIONS.items():
        yield (
            f"api {path}",
            _median(partial(api.post, f"{ours.url}/api/corpora/big/{path}", json=body)),
        )

    def claim_and_save() -> requests.Response:
        pair = api.post(f"{ours.url}/api/corpora/big/next/").json()
        body = {"version": pair["version"], "links": pair["links"]}
        return api.put(f"{ours.url}/api/pairs/{pair['id']}/alignment/", json=body)

    yield "api next/ and alignment/", _median(claim_and_save)
    yield "confirm-and-next", statistics.median(_annotate(ours, browser, saves=60, pause=0))


def crowd(ours: Studio, saves: int) -> list[float]:
    """The seconds of each save, when a whole class saves every two seconds."""
    sessions = [ours.log_in(f"student{number}") for number in range(ANNOTATORS)]

    def student(number: int) -> list[float]:
        time.sleep(2 * number / ANNOTATORS)
        return _annotate(ours, sessions[number], saves, pause=2)

    with ThreadPoolExecutor(ANNOTATORS) as pool:
        return [seconds for times in pool.map(student, range(ANNOTATORS)) for seconds in times]


def _annotate(ours: Studio, session: requests.Session, saves: int, pause: float) -> list[float]:
    pair = pair_in(session.get(f"{ours.url}/corpora/big/align/"))
    times: list[float] = []
    while pair and len(times) < saves:
        time.sleep(pause)
        started = time.perf_counter()
        pair = ours.confirm_and_next(session, pair)
        times.append(time.perf_counter() - started)
    return times


def _median(send: Callable[[], requests.Response]) -> float:
    times = []
    for _ in range(_REPEATS + 1):
        started = time.perf_counter()
        send().raise_for_status()
        times.append(time.perf_counter() - started)
    return statistics.median(times[1:])
