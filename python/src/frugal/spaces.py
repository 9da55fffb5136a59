"""Gymnasium's spaces for a game."""

import string
from typing import Any

import numpy as np
from gymnasium import spaces

from frugal.protocol import Layout


class AnyText(spaces.Text):
    """Any string, since a prompt may quote whatever a seat wrote. Its samples are short, and no legal replies."""

    def __init__(self) -> None:
        super().__init__(max_length=32, charset=string.ascii_letters)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


def box(layout: Layout) -> spaces.Box:
    return spaces.Box(layout.low, layout.high, dtype=np.int16)
