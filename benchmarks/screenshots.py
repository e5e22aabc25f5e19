"""Reading screenshots: real ones that were never trained on, gnubg's exports and our pictures.

FOLDER holds a clone of each repository that ../shared/backgammon/screenshots.jsonl and our own
screenshots.jsonl name, as OWNER+NAME. All their labels are model-labelled. A label is left out
where the image is ambiguous, and is null where the image does not show it. A cube is its value and
where it lies. It also needs `gnubg`, and Linux for the memory. Tune nothing to the held-out set.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from io import BytesIO
from itertools import cycle, islice
from math import isqrt
from pathlib import Path
from statistics import median

from PIL import Image

from benchmarks.report import report
from games.backgammon import apply_play, legal_plays, write_gnu_id
from games.backgammon.board import BAR, OFF, POINTS, Side, opposite
from games.backgammon.position import Offer
from games.errors import InputError
from renderers.backgammon_picture import picture
from tests.support.gnubg import PROGRAM, gnubg
from tests.support.selfplay import self_play
from tests.support.shared import ROOT, SHARED

SETS = ("tuning", "held out", "gnubg", "ours", "refuse")
RIGHT, DOUBTED, FLAGGED = "right", "right but doubted", "wrong with a doubt, or refused"
SILENT = "wrong without a doubt"
COLOURS = {Side.WHITE: "light", Side.RED: "dark"}
VARIANTS = {
    "as it is": None,
    "800 px": lambda image: encoded(resized(image, 800), "JPEG", quality=60),
    "turned": lambda image: encoded(image.transpose(Image.Transpose.ROTATE_90)),
    "left cut off": lambda image: encoded(image.crop((image.width // 4, 0, *image.size))),
    "top cut off": lambda image: encoded(image.crop((0, image.height // 5, *image.size))),
}
PEAK = """import sys; from screenshots.reader import read
read(sys.stdin.buffer.read()); print(open("/proc/self/status").read())"""


def cases(name, folder=None):
    """Yields the name, the bytes and the truth of each image in one of `SETS`."""
    if name in ("gnubg", "ours"):
        yield from gnubg_exports() if name == "gnubg" else our_pictures()
        return
    labels = {}
    for file in (SHARED / "backgammon/screenshots.jsonl", Path(__file__).with_suffix(".jsonl")):
        for label in map(json.loads, file.read_text().splitlines()):
            labels.setdefault(label["blob"], {}).update(label)
    for blob, truth in labels.items():
        if name == ("refuse" if "refuse" in truth else truth.get("set", "tuning")):
            clone = Path(folder, truth["repo"].replace("/", "+"))
            git = next(head.parent for head in [*clone.glob("HEAD"), *clone.glob("*/HEAD")])
            content = subprocess.check_output(["git", "--git-dir", git, "cat-file", "blob", blob])
            yield f"{truth.get('program', 'other').replace(' ', '-')}-{blob[:7]}", content, truth


def positions(seed):
    """Endless positions: in turn any one, one with checkers off and one with some on the bar."""
    rng, played = random.Random(seed), self_play(seed)
    for place in cycle([None, OFF, BAR]):
        later = islice(played, rng.randrange(5, 60), None)
        position = next(p for p in later if place is None or p.board.white[place])
        cube, owner = rng.choice([1, 1, 2, 4, 8, 16]), rng.choice(list(Side))
        position = replace(position, cube=cube, cube_owner=owner)
        yield rng.choice([position, position.flipped()])


def truth_of(position, bottom=Side.WHITE, home_left=False, colours=COLOURS):
    """The labels of a picture that has this side's home board at the bottom."""
    board = {colour: {} for colour in colours.values()}
    for side in Side:
        for place, count in enumerate(position.board.checkers(side)):
            if place in POINTS:
                place = place if side is bottom else opposite(place)
                place = (13 if place <= 12 else 37) - place if home_left else place
            if count and place != OFF:
                board[colours[side]][str(place)] = count
    lies = {None: "middle", bottom: "bottom", bottom.other: "top"}[position.cube_owner]
    return {
        "board": board,
        "dice": position.dice and list(position.dice),
        "cube": [position.offered_cube, "offered" if position.offer else lies],
        "turn": colours[position.turn],
        "bottom": colours[bottom],
        "home_left": home_left,
        "flat": True,
    }


