"""Solutions for chapter 6: the exact answer."""

Outcomes = list[tuple[float, str, float, bool]]  # probability, next_state, reward, terminated
Rules = dict[str, list[Outcomes]]
Values = dict[str, float]


def all_returns(rewards: list[float], gamma: float) -> list[float]:
    """The discounted return from each step of an episode."""
    returns, later = [], 0.0
    for reward in reversed(rewards):  # each return builds on the one after it
        later = reward + gamma * later
        returns.append(later)
    return returns[::-1]


def loop_value(rewards: list[float], gamma: float) -> float:
    """The discounted return of `rewards`, repeated for ever."""
    lap = sum(gamma**wait * reward for wait, reward in enumerate(rewards))
    # After a lap we are back at the start, so value = lap + gamma ** len(rewards) * value.
    return lap / (1 - gamma ** len(rewards))


def action_value(outcomes: Outcomes, values: Values, gamma: float) -> float:
    """The chapter's `look_ahead`, for one action's outcomes. Exercises 3 and 4 both use it."""
    total = 0.0
    for probability, next_state, reward, terminated in outcomes:
        future = 0.0 if terminated else values[next_state]
        total += probability * (reward + gamma * future)
    return total


def bellman_gap(rules: Rules, values: Values, gamma: float) -> float:
    """How far `values` are from satisfying the Bellman optimality equation."""
    gaps = []
    for state, actions in rules.items():
        best = max(action_value(outcomes, values, gamma) for outcomes in actions)
        gaps.append(abs(best - values[state]))
    return max(gaps)


def steps_left_values(rules: Rules, steps: int) -> Values:
    """The best value of each state, with `steps` steps left to play."""
    values = dict.fromkeys(rules, 0.0)
    for _ in range(steps):
        # Each sweep adds exactly one step, so it must read the old dict and build a new one.
        values = {
            state: max(action_value(outcomes, values, gamma=1) for outcomes in actions)
            for state, actions in rules.items()
        }
    return values
