import numpy as np
import pytest

from rlbyhand.envs import RUSH_HOUR, TwoPhaseIntersection, spaces

KEEP, SWITCH = 0, 1


def drive(env, *actions):
    steps = [env.step(action) for action in actions]
    assert not any(terminated or truncated for _, _, terminated, truncated, _ in steps)
    return [(obs.tolist(), reward, info["turned_away"]) for obs, reward, _, _, info in steps]


def test_spaces_and_reset():
    env = TwoPhaseIntersection()
    assert env.observation_space == spaces.MultiDiscrete([5, 5, 2])
    assert env.action_space == spaces.Discrete(2)
    assert TwoPhaseIntersection(**RUSH_HOUR).observation_space == spaces.MultiDiscrete([7, 7, 2])
    drive(env, *[SWITCH] * 21)
    obs, _ = env.reset()
    assert obs.tolist() == [*env.queue, env.phase] == [0, 0, 0] and obs.dtype == np.int64


def test_cars_arrive_then_the_light_switches_then_one_leaves():
    env = TwoPhaseIntersection(arrival_rates=(1, 1), capacity=2)
    assert drive(env, KEEP, KEEP, KEEP, SWITCH, KEEP, SWITCH) == [
        ([0, 1, 0], -1, 0),  # the car that came on green left at once
        ([0, 2, 0], -2, 0),
        ([0, 2, 0], -2, 1),
        ([1, 1, 1], -2, 1),  # turned away, although a place came free in this same step
        ([2, 1, 1], -3, 0),
        ([1, 2, 0], -3, 1),
    ]


def test_with_lost_time_no_car_leaves_on_a_switch():
    env = TwoPhaseIntersection(arrival_rates=(1, 1), capacity=1, lost_time=True)
    assert drive(env, SWITCH, KEEP) == [([1, 1, 1], -2, 0), ([1, 0, 1], -1, 2)]


def test_each_road_has_its_own_independent_rate():
    env, n = TwoPhaseIntersection(**RUSH_HOUR), 10_000
    env.reset(seed=0)
    counts = np.zeros((2, 2))
    for _ in range(n):
        env.reset()
        counts[tuple(env.step(SWITCH)[0][:2])] += 1
    expected = np.outer([0.5, 0.5], [0.8, 0.2])
    assert (abs(counts / n - expected) < 4 * np.sqrt(expected * (1 - expected) / n)).all()


def test_editing_an_observation_does_not_edit_the_world():
    env = TwoPhaseIntersection(arrival_rates=(0, 0))
    env.reset()[0][:] = 1
    env.step(KEEP)[0][:] = 1
    assert drive(env, KEEP) == [([0, 0, 0], 0, 0)]


def test_the_picture_shows_queues_and_lights():
    env = TwoPhaseIntersection(capacity=3, render_mode="ansi")
    env.queue, env.phase = [2, 0], 1
    assert env.render() == "north-south ...[o][o] RED    |\neast-west   ......... GREEN ->"


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        ({"arrival_rates": 0.5}, "one rate for each road"),
        ({"arrival_rates": (0.5, 0.5, 0.5)}, "one rate for each road"),
        ({"arrival_rates": (0.5, 50)}, "from 0 to 1"),
        ({"arrival_rates": (0.5, np.nan)}, "from 0 to 1"),
        ({"capacity": 0}, "1 or more"),
        ({"capacity": 2.5}, "whole number"),
    ],
)
def test_a_bad_parameter_names_the_cure(options, cure):
    with pytest.raises(ValueError, match=cure):
        TwoPhaseIntersection(**options)