def gnubg_exports():
    designs = (Path(PROGRAM).parents[1] / "share/gnubg/boards.xml").read_text()
    designs = [" ".join(text.split()) for text in re.findall("(?s)<design>(.*?)<", designs)]
    looks = designs[:1] * 10 + designs[1:] * 2  # the first is the default
    with tempfile.TemporaryDirectory() as folder, gnubg() as run:
        for number, (look, position) in enumerate(zip(looks, positions(1), strict=False)):
            file, (board, match) = Path(folder, f"{number}.png"), write_gnu_id(position).split(":")
            run(f"set appearance {look}", f"set export png size {(4, 6, 8, 10)[number % 4]}")
            run(f"set matchid {match}", f"set board {board}", f"export position png {file}")
            top, bottom = (
                Image.new("RGB", (1, 1), colour).convert("L").getpixel((0, 0))
                for colour in re.findall(r"chequers[01]=(#\w+)", look)
            )
            if abs(top - bottom) > 20:  # else neither side is the lighter
                colours = COLOURS if bottom > top else {s.other: c for s, c in COLOURS.items()}
                yield f"gnubg-{number}", file.read_bytes(), truth_of(position, colours=colours)


def our_pictures():
    rng = random.Random(2)
    for number, position in enumerate(islice(positions(2), 32)):
        play = rng.choice(legal_plays(position)) if number % 2 else None
        if play:
            position = apply_play(position, play)
        elif number % 10 == 0:
            position = replace(position, dice=None, offer=Offer.DOUBLE, cube_owner=position.turn)
        bottom, home_left = rng.choice(list(Side)), rng.random() < 0.4
        content = picture(position, play, bottom, home_left=home_left, bottom=bottom)
        yield f"ours-{number}", content, truth_of(position, bottom, home_left)


def resized(image, side):
    return image.resize([round(n * side / max(image.size)) for n in image.size])


def encoded(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, compress_level=1, **options)
    return file.getvalue()


def varied(content, variant):
    if not VARIANTS[variant]:
        return content
    image = Image.open(BytesIO(content)).convert("RGBA")
    image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return VARIANTS[variant](image.convert("RGB"))


def labels_of(reading, upside_down):
    """What was read, in the form of a truth."""
    board = {"light": {}, "dark": {}}
    for colour, counts in zip(board, (reading.white, reading.red), strict=True):
        for place in (*POINTS, BAR):
            at = (place + 11) % 24 + 1 if upside_down and place != BAR else place
            if counts[place]:
                board[colour][str(at)] = counts[place]
    cube, bottom = reading.cube, reading.bottom.other if upside_down else reading.bottom
    turned = {"top": "bottom", "bottom": "top"} if upside_down else {}
    return {
        "board": board,
        "direction": [COLOURS[bottom], reading.home_left != upside_down],
        "dice": reading.dice and sorted(reading.dice, reverse=True),
        "cube": cube and [cube.value, turned.get(cube.lies, str(cube.lies))],
        "turn": COLOURS.get(reading.turn),
    }


def judge(reading, truth, turned=False):
    """Gives a verdict on each thing that is labelled, and the misses. `None` is a refusal."""
    if reading is None:
        return {"board": FLAGGED}, []
    if "refuse" in truth:
        return {"board": FLAGGED if reading.checks() else SILENT}, ["not refused"]
    ways = [labels_of(reading, upside_down) for upside_down in (False, True)[: 1 + turned]]
    got = min(ways, key=lambda way: len(differences(way["board"], truth["board"])))
    misses = differences(got["board"], truth["board"])
    is_doubted = bool(reading.doubts or reading.is_grid_doubtful)  # the direction does not count
    verdicts = {"board": ((RIGHT, DOUBTED), (SILENT, FLAGGED))[any(misses)][is_doubted]}
    if "bottom" in truth and not misses:
        truth = truth | {"direction": [truth["bottom"], truth["home_left"]]}
    for key in ("direction", "dice", "cube", "turn"):
        if key in truth and (got[key] or truth[key]):
            verdicts[key] = RIGHT if got[key] == truth[key] else "wrong" if got[key] else "not read"
            if verdicts[key] == "wrong":
                misses.append(f"{key} {got[key]} for {truth[key]}")
    return verdicts, misses


