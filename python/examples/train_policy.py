"""A small PyTorch policy learns Assignment by playing itself, from the team's score alone. It needs torch.

python python/examples/train_policy.py
"""

import argparse
import copy

import torch
from torch import Tensor, nn

import frugal


class Policy(nn.Module):
    """The same weights judge every cell: as a paper for the next reviewer, to state, and to ask about."""

    def __init__(self, width: int = 16) -> None:
        super().__init__()
        self.cell = nn.Sequential(nn.Linear(6, width), nn.ReLU(), nn.Linear(width, 3))
        self.move = nn.Sequential(nn.Linear(3, width), nn.ReLU(), nn.Linear(width, 5))

    def forward(self, seen: dict[str, Tensor]) -> Tensor:
        planes = [(seen["said"] > 0).float(), (seen["pending"][:, :, None] == torch.arange(8)).float()]
        for numbers in seen["view"], seen["heard"]:  # each seat has a scale of its own, and -1 is unknown
            known = (numbers >= 0).float()
            planes += [known, known * (4 * numbers / numbers.amax((1, 2), keepdim=True).clamp(min=1) - 2)]
        paper, state, ask = self.cell(torch.stack(planes, -1)).unbind(-1)
        reviewer = (seen["candidate"] >= 0).sum(1).clamp(max=7)
        move = self.move(torch.stack([seen["turn"] / 4, seen["budget"] / 32, seen["free_proposal"]], -1))
        return torch.cat([paper[torch.arange(len(paper)), reviewer], state.flatten(1), ask.flatten(1), move], 1)


def play(policy: Policy, envs: frugal.VectorEnv, seed: int | None = None) -> tuple[Tensor, Tensor]:
    """One episode in each environment: its score, and the log-probability of all its actions."""
    rows, info = envs.reset(seed=seed)
    scores, log_probabilities = torch.zeros(envs.num_envs), torch.zeros(envs.num_envs)
    playing = torch.ones(envs.num_envs, dtype=torch.bool)
    while playing.any():
        logits = policy(envs.observation_layout.split(torch.from_numpy(rows)[playing].float()))
        forbidden = torch.from_numpy(info["action_mask"])[playing] == 0
        choice = torch.distributions.Categorical(logits=logits.masked_fill(forbidden, -1e9), validate_args=False)
        actions = torch.from_numpy(envs.sample()).long()  # for those that have finished
        actions[playing] = choice.sample()
        log_probabilities[playing] += choice.log_prob(actions[playing])
        rows, rewards, ended, _, info = envs.step(actions.numpy())
        scores += playing * torch.from_numpy(rewards)
        playing = playing & ~torch.from_numpy(ended)
    return scores, log_probabilities


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--updates", type=int, default=40)
    updates = parser.parse_args().updates
    torch.manual_seed(0)
    torch.set_num_threads(1)
    policy = Policy()
    untrained = copy.deepcopy(policy)
    optimizer = torch.optim.Adam(policy.parameters(), lr=0.03)
    with frugal.VectorEnv(256, workers=1) as envs:
        for update in range(updates):
            scores, log_probabilities = play(policy, envs)
            optimizer.zero_grad()
            (-(scores - scores.mean()) * log_probabilities).mean().backward()  # REINFORCE
            optimizer.step()
            if update % 10 == 0:
                print(f"update {update}: {scores.mean():.3f}", flush=True)

    with frugal.VectorEnv(2000, purpose="test", workers=1) as envs, torch.no_grad():
        before, after = (play(one, envs, seed=0)[0] for one in (untrained, policy))
    gain = after - before
    reach = 1.96 * gain.std() / len(gain) ** 0.5
    print(f"On {len(gain)} test boards: untrained {before.mean():.3f}, trained {after.mean():.3f}")
    print(f"Gain {gain.mean():+.3f}, 95% interval {gain.mean() - reach:+.3f} to {gain.mean() + reach:+.3f}")


if __name__ == "__main__":
    main()
