"""The scale benchmark's requests that change something, in an order that people might use."""

import json
import re
from typing import Any
from urllib.parse import parse_qsl
from uuid import uuid4

import requests

from benchmarks.scale_api import next_to_cut
from benchmarks.server import PASSWORD, pair_in, work_of
from benchmarks.stopwatch import Visitor, found_in

_NEW_PASSWORD = {f"{new}password{n}": PASSWORD for new in ("", "new_") for n in (1, 2)}


def change_everything(browser: Visitor, api: Visitor) -> None:
    """Can be run again and again."""
    for part in _people, _aligning, _practice, _corrections, _files, _glossary, _translating:
        part(browser)
    _through_the_api(api)


def start_long_jobs(browser: Visitor, api: Visitor) -> None:
    """Last of all, since they keep the workers busy, and take the release away."""
    browser.submit("releases/1/publish/", public="on")
    api.send("PUT", "releases/1/public/", json={"is_public": False})
    browser.submit("releases/1/withdraw/")
    browser.submit("evaluation/start/")
    api.send("POST", "evaluation/", 202)
    api.send("POST", "releases/", 202, json={"name": "2", "documents": [1]})
    api.send("DELETE", "releases/2/", 204)
    browser.submit("new-release/", name="3", documents=[1], freeze="on")
    browser.submit("documents/1/delete/", title=api.get("/api/documents/1/").json()["title"])


def _people(admin: Visitor) -> None:
    newcomer, name = Visitor(admin.watch, requests.Session()), uuid4().hex
    admin.submit("members/invitations/", role=2, days=7)
    page = admin.get("members/")
    newcomer.get(invitation := found_in(page, r'[^"]*/join/[^"]*')[0])
    newcomer.submit(invitation, username=name, **_NEW_PASSWORD)
    admin.submit(found_in(page, r'[^"]*/revoke/')[0])
    newcomer.send("POST", "/accounts/tokens/", data={"name": name})
    newcomer.submit(found_in(newcomer.get("/accounts/tokens/"), r'[^"]*/revoke/')[0])
    newcomer.submit("/accounts/password/", old_password=PASSWORD, **_NEW_PASSWORD)
    newcomer.submit("/language/", language="zh-hant")
    newcomer.submit("/accounts/logout/")
    newcomer.get("/accounts/login/")
    newcomer.submit("/accounts/login/", username=name, password=PASSWORD)
    newcomer.get("/setup/wrong/", status=404)

    member = max(map(int, re.findall(r"/members/(\d+)/role/", admin.get("members/").text)))
    admin.submit(f"members/{member}/role/", role=3)
    link = found_in(admin.ask(f"members/{member}/password/"), r'[^"]*/reset/[^"]*')[0]
    newcomer.submit(link, **_NEW_PASSWORD)
    admin.submit("assignments/", people=member, people_each=1)
    admin.submit("assignments/1/", people=member)
    admin.submit("assignments/take-back/")
    admin.submit(f"members/{member}/remove/")
    admin.submit("/new-corpus/", name=name, slug=name, source_language="nan", target_language="cmn")
    admin.submit(f"/corpora/{name}/settings/delete/", name=name)


def _aligning(browser: Visitor) -> None:
    pair = pair_in(browser.get("align/"))
    cut = {"source_cut": 1, "target_cut": 1}
    while min(map(len, pair["work"]["sides"])) < 2:
        pair = browser.watch.ours.confirm_and_next(browser.session, pair)
    browser.ask(f"{pair['url']}boundary/", version=pair["version"], **cut)
    browser.ask(f"{pair['url']}boundary/undo/", version=pair["version"] + 1)

    payloads = re.findall(r'type="application/json">(.*?)</script>', browser.get("sheet/").text)
    rows = next(rows for rows in map(json.loads, payloads) if isinstance(rows, list))
    fields = {"form-TOTAL_FORMS": len(rows), "form-INITIAL_FORMS": 0}
    for number, row in enumerate(rows):
        sent = {"pair": row["id"], "version": row["version"], "work": work_of(row), "is_ticked": 1}
        fields |= {f"form-{number}-{name}": value for name, value in sent.items()}
    browser.ask("sheet/", **fields)


def _practice(browser: Visitor) -> None:
    browser.submit("practice/", name=uuid4().hex, size=20)
    practice_set = found_in(browser.get("practice/"), r'[^"]*/practice/\d+/')[-1]
    exercise = pair_in(browser.get(practice_set))
    fields = {"work": work_of(exercise), "version": 0, "side": 0, "position": 0}
    browser.ask(f"{exercise['url']}edit/", edit="retype", text="个", **fields)
    browser.ask(f"{exercise['url']}save/", **fields)
    browser.get(f"{practice_set}mistakes/")
    browser.get(f"{practice_set}scores.csv")
    browser.submit(f"{practice_set}delete/")


def _corrections(browser: Visitor) -> None:
    query = "?query=學生&kind=replace&corrected_side=0&replacement=學員"
    seen = found_in(browser.get(f"search/correct/{query}"), r"\d+-\d+-\d+")[:10]
    fields = {"seen": seen, "request_id": str(uuid4()), **dict(parse_qsl(query[1:]))}
    applied = browser.send("POST", f"search/correct/apply/{query}", 302, "10", data=fields)
    browser.get(correction := applied.headers["Location"])
    browser.submit(f"{correction}undo/")


