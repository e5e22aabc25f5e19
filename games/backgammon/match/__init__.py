"""Whole matches: their record, their file format and their review."""
