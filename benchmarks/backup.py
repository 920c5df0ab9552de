"""Time a backup and a restore on each database, by moving a corpus to PostgreSQL and back.

python -m benchmarks.backup 36500
"""

import argparse
import contextlib
import hashlib
import tempfile
import time
import zipfile
from pathlib import Path

import psutil

from benchmarks.live_site import Site, site
from benchmarks.postgres import postgres

_PAIRS_A_FILE = 36_500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=int)
    pairs = parser.parse_args().pairs
    with (
        postgres() as database,
        tempfile.TemporaryDirectory() as name,
        site(Path(name, "first")) as first,
        site(Path(name, "second"), database.new_database()) as second,
        site(Path(name, "third")) as third,
    ):
        for done in range(0, pairs, _PAIRS_A_FILE):
            count = min(_PAIRS_A_FILE, pairs - done)
            first.fill(reviewed=count - count // 10, unreviewed=count // 10)
        there, back, again = (f"{name}/{file}.zip" for file in ("there", "back", "again"))
        _measure("Backup of SQLite", first, "backup", "-o", there)
        _measure("Restore into PostgreSQL", second, "restore", there)
        _measure("Backup of PostgreSQL", second, "backup", "-o", back)
        _measure("Restore into SQLite", third, "restore", back)
        third.run("backup", "-o", again)
        assert _digests(there) == _digests(again), "The rows changed on the way."
        print(f"The file has {Path(there).stat().st_size / 2**20:.0f} MB.")


def _measure(what: str, ours: Site, *command: str) -> None:
    start, peak, seconds = time.monotonic(), 0, 0.0
    process = ours.start(*command)
    while process.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            peak, seconds = max(peak, process.memory_info().rss), sum(process.cpu_times()[:2])
        time.sleep(0.05)
    assert process.returncode == 0
    elapsed = time.monotonic() - start
    print(f"{what}: {elapsed:.1f} s, {seconds:.1f} s of CPU, {peak / 2**20:.0f} MB", flush=True)


def _digests(path: str) -> dict[str, bytes]:
    """Of the tables that hold the corpus. PostgreSQL respells the JSON in some others."""
    with zipfile.ZipFile(path) as archive:
        tables = "corpus_app_sentencepair", "corpus_app_phraselink", "auth_user"
        return {t: hashlib.sha256(archive.read(f"tables/{t}.jsonl")).digest() for t in tables}


if __name__ == "__main__":
    main()
