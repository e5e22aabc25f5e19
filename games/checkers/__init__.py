"""American checkers and International draughts."""

__all__: list[str] = []
