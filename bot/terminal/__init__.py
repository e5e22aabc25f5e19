"""The `boardbot` command."""
