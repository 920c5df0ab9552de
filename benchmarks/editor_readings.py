"""Confirm-and-next with readings hidden and shown, on pairs whose readings are given or proposed.

python -m benchmarks.editor_readings DATA
"""

import argparse
import time
from pathlib import Path

from benchmarks.server import median_and_p95, pair_in, studio

SAVES = 100
FILES = {"given": "everyday/dev-readings.tsv", "proposed": "everyday/dev.tsv"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data

    with studio() as ours:
        for slug, name in FILES.items():
            ours.run("import_corpus", data / name, "--corpus", slug)
            ours.add_member(slug, slug)
        with ours.serving():
            for slug in FILES:
                session = ours.log_in(slug)
                pair = pair_in(session.get(f"{ours.url}/corpora/{slug}/align/"))
                times: dict[str, list[float]] = {"": [], "poj": []}
                # Turn about, so that both meet the same load.
                for script in [*times] * SAVES:
                    session.headers["X-Readings"] = script
                    started = time.perf_counter()
                    pair = ours.confirm_and_next(session, pair)
                    times[script].append(time.perf_counter() - started)
                for script, own in times.items():
                    print(f"{slug}, {'shown' if script else 'hidden'}: {median_and_p95(own)}")


if __name__ == "__main__":
    main()