def differences(got, wanted):
    return [
        f"{colour} {place}: {got[colour].get(place, 0)} for {wanted[colour].get(place, 0)}"
        for colour in got
        for place in map(str, (*POINTS, BAR))
        if got[colour].get(place) != wanted[colour].get(place)
    ]


def measure(read, title, images, variant):
    """Reports on one variant of a set, and gives the time of each read."""
    counts, seconds, is_cut = Counter(), [], "cut" in variant
    for name, original, truth in images:
        content, start = varied(original, variant), time.perf_counter()
        try:
            reading = read(content)
            notes = reading.checks()
        except InputError as error:
            reading, notes = None, [f"refused: {error}"]
        seconds.append(time.perf_counter() - start)
        verdicts, misses = judge(reading, truth, variant == "turned")
        board, flat = verdicts.pop("board"), truth.get("flat", False)
        counts.update([(flat, board), *verdicts.items(), ("refused", not reading)])
        if board == SILENT if is_cut else misses or (board == FLAGGED and "board" in truth):
            print(f"  {name}, {variant}: {'; '.join(misses)} {notes}")
    report_counts(f"{title}, {variant}", counts, is_cut or title == "refuse")
    return seconds


def report_counts(title, counts, should_refuse):
    if should_refuse:
        refused = counts["refused", True]
        report(f"{title}: refused", refused, f"of {refused + counts['refused', False]}")
        report(f"{title}: {SILENT}", counts[True, SILENT] + counts[False, SILENT], under=1)
        return
    for flat, kind in ((True, "flat"), (False, "not flat")):
        if total := sum(counts[flat, verdict] for verdict in (RIGHT, DOUBTED, FLAGGED, SILENT)):
            right = 100 * (counts[flat, RIGHT] + counts[flat, DOUBTED]) / total
            report(f"{title}: {total} {kind}, right", right, "%", at_least=95 if flat else None)
            for verdict, goal in ((DOUBTED, None), (FLAGGED, None), (SILENT, 1)):
                report(f"{title}: {kind}, {verdict}", counts[flat, verdict], under=goal)
    for key in ("direction", "dice", "cube", "turn"):
        others = f"right, {counts[key, 'not read']} not read, {counts[key, 'wrong']} wrong"
        report(f"{title}: {key}", counts[key, RIGHT], others)


def report_memory():
    from screenshots.reader import PIXEL_LIMITS, read

    board = Image.open(BytesIO(next(our_pictures())[1])).convert("RGB")
    for kind, mode in (("PNG", "RGBA"), ("PNG", "LA"), ("JPEG", "RGB"), ("WEBP", "RGBA")):
        side = isqrt(PIXEL_LIMITS[kind])
        image = Image.new("RGBA", (side, side))
        image.paste(resized(board, side))
        content, start = encoded(image.convert(mode), kind, progressive=True), time.perf_counter()
        read(content)
        report(f"a read, the largest {kind} in {mode}", time.perf_counter() - start, "s", under=0.5)
        status = subprocess.check_output([sys.executable, "-c", PEAK], input=content, cwd=ROOT)
        peak = int(re.search(rb"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
        report(f"peak memory, the largest {kind} in {mode}", peak, "MB", under=200)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--only", choices=[*SETS, "memory"])
    options = parser.parse_args()
    if options.only == "held out" and not options.held_out:
        parser.error("that set needs --held-out")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    from screenshots.reader import read  # numpy counts its threads as it loads

    seconds = []
    for name in SETS:
        if options.only in (None, name) and (options.held_out or name != "held out"):
            images = list(cases(name, options.folder))
            for variant in list(VARIANTS)[: 3 if name == "refuse" else None]:
                seconds += measure(read, name, images, variant)
    if seconds:
        report("a read, median", median(seconds), "s")
        report("a read, worst", max(seconds), "s", under=0.5)
    if options.only in (None, "memory"):
        report_memory()


if __name__ == "__main__":
    main()
