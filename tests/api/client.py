"""A client of the API that holds every reply to the schema."""

import json
import re
from functools import cache, partialmethod

from django.test import Client
from jsonschema import Draft4Validator

from corpus_app.people.tokens import create_token


class Api:
    def __init__(self, user=None):
        headers = {"Authorization": f"Token {create_token(user, 'test')}"} if user else {}
        self.client = Client(headers=headers)

    def send(self, method, path, body=None, status=200, **query):
        reply = self.client.generic(
            method,
            f"/api/{path}",
            "" if body is None else json.dumps(body),
            "application/json",
            query_params=query,
        )
        return checked(reply, status)

    get = partialmethod(send, "GET")
    post = partialmethod(send, "POST")
    put = partialmethod(send, "PUT")
    patch = partialmethod(send, "PATCH")
    delete = partialmethod(send, "DELETE")


def checked(reply, status):
    assert reply.status_code == status, reply.getvalue()
    route = re.sub(r"<\w+:(\w+)>", r"{\1}", reply.resolver_match.route)
    operation = _schema()["paths"][f"/{route}"][reply.request["REQUEST_METHOD"].lower()]
    described = operation["responses"][str(status)]
    if "content" not in described:
        assert not reply.content
        return None
    if "Content-Disposition" in reply:
        assert reply["Content-Type"].split(";")[0] in described["content"]
        return reply.getvalue()
    shape = described["content"]["application/json"]["schema"]
    Draft4Validator({**shape, "components": _schema()["components"]}).validate(reply.json())
    return reply.json()


@cache
def _schema():
    return json.loads(Client().get("/api/schema/").content, object_hook=_with_null)


def _with_null(shape):
    """OpenAPI 3.0's `nullable`, as JSON Schema says it."""
    return {"anyOf": [shape, {"type": "null"}]} if shape.get("nullable") else shape
