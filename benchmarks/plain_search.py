"""The baseline: alpha-beta on lists of moves, run from the commit that last had it."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

COMMIT = "3ac7302"


@contextmanager
def plain_search():
    """Gives a function that takes a variant's name, a FEN and the keywords of a request below."""
    with tempfile.TemporaryDirectory() as folder:
        archive = ["git", "archive", COMMIT, "games"]
        code = subprocess.run(
            archive, cwd=Path(__file__).parents[1], capture_output=True, check=True
        )
        subprocess.run(["tar", "-x"], cwd=folder, input=code.stdout, check=True)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, "-P", __file__, folder], **pipes) as process:

            def ask(variant, fen, **request):
                print(json.dumps([variant, fen, request]), file=process.stdin, flush=True)
                return json.loads(process.stdout.readline())

            yield ask


def serve(folder):
    sys.path.insert(0, folder)
    from games.checkers import fen, position, search

    def move(board, level, seed, seconds):
        return search.choose_move(board, level, seed, seconds).path

    def speed(board, depth):
        """Timed first and counted afterwards, so that counting does not slow it."""
        plain, depths, nodes = search._search, dict(search._DEPTHS), 0

        def counted(*arguments):
            nonlocal nodes
            nodes += 1
            return plain(*arguments)

        search._DEPTHS["hard"], start = depth, time.process_time()
        move(board, "hard", 1, 600)
        seconds, search._search = time.process_time() - start, counted
        move(board, "hard", 1, 600)
        search._search, search._DEPTHS = plain, depths
        return nodes, seconds

    for line in sys.stdin:
        variant, text, request = json.loads(line)
        board = fen.read_fen(text, position.VARIANTS[variant])
        print(json.dumps((speed if "depth" in request else move)(board, **request)), flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
