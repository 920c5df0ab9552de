"""Many clients claim and save at once, until every pair of a made-up corpus is done.

python -m benchmarks.concurrency
scripts/with-postgres python -m benchmarks.concurrency

Exits with an error if a pair was handed out twice, a request failed, or an acknowledged save
is missing after the server has been killed and started again.
"""

import argparse
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import requests

from benchmarks.server import Studio, median_and_p95, studio

_PAIRS_A_DOCUMENT = 500
_SOURCE, _TARGET = "阿母 今仔日 欲去 市場 買菜", "媽媽 今天 要去 市場 買菜"
_PHRASES = 6


class Client:
    def __init__(self, name: str, token: str) -> None:
        self.name = name
        self.session = requests.Session()
        self.session.headers["Authorization"] = f"Token {token}"
        self.handed: list[int] = []
        self.acknowledged: dict[int, list[list[int]]] = {}
        self.statuses: Counter[int] = Counter()
        self.seconds: list[float] = []

    def work(self, url: str, start: threading.Barrier) -> None:
        start.wait()
        while True:
            started = time.perf_counter()
            claim = self._send("POST", f"{url}/api/corpora/race/next/")
            if claim.status_code != 200:
                return
            pair = claim.json()
            self.handed.append(pair["id"])
            # Unlike the proposal and the neighbours' links, so that a mix-up would show.
            links = [[1 + pair["id"] % _PHRASES, 1 + pair["id"] // _PHRASES % _PHRASES]]
            body = {"version": pair["version"], "links": links}
            if self._send("PUT", f"{url}/api/pairs/{pair['id']}/alignment/", body).ok:
                self.acknowledged[pair["id"]] = links
            self.seconds.append(time.perf_counter() - started)

    def _send(self, method: str, url: str, body: Any = None) -> requests.Response:
        reply = self.session.request(method, url, json=body, timeout=120)
        self.statuses[reply.status_code] += 1
        return reply


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--saves", type=int, default=2000)
    arguments = parser.parse_args()

    with studio() as ours:
        _import_pairs(ours, arguments.saves)
        names = [f"client{number}" for number in range(arguments.clients)]
        clients = [Client(name, ours.add_member(name, "race", "annotator")) for name in names]
        start = threading.Barrier(len(clients))
        with ours.serving(), ThreadPoolExecutor(len(clients)) as pool:
            started = time.perf_counter()
            list(pool.map(lambda client: client.work(ours.url, start), clients))
            elapsed = time.perf_counter() - started
        with ours.serving():
            stored = _stored_pairs(clients[0].session, ours.url)

    faults = _faults(clients, stored, arguments.saves)
    saves = sum(len(client.acknowledged) for client in clients)
    print(
        f"{len(clients)} clients, {saves} saves in {elapsed:.1f} s: {saves / elapsed:.0f} a second"
    )
    print("Claim and save:", median_and_p95([s for client in clients for s in client.seconds]))
    for name, count in faults.items():
        print(f"{name}: {count}")
    sys.exit(any(faults.values()))


def _import_pairs(ours: Studio, count: int) -> None:
    pairs = [f".d. 第{n} {_SOURCE}\n.m. 第{n} {_TARGET}\n<\\br>\n" for n in range(count)]
    for first in range(0, count, _PAIRS_A_DOCUMENT):
        path = ours.folder / f"from-{first}.txt"
        path.write_text("".join(pairs[first : first + _PAIRS_A_DOCUMENT]), encoding="utf-8")
        ours.run("import_corpus", path, "--corpus", "race")


def _stored_pairs(session: requests.Session, url: str) -> dict[int, tuple[Any, ...]]:
    stored: dict[int, tuple[Any, ...]] = {}
    address = f"{url}/api/corpora/race/pairs/?state=reviewed&page_size=1000"
    while address:
        page = session.get(address).json()
        stored |= {p["id"]: (p["annotator"], p["version"], p["links"]) for p in page["results"]}
        address = page["next"]
    return stored


def _faults(clients: list[Client], stored: dict[int, tuple[Any, ...]], pairs: int) -> Counter[str]:
    handed = Counter(pair_id for client in clients for pair_id in client.handed)
    statuses = sum((client.statuses for client in clients), Counter[int]())
    return Counter(
        {
            "Pairs handed out twice": sum(times > 1 for times in handed.values()),
            "Pairs never handed out": pairs - len(handed),
            "Acknowledged saves missing": sum(
                stored.get(pair_id) != (client.name, 1, links)
                for client in clients
                for pair_id, links in client.acknowledged.items()
            ),
            "4xx replies": sum(n for status, n in statuses.items() if 400 <= status < 500),
            "5xx replies": sum(n for status, n in statuses.items() if status >= 500),
        }
    )


if __name__ == "__main__":
    main()
