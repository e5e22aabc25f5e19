"""What a feature tells `/help` about itself."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Usage:
    """One command, such as `challenge show`, and what it does."""

    command: str
    does: str
    options: tuple[str, ...] = ()
    """The text after the command, in each example."""

    @property
    def examples(self) -> list[str]:
        """Whole commands, as inline code that can be pasted."""
        return [f"`/{self.command} {options}`" for options in self.options]


@dataclass(frozen=True)
class Topic:
    """A page behind the menu of `/help`. The overview offers its first command."""

    key: str
    """The value in posted menus, so it never changes."""
    title: str
    summary: str
    """A few words that fit beside the command on a phone. With none, it is listed under More."""
    usages: tuple[Usage, ...] = ()
    note: str = ""
    is_for_organisers: bool = False
