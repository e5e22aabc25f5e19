"""Pools of worker processes, and the engine and the sandbox that run in them."""
