"""The Frugal network from its formulas, with autograd in 64-bit floats, as a check on the Go code.

usage: torch_reference.py OUTPUT.json [GRID_ROWS GRID_COLUMNS]
It writes weights and examples, with the probabilities, losses and gradients that they give.
"""

import json
import math
import random
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor
from torch.distributions import Normal, kl_divergence

WIDTH, LAYERS, EXPERTS, EXPERT_WIDTH, VOCABULARY, FEATURES = 8, 2, 4, 6, 11, 3
LOSS_WEIGHTS = {"switch": 0.5, "pointer": 0.8, "balance": 0.3, "kl": 0.002}
NOISE_KEY, CLIP = 9, 2.0
# With both signs of the advantage, these ratios meet every branch of PPO's loss.
PPO_CASES = [(advantage, ratio) for advantage in (0.7, -1.2) for ratio in (0.3, 1.3, 3.0)]

GRID_ROWS, GRID_COLUMNS = map(int, sys.argv[2:] or (0, 0))

Weights = dict[str, Tensor]


@dataclass
class Position:
    token: int
    features: list[dict[str, float]]


@dataclass
class Step:
    """A position after the prompt, with the losses on the token that follows it."""

    position: Position
    nll_weight: float
    targets: list[dict[str, float]]
    copy: list[int] | None  # the prompt's positions to copy from; empty to generate; None for no such loss
    action: int
    advantage: float
    old_prob: float = 1.0


@dataclass
class Example:
    prompt: list[Position]
    steps: list[Step]


def head_noise(key: int, count: int) -> Tensor:
    """The standard normal draws that a key selects: Box-Muller on hashes of a counter."""

    def mix64(x: int) -> int:  # SplitMix64
        x = (x + 0x9E3779B97F4A7C15) % 2**64
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
        return x ^ x >> 31

    def mix32(x: int) -> int:  # MurmurHash3's finalizer
        x = (x ^ x >> 16) * 0x85EBCA6B % 2**32
        x = (x ^ x >> 13) * 0xC2B2AE35 % 2**32
        return x ^ x >> 16

    first = mix64(mix64(key))
    angle_key, radius_key = divmod(mix64(first), 2**32)
    draws = []
    for i in range(count):
        hashed = mix32((first + i) % 2**32)
        uniform = (mix32(hashed ^ radius_key) >> 1 | 1) / 2**31
        signed = (mix32(hashed ^ angle_key) + 2**31) % 2**32 - 2**31
        draws.append(math.sqrt(-2 * math.log(uniform)) * math.sin(math.pi * signed / 2**32))
    return torch.tensor(draws)


def linear(w: Weights, name: str, x: Tensor) -> Tensor:
    return F.linear(x, w[name], w[name + ".bias"][0])


def ternary(weight: Tensor, x: Tensor) -> Tensor:
    """Weights at three levels times inputs at eight bits. The gradient is that of the unrounded inputs' product."""
    scale = weight.abs().mean().clamp(min=1e-5)
    rounded = (weight / scale).round().clamp(-1, 1) * scale
    step = x.abs().amax(-1, keepdim=True) / 127
    smooth = F.linear(x, weight + (rounded - weight).detach())
    return smooth + (F.linear((x / step).round() * step, rounded) - smooth).detach()


def norm(gain: Tensor, x: Tensor) -> Tensor:
    return F.rms_norm(x, [WIDTH], gain[0], eps=1e-6)


def embed(w: Weights, position: Position) -> Tensor:
    features = (f["value"] * w["embedding.features"][int(f["index"])] for f in position.features)
    return sum(features, w["embedding.tokens"][position.token])


def scan(keep: Tensor, inputs: Tensor, order: Tensor) -> Tensor:
    """Visits the positions in an order, and returns each one's state in its own place."""
    states = [torch.zeros(keep.shape[1])]
    for a, v in zip(keep[order], inputs[order], strict=True):
        states.append(a * states[-1] + (1 - a) * v)
    return torch.stack(states[1:])[order.argsort()]


def orders(length: int) -> list[Tensor]:
    """For each quarter of the channels: the grid by rows, by columns or either reversed, and then the rest."""
    grid = torch.arange(GRID_ROWS * GRID_COLUMNS).view(GRID_ROWS, GRID_COLUMNS)
    rows, columns = grid.flatten(), grid.T.flatten()
    return [torch.cat([o, torch.arange(len(o), length)]) for o in (rows, columns, rows.flip(0), columns.flip(0))]


