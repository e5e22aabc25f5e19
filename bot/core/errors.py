"""Errors that are not a mistake in the input, but still have a message fit to show."""

FAULT = "Something went wrong on my side, and it is in my log. Please try again."


class RefusalError(Exception):
    """Something that the bot cannot or may not do now. The message says why, and what to do."""


class SettingsError(Exception):
    """A setting that the operator has to change. The message says which."""
