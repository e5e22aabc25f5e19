"""Errors that are not a mistake in the input, but still have a message fit to show."""

FAULT = "Something went wrong on my side, and it is in my log. Please try again."


class RefusalError(Exception):
    """The bot cannot or may not do this now. The message says why, and what to do."""


class SettingsError(Exception):
    """The operator has to change something. The message says what."""
