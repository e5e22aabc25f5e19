"""Numbered tiles, and layouts of them."""

__all__: list[str] = []
