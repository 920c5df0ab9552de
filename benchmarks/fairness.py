"""What one user or corpus costs the rest: paused downloads, long jobs, many corpora, many
documents, and sentences at the size limit.

python -m benchmarks.fairness DATA [downloads jobs models assignments limits] [--manage OTHER]
"""

import argparse
import contextlib
import http.client
import sqlite3
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import requests

from benchmarks.data import read_rows
from benchmarks.scale_corpus import write_files
from benchmarks.server import MANAGE, Studio, studio
from benchmarks.waiting import wait_for
from corpus_app.learning.alignment.batches import MAX_UNITS
from corpus_app.text.limits import MAX_CHARACTERS, MAX_PHRASES
from corpus_app.text.units import is_han

_MB = 2**20
_SCHEDULE = "from corpus_app.training.schedule import retrain"


def downloads(ours: Studio, data: Path) -> Iterator[str]:
    _import_news(ours, data, "big", 72_000)
    token = ours.add_member("teacher", "big")
    with ours.serving("--no-worker"), contextlib.ExitStack() as readers:
        paused = []
        for _ in range(8):
            reader = http.client.HTTPConnection(urlsplit(ours.url).netloc)
            readers.callback(reader.close)
            headers = {"Authorization": f"Token {token}"}
            reader.request("GET", "/api/corpora/big/export/?format=jsonl", headers=headers)
            paused.append(reader)
        waits = []
        until = time.monotonic() + 40
        while time.monotonic() < until:
            start = time.perf_counter()
            with contextlib.suppress(requests.Timeout):
                requests.get(f"{ours.url}/accounts/login/", timeout=30)
            waits.append(time.perf_counter() - start)
            time.sleep(0.2)
        yield f"Longest wait for the login page, giving up at 30 s: {max(waits):.2f} s"
        _import_news(ours, data, "more", 36_000)
        _import_news(ours, data, "last", 10)
        log = (ours.folder / "langgeh.sqlite3-wal").stat().st_size
        yield f"Write-ahead log after importing 36,000 pairs meanwhile: {log / _MB:.0f} MB"
        yield f"Each download has {len(paused[0].getresponse().read()) / _MB:.0f} MB"


def jobs(ours: Studio, data: Path) -> Iterator[str]:
    _import_news(ours, data, "big", 36_000)
    _import_news(ours, data, "other", 100)
    for slug in "big", "other":
        ours.add_member("teacher", slug)
    jobs = "django_tasks_database_dbtaskresult"
    _query(ours, f"UPDATE {jobs} SET enqueued_at = '2000-01-01', run_after = '2000-01-01'")
    training = f"SELECT 1 FROM {jobs} WHERE status = 'RUNNING' AND args_kwargs LIKE '%[1]%'"
    with ours.serving():
        browser = ours.log_in("teacher")

        def erase(slug: str, document: int) -> float:
            row = f"SELECT title FROM corpus_app_document WHERE id = {document}"
            url = f"{ours.url}/corpora/{slug}/documents/{document}/delete/"
            browser.post(url, {"title": _query(ours, row)[0][0]}).raise_for_status()
            return _seconds_until(lambda: not _query(ours, row))

        def make_big_train() -> None:
            """From the start, even if the last wait outlasted its training."""
            if not _query(ours, training):
                _query(ours, "DELETE FROM corpus_app_trainedmodel WHERE corpus_id = 1")
                ours.run("shell", "-c", f"{_SCHEDULE}; retrain.enqueue(1)")
                wait_for(lambda: _query(ours, training), "the large training")

        wait_for(lambda: _query(ours, training), "the large training")
        _import_news(ours, data, "small", 100)
        trained = "SELECT 1 FROM corpus_app_trainedmodel WHERE kind LIKE 'aligner%' AND corpus_id"
        seconds = _seconds_until(lambda: bool(_query(ours, f"{trained} = 3")))
        yield f"A new corpus of 100 pairs has its aligner after {seconds:.1f} s"
        make_big_train()
        yield f"A document of another corpus is erased after {erase('other', 4):.1f} s"
        make_big_train()
        yield f"3,600 pairs of the corpus in training are erased after {erase('big', 2):.1f} s"


