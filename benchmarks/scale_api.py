"""The scale benchmark's changes through the API, but for those to one pair's alignment."""

from typing import Any
from uuid import uuid4

from benchmarks.stopwatch import Visitor

_VARIANTS = {"variants": ("v.json", '{"1": ["儂"]}'), "headwords": ("h.csv", "主編碼,詞目\n1,人\n")}


def change_through_the_api(api: Visitor) -> None:
    """Can be run again and again."""
    for part in _team, _practice, _boundaries, _corrections, _word_lists, _translating, _erasing:
        part(api)


def _post(api: Visitor, path: str, status: int = 200, **body: Any) -> Any:
    reply = api.send("POST", path, status, json=body)
    return reply.content and reply.json()


def _listed(api: Visitor, path: str) -> list[Any]:
    return list(api.get(path).json()["results"])


def _team(api: Visitor) -> None:
    invitation = _post(api, "invitations/", 201, role="annotator")
    api.send("DELETE", f"invitations/{invitation['id']}/", 204)
    api.watch.ours.add_member("guest", "big", "viewer")
    guest = next(member["id"] for member in _listed(api, "members/") if member["role"] == "viewer")
    api.send("PUT", f"members/{guest}/", json={"role": "annotator"})
    _post(api, "assignments/", people=[guest])
    api.send("PUT", "assignments/1/", json={"people": [guest]})
    api.send("DELETE", "assignments/", 204)
    api.send("DELETE", f"members/{guest}/", 204)


def _practice(api: Visitor) -> None:
    url = f"practice/{_post(api, 'practice/', 201, name=uuid4().hex, size=20)['id']}/"
    exercise = api.get(f"{url}next/").json()
    _post(api, f"{url}{exercise['id']}/", **exercise)
    api.send("DELETE", url, 204)


def next_to_cut(api: Visitor) -> Any:
    """A pair that is long enough to have a boundary inside each side."""
    pair = _post(api, "next/")
    while min(len(pair["source"]), len(pair["target"])) < 2:
        pair = _post(api, "next/")
    return pair


def _boundaries(api: Visitor) -> None:
    pair = next_to_cut(api)
    url = f"/api/pairs/{pair['id']}/boundary/"
    pair = _post(api, url, version=pair["version"], source_cut=1, target_cut=1)
    _post(api, f"{url}undo/", version=pair["version"])


def _corrections(api: Visitor) -> None:
    wanted = {"query": "學生", "language": "nan", "kind": "replace", "text": "學員"}
    seen = [
        change["seen"] for change in _post(api, "corrections/preview/", 200, **wanted)["changes"]
    ]
    made = _post(api, "corrections/", 202, **wanted, seen=seen[:10], request_id=str(uuid4()))
    api.get(url := f"corrections/{made['id']}/")
    api.get(f"{url}pairs/")
    api.send("DELETE", url, 202)


def _word_lists(api: Visitor) -> None:
    api.send("POST", "glossaries/", files={"file": ("a.tsv", f"nan\tcmn\n{uuid4().int}\t一\n")})
    url = f"glossaries/{_listed(api, 'glossaries/')[-1]['id']}/"
    api.send("PATCH", url, json={"licence": "CC0"})
    api.send("DELETE", url, 204)
    api.send("POST", "variants/import/", files=_VARIANTS)
    _post(api, "variants/", word="學生", variant="斈生仔")
    api.send("DELETE", f"variants/{_listed(api, 'variants/')[0]['id']}/", 204)
    article = _listed(api, "dictionary/articles/?kind=phrases&query=學生")[0]
    note = {"status": "approved", "text": uuid4().hex, "kind": "phrases", "key": article["key"]}
    version = article["note"]["version"] if article["note"] else 0
    api.send("PUT", "dictionary/note/", json=note | {"version": version})


def _translating(api: Visitor) -> None:
    text = {"file": ("one.txt", f"學生 {uuid4().int} 去 學校 。")}
    api.send("POST", "imports/", 202, files=text, data={"only_language": "nan"})
    sentence = _post(api, "next-to-translate/")
    url = f"/api/pairs/{sentence['id']}/translation/"
    api.send("PUT", url, json=sentence | {"text": "學生 去 學校 。"})
    _post(api, "suggestions/", source=str(uuid4().int), target="學生")
    block = _post(api, "blocks/", source="nan", phrase="學生", translation="學生")
    api.send("DELETE", f"blocks/{block['id']}/", 204)
    verdict = _listed(api, "evaluation/unjudged/")[0] | {"is_alternate": True}
    api.send("PUT", "evaluation/verdicts/", 204, json=verdict)


def _erasing(api: Visitor) -> None:
    name = uuid4().hex
    _post(api, "/api/corpora/", 201, slug=name, name=name)
    table = {"file": ("a.tsv", "nan\tcmn\n落雨\t下雨\n")}
    job = api.send("POST", f"/api/corpora/{name}/imports/", 202, files=table, data={"title": name})
    _post(api, f"/api/documents/{job.json()['documents'][0]}/erase/", 204, title=name)
    _post(api, f"/api/corpora/{name}/erase/", 204, name=name)
