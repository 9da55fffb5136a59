"""One episode at a time, with PettingZoo's agent-environment cycle."""

import copy
from typing import Any, Unpack

import numpy as np
import pettingzoo
from gymnasium import spaces
from gymnasium.utils import EzPickle

from frugal.engine import EngineError
from frugal.protocol import Batch, Connection, Options, prompt_of
from frugal.spaces import AnyText, box


class AECEnv(pettingzoo.AECEnv, EzPickle):
    """The agents are `seat_0`, `seat_1` and so on, less any that a partner fills. All get the team's reward.

    An observation has `observation` and `action_mask`, and a seat acts several times in a row to make a record.
    With `text`, or in a game without arrays, the prompt is in `text`, there is no mask, and an action is a whole reply.
    """

    def __init__(
        self,
        game: str | None = None,
        *,
        text: bool = False,
        seed: int = 0,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        pettingzoo.AECEnv.__init__(self)
        EzPickle.__init__(self, game, text=text, seed=seed, render_mode=render_mode, **options)
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"there is no render_mode {render_mode!r}: use 'ansi' or 'human'")
        self._engine = Connection(1, game, seed, text, **options)
        self.metadata = {"name": self._engine.game, "render_modes": ["ansi", "human"], "is_parallelizable": False}
        self.render_mode, self.rules = render_mode, self._engine.rules
        self.observation_layout, self.action_layout = self._engine.observation, self._engine.actions
        self.text = not self.action_layout.size
        self.possible_agents = [f"seat_{seat}" for seat in self._engine.seats]
        self.agents: list[str] = []
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}
        self.action_spaces = {
            agent: AnyText() if self.text else spaces.Discrete(self.action_layout.size)
            for agent in self.possible_agents
        }

    def _observation_space(self) -> spaces.Dict:
        # PettingZoo wants an array under this key. With text it is the agent's place, one-hot.
        if self.text:
            return spaces.Dict(observation=spaces.Box(0, 1, (len(self.possible_agents),), np.int16), text=AnyText())
        mask = spaces.Box(0, 1, (self.action_layout.size,), np.int8)
        return spaces.Dict(observation=box(self.observation_layout), action_mask=mask)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts on a seed's first board, on the next one, or on that of `options={"board": i}`."""
        batch = self._engine.reset(seed, (options or {}).get("board"))
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {
            agent: {"board": int(batch.boards[0]), "legal": True} for agent in self.agents
        }
        self._skip_agent_selection = None
        self._seen: dict[str, dict[str, Any]] = {}
        for agent, place in zip(self.agents, np.eye(len(self.agents), dtype=np.int16), strict=True):
            self._seen[agent] = {"observation": place if self.text else self.observation_layout.low} | self._no_turn()
        self._show(batch)

    def _no_turn(self) -> dict[str, Any]:
        return {"text": ""} if self.text else {"action_mask": np.zeros(self.action_layout.size, np.int8)}

    def _show(self, batch: Batch) -> None:
        self.agent_selection = f"seat_{batch.seats[0]}"
        seen = self._seen[self.agent_selection]
        if not self.text:
            seen.update(observation=batch.observations[0], action_mask=batch.masks[0])
            return
        (described,) = self._engine.describe()
        seen["text"] = prompt_of(described)
        more = {"messages": described["messages"], "observation": described["observation"]}
        self.infos[self.agent_selection] = self.infos[self.agent_selection] | more

    def observe(self, agent: str) -> dict[str, Any]:
        """An agent whose turn it is not has the array that it last saw, and nothing to do."""
        return {key: copy.copy(value) for key, value in self._seen[agent].items()}

    def step(self, action: Any) -> None:
        if not self.agents:
            raise EngineError("no episode is under way: reset first")
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        batch = self._engine.reply([action]) if self.text else self._engine.step([action])
        self._seen[agent] |= self._no_turn()
        self.infos[agent] = {"board": self.infos[agent]["board"], "legal": bool(batch.legal[0])}
        if not batch.legal[0]:
            self.infos[agent]["reason"] = self._engine.describe()[0]["reason"]
        if batch.ended[0]:
            self.rewards = dict.fromkeys(self.agents, float(batch.rewards[0]))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self._show(batch)

    def sample(self) -> int | str:
        """A legal random action for the agent whose turn it is."""
        return self._engine.sample_replies()[0] if self.text else int(self._engine.sample_actions()[0])

    def render(self) -> str | None:
        """The turn as the agent would read it."""
        over = all(self.terminations.values())
        text = "The episode is over." if over else self._engine.describe()[0]["messages"][-1]["content"]
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        self._engine.close()


aec_env = AECEnv
