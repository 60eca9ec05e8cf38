"""Writes docs/speed.md."""

import os
import platform
from importlib.metadata import version
from pathlib import Path

from tests.benchmark import peers, sizes

PAGE = """# Speed

To time the package on your own machine, run `python3.12 run.py benchmark`. It writes this page. It
installs PyTorch, which is large, and takes about ten minutes. These figures are from {system} with
{cores} cores, Python {python}, {versions}.

## Beside other libraries

We and the peer take turns for {rounds} rounds ({long_rounds} for `PPO` and `DQN`), each with a new
seed. Times and ratios are medians.

{peers}

- `step`: 50,000 random actions, beside `gymnasium.make("CliffWalking-v1")` with its usual wrappers.
  The maze is 11 x 17 with loops, and is new in each round.
- `train`: {episodes} episodes of Q-learning with alpha 0.5 and epsilon 0.1, the final score and
  advice included. We train in our worlds and the peers in Gymnasium's cliff. The row that puts us
  in Gymnasium's cliff shows the agent's share alone. The usual loop has a numpy table and `argmax`.
- `solve`: Gymnasium's random slippery lakes with 10% holes, gamma 0.99, beside
  `value_iteration_vectorized` in float64. Both read `P` and find a policy. The peer stops at the
  change in the values that we stop at. We then go on until the tiny values have settled too.
- `PPO` and `DQN`: processor time on one core, in Gymnasium's CartPole, with equal networks, batches
  and numbers of updates. The peer also clips each gradient. Its DQN has the Huber loss, and ours
  the squared error.
- The cold start is a new process, imports included, with each library's own defaults. It ends when
  the greedy policy averages 475 over five episodes, tested every 4,096 steps.
- `import`: timed inside a new process, for 41 rounds, since it is noisy. Ours includes numpy's.

The code that students read is the code that runs, and it has no faster twin. That is why `train`
misses its goals. Each step makes about ten Python calls, which check the step, accept any kind of
observation, and keep the equation in `update`. The cliff's `step` makes one more call than the
maze's, to the shared `neighbour`.

## Where cost grows faster than the job

The benchmark prints each feature's time and peak memory, at its usual size and at ten times that.
These are the jobs whose time grew more than 15 times. A larger maze has longer routes, which take
more sweeps. At gamma 1, open ground makes the solver's equations long.

{sizes}
"""
LIBRARIES = "numpy", "gymnasium", "bettermdptools", "stable-baselines3", "torch"


def printed(lines):
    return "\n".join(print(line, flush=True) or line for line in lines)


page = PAGE.format(
    system=platform.system(),
    cores=os.cpu_count(),
    python=platform.python_version(),
    versions=", ".join(f"{n} {version(n)}" for n in LIBRARIES),
    rounds=peers.ROUNDS,
    long_rounds=peers.LONG_ROUNDS,
    episodes=peers.EPISODES,
    peers=printed(peers.table()),
    sizes=printed(sizes.table()),
)
(Path(__file__).parents[2] / "docs" / "speed.md").write_text(page, encoding="utf-8", newline="\n")
