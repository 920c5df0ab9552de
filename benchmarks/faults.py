"""Break a running install in every way that a year will, while four people keep saving.

python -m benchmarks.faults
python -m benchmarks.faults --postgres

The full-disk trial fills the file system of --small-disk, which must be under 1 GB and hold
nothing else. Root on Linux needs no such option: it gets a tmpfs.
"""

import argparse
import contextlib
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import requests

from benchmarks.live_site import Site, made_up_pairs, site
from benchmarks.postgres import Postgres, postgres
from benchmarks.server import free_port
from benchmarks.waiting import wait_for

_JOBS = "SELECT count(*) FROM django_tasks_database_dbtaskresult WHERE"
_NEWEST_MODEL = "SELECT coalesce(max(id), 0) FROM corpus_app_trainedmodel"

Fault = Callable[[Site], None]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--postgres", action="store_true", help="Start a PostgreSQL for it.")
    parser.add_argument("--small-disk", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    with contextlib.ExitStack() as stack:
        database = stack.enter_context(postgres()) if arguments.postgres else None
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        ours = stack.enter_context(site(folder, database.new_database() if database else ""))
        disk = arguments.small_disk or stack.enter_context(_tmpfs(folder / "disk"))
        if disk and shutil.disk_usage(disk).total > 2**30:
            sys.exit(f"{disk} is on too large a disk to fill.")
        ours.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=disk)))
        ours.environment["LANGGEH_DATA_DIR"] = str(ours.folder)
        stack.callback(ours.kill)
        _run(ours, database, may_fill=bool(disk))


def _run(ours: Site, database: Postgres | None, may_fill: bool) -> None:
    ours.fill(reviewed=2100, unreviewed=2000)
    # With a site admin there, `serve` loads no sample.
    ours.run("createsuperuser", "--noinput", "--username", "owner", "--email", "")
    ours.url = f"http://127.0.0.1:{free_port()}"
    _serve(ours)
    faults: dict[str, Fault] = {"Server killed": _kill_server, "Workers killed": _kill_workers}
    if database:
        faults["PostgreSQL crashed"] = partial(_crash_database, database, ours.log_in("admin"))
    trials = {"Server killed during saves": partial(_during_saves, _kill_server)}
    if database:
        trials["PostgreSQL crashed during saves"] = partial(
            _during_saves, faults["PostgreSQL crashed"]
        )
    for name, fault in faults.items():
        trials[f"{name} during an import"] = partial(_during_import, fault)
        trials[f"{name} during training"] = partial(_during_training, fault)
        trials[f"{name} during a release"] = partial(_during_release, fault)
    if may_fill:
        trials["Disk filled"] = partial(_fill_disk)
    else:
        print("The full-disk trial is left out: it needs --small-disk.")
    for name, trial in trials.items():
        with ours.annotating(pause=0.05 if "saves" in name else 1):
            outcome = trial(ours)
            ours.wait_for_saves(4)
        print(f"{name}: {outcome}.", flush=True)
    wait_for(lambda: not ours.value(f"{_JOBS} finished_at IS NULL"), "every job to end")
    ours.api("POST", "translate/", json={"source": "nan", "text": "伊欲來"}).raise_for_status()
    assert "Traceback" not in ours.log.read_text("utf-8"), "The log holds a traceback."
    print(f"In the end, {ours.check_saves()}. Refusals:")
    for (status, text), count in ours.replies.items():
        if text:
            print(f"  {count} × {status} {text}")


def _serve(ours: Site) -> None:
    ours.start("serve", "--port", ours.url.rpartition(":")[2])
    ours.wait_until_healthy()


def _kill_server(ours: Site) -> None:
    ours.kill()
    _serve(ours)


def _kill_workers(ours: Site) -> None:
    ours.kill(*(c for c in ours.processes[-1].children() if "spawn_main" in str(c.cmdline())))


def _crash_database(database: Postgres, person: requests.Session, ours: Site) -> None:
    database.crash()
    editor = f"{ours.url}/corpora/main/align/"
    page, reply = person.get(editor), person.get(editor, headers={"HX-Request": "true"})
    assert page.status_code == 503 and "database is not answering" in page.text
    assert "database is not answering" in reply.json()["error"]
    assert requests.get(f"{ours.url}/health/").json()["database"] is False
    time.sleep(2)
    database.start()
    ours.wait_until_healthy()


def _during_saves(fault: Fault, ours: Site) -> str:
    for _ in range(2):
        ours.wait_for_saves()
        fault(ours)
    return "twice, and saving went on"


