"""A Discord gateway and REST server on 127.0.0.1, for driving the real bot process.

It is as unkind as the real one: see `Account` for permissions and registration, and `fail`, `lose`
and `slow_down` for the network.
"""

import asyncio
import json
import math
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.support import wire
from tests.support.account import GLOBAL, Account, RefusedError
from tests.support.exchange import Exchange
from tests.support.strict import rewrite_emoji

TOKEN = "loopback.secret-token.0123456789"


@dataclass(frozen=True)
class _Request:
    method: str
    path: str
    json: object


@dataclass
class _Fault:
    path_part: str
    is_applied: bool
    status: int | str
    code: int = 0
    happened: asyncio.Event = field(default_factory=asyncio.Event)


def _json(body, status=200):
    # discord.py wants this exact content type, and trusts a 429 only with a Via header.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class Loopback:
    def __init__(self):
        self.installs = [0, 1]
        self.application = {}  # more of what the Developer Portal holds
        self.shards = 1
        self.heartbeat_ms = 41250
        self.account = Account()
        self.exchanges = {}
        self.requests = []
        self.identifies = []
        self.heartbeats = []
        self.resumes = 0
        self.connected = asyncio.Event()
        self._faults = []
        self._latency, self._uplink, self._deadline = 0, math.inf, math.inf
        self._uploads = {}
        self._socket = None
        self._refusal = None
        self._sequence = 0

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/files/{id}", self._download)
        app.router.add_route("*", "/api/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def fail(self, path_part, status, code=0):
        """Make the next request whose path holds `path_part` fail, and signal when it has."""
        self._faults.append(fault := _Fault(path_part, False, status, code))
        return fault.happened

    def lose(self, path_part, how):
        """Apply the next such request, but answer with a 502, a "reset" or "silence"."""
        self._faults.append(fault := _Fault(path_part, True, how))
        return fault.happened

    def slow_down(self, *, latency=0, bytes_a_second=math.inf):
        """Only then do the three seconds count, so that a busy machine fails no other test."""
        self._latency, self._uplink, self._deadline = latency, bytes_a_second, 3

    def upload(self, name, content, *, lost=False):
        identity = wire.new_id()
        if not lost:
            self._uploads[identity] = content
        url = f"http://127.0.0.1:{self.port}/files/{identity}"
        return {"id": identity, "filename": name, "size": len(content)} | {
            "url": url,
            "proxy_url": url,
        }

    async def slash(self, command, user=7, context=None, **options):
        data = wire.command(command, options)
        if server := next((s for s in self.account.servers if self.account.commands.get(s)), None):
            data["guild_id"] = server
        return await self.send(wire.interaction(2, data, user, **(context or {})))

    async def show_position(self, text, user=7, **more):
        """The message menu, on a message in which somebody has typed this."""
        message = wire.message({"content": text}) | more
        data = {"id": "1", "name": "Show position", "type": 3, "target_id": message["id"]}
        data["resolved"] = {"messages": {message["id"]: message}}
        return await self.send(wire.interaction(2, data, user))

    async def submit(self, opened, user=7, context=None, **fields):
        """Send the form that the exchange `opened` shows. A file field takes an `upload`."""
        await opened.changed.wait()
        custom_id, values = opened.form
        inputs, files = [], {}
        for label in opened.callback["data"]["components"]:
            kind, name = label["component"]["type"], label["component"]["custom_id"]
            value = (values | fields)[name]
            if kind == wire.FILE_UPLOAD:
                files |= {value["id"]: value} if value else {}
                sent = {"values": [value["id"]] if value else []}
            else:
                sent = {"value": value or ""}
            inputs.append({"type": 18, "component": {"type": kind, "custom_id": name, **sent}})
        data = {"custom_id": custom_id, "components": inputs, "resolved": {"attachments": files}}
        payload = wire.interaction(5, data, user, **(context or {}))
        pressed = {key: opened.payload[key] for key in opened.payload.keys() & {"message"}}
        return await self.send(payload | pressed)

    async def press(self, message, custom_id, user=7, value=None, context=None):
        data = {"custom_id": custom_id, "component_type": 2}
        if value is not None:
            data |= {"component_type": 3, "values": [value]}
        payload = wire.interaction(3, data, user, **(context or {}))
        pressed = {key: item for key, item in message.items() if key not in ("files", "body")}
        return await self.send(payload | {"message": pressed})

    async def click(self, message, label, user=7, context=None):
        (button,) = (item for item in wire.controls(message) if item.get("label") == label)
        return await self.press(message, button["custom_id"], user, context=context)

    async def send(self, payload):
        rewrite_emoji(payload)
        exchange = self.exchanges[payload["token"]] = Exchange(payload)
        exchange.original = payload.get("message")
        await self._dispatch("INTERACTION_CREATE", payload)
        return exchange

    async def drop(self, refusal=None):
        """End the connection. With a close code as `refusal`, end each later one too."""
        self._refusal = refusal
        self.connected.clear()
        await self._socket.close(code=4000)

    async def _dispatch(self, event, data):
        self._sequence += 1
        await self._socket.send_json({"op": 0, "t": event, "s": self._sequence, "d": data})

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": self.heartbeat_ms}})
        async for frame in socket:
            sent = json.loads(frame.data)
            if sent["op"] == 1:
                self.heartbeats.append(time.perf_counter())
                await socket.send_json({"op": 11})
            elif self._refusal:
                # Only a close from this task waits for the echo, so that the code always arrives.
                await socket.close(code=self._refusal)
            elif sent["op"] in (2, 6):
                self._socket = socket
                await self._greet(sent)
                self.connected.set()
        return socket

    async def _greet(self, sent):
        if sent["op"] == 6:
            self.resumes += 1
            await self._dispatch("RESUMED", {})
            return
        self.identifies.append(sent["d"])
        ready = {
            "user": wire.user(wire.APPLICATION_ID),
            "guilds": [],
            "session_id": "session",
            "shard": sent["d"].get("shard", [0, 1]),
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "application": {"id": wire.APPLICATION_ID, "flags": 0},
        }
        await self._dispatch("READY", ready)

    async def _download(self, request):
        if fault := self._fault_for(request.path):
            return await _failure(request, fault)
        content = self._uploads.get(request.match_info["id"])
        return web.Response(status=404) if content is None else web.Response(body=content)

    async def _rest(self, request):
        path = request.match_info["path"]
        body, files = await _read_body(request)
        self.requests.append(_Request(request.method, f"/{path}", body))
        if delay := self._latency + sum(map(len, files.values())) / self._uplink:
            await asyncio.sleep(delay)
        fault = self._fault_for(path)
        if fault and not fault.is_applied:
            return await _failure(request, fault)
        try:
            answer = self._apply(request, path, body, files)
        except RefusedError as refusal:
            answer = _json(refusal.body, refusal.status)
        return await _failure(request, fault) if fault else answer

    def _fault_for(self, path):
        fault = next((fault for fault in self._faults if fault.path_part in path), None)
        if fault:
            self._faults.remove(fault)
        return fault

    def _apply(self, request, path, body, files):
        if isinstance(body, dict):
            _check_lengths(body.get("data") or body)
        match path.split("/"):
            case ["interactions", _, token, "callback"]:
                return self._callback(self.exchanges[token], body, files)
            case ["webhooks", _, token, *rest]:
                return self._webhook(self.exchanges[token], request.method, rest, body, files)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise RefusedError(401, 0, "401: Unauthorized")
        return _json(self._as_bot(request.method, path, request.query, body, files))

    def _as_bot(self, method, path, query, body, files):
        match path.split("/"):
            case ["users", "@me"]:
                return wire.user(wire.APPLICATION_ID)
            case ["users", "@me", "guilds"]:
                return self.account.memberships(int(query.get("after", 0)), int(query["limit"]))
            case [*_, "applications", "@me"]:
                return wire.application(self.installs) | self.application
            case ["gateway", "bot"]:
                url = f"ws://127.0.0.1:{self.port}/gateway"
                return {"url": url, "shards": self.shards, "session_start_limit": {}}
            case ["applications", _, "commands"]:
                return self.account.commands_in(GLOBAL, body)
            case ["applications", _, "guilds", server, "commands"]:
                return self.account.commands_in(server, body)
            case ["users", "@me", "channels"]:
                return {"id": wire.DIRECT_CHANNEL_ID, "type": 1}
            case ["channels", wire.DIRECT_CHANNEL_ID, "messages"]:
                return self.account.send_direct(body)
            case ["channels", _]:
                return self.account.channel()
            case ["channels", _, "messages"]:
                return self.account.history() if method == "GET" else self.account.post(body, files)
        raise RefusedError(404, 0, "Not Found")

    def _callback(self, exchange, body, files):
        if exchange.callback:
            raise RefusedError(400, 40060, "Already acknowledged")
        if time.perf_counter() - exchange.started > self._deadline:
            raise RefusedError(404, 10062, "Unknown interaction")
        exchange.acknowledged_after = time.perf_counter() - exchange.started
        exchange.callback = body
        data = body.get("data") or {}
        if body["type"] == 4:
            exchange.original = _record(exchange, data, files)
        elif body["type"] == 5:
            exchange.original = wire.message(data)
        elif body["type"] == 7:
            exchange.original = _record(exchange, data, files, exchange.original)
        exchange.changed.set()
        summary = {"id": exchange.payload["id"], "type": exchange.payload["type"]}
        if exchange.original:
            summary["response_message_id"] = exchange.original["id"]
        return _json({"interaction": summary})

    def _webhook(self, exchange, method, rest, body, files):
        if not exchange.callback:
            raise RefusedError(404, 10015, "Unknown Webhook")
        if method == "GET":
            return _json({key: item for key, item in exchange.original.items() if key != "files"})
        if method == "DELETE":
            return web.Response(status=204)
        edited = None
        if rest:
            same_id = (message for message in exchange.messages if message["id"] == rest[-1])
            edited = next(same_id, exchange.original)
        message = _record(exchange, body, files, edited)
        return _json({key: item for key, item in message.items() if key != "files"})


def _check_lengths(message):
    if len(message.get("content") or "") > 2000 or len(message.get("custom_id", "")) > 100:
        raise RefusedError(400, 50035, "Invalid Form Body")


async def _failure(request, fault):
    fault.happened.set()
    if fault.status == "reset":
        request.transport.abort()
    elif fault.status == "silence":
        await asyncio.sleep(60)
    status = fault.status if isinstance(fault.status, int) else 504
    return _json({"message": "Fault", "code": fault.code, "retry_after": 0.05}, status)


def _record(exchange, body, files, edited=None):
    message = wire.message(body, edited and edited["id"]) | {"files": files, "body": body}
    if edited:
        message["flags"] = edited["flags"]
    exchange.messages.append(message)
    exchange.arrivals.append(time.perf_counter())
    exchange.changed.set()
    return message


async def _read_body(request):
    if not request.content_type.startswith("multipart"):
        return (await request.json() if request.can_read_body else None), {}
    body, files = None, {}
    async for part in await request.multipart():
        if part.filename:
            files[part.filename] = bytes(await part.read())
        else:
            body = json.loads(await part.read())
    return body, files
