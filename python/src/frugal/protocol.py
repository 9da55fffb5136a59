"""A client of `frugal env`, on which every environment here is built."""

import json
import math
import operator
import os
import struct
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from frugal.engine import EngineError, Process, Rules, StrPath, flags, rules_flags
from frugal.solver import Boards, boards_flags

VERSION = 1
HEADER = struct.Struct("<cI")


class Options(TypedDict, total=False):
    """What every environment takes, beside its game."""

    boards: Boards | StrPath | None
    """A set's name, a board file or arrays. The default is the game's first set."""
    purpose: str | None
    """Which boards of a set: "training", the default, "validation" or "test"."""
    arm: str | None
    rules: Rules | None
    partner: StrPath | None
    """A built-in or scripted player, or a member's file. With none, the learner plays every seat."""
    seat: int | None
    """The learner's seat beside a partner. The default is 0."""
    prompt: StrPath | None
    workers: int | None


class Description(TypedDict):
    """What an outside player would be sent, with the learner's last record and why it was illegal, if it was."""

    messages: list[dict[str, str]]
    observation: Any
    record: str
    reason: str


class Batch(NamedTuple):
    """A row for each environment, in the order of the message."""

    rewards: NDArray[np.float64]
    boards: NDArray[np.int64]
    seats: NDArray[np.int32]
    observations: NDArray[np.int16]
    masks: NDArray[np.int8]
    ended: NDArray[np.bool_]
    legal: NDArray[np.bool_]


class Layout:
    """The named parts of a row: of an observation, or of a mask and so of the actions."""

    def __init__(self, fields: Sequence[Mapping[str, Any]]) -> None:
        self.shapes: dict[str, tuple[int, ...]] = {field["name"]: tuple(field["shape"] or ()) for field in fields}
        sizes = [math.prod(shape) for shape in self.shapes.values()]
        self.size = sum(sizes)
        self.slices = {name: slice(sum(sizes[:i]), sum(sizes[: i + 1])) for i, name in enumerate(self.shapes)}
        self.low = np.repeat([field["low"] for field in fields], sizes).astype(np.int16) if fields else np.empty(0)
        self.high = np.repeat([field["high"] for field in fields], sizes).astype(np.int16) if fields else np.empty(0)

    def split(self, rows: Any) -> dict[str, Any]:
        """Each part in its own shape, from a row or a batch of them, as NumPy arrays or tensors."""
        return {name: rows[..., at].reshape((*rows.shape[:-1], *self.shapes[name])) for name, at in self.slices.items()}

    def __repr__(self) -> str:
        return f"Layout({self.shapes})"


