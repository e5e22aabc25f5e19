"""The networks on PyTorch: their layers, what counts as a mistake, and their training."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from screenshots import networks
from screenshots.networks import COUNTS, LOOKS, SAME_SIDE, Array, Kind, Pair
from screenshots.training.lessons import EITHER, Lesson, locator_lesson, reader_lesson
from screenshots.training.paint import Painter
from screenshots.training.scenes import Scene, draw_scene, random_counts

Tensor = Any  # types are checked without PyTorch
Mistakes = dict[str, Tensor]

_KEPT_SCENES = 1000
_CHECKPOINT_STEPS = 500
_WARM_UP_STEPS = 150


class Learning:
    """Layers that are made on first use, each with a batch norm."""

    library = torch

    def __init__(self) -> None:
        self.layers = nn.ModuleDict()

    def conv(
        self,
        name: str,
        x: Tensor,
        channels: int,
        size: Pair = (3, 3),
        stride: Pair = (1, 1),
        dilation: int = 1,
        is_output: bool = False,
    ) -> Tensor:
        """Apply a padded convolution and, unless it is an output, a ReLU."""
        if name not in self.layers:
            padding = size[0] // 2 * dilation, size[1] // 2 * dilation
            conv = nn.Conv2d(x.shape[-1], channels, size, stride, padding, dilation, bias=is_output)
            if is_output:  # most of a picture is nothing
                nn.init.constant_(conv.bias, -4)
            rest = [] if is_output else [nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
            self.layers[name] = nn.Sequential(conv, *rest).to(memory_format=torch.channels_last)
        return self.layers[name](x.contiguous().permute(0, 3, 1, 2)).permute(0, 2, 3, 1)

    def for_numpy(self) -> dict[str, Array]:
        """Return the weights as `networks.Trained` takes them, with the batch norms folded in."""
        weights = {}
        for name, (conv, *rest) in self.layers.eval().items():
            if rest:
                conv = nn.utils.fuse_conv_bn_eval(conv, rest[0])
            weights[name] = conv.weight.detach().permute(2, 3, 1, 0).half().numpy()
            weights[f"{name}.bias"] = conv.bias.detach().half().numpy()
        self.layers.train()
        return weights


def _locator_mistakes(layers: Learning, batch: dict[str, Tensor]) -> Mistakes:
    answer = networks.locator(layers, batch["image"]).float()
    is_near = batch["details"][..., 2] > 0
    errors = (answer[..., 2:] - batch["details"])[is_near].abs().mean(0)
    return {
        "found": _missed(answer[..., :2], batch["found"]),
        "place": errors[:2].sum(),
        "spacing": 2 * errors[2],
    }


def _reader_mistakes(layers: Learning, batch: dict[str, Tensor]) -> Mistakes:
    things, stacks = (answer.float() for answer in networks.reader(layers, batch["image"]))
    sides, counts = batch["stacks"].unbind(-1)
    miscounts = functional.cross_entropy(
        stacks[..., :COUNTS].movedim(3, 1), counts, reduction="none"
    )

    is_marked = batch["numbers"] != EITHER
    numbers, found = batch["numbers"][is_marked], batch["found"][is_marked]
    scores = things[is_marked][:, len(Kind) : -LOOKS]
    is_plain = (numbers == 1) & (found[:, Kind.CHECKER] != 0)  # most things are, and they are easy
    weight = 1 - 0.9 * is_plain
    misread = functional.cross_entropy(scores, numbers, reduction="none") * weight

    rows, columns, bar_sides = batch["bar"].unbind(-1)
    on_the_bar = things[torch.arange(len(rows))[:, None], rows, columns]
    looks = torch.cat([stacks.flatten(1, 2)[..., -LOOKS:], on_the_bar[..., -LOOKS:]], 1)
    sides = torch.cat([sides.where(counts > 0, EITHER).flatten(1), bar_sides], 1)
    return {
        "points": 3 * miscounts[:, :, 1:-1].mean(),
        "trays": 0.5 * miscounts[:, :, [0, -1]].mean(),
        "checkers": _missed(things[..., 0], batch["found"][..., 0]),
        "others": 0.4 * _missed(things[..., 1 : len(Kind)], batch["found"][..., 1:]),
        "numbers": misread.sum() / weight.sum(),
        "sides": _mixed_up(looks, sides),
    }


def _missed(odds: Tensor, found: Tensor) -> Tensor:
    """Measure what was missed or imagined, for each thing that there is."""
    loss = functional.binary_cross_entropy_with_logits(odds, found, reduction="none")
    return (loss * (found != EITHER)).sum() / ((found == 1).sum() + 10)


def _mixed_up(looks: Tensor, sides: Tensor) -> Tensor:
    """Measure how badly looks tell whether two stacks of a board are one side's."""
    is_pair = (sides[:, None] != EITHER) & (sides[:, :, None] != EITHER)
    odds = SAME_SIDE - (looks[:, None] - looks[:, :, None]).square().sum(-1)
    is_same = (sides[:, None] == sides[:, :, None]).float()
    return functional.binary_cross_entropy_with_logits(odds[is_pair], is_same[is_pair])


