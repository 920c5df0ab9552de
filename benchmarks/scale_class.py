"""Confirming pairs in the editor: one person as fast as they can, and a whole class at once."""

import time
from concurrent.futures import ThreadPoolExecutor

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
        started = time.perf_counter()
        pair = ours.confirm_and_next(session, pair)
        times.append(time.perf_counter() - started)
    return times
