"""Solutions to the exercises of chapter 8, Sarsa and Q-learning."""


def fall_chance(epsilon: float, action_n: int, steps: int) -> float:
    """The chance of at least one fall in `steps` steps along the edge."""
    fall = epsilon / action_n  # the agent must explore, and then pick the one bad action
    never_falls = (1 - fall) ** steps
    return 1 - never_falls


def sarsa_targets(
    q: dict[str, list[float]], episode: list[tuple[str, int, float]], gamma: float
) -> list[float]:
    """Sarsa's target for each (state, action, reward) of a finished episode."""
    targets = []
    for i, (_, _, reward) in enumerate(episode):
        if i == len(episode) - 1:
            targets.append(reward)  # nothing comes after the last step
        else:
            next_state, next_action, _ = episode[i + 1]
            targets.append(reward + gamma * q[next_state][next_action])
    return targets


def exploring_value(values: list[float], epsilon: float) -> float:
    """The average value of the action that an epsilon-greedy agent picks."""
    greedy = max(values)  # tied actions have the same value, so ties need no special care
    at_random = sum(values) / len(values)  # a random pick may be the best action too
    return (1 - epsilon) * greedy + epsilon * at_random
