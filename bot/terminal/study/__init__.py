"""`boardbot analyze`, `replay` and `practice`.

Each imports what it needs when it runs, so that printing a board waits for none of it.
"""
