"""The exercises of chapter 8: Sarsa and Q-learning."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

from itertools import product

from .exercise import Exercise, Mistake


def fall_chance(epsilon, action_n, steps):
    """The chance of at least one fall in `steps` steps along the edge."""
    fall = epsilon / action_n  # the agent must explore, and then pick the one bad action
    never_falls = (1 - fall) ** steps
    return 1 - never_falls


def any_walk(r):
    return r.pick(0.4, 0.1, 1.0, 0.0), r.randint(2, 6), r.randrange(12)


FALL_CHANCE = Exercise(product([0.4], (4, 2), (1, 2, 10, 0)), fall_chance, [
    Mistake("always_falls", {"epsilon / action_n": "epsilon"},
        "Every random action counts as a fall. Only one of the actions leads over the edge."),
    Mistake("never_the_best", {"/ action_n": "/ (action_n - 1)"},
        "The best action is left out of the random choice. An explorer picks from all of them."),
    Mistake("adds_chances", {"1 - never_falls": "steps * fall"},
        "The steps' chances are added, so a long walk could pass 1. Think of never falling."),
    Mistake("stays_safe", {"1 - never_falls": "never_falls"},
        "This is the chance of getting across safely, the opposite of what is asked."),
    Mistake("falls_each_time", {"1 - never_falls": "fall**steps"},
        "This is the chance of falling at every step. One fall is enough."),
    Mistake("one_step_only", {"1 - never_falls": "1 - (1 - fall)"},
        "This is the chance of a fall in one step. The agent must be safe on every step."),
    Mistake("first_fall_last", {"1 - never_falls": "fall * (1 - fall) ** (steps - 1)"},
        "This is the chance that the first fall is on the last step. Any step counts."),
    Mistake("adds_up_to_1", {"1 - never_falls": "min(1, steps * fall)"},
        "Adding the steps' chances counts a walk with two falls twice. Think of never falling."),
], draw=any_walk)  # fmt: skip


def sarsa_targets(q, episode, gamma):
    """Sarsa's target for each (state, action, reward) of a finished episode."""
    targets = []
    for i, (_, _, reward) in enumerate(episode):
        if i == len(episode) - 1:
            targets.append(reward)  # nothing comes after the last step
        else:
            next_state, next_action, _ = episode[i + 1]
            targets.append(reward + gamma * q[next_state][next_action])
    return targets


def episode_cases():
    episodes = [("A", 0, -1)], [("A", 1, -1), ("B", 0, 10)], [("A", 0, -1), ("B", 1, -1)] * 2
    return product([{"A": [1, 2], "B": [-8, 4]}], episodes, (1, 0.5))


def any_episode(r):
    episode = [(r.choice("ABC"), r.randrange(3), r.number()) for _ in range(r.randint(1, 7))]
    return {state: r.numbers(3) for state in "ABC"}, episode, r.pick(1, 0.9, 0.5)


SARSA_TARGETS = Exercise(episode_cases(), sarsa_targets, [
    Mistake("best_next", {"q[next_state][next_action]": "max(q[next_state])"},
        "These are Q-learning's targets. Sarsa looks at the action that was really taken next."),
    Mistake("same_action", {"[next_action]": "[episode[i][1]]"},
        "The next state is looked up with this step's action. The next step has its own."),
    Mistake("same_step", {"episode[i + 1]": "episode[i]"},
        "Each target uses the value of its own step. A target looks one step ahead."),
    Mistake("drops_last", {"targets.append(reward)": "pass"},
        "The last step has no target. Nothing follows it, but it still has a reward."),
    Mistake("past_the_end", {"i == len(episode) - 1": "False"},
        "The last step looks for a step after it, and there is none. It needs its own rule."),
    Mistake("undiscounted", {"gamma * q": "q"},
        "Gamma is not used. What comes after the reward must be discounted."),
    Mistake("same_state", {"q[next_state]": "q[episode[i][0]]"},
        "The next action is looked up in this step's state. Use the next step's state."),
    Mistake("next_reward", {"reward + gamma": "episode[i + 1][2] + gamma"},
        "You use the next step's reward. A target begins with the reward of its own step."),
    Mistake("last_target_zero", {"targets.append(reward)": "targets.append(0)"},
        "The last target is 0. Nothing follows that step, but its reward still counts."),
    Mistake("errors_for_targets", {
        "return targets": "return [t - q[s][a] for t, (s, a, _) in zip(targets, episode)]"},
        "You subtract the old value, which gives the TD error. Return the targets."),
    Mistake("finds_an_equal_step", {"(_, _, reward) in enumerate(episode)":
        "(_, _, reward) in [(episode.index(step), step) for step in episode]"},
        "Two steps can be equal, and index finds the first. Count with enumerate or range."),
    Mistake("equal_to_the_last", {"i == len(episode) - 1": "episode[i] == episode[-1]"},
        "An earlier step can be equal to the last one. Compare positions, not steps."),
    Mistake("discounts_own_reward", {"reward + gamma * q": "gamma * reward + gamma * q"},
        "You discount the reward too. It comes now, so it counts in full."),
], draw=any_episode)  # fmt: skip


def exploring_value(values, epsilon):
    """The average value of the action that an epsilon-greedy agent picks."""
    greedy = max(values)  # tied actions have the same value, so ties need no special care
    at_random = sum(values) / len(values)  # a random pick may be the best action too
    return (1 - epsilon) * greedy + epsilon * at_random


def any_row(r):
    return r.numbers(r.randint(2, 6)), r.pick(0.2, 0.1, 0.5, 1.0, 0.0)


EXPLORING_VALUE = Exercise(product(([0, 10], [5, 5], [4, 1, 4]), [0.2]), exploring_value, [
    Mistake("never_explores", {"* at_random": "* greedy"},
        "This is the best value, as in Q-learning. The agent sometimes takes other actions."),
    Mistake("always_four", {"len(values)": "4"},
        "Epsilon is shared among four actions, as on the cliff. Here their number varies."),
    Mistake("swapped", {"(1 - epsilon) * greedy + epsilon": "epsilon * greedy + (1 - epsilon)"},
        "Epsilon is used as the chance of being greedy. It is the chance of exploring."),
    Mistake("only_others", {
        "sum(values) / len(values)": "(sum(values) - greedy) / (len(values) - 1)"},
        "Exploring leaves out the best action. A random pick can land on that one too."),
    Mistake("loses_a_share", {"sum(values)": "(sum(values) - greedy)"},
        "The chances add up to less than 1. The best action can also be picked at random."),
    Mistake("ties_twice", {"* greedy": "* greedy * values.count(greedy)"},
        "With a tie, the chances add up to more than 1. Tied actions share the greedy chance."),
    Mistake("whole_epsilon_each", {"sum(values) / len(values)": "sum(values)"},
        "Every action gets the whole of epsilon. The actions share it equally."),
    Mistake("greedy_always", {"(1 - epsilon) * greedy": "greedy"},
        "The chances add up to more than 1. The agent is greedy only with chance 1 - epsilon."),
    Mistake("best_never_at_random", {"* greedy": "* greedy * values.count(greedy)",
        "sum(values)": "sum(v for v in values if v != greedy)"},
        "A best action gets just 1 - epsilon. Ties share that, and random picks add to it."),
    Mistake("explores_the_worst", {"sum(values) / len(values)": "min(values)"},
        "Exploring always takes the worst action here. It picks each action with equal chance."),
    Mistake("chance_without_value", {"sum(values) / len(values)": "1 / len(values)"},
        "You add a chance by itself. Multiply each action's value by it, and add those."),
], draw=any_row)  # fmt: skip
