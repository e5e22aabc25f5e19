"""How a request to Discord can fail, which failures are worth another try, and their causes."""

import asyncio
import ssl
import sys
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")

DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, ConnectionError)
NO_PERMISSION = {50001, 50013}
TOO_MANY_EDITS = 30046  # of messages that are over an hour old

_PAUSES = (0, 0.2, 0.5, 1, 2)  # seconds before each try


async def with_retries(request: Callable[[], Awaitable[T]], seconds: float) -> T:
    """Try again where the connection breaks or stalls. discord.py repeats a 5xx by itself.

    Each try gets `seconds`. Raises `ConnectionError` after the last.
    """
    for pause in _PAUSES:
        await asyncio.sleep(pause)
        try:
            async with asyncio.timeout(seconds):
                return await request()
        except (aiohttp.ClientError, OSError) as error:
            failure = error
    raise ConnectionError(cause(failure)) from failure


def edit_limit_check() -> aiohttp.TraceConfig:
    """Make a hook that raises `TOO_MANY_EDITS` at once: as a 429, discord.py would wait it out."""

    async def check(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        response = request.response
        if response.status == 429 and response.content_type == "application/json":
            error = discord.HTTPException(response, await response.json())
            if error.code == TOO_MANY_EDITS:
                raise error

    hooks = aiohttp.TraceConfig()
    hooks.on_request_end.append(check)
    return hooks


def is_refusal(error: Exception) -> bool:
    """Tell whether Discord said no. After any other failure, the request may have been applied."""
    return isinstance(error, discord.HTTPException) and error.status < 500


def cause(error: BaseException) -> str:
    """Describe an error without its address, which can hold an interaction's token."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        error = error.certificate_error
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"this machine does not trust the certificate. {_certificate_advice()}"
    if isinstance(error, discord.HTTPException) or type(error) is ConnectionError:
        return str(error)
    return getattr(error, "strerror", None) or type(error).__name__


def _certificate_advice() -> str:
    if sys.platform == "darwin":
        return "Run Install Certificates.command in the Python folder under Applications"
    return "Check the clock and the system's certificates, or point SSL_CERT_FILE at your proxy's"