def _files(browser: Visitor) -> None:
    for way_out in "undo", "withdraw", "delete":
        job, document = _imported(browser, _rows())
        browser.submit(document, title="Small", is_publishable="on")
        browser.submit(f"{document}definitions/")
        first = found_in(browser.get(f"{document}pairing/"), r'(?<=data-id=")\d+')[0]
        browser.ask(f"{document}pairing/", operation="pair-again", pairs=f"{first}:0", side=0)
        browser.submit(f"{job if way_out == 'undo' else document}{way_out}/", title="Small")


def _glossary(browser: Visitor) -> None:
    browser.submit("glossary/import/", {"file": ("terms.tsv", _rows())})
    withdraw = found_in(browser.get("glossary/"), r'[^"]*/withdraw/')[-1]
    browser.submit(withdraw.removesuffix("withdraw/"), title="Terms")
    browser.submit(withdraw)
    browser.submit("glossary/variants/", word="學生", variant="斈生")
    newest = re.findall(r'name="variant" value="(\d+)"', browser.get("glossary/variants/").text)[0]
    browser.submit("glossary/variants/remove/", variant=newest)
    note = {"kind": "phrases", "side": 0, "key": "的", "version": 0, "status": "approved"}
    browser.submit("dictionary/note/", **note)


def _translating(browser: Visitor) -> None:
    _imported(browser, f"學生 {uuid4().int} 去 學校 。", holds=0)
    page = browser.get("drafts/", note="one waiting")
    version = re.findall(r'name="version" value="(\d+)"', page.text)[0]
    browser.ask(found_in(page, r'[^"]*/drafts/\d+/')[0], version=version, text="學生 去 學校 。")
    browser.ask("translate/suggest/", source="nan", text=str(uuid4().int), correction="學生")
    for undo in {}, {"undo": "on"}:
        block = {"source": "nan", "phrase": "學生", "translation": "學生", **undo}
        browser.send("POST", "translate/block/", 204, data=block, htmx=True)
    browser.get("dictionary/", note="after those changes")
    browser.get("search/?query=學生", note="after those changes")


def judge(browser: Visitor) -> None:
    digest = found_in(browser.get("evaluation/judge/"), "[0-9a-f]{32}")[0]
    browser.ask("evaluation/judge/", digest=digest, verdict="same")


def _through_the_api(api: Visitor) -> None:
    def change(method: str, action: str, pair: Any, **more: Any) -> Any:
        body = {"version": pair["version"], "links": pair["links"], **more}
        return api.send(method, f"/api/pairs/{pair['id']}/{action}/", json=body).json()

    pair = api.send("POST", "next/").json()
    api.send("POST", f"/api/pairs/{pair['id']}/skip/", 204)
    pair = change("POST", "flag", change("PUT", "draft", pair))
    change("PUT", "alignment", change("POST", "exclude", pair, reason="definition"))

    half = change("POST", "boundary", next_to_cut(api), source_cut=1, target_cut=0)
    change("POST", "back-to-drafts", half)

    api.send("PATCH", ".", json={"requires_approval": True})
    student = Visitor(api.watch, api.watch.ours.log_in("student0"))
    submitted = pair_in(student.get("align/", note="with approval"))
    fields = {"version": submitted["version"], "work": work_of(submitted)}
    student.ask(f"{submitted['url']}save/", outcome="confirm", **fields)
    change("POST", "return", api.send("POST", "next/?task=review").json(), comment="Again.")
    api.send("PATCH", ".", json={"requires_approval": False})

    for way_out in "job", "document":
        upload: Any = {"files": {"file": ("small.tsv", _rows())}, "data": {"preview": True}}
        job = f"/api/jobs/{api.send('POST', 'imports/', 202, **upload).json()['id']}/"
        api.send("POST", f"{job}store/", 202)
        document = f"/api/documents/{api.get(job).json()['documents'][0]}/"
        api.send("PATCH", document, json={"licence": "CC0"})
        first = api.get(
            f"pairs/?document={document.split('/')[-2]}", note="a small document"
        ).json()["results"][0]
        api.send("POST", f"{document}pairing/", json={"operation": "pair-again", "pairs": [first]})
        api.send("DELETE", job if way_out == "job" else document, 204)


def _imported(browser: Visitor, text: str, **fields: Any) -> tuple[str, str]:
    """The addresses of the job, and of its document."""
    job = browser.submit(
        "import/", {"file": ("small.txt" if fields else "small.tsv", text)}, **fields
    )
    browser.get(job)
    columns = {} if fields else {"has_header": "on", "source": 1, "target": 2}
    browser.submit(job, None, store="on", is_publishable="on", **columns)
    return job, found_in(browser.get("."), r'[^"]*/documents/\d+/')[-1]


def _rows() -> str:
    """A table that no earlier import has held."""
    mark = uuid4().int % 10**9
    return "nan\tcmn\n" + "".join(f"學生 {mark} {n}\t學生 {mark} {n}\n" for n in range(20))
