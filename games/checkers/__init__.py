"""American checkers, and International, Russian and Brazilian draughts."""

__all__: list[str] = []