def models(ours: Studio, data: Path) -> Iterator[str]:
    slugs = [f"corpus{number}" for number in range(31)]
    _import_news(ours, data, slugs[0], 1000)
    ours.run("shell", "-c", f"{_SCHEDULE}; retrain.call(1)")
    for slug in slugs[1:]:
        _import_news(ours, data, slug, 2)
    ours.run("shell", "-c", _COPY_MODELS)
    ours.add_member("teacher", slugs[0])
    _query(ours, "UPDATE auth_user SET is_superuser = 1")
    with ours.serving("--no-worker"):
        browser = ours.log_in("teacher")
        for number, slug in enumerate(slugs, 1):
            for page in "align/", *(f"translate/?source={tag}&text=學生" for tag in ("nan", "cmn")):
                browser.get(f"{ours.url}/corpora/{slug}/{page}").raise_for_status()
            if number % 10 == 1:
                yield f"After {number} corpora: {_server(ours).memory_info().rss / _MB:.0f} MB"


# Training each would take minutes, and give the same models.
_COPY_MODELS = """
from corpus_app.models import Corpus, TrainedModel
for corpus in Corpus.objects.exclude(pk=1):
    for model in TrainedModel.objects.filter(corpus=1):
        copy = TrainedModel(corpus=corpus, kind=model.kind, facts=model.facts)
        copy.file.save(f"{corpus.pk}-{model.pk}.npz", model.file)
"""


def assignments(ours: Studio, data: Path) -> Iterator[str]:
    rows = read_rows(data / "news/train.tsv")
    files = [ours.folder / f"{number}.tsv" for number in range(5000)]
    for number, file in enumerate(files):
        _write_table(file, rows[7 * number :][: 2 + number % 6])
    for start in range(0, len(files), 250):
        ours.run("import_corpus", *files[start : start + 250], "--corpus", "big")
    for name, role in ("teacher", "admin"), ("student", "annotator"):
        ours.add_member(name, "big", role)
    ours.run("shell", "-c", _ADD_STUDENTS)
    with ours.serving("--no-worker"):
        teacher, student = ours.log_in("teacher"), ours.log_in("student")
        url = f"{ours.url}/corpora/big/"
        teacher.get(url + "members/")
        yield f"Assignments: {_cost(ours, lambda: teacher.get(url + 'assignments/'))}"
        people = [pk for (pk,) in _query(ours, "SELECT id FROM auth_user WHERE id > 1")]
        sharing = partial(teacher.post, url + "assignments/", {"people": people, "people_each": 1})
        yield f"Sharing out, and the page after it: {_cost(ours, sharing)}"
        for page in "", "inbox/", "align/":
            student.get(url + page)
            yield f"A student's /{page}: {_cost(ours, partial(student.get, url + page))}"


_ADD_STUDENTS = """
from django.contrib.auth.models import User
from corpus_app.models import Membership
for number in range(29):
    Membership.objects.create(corpus_id=1, user=User.objects.create(username=f"s{number}"), role=2)
"""


