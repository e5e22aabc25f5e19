"""Discord's own OpenAPI schema, as a check on what the bot sends."""

import json
from functools import cache

from jsonschema import Draft202012Validator

from tests.support.shared import shared


@cache
def _document():
    document = json.loads(shared("discord/openapi.json").read_bytes())
    # Discord takes an index as an upload's id, although its schema does not say so.
    properties = document["components"]["schemas"]["MessageAttachmentRequest"]["properties"]
    properties["id"] = {"type": ["integer", "string"]}
    return document


def check_request(method, path, body):
    document = _document()
    schema = document["paths"][path][method]["requestBody"]["content"]["application/json"]["schema"]
    Draft202012Validator(schema | {"components": document["components"]}).validate(body)


def check_callback(body):
    check_request("post", "/interactions/{interaction_id}/{interaction_token}/callback", body)
