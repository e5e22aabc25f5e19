"""simcord's page, passed on to the browser so that it stays up to date.

simcord shows a change only when it is told to, and then refuses presses until the browser has
loaded that change. So we tell it just when the browser asks, and never during a press.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import simcord
from aiohttp import ClientError, ClientSession, web
from tzlocal import get_localzone_name
from yarl import URL

from bot.core.errors import RefusalError
from bot.demo.pasted import answer_text
from bot.demo.server import Server

_CLOCK_STEP = 5  # seconds by which a message's time may be behind
_MOST_BYTES = 30 * 2**20  # above simcord's own limit
_STYLE = b"""
/* Stay at the newest message. The page loses it after a command, and while pictures load. */
.channel-timeline > * { overflow-anchor: none; }
.channel-timeline::after { content: ""; display: block; height: 8px; margin-top: -8px; }
/* Discord has a message's controls below its pictures. */
.channel-message { display: flex; flex-direction: column; }
.message-components { order: 1; }
"""


class Page:
    """The channel's page, on a port of the loopback address."""

    def __init__(self, server: Server, preview: simcord.Preview, session: ClientSession) -> None:
        self._server, self._preview, self._session = server, preview, session
        self._inner = URL(preview.url)
        self._turn = asyncio.Lock()  # simcord does one thing at a time
        self._shown = len(server.env.http_requests)
        self.port = 0

    @property
    def url(self) -> str:
        """The address, with the secret that simcord asks of every request for data."""
        return str(self._inner.with_port(self.port))

    async def serve_until(self, stop: asyncio.Event) -> None:
        """Keep the page's clock going until `stop`, or until the page ends the session."""
        ends = [asyncio.create_task(end) for end in (stop.wait(), self._preview.wait_closed())]
        while not any(end.done() for end in ends):
            async with self._turn:
                await self._server.catch_up()
            await asyncio.wait(ends, timeout=_CLOCK_STEP, return_when=asyncio.FIRST_COMPLETED)
        for end in ends:
            end.cancel()

    async def handle(self, request: web.Request) -> web.Response:
        """Pass a request on to simcord. Raises a 502 once the session has ended."""
        body = await request.read()
        try:
            if request.method == "GET" and request.path != "/api/state":
                return await self._pass_on(request, body)
            async with self._turn:
                if request.method == "GET":
                    await self._update()
                return await self._pass_on(request, body)
        except (ClientError, simcord.SetupError) as error:
            raise web.HTTPBadGateway from error

    async def _update(self) -> None:
        while self._server.bot.unread:
            await answer_text(self._server, self._server.bot.unread.popleft())
        sent = self._server.env.http_requests[self._shown :]
        self._shown += len(sent)
        if any(request.method != "GET" for request in sent):
            await self._preview.refresh()

    async def _pass_on(self, request: web.Request, body: bytes) -> web.Response:
        headers = request.headers.copy()
        for name in ("Host", "Origin"):  # simcord still refuses any other host
            if name in headers:
                headers[name] = headers[name].replace(f":{self.port}", f":{self._inner.port}")
        url = self._inner.with_path(request.path).with_query(request.query)
        async with self._session.request(request.method, url, headers=headers, data=body) as answer:
            content = await answer.read() + (_STYLE if request.path == "/preview.css" else b"")
            kept = {name: text for name, text in answer.headers.items() if name != "Content-Length"}
            return web.Response(body=content, status=answer.status, headers=kept)


@asynccontextmanager
async def open_page(server: Server, port: int = 0) -> AsyncIterator[Page]:
    """Serve the page, by default on any free port. Raises `RefusalError` if the port is taken."""
    zone = "UTC"
    with suppress(LookupError, ValueError):  # a machine whose zone has no usual name
        zone = get_localzone_name() or zone
    preview = server.env.preview(
        server.channel, viewers=server.people, layout="channel", timezone=zone
    )
    async with preview, ClientSession() as session, AsyncExitStack() as stack:
        page, app = Page(server, preview, session), web.Application(client_max_size=_MOST_BYTES)
        app.router.add_route("*", "/{path:.*}", page.handle)
        runner = web.AppRunner(app)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        try:
            await web.TCPSite(runner, "127.0.0.1", port).start()
        except OSError as error:
            raise RefusalError(
                f"Port {port} is in use. Choose another, or leave --port out."
            ) from error
        page.port = runner.addresses[0][1]
        yield page
