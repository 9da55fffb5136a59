"""Boards, the exact solver and the rungs, with arrays in and out."""

import contextlib
import hashlib
import json
import os
import tempfile
import uuid
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from frugal.engine import StrPath, flags, scratch_file
from frugal.players import run, run_json

Boards = Mapping[str, NDArray[Any]] | NDArray[Any]
"""An array for each field of a board file's lines, with a row for each board. A board without fields is one array."""


def draw_boards(
    count: int, boards: str | None = None, *, game: str | None = None, seed: int = 0, purpose: str = "test"
) -> Any:
    """The first boards of a set. Assignment's have `table`, `mask1`, `mask2`, `scale1` and `scale2`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards.jsonl")
        run("boards", "generate", *flags(game=game, boards=boards, count=count, seed=seed, purpose=purpose, out=path))
        lines = [json.loads(line) for line in path.read_bytes().splitlines()]
    if not isinstance(lines[0], dict):
        return _stack(lines)
    return {key: _stack([line.get(key) for line in lines]) for key in dict.fromkeys(k for one in lines for k in one)}


def _stack(values: list[Any]) -> NDArray[Any]:
    """Numbers of one shape make one array. Anything else stays an object for each board."""
    with contextlib.suppress(ValueError):
        if (array := np.array(values)).dtype.kind in "biuf":
            return array
    return np.fromiter(values, object, len(values))


@contextlib.contextmanager
def boards_flags(boards: Boards | StrPath | None, *, kept: bool = False) -> Iterator[list[str]]:
    """Passes on a set's name, a file, or arrays as a file. A folder stores its name, so for one it is `kept`."""
    if boards is None or isinstance(boards, str | os.PathLike):
        yield flags(boards=boards)
        return
    if isinstance(boards, Mapping):
        columns = {key: np.asarray(values).tolist() for key, values in boards.items()}
        if len({len(column) for column in columns.values()}) != 1:
            raise ValueError(f"each field needs a row for each board: { {k: len(v) for k, v in columns.items()} }")
        rows = zip(*columns.values(), strict=True)
        lines = [{key: value for key, value in zip(columns, row, strict=True) if value is not None} for row in rows]
    else:
        lines = np.asarray(boards).tolist()
    text = "".join(json.dumps(line) + "\n" for line in lines)
    if not kept:
        with scratch_file(text, ".jsonl", "board") as path:
            yield flags(boards=path)
        return
    path = Path("runs", "boards", f"arrays-{hashlib.sha256(text.encode()).hexdigest()[:12]}.jsonl")
    path.parent.mkdir(parents=True, exist_ok=True)
    whole = path.with_name(f".{uuid.uuid4().hex}")
    whole.write_text(text, encoding="utf-8")
    yield flags(boards=whole.replace(path))


def solve(boards: Boards | StrPath, *, game: str | None = None) -> NDArray[np.int64]:
    """A best decision for each board, with all of it known. In Assignment a row lists each reviewer's paper."""
    with boards_flags(boards) as chosen:
        return np.array(run_json("boards", "solve", *chosen, *flags(game=game))["decisions"], np.int64)


def score(boards: Boards | StrPath, decisions: ArrayLike, *, game: str | None = None) -> NDArray[np.float64]:
    """The score of a decision for each board."""
    with boards_flags(boards) as chosen, scratch_file(json.dumps(np.asarray(decisions).tolist()), ".json") as path:
        return np.array(run_json("boards", "solve", *chosen, *flags(game=game, decisions=path))["scores"], np.float64)


def rungs(
    boards: Boards | StrPath | None = None,
    statements: Sequence[int] | NDArray[np.integer[Any]] = (1, 4, 8),
    *,
    game: str | None = None,
    count: int | None = None,
    seed: int = 0,
) -> dict[str, NDArray[np.float64]]:
    """Each rung's mean score over the boards, after each number of statements."""
    with boards_flags(boards) as chosen:
        found = run_json("ceilings", *chosen, *flags(game=game, count=count, seed=seed, statements=statements))
    return {rung: np.array(scores, np.float64) for rung, scores in found["rungs"].items()}
