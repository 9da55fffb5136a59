"""A batch of environments, with Gymnasium's interface."""

from typing import Any, Self, Unpack

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from frugal.protocol import Batch, Connection, Options, prompt_of
from frugal.spaces import AnyText, box


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """So many episodes at once, with one message to the engine for each step of them all.

    An observation is a row of int16, an action is one choice within a record, and `info["action_mask"]` allows
    just those that keep it legal. With `text`, or in a game without arrays, they are a prompt and a whole reply.

    The reward is the team's score, less any `byte_cost`. It comes on the step that ends an episode, whose
    observation is the first of the next episode.
    """

    def __init__(
        self, count: int, game: str | None = None, seed: int = 0, *, text: bool = False, **options: Unpack[Options]
    ) -> None:
        self._engine = Connection(count, game, seed, text, **options)
        self.num_envs = self._engine.count
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}
        self.rules = self._engine.rules
        self.observation_layout, self.action_layout = self._engine.observation, self._engine.actions
        self.text = not self.action_layout.size
        if self.text:
            self.single_observation_space, self.single_action_space = AnyText(), AnyText()
        else:
            self.single_observation_space = box(self.observation_layout)
            self.single_action_space = gymnasium.spaces.Discrete(self.action_layout.size)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Starts every environment afresh. `options={"board": i}` starts the first on board i."""
        if options and "reset_mask" in options:
            raise ValueError("environments start again by themselves, and can only be reset all together")
        self.closed = False
        return self._observe(self._engine.reset(seed, (options or {}).get("board")))

    def step(
        self, actions: Any
    ) -> tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        """An action that its mask forbids, like an illegal reply, loses the turn. No episode is truncated."""
        batch = self._engine.reply(actions) if self.text else self._engine.step(actions)
        observations, info = self._observe(batch)
        return observations, batch.rewards, batch.ended, np.zeros_like(batch.ended), info

    def sample(self) -> Any:
        """A legal random action for each environment."""
        return tuple(self._engine.sample_replies()) if self.text else self._engine.sample_actions()

    def _observe(self, batch: Batch) -> tuple[Any, dict[str, Any]]:
        info: dict[str, Any] = {"seat": batch.seats, "board": batch.boards, "legal": batch.legal}
        if not self.text:
            return batch.observations, info | {"action_mask": batch.masks}
        described = self._engine.describe()
        for key in ("messages", "observation", "reason"):
            info[key] = np.fromiter((one[key] for one in described), object, self.num_envs)
        return tuple(map(prompt_of, described)), info

    def close_extras(self, **kwargs: Any) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
