"""Discord, the terminal, configuration and storage. No Python interface here is public."""

__all__: list[str] = []
