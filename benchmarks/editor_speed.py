"""Confirm-and-next on the news pairs, side by side with Label Studio's save-then-next.

python -m benchmarks.editor_speed DATA LABEL_STUDIO_VENV
"""

import argparse
import statistics
import time
from pathlib import Path

from benchmarks.data import read_rows
from benchmarks.label_studio import label_studio
from benchmarks.server import median_and_p95, pair_in, studio

SAVES = 300


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("label_studio_venv", type=Path)
    arguments = parser.parse_args()
    news = arguments.data / "news/train.tsv"

    with studio() as ours, label_studio(arguments.label_studio_venv) as peer:
        ours.run("import_corpus", news, "--corpus", "news")
        ours.run("propose", "--corpus", "news")
        ours.add_member("annotator", "news")
        peer.import_rows(read_rows(news))
        our_times, peer_times = [], []
        with ours.serving():
            session = ours.log_in("annotator")
            pair, task = pair_in(session.get(f"{ours.url}/corpora/news/align/")), peer.next_task()
            # Turn about, so that both meet the same load, our own retraining included.
            for _ in range(SAVES):
                started = time.perf_counter()
                pair = ours.confirm_and_next(session, pair)
                halfway = time.perf_counter()
                task = peer.save_then_next(task)
                our_times.append(halfway - started)
                peer_times.append(time.perf_counter() - halfway)
    print(f"LangGeh Studio: {median_and_p95(our_times)}")
    print(f"Label Studio:   {median_and_p95(peer_times)}")
    print(f"{statistics.median(peer_times) / statistics.median(our_times):.1f} times as fast")


if __name__ == "__main__":
    main()
