"""What a submission and a teacher's exercise may use. The docs and the feedback quote these."""

SECONDS = 3
"""Processor time for all cases together, unless a challenge allows more."""
WAITING_SECONDS = 30
"""How long one call may sleep."""
MEMORY_MB = 128
DISK_MB, DISK_FILES = 10, 2_000
"""What tests and code may write, together."""
PRINTED_CHARACTERS = 100_000
"""The limit for each case."""
ANSWER_CHARACTERS = 2_000_000
CROSSING_CHARACTERS = 20_000_000
"""The limit for what passes between the tests and a student's code in one call."""
SOURCE_BYTES = 50_000
ANSWERS_FILE_BYTES = 500_000
NOTEBOOK_BYTES = 5_000_000
"""The size with its pictures. Its code is limited to `SOURCE_BYTES`."""
MOVE_SECONDS = 0.5
ARENA_MOVES = 200
"""The moves of each side after which a game is drawn."""

SOLUTION_SECONDS = 15
MOST_SECONDS = 20
ZIP_BYTES = 10_000_000
UNPACKED_BYTES = 50_000_000
FILES = 10_000
EXERCISE_BYTES = 1_000_000
"""The size of all files of one exercise."""
DATA_BYTES = 5_000_000
"""The size of its data files, which count apart from the others."""
STATEMENT_CHARACTERS = 50_000
TESTS = 500
