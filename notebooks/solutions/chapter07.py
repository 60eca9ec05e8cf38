"""Solutions for chapter 7: learning values from experience."""

Steps = list[tuple[str, float, str, bool]]  # state, reward, next_state, terminated
Values = dict[str, float]


def td_errors(steps: Steps, values: Values, gamma: float) -> list[float]:
    """The TD target minus the value of the state, for each step."""
    errors = []
    for state, reward, next_state, terminated in steps:
        future = 0.0 if terminated else values[next_state]  # an end is worth 0
        errors.append(reward + gamma * future - values[state])
    return errors


def first_visit_values(episodes: list[Steps], gamma: float) -> Values:
    """Each state's average return, counted from its first visit in each episode."""
    returns: dict[str, list[float]] = {}
    for steps in episodes:
        first, later = {}, 0.0
        for state, reward, _, _ in reversed(steps):
            later = reward + gamma * later
            first[state] = later  # going backwards, an earlier visit overwrites a later one
        for state, value in first.items():
            returns.setdefault(state, []).append(value)
    return {state: sum(each) / len(each) for state, each in returns.items()}


def n_step_target(steps: Steps, values: Values, n: int, gamma: float) -> float:
    """Up to n real rewards, and then the value of the state that was reached."""
    used = steps[:n]
    _, _, reached, terminated = used[-1]
    target = 0.0 if terminated else values[reached]
    for _, reward, _, _ in reversed(used):  # each step back discounts all that follows once more
        target = reward + gamma * target
    return target
