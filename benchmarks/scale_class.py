"""Confirming pairs in the editor: one person as fast as they can, and a whole class at once."""

import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import requests

from benchmarks.scale_corpus import ANNOTATORS
from benchmarks.server import Studio, pair_in


def crowd(ours: Studio, saves: int) -> list[float]:
    """The seconds of each save, when a whole class saves every two seconds."""
    sessions = [ours.log_in(f"student{number}") for number in range(ANNOTATORS)]

    def student(number: int) -> list[float]:
        time.sleep(2 * number / ANNOTATORS)
        return annotate(ours, sessions[number], saves, pause=2)

    with ThreadPoolExecutor(ANNOTATORS) as pool:
        return [seconds for times in pool.map(student, range(ANNOTATORS)) for seconds in times]


def annotate(ours: Studio, session: requests.Session, saves: int, pause: float = 0) -> list[float]:
    pair = pair_in(session.get(f"{ours.url}/corpora/big/align/"))
    times: list[float] = []
    while pair and len(times) < saves:
        time.sleep(pause)
        if pause:
            # The editor asks for this after a pause, and then it competes with others' saves.
            session.get(f"{ours.url}/corpora/big/progress/").raise_for_status()
        started = time.perf_counter()
        pair = ours.confirm_and_next(session, pair)
        times.append(time.perf_counter() - started)
    return times


def teach(
    ours: Studio, session: requests.Session, api: requests.Session, saves: int
) -> list[float]:
    """The seconds from each save to its translation. One that is not yet known is an error."""
    pair, times = pair_in(session.get(f"{ours.url}/corpora/big/align/")), []
    for _ in range(saves):
        started, following = time.perf_counter(), ours.confirm_and_next(session, pair)
        if not is_known(ours, api, pair):
            raise RuntimeError(f"The translator does not know {pair['url']}.")
        times.append(time.perf_counter() - started)
        pair = following
    return times


def is_known(ours: Studio, session: requests.Session, pair: dict[str, Any]) -> bool:
    """Whether the translator gives the pair's translation, as a reviewed one."""
    source, target = (" ".join(phrase["text"] for phrase in side) for side in pair["work"]["sides"])
    url = f"{ours.url}/api/corpora/big/translate/"
    reply = session.post(url, json={"source": "nan", "text": source}, timeout=60)
    reply.raise_for_status()
    found = reply.json()
    return bool(found["is_reviewed"] and found["text"].split() == target.split())
