import re

import pytest

import rlbyhand as rl
from rlbyhand.exact import policy_evaluation, solve, value_iteration
from rlbyhand.pictures import learning_film, sweep_film
from rlbyhand.training import train
from tests.drawing.reading import kilobytes, words

from .looking import arrows, numbers


def index_of(film, frame):
    return int(re.match(r"\w+ (\d+) of", words(film, frame)[0])[1])


def test_each_frame_holds_the_values_after_that_many_episodes():
    env = rl.Maze(rl.hard_map)
    film = learning_film(env, rl.QLearning(env.action_space), 100, seed=0)
    count = film.clock[0]
    assert 8 <= count <= 15 and f"Showing {count} of 101 frames" in film.alt
    assert (index_of(film, 0), index_of(film, count - 1)) == (0, 100) and kilobytes(film) < 80
    assert not arrows(film, 0)
    for frame in (1, count // 2, count - 1):
        twin = rl.QLearning(env.action_space)
        train(env, twin, index_of(film, frame), seed=0, quiet=True)
        learned = {square: max(row) for square, row in twin.q.rows.items() if any(row)}
        assert numbers(film, frame) == pytest.approx(learned, abs=0.5)


def test_value_spreads_one_square_a_sweep():
    env = rl.Maze([[2, 0, 0, 3]], wrap=False, step_reward=0, goal_reward=8)
    film = sweep_film(env, value_iteration(env, 0.5))
    rows = [[value for _, value in sorted(numbers(film, frame).items())] for frame in range(4)]
    assert rows == [[0, 0, 0], [0, 0, 8], [0, 4, 8], [2, 4, 8]] and "Showing" not in film.alt


def test_frames_are_spent_where_values_change_and_the_still_shows_three_stages():
    env = rl.Gridworld4x4()
    film = sweep_film(env, policy_evaluation(env, lambda obs: [0.25] * 4, 1))
    indexes = [index_of(film, frame) for frame in range(film.clock[0])]
    assert indexes[:3] == [0, 1, 2] and indexes[-2] < 100 < 400 < indexes[-1]
    assert numbers(film)[3, 0] == -22  # Sutton and Barto's Figure 4.1
    assert sum(bool(re.fullmatch(r"sweep \d+", word)) for word in words(film)) == 3


def test_a_large_grid_gets_fewer_frames():
    env = rl.Maze(rl.random_map(101, 101, seed=0))
    film = sweep_film(env, value_iteration(env, 0.9))
    assert film.clock[0] <= 4 and "Showing" in film.alt and kilobytes(film) < 400


def test_bad_input_names_the_cure():
    env = rl.Gridworld4x4()
    with pytest.raises(TypeError, match="many solutions"):
        sweep_film(env, solve(env, 0.9))
    with pytest.raises(ValueError, match="only once"):
        sweep_film(env, iter([]))
    with pytest.raises(ValueError, match="2 or more"):
        learning_film(env, rl.QLearning(env.action_space), 5, frames=1)
    with pytest.raises(TypeError, match="needs a grid world"):
        learning_film(rl.Bandit(), rl.QLearning(env.action_space), 5)
