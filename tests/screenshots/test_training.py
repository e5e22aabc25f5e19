"""The generator, the shipped weights on its boards, and the training where PyTorch is installed."""

import io
from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from games.errors import InputError
from screenshots import networks
from screenshots.reader import read
from screenshots.training.lessons import locator_lesson, reader_lesson
from screenshots.training.paint import Painter
from screenshots.training.scenes import draw_scene, random_counts
from tests.support.screenshots import reading_of
from tests.support.selfplay import self_play


def outcome(seed, board):
    truth = reading_of(board)
    scene = draw_scene(Painter(seed), (truth.white, truth.red))
    scene.image.save(file := io.BytesIO(), "PNG", compress_level=1)
    try:
        reading = read(file.getvalue())
    except InputError:
        return "refused"
    if {reading.white, reading.red} == {truth.white, truth.red}:
        return "right"
    return "doubted" if reading.checks() else "wrong"


@pytest.mark.parametrize("boards", [30, pytest.param(300, marks=pytest.mark.slow)])
def test_the_shipped_weights_read_generated_boards(boards):
    positions = islice(self_play(boards), 0, 7 * boards, 7)
    seen = Counter(outcome(10**6 + seed, it.board) for seed, it in enumerate(positions))
    # The generator overdoes it: some of its boards are beyond a person too.
    assert (seen["right"] >= 0.8 * boards, seen["wrong"]) == (True, 0), seen


def test_a_seed_gives_the_same_lessons():
    def lessons(seed):
        rng = Painter(seed)
        scene = draw_scene(rng, random_counts(rng))
        taught = *locator_lesson(rng, scene).values(), *reader_lesson(rng, scene).values()
        return [array.tobytes() for array in taught]

    assert lessons(1) == lessons(1) != lessons(2)


@pytest.mark.slow
def test_training_resumes_and_numpy_runs_what_was_trained(tmp_path, monkeypatch, capsys):
    torch = pytest.importorskip("torch", reason="needs the training extra")
    from screenshots.training.fitting import COURSES, train

    for steps in (2, 3):
        [layers] = train(replace(COURSES["reader"], steps=steps), 1, [], tmp_path / "reader.pt")
    assert "reader 3/3" in capsys.readouterr().out
    assert layers.norms["edges"].num_batches_tracked == 4  # one pass makes the layers

    weights = {name: array.astype(np.float32) for name, array in layers.for_numpy().items()}
    monkeypatch.setattr(networks, "weights", lambda _: weights)
    rng = Painter(1)
    board = reader_lesson(rng, draw_scene(rng, random_counts(rng)))["image"][None]
    layers.all.eval()
    wanted = networks.reader(layers, torch.from_numpy(board))
    for got, tensor in zip(networks.reader(networks.Trained("reader"), board), wanted, strict=True):
        assert np.allclose(got, tensor.detach(), atol=0.05)