def recurrence(w: Weights, name: str, x: Tensor) -> Tensor:
    normed = norm(w[name + "norm"], x)
    keep, inputs = linear(w, name + "forget", normed).sigmoid(), ternary(w[name + "into"], normed)
    quarters = zip(keep.chunk(4, -1), inputs.chunk(4, -1), orders(len(x)), strict=True)
    return x + ternary(w[name + "out"], torch.cat([scan(*quarter) for quarter in quarters], -1))


def mixture(w: Weights, name: str, x: Tensor) -> tuple[Tensor, Tensor]:
    """Runs every expert on every position and masks all but two. Also returns the load-balancing loss."""
    normed = norm(w[name + "norm"], x)
    probs = linear(w, name + "router", normed).softmax(-1)
    chosen = F.one_hot(probs.topk(2).indices, EXPERTS).sum(1)
    gates = probs * chosen / (probs * chosen).sum(-1, keepdim=True)
    for e in range(EXPERTS):
        hidden = F.silu(ternary(w[f"{name}experts.{e}.up"], normed))
        x = x + gates[:, e, None] * ternary(w[f"{name}experts.{e}.down"], hidden)
    return x, EXPERTS * (chosen.sum(0) / chosen.sum() * probs.mean(0)).sum()


def encode(w: Weights, examples: list[Example]) -> tuple[list[Tensor], Tensor]:
    """Returns each example's final states, positions x width, and the blocks' summed load-balancing loss."""
    sequences = [e.prompt + [step.position for step in e.steps] for e in examples]
    lengths = [len(sequence) for sequence in sequences]
    x, balance = torch.stack([embed(w, p) for sequence in sequences for p in sequence]), torch.zeros(())
    for i in range(LAYERS):
        x = torch.cat([recurrence(w, f"blocks.{i}.recurrence.", part) for part in x.split(lengths)])
        x, loss = mixture(w, f"blocks.{i}.mixture.", x)
        balance = balance + loss
    return list(norm(w["norm"], x).split(lengths)), balance


