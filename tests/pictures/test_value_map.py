import numpy as np
import pytest

import rlbyhand as rl
from rlbyhand.exact import solve
from rlbyhand.pictures import value_map
from rlbyhand.pictures.shading import SHADES
from rlbyhand.training import train
from tests.drawing.reading import kilobytes, shown, words

from .looking import arrows, colours, numbers

ROOM = [[2, 0, 0], [1, 0, 3]]


@pytest.mark.parametrize(
    "env, within",
    [(rl.Maze(rl.hard_map), 0.5), (rl.CliffWalking(), 0.05), (rl.FrozenLake(), 0.005)],
)
def test_numbers_arrows_and_colours_are_the_solutions(env, within):
    best = solve(env, 0.95)
    picture, states = value_map(env, best), sorted(best.states, key=best.value)
    assert numbers(picture) == pytest.approx({s: best.value(s) for s in states}, abs=within + 1e-9)
    assert arrows(picture) == {state: best.best_actions(state) for state in states}
    painted = colours(picture)
    shades = [SHADES.index(painted[state]) for state in states]
    assert shades == sorted(shades) and (shades[0], shades[-1]) == (0, len(SHADES) - 1)
    assert kilobytes(picture) < 20 and "Pale" not in picture.alt


def test_higher_is_lighter_and_the_numbers_can_be_read_on_every_shade():
    def luminance(colour):  # as the Web Content Accessibility Guidelines define it
        rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
        return ((rgb + 0.055) / 1.055) ** 2.4 @ (0.2126, 0.7152, 0.0722)

    lightness = [luminance(shade) for shade in SHADES]
    assert lightness == sorted(lightness)
    assert (lightness[0] + 0.05) / (luminance("#1f2430") + 0.05) > 4.5


@pytest.mark.parametrize("initial_value", [0, 50])
def test_there_is_no_arrow_where_nothing_was_learned(initial_value):
    env = rl.Maze(ROOM, wrap=False)
    agent = rl.QLearning(env.action_space, initial_value=initial_value)
    assert not arrows(value_map(env, agent)) and "No values" in value_map(env, agent).alt
    agent.choose_action((0, 0))  # seen, but nothing learned
    agent.update((1, 1), 3, 1000, (1, 2), True)
    assert arrows(value_map(env, agent)) == {(1, 1): [3]}
    assert "Pale squares" in value_map(env, agent).alt


def test_a_hand_made_table_is_drawn_with_all_its_ties():
    env, array = rl.Maze(ROOM, wrap=False), np.zeros((2, 3, 4))
    array[0, 1] = array[1, 0] = [1, 7, 2, 7]  # (1, 0) is a wall
    from_dict = value_map(env, {(0, 1): [1, 7, 2, 7]})
    assert arrows(from_dict) == {(0, 1): [1, 3]} and "7v>" in repr(from_dict)
    assert value_map(env, array).svg == from_dict.svg


def test_state_values_have_no_arrows():
    env = rl.Gridworld4x4()
    agent = rl.TDPrediction(env.action_space)
    train(env, agent, 50, seed=0)
    picture = value_map(env, agent)
    assert numbers(picture)[3, 0] == pytest.approx(agent.value((3, 0)), abs=0.05)
    assert not arrows(picture)


def test_two_maps_share_one_scale():
    picture = value_map(
        rl.Maze(ROOM, wrap=False), {(0, 0): 10}, {(0, 0): 30}, labels=["<a>", "\u8ff7 & b"]
    )
    assert {"<a>", "\u8ff7 & b", "20"} <= set(words(picture)) and words(picture).count("20") == 2
    fills = [p.get("stroke") for p in shown(picture, "path") if p.get("stroke") in SHADES]
    assert fills == [SHADES[0], SHADES[-1]]


def test_a_large_map_drops_its_arrows_and_says_so():
    env = rl.Maze(rl.random_map(101, 101, seed=0))
    picture = value_map(env, solve(env, 0.99))
    assert "too small for arrows" in picture.alt and kilobytes(picture) < 100


def test_with_no_source_the_world_is_drawn_alone():
    assert words(value_map(rl.FrozenLake())) == list("SHHHHG")
    assert {"GO", "STOP"} <= set(words(value_map(rl.TwoPhaseIntersection())))


def table_of(picture):
    found = [word for panel in picture.panels for word in repr(panel).split("\n", 1)[1].split()]
    return [word for word in found if word in ("keep", "switch", "either")]


def test_only_a_map_with_values_has_a_colour_key():
    env = rl.FrozenLake()
    values, policy = value_map(env, rl.solve(env, 0.9), lambda obs: 1).panels
    assert "value" in words(values) and "value" not in words(policy)
    assert "4 by 4 squares" in policy.alt


def test_the_policy_table_is_the_policy():
    env = rl.TwoPhaseIntersection(**rl.RUSH_HOUR)
    best, names = solve(env, 0.99), {(0,): "keep", (1,): "switch", (0, 1): "either"}
    states = [(ns, ew, phase) for phase in (0, 1) for ns in range(7) for ew in range(7)]
    expected = [names[tuple(best.best_actions(s))] for s in states if s in best.states]
    assert table_of(value_map(env, best)) == expected
    rule = ["switch" if ew > ns else "keep" for ns, ew, _ in states]
    assert table_of(value_map(env, lambda obs: int(obs[1] > obs[0]))) == rule
    assert table_of(value_map(env, rl.QLearning(env.action_space))) == []


@pytest.mark.parametrize(
    "env, source, options, cure",
    [
        (rl.RandomWalk(), {}, {}, "No values"),
        (rl.CartPole(), lambda obs: 0, {}, "two or three numbers"),
        (rl.Maze, {}, {}, "is a class"),
        (rl.Maze(ROOM, wrap=False), rl.QLearning, {}, "holds no values"),
        (rl.Maze(ROOM, wrap=False), np.zeros((3, 2, 4)), {}, r"Use \(2, 3, 4\)"),
        (rl.Maze(ROOM, wrap=False), {(5, 5): [1] * 4}, {}, "does not have"),
        (rl.Maze(ROOM, wrap=False), {(0, 0): [1, np.nan, 0, 0]}, {}, "finite number"),
        (
            rl.Maze(ROOM, wrap=False),
            solve(rl.CliffWalking(), 0.9),
            {},
            "world that the values belong to",
        ),
        (rl.Maze(ROOM, wrap=False), {}, {"labels": ["a", "b"]}, "a list of 1"),
        (rl.TwoPhaseIntersection(), lambda obs: 2, {}, "not an action"),
        (rl.TwoPhaseIntersection(capacity=120), {}, {}, "110 by 110"),
        (rl.TwoPhaseIntersection(), {}, {"action_names": ["a"]}, "2 action_names"),
    ],
)
def test_bad_input_names_the_cure(env, source, options, cure):
    with pytest.raises((TypeError, ValueError), match=cure):
        value_map(env, source, **options)


def test_a_plain_policys_arrows_are_not_called_the_best():
    lake = rl.FrozenLake()
    assert "the policy's actions" in value_map(lake, lambda obs: 0).alt
    assert "the best actions" in value_map(lake, rl.solve(lake, 0.9)).alt


def test_values_of_five_digits_can_be_told_apart():
    table = {(0, 0): 10_600, (0, 1): 14_200}
    assert numbers(value_map(rl.Maze(ROOM, wrap=False), table)) == table
