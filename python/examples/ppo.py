"""Teach a small network to play Risk by masked PPO, and export it as a bot.

python3 ppo.py mybot
sortie sim mybot aggressive aggressive aggressive --games 400
"""

import argparse
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

import sortie

GAMES, HORIZON = 256, 32  # each update learns from so many steps of so many games
EPOCHS, MINIBATCH = 2, 1024
WIDTH, LEARNING_RATE = 128, 2e-3
DISCOUNT, LAMBDA = 0.99, 0.9
CLIP, ENTROPY_BONUS = 0.2, 0.005


class Agent(nn.Module):
    """Two hidden layers, from which come a score for each action and the position's value."""

    def __init__(self, layout: sortie.Layout) -> None:
        super().__init__()
        self.first = nn.Linear(layout.observation_size, WIDTH)
        self.second = nn.Linear(WIDTH, WIDTH)
        self.scores = nn.Linear(WIDTH, layout.action_count)
        self.value = nn.Linear(WIDTH, 1)
        nn.init.zeros_(self.scores.weight)  # at first all legal actions are about as likely

    def forward(self, observations: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        """Return the log-probability of every action, and the value."""
        hidden = self.second(self.first(observations).relu()).relu()
        scores = self.scores(hidden).add(masks - 1, alpha=1e4)  # a forbidden action has no chance
        return scores.log_softmax(-1), self.value(hidden).squeeze(-1)

    def as_network(self) -> sortie.Network:
        layers = self.first, self.second, self.scores
        return sortie.Network((x.weight.detach().numpy(), x.bias.detach().numpy()) for x in layers)


class Batch(NamedTuple):
    observations: Tensor
    masks: Tensor
    actions: Tensor
    log_chances: Tensor
    values: Tensor
    advantages: Tensor


def draw(log_chances: Tensor) -> Tensor:
    """Draw an action for each row. With many actions this is quicker than `multinomial`."""
    totals = log_chances.softmax(-1).cumsum(-1)
    return torch.searchsorted(totals, torch.rand(len(totals), 1) * 0.9999, right=True).squeeze(-1)


def standing(layout: sortie.Layout, observations: Tensor) -> Tensor:
    """The learner's share of the board. Wins are rare at first, so gains in it are rewarded too."""
    return layout.column(observations, "seats", "territories")[:, 0]


def play(env: sortie.RiskVectorEnv, agent: Agent, seed: int, wins: deque[bool]) -> Iterator[Batch]:
    """Play on for ever, and yield the steps after every HORIZON of them."""
    observation, info = env.reset(seed=seed)
    seen, ended = torch.from_numpy(observation), torch.zeros(GAMES, dtype=torch.bool)
    while True:
        steps, outcomes = [], []
        with torch.no_grad():
            for _ in range(HORIZON):
                masks = torch.from_numpy(info["action_mask"])
                log_chances, values = agent(seen, masks)
                actions = draw(log_chances)
                steps.append((seen, masks, actions, log_chances[range(GAMES), actions], values))
                observation, reward, terminated, truncated, info = env.step(actions.numpy())
                before, seen = seen, torch.from_numpy(observation)
                gain = standing(env.layout, seen) - standing(env.layout, before)
                # After a game ends, its next step only starts a new one, and teaches nothing.
                real, ended = ~ended, torch.from_numpy(terminated | truncated)
                rewards = torch.from_numpy(reward).float() + 2 * gain
                outcomes.append((rewards, torch.from_numpy(~terminated), real))
                wins.extend(reward[terminated | truncated] > 0)
            _, next_values = agent(seen, torch.from_numpy(info["action_mask"]))

        # Generalised advantage estimation. A truncated game still has the value of its last view.
        advantages = torch.zeros(GAMES)
        rows = []
        for step, (rewards, goes_on, real) in zip(steps[::-1], outcomes[::-1], strict=True):
            values = step[-1]
            surprise = rewards + DISCOUNT * next_values * goes_on - values
            advantages = (surprise + DISCOUNT * LAMBDA * advantages) * real
            rows.append([column[real] for column in (*step, advantages)])
            next_values = values
        yield Batch(*map(torch.cat, zip(*rows, strict=True)))


def loss(agent: Agent, batch: Batch) -> Tensor:
    """PPO's clipped objective, the error of the values, and a bonus for staying curious."""
    log_chances, values = agent(batch.observations, batch.masks)
    ratios = (log_chances.gather(1, batch.actions[:, None]).squeeze(1) - batch.log_chances).exp()
    advantages = (batch.advantages - batch.advantages.mean()) / (batch.advantages.std() + 1e-8)
    objective = torch.min(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages)
    error = (values - (batch.values + batch.advantages)).square()
    entropy = -(log_chances.softmax(-1) * log_chances).sum(-1)  # exp() is slow where it gives 0
    total: Tensor = (error - objective - ENTROPY_BONUS * entropy).mean()
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a bot by PPO.")
    parser.add_argument("folder", type=Path, help="where the bot is written")
    parser.add_argument("--steps", type=int, default=4_000_000)
    parser.add_argument("--opponents", nargs="+", default=["aggressive"] * 3)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if (arguments.folder / "network.npz").exists():
        parser.error(f"{arguments.folder} holds a network: remove it, or name another folder")

    torch.manual_seed(arguments.seed)
    torch.set_num_threads(1)  # a network this small gains little from more
    env = sortie.RiskVectorEnv(GAMES, arguments.opponents, rules={"max_rounds": 100})
    torch.set_flush_denormal(True)  # numbers next to 0 are slow too
    agent = Agent(env.layout)
    sortie.export_bot(arguments.folder, agent.as_network(), env.layout)  # a bad folder fails now
    optimiser = torch.optim.Adam(agent.parameters(), LEARNING_RATE, fused=True)
    wins: deque[bool] = deque(maxlen=1000)
    batches = play(env, agent, arguments.seed, wins)
    updates = max(arguments.steps // (GAMES * HORIZON), 1)
    for update in range(1, updates + 1):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - (update - 1) / updates)
        batch = next(batches)
        for _ in range(EPOCHS):
            for chosen in torch.randperm(len(batch.actions)).chunk(GAMES * HORIZON // MINIBATCH):
                optimiser.zero_grad()
                torch.autograd.backward(loss(agent, Batch(*(column[chosen] for column in batch))))
                nn.utils.clip_grad_norm_(agent.parameters(), 0.5)
                optimiser.step()
        if update % 25 == 0 or update == updates:
            sortie.export_bot(arguments.folder, agent.as_network(), env.layout)
            print(
                f"{update * GAMES * HORIZON:>9,} steps, {time.process_time():3.0f} CPU-seconds:"
                f" won {sum(wins) / max(len(wins), 1):.0%} of the last {len(wins)} games",
                flush=True,
            )
    env.close()


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        raise SystemExit("Stopped. The folder holds the bot as it was last exported.") from None
