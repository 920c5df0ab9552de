"""Values that a database or an encoder would choke on never give a 5xx, wherever they are sent."""

import json
import re
from html.parser import HTMLParser
from itertools import product
from urllib.parse import parse_qsl, quote, urlencode, urljoin, urlsplit

import pytest
from django.contrib.auth.models import User

from tests import site_map
from tests.site_map import RULES, address, client_of, parameters_of, routes, undone

ROUTES = dict(routes())
HUGE = 10**30
# As they stand in an address or a form. The last is the bytes of half a surrogate pair.
ENCODED = [str(HUGE), "9" * 5000, "a%00b", "%ED%A0%80"]
BODIES = {
    ("PUT", "api_alignment"): {"version": 1, "links": [[1, 1]], "source": ["a"], "request_id": "a"},
    ("POST", "api_flag"): {"version": 1, "comment": "a"},
    ("POST", "api_pairing"): {
        "operation": "pair-again",
        "pairs": [{"id": "pair_id", "version": 1}],
    },
    ("POST", "api_corpora"): {"slug": "new", "name": "a", "source_language": "hak"},
    ("PATCH", "api_corpus"): {"description": "a", "second_opinion_percent": 5},
    ("PATCH", "api_document"): {"title": "a", "credit": "a"},
    ("POST", "api_spacing"): {"language": "nan", "texts": ["a"]},
    ("POST", "api_convert"): {"to": "tailo", "texts": ["a"]},
    ("POST", "api_proposals"): {"pairs": [{"source": "a", "target": ["a"]}]},
    ("POST", "api_translate"): {"source": "nan", "text": "a"},
    ("PUT", "api_note"): {"key": "暗號", "status": "hidden", "text": "a", "version": 0},
    ("POST", "api_invitations"): {"role": "viewer", "days": 7},
    ("PUT", "api_assignment"): {"people": ["user_id"]},
    ("POST", "api_assignments"): {"people": ["user_id"], "people_each": 1},
    ("POST", "api_practice"): {"name": "a", "size": 1, "document": "document_id"},
    ("POST", "api_answer"): {"source": ["暗號來矣"], "target": ["密碼來了"], "links": [[1, 1]]},
    ("POST", "api_boundary"): {"version": 1, "source_cut": 1, "target_cut": 1},
    ("POST", "api_variants"): {"word": "a", "variant": "b"},
    ("PATCH", "api_one_glossary"): {"title": "a", "credit": "a"},
    ("POST", "api_preview_correction"): {
        **{"query": "暗號", "language": "nan", "kind": "replace", "text": "a"},
        "document": "document_id",
    },
    ("POST", "api_blocks"): {"source": "nan", "phrase": "a", "translation": "b"},
    ("POST", "api_suggest"): {"source": "a", "target": "b", "target_draft": "b"},
    ("POST", "api_resources"): {"key": "itaigi"},
    ("POST", "api_releases"): {"name": "a", "documents": ["document_id"]},
}


@pytest.fixture
def values(db):
    return site_map.fill_corpus()[1]


@pytest.fixture
def owner(values):
    return client_of(User.objects.get(username="Hush-owner"))


