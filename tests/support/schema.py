"""Discord's own OpenAPI schema, as a check on what the bot sends."""

import json
import re
from functools import cache

import jsonschema_rs  # compiled, so that checking every reply costs little

from tests.support.shared import SHARED

OPENAPI = "discord/openapi.json"


def schema_errors(method, path, body):
    """List what the schema refuses in a request. Without the schema's file, the list is empty."""
    if body is None or not (SHARED / OPENAPI).exists():
        return []
    routes = (route for route, pattern in _routes().items() if pattern.fullmatch(path))
    validator = _validator(method.lower(), min(routes, key=lambda route: route.count("{")))
    return [
        f"the schema refuses {error.instance_path}: {error.message}"
        for error in validator.iter_errors(body)
    ]


@cache
def _document():
    document = json.loads((SHARED / OPENAPI).read_bytes())
    schemas = document["components"]["schemas"]
    # Discord takes an ID as a number too, and an index as an upload's ID.
    schemas["SnowflakeType"]["type"] = ["integer", "string"]
    # discord.py sends this bit field as Discord documents it: as text.
    command = schemas["ApplicationCommandUpdateRequest"]["properties"]
    command["default_member_permissions"] = {
        "type": ["integer", "string", "null"],
        "pattern": r"^\d+$",
    }
    return document


@cache
def _routes():
    return {route: re.compile(re.sub(r"{\w+}", "[^/]+", route)) for route in _document()["paths"]}


@cache
def _validator(method, route):
    document = _document()
    schema = document["paths"][route][method]["requestBody"]["content"]["application/json"]
    return jsonschema_rs.Draft202012Validator(
        schema["schema"] | {"components": document["components"]}
    )
