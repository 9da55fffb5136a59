"""A member's weights as arrays, and arrays as a file that takes a seat."""

import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import safetensors
import safetensors.numpy
from numpy.typing import ArrayLike, NDArray

from frugal.engine import StrPath, flags
from frugal.players import run

Tensors = dict[str, NDArray[np.float32]]


def _export(member: StrPath, game: str | None, precise: bool) -> tuple[Tensors, dict[str, str]]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "member.safetensors")
        run("safetensors", os.fspath(member), *flags(game=game, precise=precise, out=path))
        with safetensors.safe_open(path, "numpy") as file:
            return safetensors.numpy.load_file(path), file.metadata()


def load_weights(member: StrPath, *, game: str | None = None, precise: bool = False) -> Tensors:
    """Each tensor by its name. Ternary ones hold the three levels of play or, if `precise`, what training left."""
    return _export(member, game, precise)[0]


def save_weights(weights: Mapping[str, ArrayLike], path: StrPath, like: StrPath, *, game: str | None = None) -> Path:
    """Writes a safetensors file that any command takes as a player, with the shape and card of the member `like`."""
    if Path(path).suffix != ".safetensors":
        raise ValueError(f"{path} does not end in .safetensors, by which Frugal knows such a file")
    tensors = {name: np.ascontiguousarray(values, np.float32) for name, values in weights.items()}
    safetensors.numpy.save_file(tensors, path, _export(like, game, False)[1])
    return Path(path)