def predict(w: Weights, head: Tensor, example: Example, states: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Returns, for each step, the tokens' probabilities, the switch's logit and the attention."""
    prompt, h = states[: len(example.prompt)], states[len(example.prompt) :]
    attention = (linear(w, "pointer.query", h) @ prompt.T / math.sqrt(WIDTH)).softmax(-1)
    logit = linear(w, "pointer.switch", h) + F.linear(attention @ prompt, w["pointer.switch.context"])
    copied = attention @ F.one_hot(torch.tensor([p.token for p in example.prompt]), VOCABULARY).double()
    return torch.lerp(copied, F.linear(h, head).softmax(-1), logit.sigmoid()), logit[:, 0], attention


def sample_head(w: Weights) -> Tensor:
    return w["head.mean"] + F.softplus(w["head.rho"]) * head_noise(NOISE_KEY, VOCABULARY * WIDTH).view(-1, WIDTH)


def probabilities(w: Weights, head: Tensor, examples: list[Example]) -> Tensor:
    states, _ = encode(w, examples)
    return torch.cat([predict(w, head, e, s)[0] for e, s in zip(examples, states, strict=True)])


def losses(w: Weights, examples: list[Example]) -> dict[str, Tensor]:
    """Each loss before its weight. Those of the steps are means over all steps."""
    (states, balance), head = encode(w, examples), sample_head(w)
    sums = {name: torch.zeros(()) for name in ("nll", "ppo", "switch", "pointer")}
    for example, state in zip(examples, states, strict=True):
        for step, p, logit, attention in zip(example.steps, *predict(w, head, example, state), strict=True):
            likelihood = torch.stack([t["weight"] * p[int(t["token"])] for t in step.targets]).sum()
            sums["nll"] -= step.nll_weight * likelihood.log()
            ratio = p[step.action] / step.old_prob
            sums["ppo"] -= torch.min(ratio * step.advantage, ratio.clamp(1 / CLIP, CLIP) * step.advantage)
            if step.copy is not None:
                sums["switch"] += F.binary_cross_entropy_with_logits(logit, torch.tensor(float(not step.copy)))
            if step.copy:
                sums["pointer"] -= attention[step.copy].sum().log()
    count = sum(len(example.steps) for example in examples)
    kl = kl_divergence(Normal(w["head.mean"], F.softplus(w["head.rho"])), Normal(0.0, 1.0)).sum()
    return {name: total / count for name, total in sums.items()} | {"balance": balance, "kl": kl}


def draw_weights(r: random.Random) -> Weights:
    """No gain is 1 and no bias 0, and the head's posterior is wide, so that each has an effect."""
    w: Weights = {}

    def add(name: str, rows: int, cols: int, mean: float = 0.0, bias: bool = False) -> None:
        values = [[round(r.gauss(mean, 0.35), 3) for _ in range(cols)] for _ in range(rows)]
        w[name] = torch.tensor(values, requires_grad=True)
        if bias:
            add(name + ".bias", 1, rows)

    add("embedding.tokens", VOCABULARY, WIDTH)
    add("embedding.features", FEATURES, WIDTH)
    for i in range(LAYERS):
        add(f"blocks.{i}.recurrence.norm", 1, WIDTH, mean=1)
        add(f"blocks.{i}.recurrence.forget", WIDTH, WIDTH, bias=True)
        add(f"blocks.{i}.recurrence.into", WIDTH, WIDTH)
        add(f"blocks.{i}.recurrence.out", WIDTH, WIDTH)
        add(f"blocks.{i}.mixture.norm", 1, WIDTH, mean=1)
        add(f"blocks.{i}.mixture.router", EXPERTS, WIDTH, bias=True)
        for e in range(EXPERTS):
            add(f"blocks.{i}.mixture.experts.{e}.up", EXPERT_WIDTH, WIDTH)
            add(f"blocks.{i}.mixture.experts.{e}.down", WIDTH, EXPERT_WIDTH)
    add("norm", 1, WIDTH, mean=1)
    add("pointer.query", WIDTH, WIDTH, bias=True)
    add("pointer.switch", 1, WIDTH, bias=True)
    add("pointer.switch.context", 1, WIDTH)
    add("head.mean", VOCABULARY, WIDTH)
    add("head.rho", VOCABULARY, WIDTH, mean=-1)
    return w


def draw_examples(r: random.Random) -> list[Example]:
    def amount() -> float:
        return round(r.uniform(0.2, 1), 2)

    def position() -> Position:
        indices = r.sample(range(FEATURES), r.randrange(FEATURES))
        return Position(r.randrange(VOCABULARY), [{"index": i, "value": amount()} for i in indices])

    examples, cases = [], iter(PPO_CASES)
    routes: list[list[list[int] | None]] = [[[0, 2]], [[], [1]], [None, [3, 6], []]]
    for length, copies in zip((3, 5, 8), routes, strict=True):
        prompt, steps = [position() for _ in range(max(length, GRID_ROWS * GRID_COLUMNS))], []
        prompt[-1].token = prompt[0].token  # the pointer must sum over a token's positions
        for copy in copies:
            targets = [{"token": token, "weight": amount()} for token in (prompt[0].token, r.randrange(VOCABULARY))]
            steps.append(Step(position(), amount(), targets, copy, r.randrange(VOCABULARY), next(cases)[0]))
        examples.append(Example(prompt, steps))
    return examples


def flat(values: Tensor) -> list[float]:
    return [float(f"{value:.8g}") for value in values.flatten().tolist()]


def main(output: Path) -> None:
    torch.set_default_dtype(torch.float64)
    r = random.Random(1)
    w, examples = draw_weights(r), draw_examples(r)
    sampled = probabilities(w, sample_head(w), examples)
    for step, p, (_, ratio) in zip((s for e in examples for s in e.steps), sampled, PPO_CASES, strict=True):
        step.old_prob = float(f"{p[step.action].item() / ratio:.3g}")

    parts = losses(w, examples)
    parts["total"] = torch.stack([LOSS_WEIGHTS.get(name, 1.0) * loss for name, loss in parts.items()]).sum()
    parts["total"].backward()
    sizes = {"width": WIDTH, "layers": LAYERS, "experts": EXPERTS, "expert_width": EXPERT_WIDTH}
    if GRID_ROWS:
        sizes |= {"grid_rows": GRID_ROWS, "grid_columns": GRID_COLUMNS}
    result = {
        "shape": sizes | {"vocabulary": VOCABULARY, "features": FEATURES},
        "loss_weights": LOSS_WEIGHTS,
        "noise_key": NOISE_KEY,
        "clip": CLIP,
        "examples": [asdict(example) for example in examples],
        "weights": {name: flat(tensor) for name, tensor in w.items()},
        "training_probs": flat(sampled),
        "decoding_probs": flat(probabilities(w, w["head.mean"], examples)),
        "losses": {name: flat(loss)[0] for name, loss in parts.items()},
        "gradients": {name: flat(tensor.grad) for name, tensor in w.items()},
    }
    lines = (f"{json.dumps(key)}:{json.dumps(value, separators=(',', ':'))}" for key, value in result.items())
    output.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