class Connection:
    """An engine with a batch of environments. After Ctrl-C or a crash, a reset starts another."""

    def __init__(self, count: int, game: str | None, seed: int, text: bool, **options: Unpack[Options]) -> None:
        if unknown := sorted(options.keys() - Options.__annotations__.keys()):
            raise TypeError(f"there is no option {unknown[0]!r}: the options are {', '.join(Options.__annotations__)}")
        if not isinstance(options.get("partner"), str | os.PathLike | None):
            raise TypeError("a partner is a name or a member's file: leave it out, and step each seat yourself")
        self._rules, self._boards = options.pop("rules", None), options.pop("boards", None)
        self._arguments = ["env", *flags(protocol=VERSION, count=count, game=game, text=bool(text), **options)]
        self._seed, self._next_board = _checked(seed), 0
        hello = self._start()
        self.count: int = hello["count"]
        self.game: str = hello["game"]
        self.rules: dict[str, Any] = hello["rules"]
        self.seats: list[int] = [options.get("seat") or 0] if options.get("partner") else list(range(hello["seats"]))
        self.observation, self.actions = Layout(hello["observation"] or []), Layout(hello["actions"] or [])
        rows = ["<f8", "<i8", "<i4", ("<i2", (self.observation.size,)), ("i1", (self.actions.size,)), "?", "?"]
        self._columns = [np.dtype(row) for row in rows]  # type: ignore[call-overload]

    def _start(self) -> Any:
        with rules_flags(self._rules) as changed, boards_flags(self._boards) as chosen:
            self._process = Process(self._arguments + changed + chosen)
            return json.loads(self._exchange(b"").tobytes())

    def _exchange(self, request: bytes) -> NDArray[np.uint8]:
        if self._process.closed:
            raise EngineError("the environment was closed or interrupted: reset it")
        try:
            self._process.write(request)
            kind, size = HEADER.unpack(self._read(HEADER.size).data)
            body = self._read(size)
        except BaseException:
            self.close()  # the next message would be read from the middle of this one
            raise
        if kind == b"E":
            raise EngineError(body.tobytes().decode(errors="replace"))
        return body

    def _read(self, size: int) -> NDArray[np.uint8]:
        body = np.empty(size, np.uint8)
        if self._process.output.readinto(body.data) < size:
            raise self._process.wait() or EngineError("the engine left without an answer")
        return body

    def _ask(self, kind: bytes, body: bytes = b"") -> NDArray[np.uint8]:
        return self._exchange(HEADER.pack(kind, len(body)) + body)

    def _batch(self, kind: bytes, request: bytes) -> Batch:
        body, start = self._ask(kind, request), 0
        columns: list[Any] = []
        for row in self._columns:
            column = np.ndarray((self.count, *row.shape), row.base, body.data, start)
            # A reward that is kept must not keep the whole message.
            columns.append(column if row.shape else column.copy())
            start += column.nbytes
        return Batch(*columns)

    def reset(self, seed: int | None = None, board: int | None = None) -> Batch:
        """A seed starts its boards from the first. With none, play goes on to boards that it has not met."""
        if seed is not None:
            self._seed, self._next_board = _checked(seed), 0
        if self._process.closed:
            self._start()
        first = self._next_board if board is None else operator.index(board)
        return self._advance(self._batch(b"R", json.dumps({"seed": self._seed, "first": first}).encode()))

    def _advance(self, batch: Batch) -> Batch:
        # An episode that has only just begun has not been met.
        self._next_board = int((batch.boards + ~batch.ended).max())
        return batch

    def step(self, actions: ArrayLike) -> Batch:
        given = np.asarray(actions)
        if given.shape != (self.count,) or given.dtype.kind not in "iu":
            raise ValueError(
                f"the actions must be {self.count} whole numbers, not {given.dtype} in shape {given.shape}"
            )
        narrow = given.astype("<i4")
        if given.dtype != narrow.dtype and (narrow != given).any():
            raise ValueError(f"an action is outside 0 to {self.actions.size - 1}")
        return self._advance(self._batch(b"S", narrow.tobytes()))

    def reply(self, texts: Sequence[str]) -> Batch:
        if isinstance(texts, str) or len(texts) != self.count or not all(isinstance(text, str) for text in texts):
            raise ValueError(f"the actions must be {self.count} strings, not {texts!r:.80}")
        return self._advance(self._batch(b"T", json.dumps(list(texts)).encode()))

    def sample_actions(self) -> NDArray[np.int32]:
        return self._ask(b"s").view("<i4")

    def sample_replies(self) -> list[str]:
        replies: list[str] = json.loads(self._ask(b"t").tobytes())
        return replies

    def describe(self) -> list[Description]:
        described: list[Description] = json.loads(self._ask(b"D").tobytes())
        return described

    def close(self) -> None:
        self._process.close()


def prompt_of(description: Description) -> str:
    """The messages as one text: the rules, if the game states them apart, and then the turn."""
    return "\n\n".join(message["content"] for message in description["messages"])


def _checked(seed: int) -> int:
    if not 0 <= operator.index(seed) < 2**63:
        raise ValueError(f"a seed lies in 0 to 2**63 - 1, and {seed} does not")
    return operator.index(seed)
