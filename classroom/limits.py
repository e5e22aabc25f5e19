"""What a submission may use. The docs and the feedback quote these."""

SECONDS = 3
"""Processor time for all cases together, unless a challenge allows more."""
MEMORY_MB = 128
PRINTED_CHARACTERS = 100_000
"""For each case."""
ANSWER_CHARACTERS = 200_000
SOURCE_BYTES = 50_000
ANSWERS_FILE_BYTES = 500_000
