"""The scale benchmark's requests that change nothing."""

import json

from benchmarks.stopwatch import Visitor

_PAGES = """
    / /health/ /api/ /new-corpus/ /accounts/tokens/ /accounts/password/
    . settings/ members/ assignments/ inbox/ dashboard/ proposals/ practice/ import/ export/
    align/ align/?order=doubtful align/?order=document sheet/ drafts/ align/1/ align/1/history/
    align/1/history/1/ align/1/boundary/?with-next pairs/ pairs/?page=999999
    pairs/?state=unreviewed pairs/?annotator=1 documents/1/ documents/2/definitions/
    documents/1/pairing/ documents/1/pairing/?go=last
    search/?query=學生 search/?query=的 search/?query=gua search/?query=的&page=999999
    search/summary/?query=學生 search/summary/?query=的 search/corrections/
    dictionary/ dictionary/?query=學生 dictionary/?query=的 dictionary/?page=999999
    dictionary/?entry_class=unlinked dictionary/entry/?source=nan&key=的
    dictionary/entry/pairs/?source=nan&key=的&translation=的 dictionary/new-terms/
    dictionary/browse/ dictionary/browse/?query=學生 dictionary/browse/?key=的
    resources/ glossary/variants/ search/?query=ha̍k-sing search/?query=的&whole_words=on
    glossary/ glossary/import/ translate/ translate/?source=nan&text=學生今仔日欲去學校
    translate/sentences/?source=nan&phrase=學生&translation=學生
    translate/sentences/?source=nan&phrase=生今&translation=生今
    evaluation/ evaluation/judge/ releases/ releases/1/ new-release/
    assignments/1/ progress/ glossary/1/ evaluation/verdicts/ dictionary/browse/?kind=phrases
"""
_API = """
    /api/corpora/ . members/ documents/ /api/documents/1/ pairs/ pairs/?state=unreviewed
    /api/pairs/1/ /api/pairs/1/history/ concordance/?query=學生 dictionary/ dictionary/?query=學生
    glossary/ resources/ jobs/ releases/ releases/1/ /api/schema/ invitations/ assignments/ inbox/
    activity/ practice/ corrections/ concordance/summary/?query=的 glossaries/ variants/ blocks/
    dictionary/articles/ dictionary/articles/?query=的 dictionary/new-terms/ evaluation/
    evaluation/unjudged/ evaluation/verdicts/ /api/documents/2/definitions/ /api/pairs/1/?words=true
"""
_QUESTIONS = {
    "proposals/": {"pairs": [{"source": "學生今仔日欲去學校", "target": "學生今天要去學校"}]},
    "convert/": {"to": "tailo", "texts": ["學生今仔日欲去學校"]},
    "spacing/": {"language": "nan", "texts": ["學生今仔日欲去學校"]},
    "translate/": {"source": "nan", "text": "學生今仔日欲去學校"},
}
_WORK = json.dumps({"source": ["學生", "的"], "target": ["學生", "的"], "links": [[1, 1]]})


def read_everything(browser: Visitor, api: Visitor) -> None:
    for path in _PAGES.split():
        browser.get(path)
    for tool in "uses/", "edit/":
        browser.ask(f"align/1/{tool}", work=_WORK, side=0, position=1, edit="retype", text="个")
    browser.ask("align/1/readings/", work=_WORK, script="poj")
    browser.send("POST", "new-release/", data={"documents": [1, 2]}, htmx=True, note="its plan")
    for path in _API.split():
        api.get(path)
    for path, body in _QUESTIONS.items():
        api.send("POST", path, json=body)
    api.get("/api/nowhere/", status=404)


def download_everything(browser: Visitor, api: Visitor) -> None:
    """Timed to the last byte."""
    for path in "export/jsonl/", "documents/1/export/?type=txt", "releases/1/download/":
        browser.get(path)
    for extension in "tsv", "xlsx", "json", "lift":
        browser.get(f"dictionary/nan.{extension}", note=extension)
    for path in (
        "export/?format=jsonl",
        "dictionary/export/",
        "/api/documents/1/export/?format=txt",
        "releases/1/download/",
    ):
        api.get(path)
