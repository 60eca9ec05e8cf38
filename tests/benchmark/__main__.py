"""Writes docs/speed.md."""

import os
import platform
from importlib.metadata import version
from pathlib import Path

from tests.benchmark import peers, sizes

PAGE = """# Speed

`python run.py benchmark` writes this page. It needs Python 3.12, and takes some minutes.
These figures are from {system} with {cores} cores, Python {python}, {versions}.

## Beside other libraries

We and the peer take turns for {rounds} rounds, each with a new seed. Times and ratios are medians.

{peers}

- `step`: 50,000 random actions, beside `gymnasium.make("CliffWalking-v1")` with its usual wrappers.
- `train`: {episodes} episodes of Q-learning with alpha 0.5 and epsilon 0.1. We train on our cliff
  and the peers on Gymnasium's, so the row that puts us on Gymnasium's shows the agent's share
  alone. The usual loop has a numpy table and `argmax`.
- `solve`: Gymnasium's random slippery lakes with 10% holes, gamma 0.99, beside
  `value_iteration_vectorized` in float64. Both read `P`, stop at the same change in the values,
  and find a policy.
- `import`: timed inside a new process, for 41 rounds, since it is noisy. Ours includes numpy's.

Where a goal is missed, the time goes to calls that keep the code short and safe: the check of each
action, the shared grid logic, and the one `nudge` behind every learner.

## At ten times the size

One run each: its time, and the peak of the memory that it allocates. The larger run has ten times
each number in the job's name, except the number of resets. Some grow faster than that:
`best_return` with `steps` sweeps every state once a step, open ground at gamma 1 tangles the
solver's equations, and a longer maze takes more episodes as well as longer ones.

{sizes}
"""


def printed(lines):
    return "\n".join(print(line, flush=True) or line for line in lines)


page = PAGE.format(
    system=platform.system(),
    cores=os.cpu_count(),
    python=platform.python_version(),
    versions=", ".join(f"{n} {version(n)}" for n in ("numpy", "gymnasium", "bettermdptools")),
    rounds=peers.ROUNDS,
    episodes=peers.EPISODES,
    peers=printed(peers.table()),
    sizes=printed(sizes.table()),
)
(Path(__file__).parents[2] / "docs" / "speed.md").write_text(page, encoding="utf-8", newline="\n")
