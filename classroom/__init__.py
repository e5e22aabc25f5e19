"""Coding challenges, the sandbox that runs students' code, and grading."""

__all__: list[str] = []