def limits(ours: Studio, data: Path) -> Iterator[str]:
    """At the size limit, and at the longest that the aligner's own model takes."""
    _import_news(ours, data, "first", 10)
    ours.add_member("teacher", "first")
    _query(ours, "UPDATE auth_user SET is_superuser = 1")
    # The spaces count towards the limit too.
    longest = MAX_CHARACTERS - MAX_PHRASES
    for length, phrase in (longest, longest // MAX_PHRASES), (MAX_UNITS, 2):
        rows = list(islice(long_rows(data, length, phrase), 1000))
        for size in 1000, 100:
            _write_table(file := ours.folder / "long.tsv", rows[:size])
            ours.run("import_corpus", file, "--corpus", f"{size}-{length}", "--spaces", "phrases")
        with ours.serving("--no-worker"):
            browser = ours.log_in("teacher")
            for page in "search/?", "search/summary/?", f"search/correct/?{_CORRECTION}&":
                url = f"{ours.url}/corpora/1000-{length}/{page}query=的"
                cost = _cost(ours, partial(browser.get, url))
                name = page.partition("?")[0]
                yield f"{length} characters, {name} {cost}. The server has {_peak(_server(ours))}"
        _query(ours, "UPDATE corpus_app_corpus SET translator_includes_unreviewed = 1")
        [(pk,)] = _query(ours, f"SELECT id FROM corpus_app_corpus WHERE slug = '100-{length}'")
        cost = ours.run("shell", "-v0", "-c", _TRAIN.replace("CORPUS", str(pk))).strip()
        yield f"{length} characters, training every model on 100: {cost}"


_CORRECTION = "kind=replace&corrected_side=0&replacement=个"
_TRAIN = f"""
import resource, time
{_SCHEDULE}
retrain.call(CORPUS)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(f"{{time.process_time():.0f}} CPU-seconds, {{peak:.0f}} MB")
"""


def long_rows(data: Path, length: int, phrase: int) -> Iterator[tuple[str, str]]:
    """News clauses run together, with `length` characters a side and `phrase` to a phrase."""
    news = cycle(read_rows(data / "news/train.tsv"))
    while True:
        texts = ["", ""]
        while min(map(len, texts)) < length:
            texts = [a + "".join(filter(is_han, b)) for a, b in zip(texts, next(news), strict=True)]
        source, target = (
            " ".join(text[start : start + phrase] for start in range(0, length, phrase))
            for text in texts
        )
        yield source, target


def _import_news(ours: Studio, data: Path, slug: str, size: int) -> None:
    reviewed, unreviewed = ours.folder / "reviewed.txt", ours.folder / "rest.tsv"
    write_files(data, size, reviewed, unreviewed)
    ours.run("import_corpus", reviewed, "--corpus", slug, "--reviewed")
    ours.run("import_corpus", unreviewed, "--corpus", slug)


def _write_table(path: Path, rows: list[tuple[str, str]]) -> None:
    path.write_text("nan\tcmn\n" + "".join(f"{s}\t{t}\n" for s, t in rows), "utf-8")


def _query(ours: Studio, sql: str) -> list[tuple[str]]:
    database = sqlite3.connect(ours.folder / "langgeh.sqlite3", timeout=30, isolation_level=None)
    with contextlib.closing(database):
        return database.execute(sql).fetchall()


def _seconds_until(is_done: Callable[[], bool]) -> float:
    start = time.perf_counter()
    wait_for(is_done, "a job")
    return time.perf_counter() - start


def _server(ours: Studio) -> psutil.Process:
    assert ours.process
    return ours.process


def _cost(ours: Studio, send: Callable[[], requests.Response]) -> str:
    """In the server's CPU time, which other programs on the computer hardly change."""
    before = sum(_server(ours).cpu_times()[:2])
    (reply := send()).raise_for_status()
    seconds = sum(_server(ours).cpu_times()[:2]) - before
    return f"{seconds:.2f} CPU-seconds, {len(reply.content) / 1024:,.0f} KB"


def _peak(process: psutil.Process) -> str:
    status = Path(f"/proc/{process.pid}/status").read_text().split()
    return f"peaked at {int(status[status.index('VmHWM:') + 1]) / 1024:.0f} MB"


PARTS = {part.__name__: part for part in (downloads, jobs, models, assignments, limits)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--manage", type=Path, default=MANAGE, help="Another version's manage.py.")
    options = parser.parse_args()
    for name in options.parts:
        with studio(options.manage) as ours:
            for line in PARTS[name](ours, options.data):
                print(f"{name}: {line}", flush=True)


if __name__ == "__main__":
    main()
