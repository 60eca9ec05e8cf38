"""Wrong answers in a learner's own words, and the name that each must get."""

import re

import pytest

from rlbyhand.exercises import check

from .typing_in import typed

# These are found from what the answer does, so they need no text.
BY_BEHAVIOUR = """
# finds_arm_by_mean
def total_regret(means, pulls):
    return sum((max(means) - m) * pulls[means.index(m)] for m in means)
# too_few_laps
def loop_value(rewards, gamma):
    return sum(gamma**t * r for t, r in enumerate(rewards * 100))
# search_starts_at_0
def curious_action(values, last_tried, time, kappa):
    best, top = 0, 0
    for a in range(len(values)):
        score = values[a] + kappa * math.sqrt(time - last_tried[a])
        if score > top:
            best, top = a, score
    return best
# changes_argument
def curious_action(values, last_tried, time, kappa):
    for a in range(len(values)):
        values[a] += kappa * math.sqrt(time - last_tried[a])
    return values.index(max(values))
# changes_argument
def q_update(q, r, row, end, alpha, gamma):
    row.sort()
    return q + alpha * (r + (0 if end else gamma * row[-1]) - q)
# branch_without_return
def timer_action(t, first, second):
    if t % (first + second) in (0, first):
        return 1
# no_return
def cell_number(obs, height, width):
    print(obs[0] * width + obs[1])
# returns_none_of_method
def all_returns(rewards, gamma):
    out, g = [], 0
    for r in rewards[::-1]:
        g = r + gamma * g
        out.append(g)
    return out.reverse()
# reset_returns_a_pair
def greedy_route(env, q, max_steps):
    obs = env.reset()
    cells = [obs]
    for _ in range(max_steps):
        obs, _, end, _, _ = env.step(np.argmax(q[obs]))
        cells.append(obs)
        if end:
            break
    return cells
# drops_the_last
def route_return(env, actions):
    env.reset()
    total = 0
    for action in actions:
        step = env.step(action)
        if step[2]:
            return total
        total += step[1]
    return total
# return_inside_loop
def fading_average(start, rewards, alpha):
    for reward in rewards:
        start += alpha * (reward - start)
        return start
# past_the_end
def q_update(q, r, row, end, alpha, gamma):
    return q + alpha * (r + max(row) - q)
# unused_argument
def fall_chance(epsilon, action_n, steps):
    return 1 - (1 - epsilon / 4) ** steps
# wrong_parameters
def fall_chance(epsilon, steps):
    return epsilon
# caret_for_power
def epsilon_after(episodes, start, end, rate):
    return max(end, rate ^ episodes)
# wrong_unpacking
def route_return(env, actions):
    env.reset()
    obs, reward, done, info = env.step(actions[0])
# wrong_shape
def gap_interval(a, b):
    return np.mean(a) - np.mean(b)
# off_by_a_factor
def cell_number(obs, height, width):
    return sum(obs[0] * width + obs[1] for _ in "abc")
# off_by_one
def cell_number(obs, height, width):
    return range(~0, 9999)[obs[0] * width + obs[1]]
# missing_term
def td_errors(steps, values, gamma):
    return [(0 if end else gamma * values[to]) - values[s] for s, r, to, end in steps]
# one_branch_wrong
def shaped_reward(reward, before, after, terminated, gamma):
    return 7 if terminated else reward + gamma * after - before
# last_item_wrong
def td_errors(steps, values, gamma):
    return [7 if end else r + gamma * values[to] - values[s] for s, r, to, end in steps]
# value_for_index
def exploring_value(values, epsilon):
    return (1 - epsilon) * np.argmax(values) + epsilon * np.mean(values)
# unknown_name
def fall_chance(epsilon, action_n, steps):
    return epsilom
"""
BY_TEXT = """
# changes_while_looping
def plausible_arms(estimates, pulls, t, c):
    bonus = [c * math.sqrt(math.log(t) / n) for n in pulls]
    bar = max(e - b for e, b in zip(estimates, bonus))
    arms = list(range(len(pulls)))
    for arm in arms:
        if estimates[arm] + bonus[arm] < bar:
            arms.remove(arm)
    return arms
# starts_again_in_loop
def longest_red(phases, road):
    best = 0
    for phase in phases:
        run = 0
        run = run + 1 if phase != road else 0
        best = max(best, run)
    return best
# wrong_variable
def td_errors(steps, values, gamma):
    return [r + (0 if end else gamma * values[s]) - values[s] for s, r, to, end in steps]
# swapped_arguments
def shaped_reward(reward, after, before, terminated, gamma):
    return reward + (0 if terminated else gamma * after) - before
# leftover_raise
def cell_number(obs, height, width):
    raise NotImplementedError
    return obs[0] * width + obs[1]
# wrong_operator
def fall_chance(epsilon, action_n, steps):
    return 1 - (1 + epsilon / action_n) ** steps
# wrong_brackets
def exploring_value(values, epsilon):
    return 1 - epsilon * max(values) + epsilon * np.mean(values)
# off_by_one
class ThreeLives(rl.Wrapper):
    def reset(self, *, seed=None, options=None):
        self.bumps = 0
        return super().reset(seed=seed)
    def step(self, action):
        obs, reward, end, cut, info = super().step(action)
        self.bumps += reward == -10
        return obs, reward, end or self.bumps == 2, cut, info
"""


def answers(text, keep_text):
    for mistake, code, name in re.findall(r"# (\w+)\n(\w+ (\w+)[^#]+)", text):
        yield pytest.param(name, code, keep_text, mistake, id=f"{name}-{mistake}-{keep_text}")


@pytest.mark.parametrize(
    "name, code, keep_text, mistake",
    [*answers(BY_BEHAVIOUR + BY_TEXT, True), *answers(BY_BEHAVIOUR, False)],
)
def test_a_slip_fails_and_is_named(name, code, keep_text, mistake):
    verdict = check(name, typed(name, code, keep_text))
    assert not verdict.passed and verdict.mistake == mistake, verdict.message
    assert f'solution("{name}")' in verdict.message


@pytest.mark.parametrize(
    "body",
    [
        "out = []; out.append(out); return out",
        "n, k = 3, 1\n    for _ in range(99): n = n * k\n    return n",  # n * n would never finish
        "xs, ys = [1], [2]\n    for _ in range(99): xs += ys\n    return xs",  # nor would xs += xs
    ],
)
def test_the_search_for_a_repair_always_ends(body):
    assert not check("cell_number", typed("f", f"def f(obs, height, width):\n    {body}"))


@pytest.mark.filterwarnings("error")
def test_an_answer_that_gives_infinity_is_refused_without_a_warning():
    code = "def f(errors, gamma, lam):\n    return [e or float('inf') for e in errors]"
    assert not check("gae", typed("f", code))


@pytest.mark.parametrize("result", ["10**400", "[10**5000]", "-(10**400)"])
def test_a_number_too_large_for_a_float_is_refused(result):
    verdict = check("cell_number", typed("f", f"def f(obs, height, width): return {result}"))
    assert not verdict and "OverflowError" in verdict.message
