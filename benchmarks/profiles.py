"""The time of a document's profile, and of listing differences, in a large corpus.

python -m benchmarks.profiles DATA [--pairs 365000]
"""

import argparse
import os
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path

import django
from django.apps import apps
from django.test import Client

from benchmarks.data import read_rows
from benchmarks.scale_corpus import endless_rows
from benchmarks.server import studio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pairs", type=int, default=365_000)
    options = parser.parse_args()
    rows = endless_rows(read_rows(options.data / "news/train.tsv"))
    documents = {
        "36,000 pairs": islice(rows, 36_000),
        "100 pairs": read_rows(options.data / "everyday/train.tsv")[:100],
        "10,000 pairs in Tâi-lô": read_rows(options.data / "everyday/train-romanized.tsv")[:10_000],
        "The rest": islice(rows, options.pairs - 46_100),
    }
    with studio() as ours:
        for number, own in enumerate(documents.values()):
            file = ours.folder / f"{number}.tsv"
            file.write_text("nan\tcmn\n" + "".join(f"{s}\t{t}\n" for s, t in own), "utf-8")
            ours.run("import_corpus", file, "--corpus", "big")
        ours.add_member("reader", "big")
        # In this process, since a server would be training the corpus meanwhile.
        os.environ.update(ours.environment, DJANGO_SETTINGS_MODULE="langgeh.settings")
        django.setup()
        corpus = apps.get_model("corpus_app", "Corpus").objects.get(slug="big")
        client = Client(headers={"host": "localhost"})
        client.force_login(corpus.memberships.get().user)

        def get(path: str) -> None:
            if (status := client.get(f"/corpora/big/{path}/").status_code) != 200:
                raise RuntimeError(f"{path} gave {status}.")

        for name, document in zip(documents, corpus.documents.all(), strict=True):
            report(f"Profile, {name}", partial(get, f"documents/{document.pk}/profile"))
        refresh = import_module("alignment_app.proposals.differences").refresh
        report("Listing differences", partial(refresh, corpus))
        report("The page of possible mistakes", partial(get, "proposals"))


def report(name: str, work: Callable[[], object]) -> None:
    seconds = []
    for _ in range(2):
        started = time.process_time()
        work()
        seconds.append(time.process_time() - started)
    print(f"{name}: {seconds[0]:.2f} s of CPU at first, then {seconds[1]:.2f} s", flush=True)


if __name__ == "__main__":
    main()
