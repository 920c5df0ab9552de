"""Run the HTTPS deployment of docs/deployment.md on loopback, and check what it promises.

python -m benchmarks.deployment

Needs Linux, nginx, PostgreSQL and openssl.
"""

import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import psutil
import requests
from requests.adapters import HTTPAdapter

from benchmarks.live_site import Site, site
from benchmarks.postgres import postgres
from benchmarks.server import MANAGE, PASSWORD, free_port
from benchmarks.waiting import wait_for


class Browser(requests.Session):
    """Comes from a loopback address of its own."""

    def __init__(self, ours: Site, address: str) -> None:
        super().__init__()
        self.trust_env, self.verify, self.url = False, ours.certificate, ours.url
        adapter = HTTPAdapter()
        adapter.init_poolmanager(1, 1, source_address=(address, 0))
        self.mount("https://", adapter)

    def submit(self, path: str, **fields: str) -> requests.Response:
        self.get(self.url + path)
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"] or ""
        return self.post(self.url + path, fields, headers={"Origin": self.url})

    def log_in(self, password: str) -> int:
        return self.submit("/accounts/login/", username="teacher", password=password).status_code


def main() -> None:
    with (
        postgres() as database,
        tempfile.TemporaryDirectory() as folder,
        site(Path(folder), database.new_database()) as ours,
    ):
        front, *ports = (free_port() for _ in range(3))
        ours.url = ours.environment["LANGGEH_URL"] = f"https://127.0.0.1:{front}"
        servers = [ours.start("serve", "--port", str(port), "--no-worker") for port in ports]
        workers = [ours.start("worker") for _ in range(2)]
        _start_nginx(ours, front, ports)
        ours.wait_until_healthy()
        wait_for(lambda: ours.log.read_text("utf-8").count("/setup/") == 2, "both servers")
        assert ours.value("SELECT count(*) FROM corpus_app_corpus") == 1
        ours.run("check", "--deploy", "--fail-level", "WARNING")
        print("Two servers and two workers started at once, and `check --deploy` is clean.")
        _check_admin_link(ours)
        _check_limits(ours)
        ours.fill(reviewed=50, unreviewed=500)
        _check_new_model(ours, ports, "蟧蜈", "長腳蜘蛛")
        with ours.annotating():
            ours.wait_for_saves()
            ours.kill(servers[0], workers[0])
            ours.wait_for_saves()
        _check_new_model(ours, ports[1:], "杜定", "小蜥蜴")
        print(f"With one server and one worker killed, {ours.check_saves()}.")
        log = ours.log.read_text("utf-8")
        assert "Traceback" not in log and "蟧蜈" not in log
        assert not re.search(r"gave .* to 127\.0\.0\.9", log), "A client chose its own address."


def _start_nginx(ours: Site, front: int, ports: list[int]) -> None:
    folder = ours.scratch
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout corpus.key -out corpus.crt"
    names = "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(f"{request} {names}".split(), cwd=folder, check=True, capture_output=True)
    ours.certificate = str(folder / "corpus.crt")
    manual = (MANAGE.parent / "docs" / "deployment.md").read_text("utf-8")
    section = manual.partition("```nginx")[2].partition("```")[0]
    ours_for: dict[str, object] = {"8001": ports[0], "8002": ports[1], "/etc/ssl": folder}
    ours_for["443"] = f"127.0.0.1:{front}"
    section = re.sub("|".join(ours_for), lambda found: str(ours_for[found[0]]), section)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    section += "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{{section}}}"
    )
    ours.processes.append(psutil.Popen(["nginx", "-e", "stderr", "-c", str(folder / "nginx.conf")]))


def _check_admin_link(ours: Site) -> None:
    [path] = set(re.findall(re.escape(ours.url) + r"(/setup/\w+/)", ours.log.read_text("utf-8")))
    teacher = Browser(ours, "127.0.0.2")
    assert teacher.post(ours.url + path).status_code == 403
    page = teacher.submit(path, username="teacher", password1=PASSWORD, password2=PASSWORD)
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
    assert all(cookie.secure for cookie in teacher.cookies)
    # nginx takes the servers in turn.
    assert all("Log out" in teacher.get(ours.url).text for _ in range(4))
    log = ours.log.read_text("utf-8")
    assert "POST /setup/***/ gave 403" in log and log.count(path) == 2
    print("Both printed one admin link, which stayed out of the request log. Both take the login.")


def _check_limits(ours: Site) -> None:
    careless, other = Browser(ours, "127.0.0.3"), Browser(ours, "127.0.0.4")
    for _ in range(5):
        careless.log_in("not the password")
    careless.headers["X-Forwarded-For"] = "127.0.0.9"
    assert (careless.log_in(PASSWORD), other.log_in(PASSWORD)) == (429, 200)

    def translate(visitor: Browser) -> int:
        """With no text, which is refused at once and counts all the same."""
        return visitor.post(f"{ours.url}/api/corpora/sample/translate/", json={}).status_code

    assert any(translate(careless) == 429 for _ in range(3000))
    assert [translate(Browser(ours, "127.0.0.5")) for _ in range(2)] == [400, 400]
    print("The login and visitor limits each stopped one address, and not its neighbour.")


def _check_new_model(ours: Site, ports: list[int], source: str, target: str) -> None:
    def translation(port: int) -> Any:
        url = f"http://127.0.0.1:{port}/api/corpora/main/translate/"
        headers = {"Authorization": f"Token {ours.token}"}
        reply = requests.post(url, json={"source": "nan", "text": source}, headers=headers)
        return reply.json().get("text")

    assert all(translation(port) != target for port in ports)
    file = ("new.txt", f".da. {source}[1]\n.ma. {target}(1)\n<\\br>\n")
    ours.api("POST", "imports/", files={"file": file}, data={"as_reviewed": 1}).raise_for_status()
    wait_for(lambda: all(translation(port) == target for port in ports), "the new model")
    print(f"A phrase that a worker learned is served by {len(ports)} of {len(ports)} servers.")


if __name__ == "__main__":
    main()
