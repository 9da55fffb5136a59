"""Speed of a Frugal-shaped model in PyTorch: training, reading a prompt, decoding.

usage: torch_frugal.py SCAN_LIBRARY [base|small] [THREADS]
Weights and tokens are random: this measures time, not quality.
"""

import ctypes
import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

SIZES = {  # width, layers, experts, expert width, vocabulary
    "base": (256, 4, 8, 448, 2048),
    "small": (96, 3, 4, 128, 2048),
}
BATCH, PROMPT, ANSWER = 16, 160, 16

library = ctypes.CDLL(sys.argv[1])
size = sys.argv[2] if len(sys.argv) > 2 else "base"
threads = int(sys.argv[3]) if len(sys.argv) > 3 else 2
WIDTH, LAYERS, EXPERTS, HIDDEN, VOCABULARY = SIZES[size]
torch.set_num_threads(threads)
torch.set_flush_denormal(True)
torch.manual_seed(0)


def pointers(*tensors: Tensor) -> list[ctypes.c_void_p]:
    return [ctypes.c_void_p(t.data_ptr()) for t in tensors]


class Scan(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, a: Tensor, x: Tensor) -> Tensor:
        h = torch.empty_like(x)
        library.scan_forward(*pointers(a, x, h), *x.shape)
        ctx.save_for_backward(a, x, h)
        return h

    @staticmethod
    def backward(ctx: Any, dh: Tensor) -> tuple[Tensor, Tensor]:
        a, x, h = ctx.saved_tensors
        dh, da, dx = dh.contiguous(), torch.empty_like(x), torch.empty_like(x)
        library.scan_backward(*pointers(a, x, h, dh, da, dx), *x.shape)
        return da, dx


class Ternary(nn.Linear):
    frozen: Tensor | None = None

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs, bias=False)

    def rounded(self) -> Tensor:
        w = self.weight.detach()
        scale = w.abs().mean().clamp(min=1e-5)
        return (w / scale).round().clamp(-1, 1) * scale

    def forward(self, x: Tensor) -> Tensor:
        if self.frozen is not None:
            return F.linear(x, self.frozen)
        return F.linear(x, self.weight + (self.rounded() - self.weight).detach())


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mix_norm, self.expert_norm = nn.RMSNorm(WIDTH), nn.RMSNorm(WIDTH)
        self.forget, self.router = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, EXPERTS)
        self.into, self.out = Ternary(WIDTH, WIDTH), Ternary(WIDTH, WIDTH)
        self.experts = nn.ModuleList(
            nn.Sequential(Ternary(WIDTH, HIDDEN), nn.SiLU(), Ternary(HIDDEN, WIDTH)) for _ in range(EXPERTS)
        )

    def forward(self, x: Tensor, state: Tensor | None = None) -> tuple[Tensor, Tensor, Tensor]:
        normed = self.mix_norm(x)
        a, v = torch.sigmoid(self.forget(normed)), self.into(normed)
        h = Scan.apply(a, v) if state is None else a * state + (1 - a) * v
        x = x + self.out(h)
        rows = self.expert_norm(x).flatten(0, 1)
        p = self.router(rows).softmax(-1)
        gate, chosen = p.topk(2)
        gate = (gate / gate.sum(-1, keepdim=True)).flatten()
        order = chosen.flatten().argsort()
        counts = torch.bincount(chosen.flatten(), minlength=EXPERTS)
        parts = rows.index_select(0, order // 2).split(counts.tolist())
        routed = torch.cat([expert(part) for expert, part in zip(self.experts, parts, strict=True) if len(part)])
        y = torch.zeros_like(rows).index_add_(0, order // 2, routed * gate[order, None])
        return x + y.view_as(x), h[:, -1:], EXPERTS * (counts / counts.sum() * p.mean(0)).sum()


class Frugal(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedding, self.norm = nn.Embedding(VOCABULARY, WIDTH), nn.RMSNorm(WIDTH)
        self.blocks = nn.ModuleList(Block() for _ in range(LAYERS))
        self.mean = nn.Parameter(torch.randn(VOCABULARY, WIDTH) * 0.02)
        self.rho = nn.Parameter(torch.full((VOCABULARY, WIDTH), -5.0))
        self.query, self.switch = nn.Linear(WIDTH, WIDTH), nn.Linear(2 * WIDTH, 1)

    def read(self, tokens: Tensor, states: list[Tensor] | None = None) -> tuple[Tensor, list[Tensor], Tensor | int]:
        x, after, balance = self.embedding(tokens), [], 0
        for i, block in enumerate(self.blocks):
            x, state, penalty = block(x, states and states[i])
            after.append(state)
            balance = balance + penalty
        return self.norm(x), after, balance

    def next_token(self, h: Tensor, source: Tensor, source_tokens: Tensor, head: Tensor) -> Tensor:
        attention = (self.query(h) @ source.transpose(1, 2) / WIDTH**0.5).softmax(-1)
        generate = torch.sigmoid(self.switch(torch.cat([h, attention @ source], -1)))
        p = generate * F.linear(h, head).softmax(-1)
        return p.scatter_add(2, source_tokens[:, None].expand_as(attention), (1 - generate) * attention)


def per_second(work: Callable[[], object], units: float) -> int:
    work()
    times: list[float] = []
    until = time.perf_counter() + 3
    while len(times) < 5 or time.perf_counter() < until:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return round(units / statistics.median(times))


model = Frugal()
optimizer = torch.optim.AdamW(model.parameters(), 3e-4, weight_decay=0.05, fused=True)
tokens = torch.randint(VOCABULARY, (BATCH, PROMPT + ANSWER + 1))


def train_step() -> None:
    h, _, balance = model.read(tokens[:, :-1])
    sigma = F.softplus(model.rho)
    p = model.next_token(h[:, PROMPT:], h[:, :PROMPT], tokens[:, :PROMPT], model.mean + sigma * torch.randn_like(sigma))
    kl = (-sigma.log() + (sigma**2 + model.mean**2) / 2 - 0.5).sum()
    loss = -(p.gather(2, tokens[:, PROMPT + 1 :, None]) + 1e-9).log().mean() + 1e-7 * kl + 0.01 * balance
    optimizer.zero_grad()
    loss.backward()
    nn.utils.clip_grad_norm_(model.parameters(), 1.0)
    optimizer.step()


def decode(batch: int) -> int:
    prompt = torch.randint(VOCABULARY, (batch, PROMPT))
    source, first, _ = model.read(prompt)

    def work() -> None:
        token, states = prompt[:, -1:], first
        for _ in range(ANSWER):
            h, states, _ = model.read(token, states)
            token = model.next_token(h, source, prompt, model.mean).argmax(-1)

    return per_second(work, batch * ANSWER)


result = {"size": size, "threads": threads, "parameters": sum(p.numel() for p in model.parameters())}
result["train_tokens_per_s"] = per_second(train_step, BATCH * (PROMPT + ANSWER))
for layer in model.modules():
    if isinstance(layer, Ternary):
        layer.frozen = layer.rounded()
with torch.inference_mode():
    result["prompt_tokens_per_s"] = per_second(lambda: model.read(tokens[:, :PROMPT]), BATCH * PROMPT)
    result["decode_1_tokens_per_s"] = decode(1)
    result["decode_64_tokens_per_s"] = decode(64)
    left, right = torch.randn(1024, 256), torch.randn(256, 448)
    result["sgemm_1024x256x448_gflops"] = per_second(lambda: left @ right, 2 * 1024 * 256 * 448 / 1e9)
print(json.dumps(result))
