"""The log: one line for a network failure, and never the token."""

import logging

import aiohttp

from bot.chat.network import cause

# Both are about features that the bot does without on purpose.
_NOISE = ("voice will NOT be supported", "Guilds intent seems to be disabled")


class _Formatter(logging.Formatter):
    def __init__(self, token: str, quiet: bool) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token, self._quiet = token, quiet

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, aiohttp.ClientError | OSError) and record.name.startswith("discord"):
            record.msg = f"{record.getMessage()} ({cause(error)})"
            record.args = record.exc_info = record.exc_text = None
        text = (
            f"  {record.getMessage().splitlines()[-1]}" if self._quiet else super().format(record)
        )
        return text.replace(self._token, "[token]") if self._token else text


def start_logging(token: str, *, quiet: bool = False) -> None:
    """`quiet` keeps only the last line of each error, for a command that reports by itself."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(token, quiet))
    handler.addFilter(lambda record: not any(noise in str(record.msg) for noise in _NOISE))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for name in ("bot", "discord"):
        logging.getLogger(name).setLevel(logging.ERROR if quiet else logging.INFO)
