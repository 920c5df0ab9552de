"""The scale benchmark's queries, trees, document profiles and possible mistakes."""

import json
from uuid import uuid4

from benchmarks.stopwatch import Visitor, found_in

_PAGES = """
    query/ query/?query=學生 query/?query=的 query/?query=的&order=right query/?view=frequencies
    query/?query=的&view=collocates query/?query=學生&download=xlsx query/codes/
    trees/1/ treebanks/ documents/1/profile/ documents/2/profile/ polarity/ polarity/download/
    proposals/?reason=negation
"""
_API = """
    query/?query=學生 query/?query=的 query/frequencies/ query/collocates/?query=的 query/codes/
    /api/pairs/1/trees/ treebanks/ /api/documents/1/profile/ polarity/ differences/ mistakes/
"""
_WORK = json.dumps({"source": ["學生", "的"], "target": ["學生", "的"], "links": [[1, 1]]})
_LEXICON = {"file": ("polarity.tsv", "word\tpolarity\n好\t1\n歹\t-1\n")}


def read_research(browser: Visitor, api: Visitor) -> None:
    for visitor, paths in (browser, _PAGES), (api, _API):
        for path in paths.split():
            visitor.get(path)
    browser.ask("align/1/tags/", work=_WORK)


def download_research(browser: Visitor, api: Visitor) -> None:
    browser.get("treebanks/?side=1&document=2")
    api.get("treebanks/export/?document=2")


def change_research(browser: Visitor, api: Visitor) -> None:
    hit = api.get("query/?query=學生").json()["results"][0]
    code = {name: hit[name] for name in ("pair", "text", "occurrence")} | {"code": "noun"}
    browser.ask("query/code/", side=0, **code)
    api.send("PUT", "query/codes/", 204, json=code | {"language": "nan"})

    # A small corpus has too few of these for every round.
    differences = api.get("differences/").json()["results"]
    for first in differences[:1]:
        browser.submit(f"align/{first['pair_id']}/dismiss/", version=first["version"])
    for second in differences[1:2]:
        api.send("POST", f"/api/pairs/{second['pair_id']}/dismiss/", 204, json=second)

    browser.submit("polarity/", _LEXICON, replace="on")
    api.send("PUT", "polarity/", 204, files=_LEXICON)
    api.send("DELETE", "polarity/", 204)

    browser.submit("treebanks/", _tree(), **{"upload-side": 1})
    browser.submit(found_in(browser.get("treebanks/"), r'[^"]*/remove/')[-1])
    api.send("POST", "treebanks/", files=_tree(), data={"language": "cmn"})
    api.send("DELETE", f"treebanks/{api.get('treebanks/').json()['results'][-1]['id']}/", 204)


def _tree() -> dict[str, tuple[str, str]]:
    """One that no earlier import has held."""
    return {"file": ("one.conllu", f"1\t{uuid4().int}\t_\tNUM\t_\t_\t0\troot\t_\t_\n\n")}