class Requests(HTMLParser):
    """The (method, address, fields) that a page's forms and links would send."""

    def __init__(self, url, html):
        super().__init__()
        self.url, self.found, self.fields = url, [], {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            method = "POST" if "hx-post" in given else given.get("method", "get").upper()
            target = given.get("hx-post") or given.get("hx-get") or given.get("action", "")
            self.fields = {}
            self.found.append((method, urljoin(self.url, target), self.fields))
        elif tag in ("input", "select", "textarea", "button") and given.get("name"):
            self.fields.setdefault(given["name"], given.get("value") or "1")
            self.fields.pop("csrfmiddlewaretoken", None)
        elif tag == "a" and not (link := urlsplit(urljoin(self.url, given.get("href")))).netloc:
            self.found.append(("GET", link.path, dict(parse_qsl(link.query))))


def status_of(client, method, url, body="", kind="application/x-www-form-urlencoded"):
    with undone():
        reply = client.generic(method, url, body, kind)
        reply.getvalue()
    return reply.status_code


def spoiled(value, bad):
    """Each way to put `bad` in the place of one part of a JSON value."""
    yield bad
    if isinstance(value, dict):
        for key in value:
            yield from ({**value, key: part} for part in spoiled(value[key], bad))
    elif isinstance(value, list):
        yield from ([part, *value[1:]] for part in spoiled(value[0], bad))


def test_in_the_path(owner, values):
    methods = [(name, method) for name, method, _ in RULES]
    methods += product(site_map.FOR_ANYONE + site_map.FOR_ACCOUNTS, ["GET", "POST"])
    failed = [
        (method, name, parameter, bad[:10])
        for name, method in methods
        for parameter, bad in product(parameters_of(ROUTES[name]), ENCODED)
        if parameter != "slug" or name in ("corpus", "api_corpus")
        if status_of(owner, method, address(ROUTES[name], values | {parameter: bad})) // 100 != 4
    ]
    assert not failed, "\n".join(map(str, failed))


def test_in_each_field_of_every_page_s_forms_and_links(owner, values):
    pages = [(owner, name) for name, method, _ in RULES if method == "GET" and "api_" not in name]
    pages += [(owner, "tokens"), (owner, "new_corpus")]
    pages += [(client_of(None), name) for name in ("login", "join", "setup")]
    found = {}
    for client, name in pages:
        url = address(ROUTES[name], values)
        with undone():
            reply = client.get(url, {"query": "暗號", "key": "暗號"})
            html = reply.text if "html" in reply["Content-Type"] else ""
        for method, target, fields in [("GET", url, {"page": 1}), *Requests(url, html).found]:
            found |= {(method, target.split("?")[0], name): (client, fields) for name in fields}
    assert len(found) > 100

    failed = []
    for ((method, url, name), (client, fields)), bad in product(found.items(), ENCODED):
        sent = f"{urlencode({k: v for k, v in fields.items() if k != name})}&{quote(name)}={bad}"
        where = (f"{url}?{sent}",) if method == "GET" else (url, sent)
        if status_of(client, method, *where) >= 500:
            failed.append((method, url, name, bad[:10]))
    assert not failed, "\n".join(map(str, failed))


def test_in_the_django_admin(values):
    root = client_of(User.objects.create_superuser("root"))
    for url, bad in product(["user/%s/change/", "user/?q=%s", "user/?id__in=%s"], ENCODED):
        assert status_of(root, "GET", "/admin/auth/" + url % bad) < 500, (url, bad[:10])


def test_in_each_query_parameter_of_the_api(owner, values):
    failed = [
        (path, parameter["name"], bad[:10])
        for path, operations in owner.get("/api/schema/").json()["paths"].items()
        for method, operation in operations.items()
        for parameter, bad in product(operation.get("parameters", ()), ENCODED)
        if parameter["in"] == "query"
        for url in [f"{path.format(**values)}?query=a&format=tsv&{parameter['name']}={bad}"]
        if status_of(owner, method.upper(), url) >= 500
    ]
    assert not failed, "\n".join(map(str, failed))


@pytest.mark.parametrize(("method", "name"), BODIES)
def test_in_each_part_of_a_json_body(owner, values, method, name):
    def status(body):
        text = re.sub(r'"(\w+_id)"(?!:)', lambda found: str(values[found[1]]), json.dumps(body))
        return status_of(owner, method, address(ROUTES[name], values), text, "application/json")

    body = BODIES[method, name]
    assert status(body) < 300
    for bad in "a\0b", "\ud800", {"\0": 1}:
        assert {status(one) for one in spoiled(body, bad)} == {400}
    for bad in HUGE, -HUGE, float("inf"), float("nan"), None, [], "\u200b":
        assert max(status(one) for one in spoiled(body, bad)) < 500, bad


@pytest.mark.parametrize(
    "body",
    [b"[" * 100_000, b'{"version": %s}' % (b"9" * 5000), b"\xff\xfe\xfd", b"{}" + b" " * 2**20],
    ids=["deep", "long number", "not text", "too large"],
)
def test_in_the_body_as_a_whole(owner, values, body):
    url = address(ROUTES["api_document"], values)
    assert status_of(owner, "PATCH", url, body, "application/json") == 400