@dataclass(frozen=True)
class Course:
    """How one network is trained."""

    lesson: Callable[[Painter, Scene], Lesson]
    mistakes: Callable[[Learning, dict[str, Tensor]], Mistakes]
    steps: int
    batch: int
    new_scenes: int
    """How many are drawn for each step. The rest of the batch has been seen before."""
    rate: float


COURSES = {
    "locator": Course(locator_lesson, _locator_mistakes, 12_000, 16, 2, 0.004),
    "reader": Course(reader_lesson, _reader_mistakes, 30_000, 6, 3, 0.003),
}


def train(course: Course, seed: int, fonts: Sequence[Path], checkpoint: Path) -> Iterator[Learning]:
    """Train a network, going on from its checkpoint if there is one. Yield it at each new one."""
    torch.manual_seed(seed)
    layers = Learning()
    course.mistakes(layers, next(_batches(course, Painter(seed, fonts))))  # this makes the layers
    optimizer = torch.optim.AdamW(layers.layers.parameters(), betas=(0.9, 0.98), weight_decay=0.03)
    done = 0
    if checkpoint.exists():
        done, weights, momentum = torch.load(checkpoint)
        layers.layers.load_state_dict(weights)
        optimizer.load_state_dict(momentum)

    totals: dict[str, float] = {}
    batches = _batches(course, Painter(seed + done, fonts))
    for step in range(done + 1, course.steps + 1):
        left = 1 - (step - 1) / course.steps
        optimizer.param_groups[0]["lr"] = course.rate * min(step / _WARM_UP_STEPS, 1, left / 0.6)
        # Half precision is twice as fast where the processor has it, and very slow elsewhere.
        with torch.autocast("cpu", enabled=torch.ops.mkldnn._is_mkldnn_bf16_supported()):
            mistakes = course.mistakes(layers, next(batches))
        optimizer.zero_grad()
        torch.stack(list(mistakes.values())).sum().backward()
        nn.utils.clip_grad_norm_(layers.layers.parameters(), 3)
        optimizer.step()
        for name, mistake in mistakes.items():
            totals[name] = totals.get(name, 0) + mistake.item() / _CHECKPOINT_STEPS
        if step % _CHECKPOINT_STEPS == 0 or step == course.steps:
            unfinished = checkpoint.with_suffix(".part")
            torch.save((step, layers.layers.state_dict(), optimizer.state_dict()), unfinished)
            unfinished.replace(checkpoint)
            losses = " ".join(f"{name} {total:.3f}" for name, total in totals.items())
            print(f"{checkpoint.stem} {step}/{course.steps}: {losses}", flush=True)
            totals.clear()
            yield layers


def _batches(course: Course, rng: Painter) -> Iterator[dict[str, Tensor]]:
    scenes = [draw_scene(rng, random_counts(rng)) for _ in range(10 * course.batch)]
    while True:
        new = [draw_scene(rng, random_counts(rng)) for _ in range(course.new_scenes)]
        chosen = new + rng.sample(scenes, course.batch - len(new))
        scenes = (new + scenes)[:_KEPT_SCENES]
        lessons = [course.lesson(rng, scene) for scene in chosen]
        yield {key: torch.from_numpy(np.stack([it[key] for it in lessons])) for key in lessons[0]}
