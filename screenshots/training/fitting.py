"""The networks on PyTorch: their layers, what counts as a mistake, and their training."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch.utils.data import DataLoader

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
        self.kernels, self.biases = nn.ParameterDict(), nn.ParameterDict()
        self.norms = nn.ModuleDict()
        self.all = nn.ModuleList([self.kernels, self.biases, self.norms])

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
        if name not in self.kernels:
            # A kernel is kept as a matrix, which is what Muon takes.
            inputs = size[0] * size[1] * x.shape[-1]
            kernel = torch.randn(channels, inputs) / inputs**0.5
            self.kernels[name] = kernel * (0.2 if is_output else 1)
            if is_output:  # most of a picture is nothing
                self.biases[name] = torch.full([channels], -4.0)
            else:
                self.norms[name] = nn.BatchNorm2d(channels)
        kernel = self.kernels[name].view(channels, *size, -1).permute(0, 3, 1, 2)
        padding = size[0] // 2 * dilation, size[1] // 2 * dilation
        x = x.contiguous().permute(0, 3, 1, 2)
        x = functional.conv2d(x, kernel, self.biases.get(name), stride, padding, dilation)
        return (x if is_output else self.norms[name](x).relu_()).permute(0, 2, 3, 1)

    def for_numpy(self) -> dict[str, Array]:
        """Return the weights as `networks.Trained` takes them, with the batch norms folded in."""
        weights: dict[str, Tensor] = {}
        for name, kernel in self.kernels.items():
            bias = self.biases.get(name)
            if bias is None:
                norm = self.norms[name]
                scale = norm.weight / (norm.running_var + norm.eps).sqrt()
                kernel, bias = kernel * scale[:, None], norm.bias - norm.running_mean * scale
            weights |= {name: kernel.T, f"{name}.bias": bias}
        return {name: tensor.detach().half().numpy() for name, tensor in weights.items()}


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
    weight = 1 - 0.96 * is_plain
    misread = functional.cross_entropy(scores, numbers, reduction="none") * weight

    rows, columns, bar_sides = batch["bar"].unbind(-1)
    on_the_bar = things[torch.arange(len(rows))[:, None], rows, columns]
    looks = torch.cat([stacks[:, :, 1:-1, -LOOKS:].flatten(1, 2), on_the_bar[..., -LOOKS:]], 1)
    sides = torch.cat([sides.where(counts > 0, EITHER)[..., 1:-1].flatten(1), bar_sides], 1)
    return {
        "points": 3 * miscounts[:, :, 1:-1].mean(),
        "trays": 0.5 * miscounts[:, :, [0, -1]].mean(),
        "checkers": _missed(things[..., 0], batch["found"][..., 0]),
        "others": 0.4 * _missed(things[..., 1 : len(Kind)], batch["found"][..., 1:]),
        "numbers": misread.sum() / weight.sum(),
        "sides": 2 * _mixed_up(looks, sides),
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
    "locator": Course(locator_lesson, _locator_mistakes, 20_000, 16, 2, 0.004),
    "reader": Course(reader_lesson, _reader_mistakes, 30_000, 6, 4, 0.003),
}


def train(course: Course, seed: int, fonts: Sequence[Path], checkpoint: Path) -> Iterator[Learning]:
    """Train a network, going on from its checkpoint if there is one. Yield it at each new one."""
    torch.manual_seed(seed)
    layers = Learning()
    course.mistakes(layers, _Batches(course, seed, fonts)[0])  # this makes the layers
    inner = [layers.kernels[name] for name in layers.norms]
    outer = [it for it in layers.all.parameters() if not any(it is kernel for kernel in inner)]
    optimizers = [
        torch.optim.Muon(inner, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(outer, betas=(0.9, 0.98), weight_decay=0),
    ]
    stored, done = [layers.all, *optimizers], 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(stored, states, strict=True):
            part.load_state_dict(state)

    totals: dict[str, float] = {}
    steps = range(done + 1, course.steps + 1)
    batches = DataLoader(_Batches(course, seed, fonts), None, sampler=steps, num_workers=1)
    for step, batch in zip(steps, batches, strict=True):
        left = 1 - (step - 1) / course.steps
        # Half precision is twice as fast where the processor has it, and very slow elsewhere.
        with torch.autocast("cpu", enabled=torch.ops.mkldnn._is_mkldnn_bf16_supported()):
            mistakes = course.mistakes(layers, batch)
        layers.all.zero_grad()
        torch.stack(list(mistakes.values())).sum().backward()
        nn.utils.clip_grad_norm_(layers.all.parameters(), 3)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = course.rate * min(
                step / _WARM_UP_STEPS, left / 0.7, 1
            )
            optimizer.step()
        for name, mistake in mistakes.items():
            totals[name] = totals.get(name, 0) + mistake.item() / _CHECKPOINT_STEPS
        if step % _CHECKPOINT_STEPS == 0 or step == course.steps:
            unfinished = checkpoint.with_suffix(".part")
            torch.save((step, [part.state_dict() for part in stored]), unfinished)
            unfinished.replace(checkpoint)
            losses = " ".join(f"{name} {total:.3f}" for name, total in totals.items())
            print(f"{checkpoint.stem} {step}/{course.steps}: {losses}", flush=True)
            totals.clear()
            yield layers


class _Batches:
    """A course's lessons, in an order that follows from the seed if they are taken in turn."""

    def __init__(self, course: Course, seed: int, fonts: Sequence[Path]) -> None:
        self._course, self._seed, self._fonts = course, seed, fonts
        self._scenes: list[Scene] = []

    def __getitem__(self, step: int) -> dict[str, Tensor]:
        course, rng = self._course, Painter(self._seed * 10**9 + step, self._fonts)
        wanted = course.new_scenes if self._scenes else course.batch
        new = [draw_scene(rng, random_counts(rng)) for _ in range(wanted)]
        chosen = new + rng.sample(self._scenes, course.batch - wanted)
        self._scenes = (new + self._scenes)[:_KEPT_SCENES]
        lessons = [course.lesson(rng, scene) for scene in chosen]
        return {key: torch.from_numpy(np.stack([it[key] for it in lessons])) for key in lessons[0]}