def _during_import(fault: Fault, ours: Site) -> str:
    def status() -> dict[str, object]:
        return dict(ours.api("GET", f"/jobs/{job}/").json())

    text, before = made_up_pairs(6000), ours.api("GET", "documents/").json()["results"]
    job = ours.api("POST", "imports/", files={"file": ("big.txt", text)}).json()["id"]
    hidden = "SELECT count(*) FROM corpus_app_document WHERE is_hidden AND NOT is_discarded"
    wait_for(lambda: ours.value(hidden), "the import to start storing")
    fault(ours)
    wait_for(lambda: status()["state"] == "failed", "the import to say that it failed")
    assert len(ours.api("GET", "documents/").json()["results"]) == len(before)
    wait_for(lambda: not ours.value(hidden), "the half-made document to be erased")
    said = status()["problems"]
    job = ours.api("POST", "imports/", files={"file": ("big.txt", text)}).json()["id"]
    wait_for(lambda: status()["state"] == "done", "the second try")
    ours.api("DELETE", f"/jobs/{job}/").raise_for_status()
    return f"it said {said}, left nothing, and worked when sent again"


def _during_training(fault: Fault, ours: Site) -> str:
    training = f"{_JOBS} status = 'RUNNING' AND task_path LIKE '%retrain'"
    wait_for(lambda: ours.value(training), "training to start")
    fault(ours)
    _wait_for_a_new_model(ours)
    return "training started again, and stored a new model"


def _wait_for_a_new_model(ours: Site) -> None:
    before = ours.value(_NEWEST_MODEL)
    wait_for(lambda: ours.value(_NEWEST_MODEL) > before, "a new model")


def _during_release(fault: Fault, ours: Site) -> str:
    def ended() -> str | None:
        state = ours.api("GET", f"releases/{name}/").json()["state"]
        return None if state == "building" else str(state)

    name = f"v{time.time_ns()}"
    ours.api("POST", "releases/", json={"name": name}).raise_for_status()
    started = f"SELECT started_at FROM corpus_app_release WHERE name = '{name}'"
    wait_for(lambda: ours.value(started), "the release to start")
    fault(ours)
    outcome = "it finished"
    if wait_for(ended, "the release to end") == "failed":
        assert ours.api("GET", f"releases/{name}/download/").status_code == 404
        ours.api("POST", "releases/", json={"name": name}).raise_for_status()
        assert wait_for(ended, "the second try") == "frozen"
        outcome = "it said that it had failed, offered no file, and was made again"
    digest = hashlib.sha256(ours.api("GET", f"releases/{name}/download/").content).hexdigest()
    assert digest == ours.api("GET", f"releases/{name}/").json()["sha256"]
    return outcome


def _fill_disk(ours: Site) -> str:
    filler = ours.folder / "filler"

    def fill() -> None:
        with contextlib.suppress(OSError), filler.open("ab", buffering=0) as file:
            while True:
                file.write(bytes(2**20))

    def upload_is_refused() -> bool:
        # Again each time, since a job may have deleted an old model.
        fill()
        file = ("big.txt", made_up_pairs(3000))
        return "disk is full" in ours.api("POST", "imports/", files={"file": file}).text

    def save_is_refused() -> bool:
        fill()
        return any("disk is full" in text for _, text in list(ours.replies))

    wait_for(upload_is_refused, "an upload to be refused")
    assert requests.get(f"{ours.url}/health/").json()["disk"] is False
    with ours.annotating(pause=0):
        if ours.database_url:
            ours.wait_for_saves()
        else:
            wait_for(save_is_refused, "a save to be refused")
    fill()
    try:
        ours.run("backup", "-o", ours.folder / "backup.zip")
    except RuntimeError as error:
        assert "disk is full" in str(error) and not list(ours.folder.glob("*backup.zip*"))
    else:
        raise AssertionError("A backup claimed to fit on a full disk.")
    filler.unlink()
    ours.wait_until_healthy()
    _wait_for_a_new_model(ours)
    saves = "saves went on" if ours.database_url else "so did saves"
    return f"an upload and a backup said so, {saves}, and all resumed without a restart"


@contextlib.contextmanager
def _tmpfs(folder: Path) -> Iterator[Path | None]:
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=500m", "tmpfs", str(folder)]
    if sys.platform != "linux" or os.geteuid() or subprocess.run(mount).returncode:
        yield None
        return
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


if __name__ == "__main__":
    main()
