"""One episode in words, as a language model's trainer wants it."""

from dataclasses import dataclass, field
from typing import Any, Unpack

from frugal.engine import EngineError
from frugal.protocol import Batch, Connection, Options, prompt_of


@dataclass(frozen=True)
class Turn:
    """What the learner is sent next, or else the episode's reward."""

    board: int
    reward: float | None = None
    seat: int | None = None
    text: str = ""
    messages: list[dict[str, str]] = field(default_factory=list)
    observation: Any = None
    reason: str = ""
    """Why the reply before was illegal, if it was."""


class Dialogue:
    def __init__(self, game: str | None = None, seed: int = 0, **options: Unpack[Options]) -> None:
        self._engine = Connection(1, game, seed, True, **options)
        self._board: int | None = None

    def reset(self, seed: int | None = None, board: int | None = None) -> Turn:
        batch = self._engine.reset(seed, board)
        self._board = int(batch.boards[0])
        return self._turn(self._board, batch)

    def reply(self, text: str) -> Turn:
        if self._board is None:
            raise EngineError("no episode is under way: reset first")
        return self._turn(self._board, self._engine.reply([text]))

    def _turn(self, board: int, batch: Batch) -> Turn:
        (seen,) = self._engine.describe()
        if batch.ended[0]:
            self._board = None
            return Turn(board, reward=float(batch.rewards[0]), reason=seen["reason"])
        seat = int(batch.seats[0])
        return Turn(board, None, seat, prompt_of(seen), seen["messages"], seen["observation"], seen["reason"])

    def close(self) -> None:
        self._engine.close()
