import re

import pytest

import rlbyhand as rl
from rlbyhand.pictures import step_by_step
from rlbyhand.pictures.step_by_step import CHANGED
from tests.drawing.reading import kilobytes, points, shown, words

from .looking import agent_square, square_at


@pytest.mark.parametrize("alpha", [0.3, rl.ByVisits()])
def test_every_frame_tells_a_real_update_and_its_sums_are_right(alpha):
    env, made = rl.Maze([[2, 0, 3], [0, 3, 1]], wrap=False), []
    agent = rl.QLearning(env.action_space, alpha=alpha, gamma=0.9)

    def update(obs, action, reward, next_obs, terminated):
        rl.QLearning.update(agent, obs, action, reward, next_obs, terminated)
        made.append((obs, action, reward, next_obs, terminated, agent.values(obs)[action]))

    agent.update = update
    picture = step_by_step(env, agent, 60, seed=0)
    assert len(made) == picture.clock[0] == 60 and any(step[4] for step in made)
    for frame, (obs, action, reward, next_obs, terminated, new) in enumerate(made):
        texts, (down, right) = words(picture, frame), env.action_map[action]
        way = "up down left right".split()[action]
        assert f"at {obs} the agent tries {way}, gets {reward} " in " ".join(texts)
        assert ("nothing follows the end, so 0" in texts) == terminated
        assert agent_square(picture, frame) == next_obs

        [wedge] = [p for p in shown(picture, "path", frame) if p.get("fill") == CHANGED]
        (x, y), (x1, y1), (x2, y2) = points(wedge)
        assert square_at(picture, x, y) == obs
        assert ((y1 + y2) / 2 - y, (x1 + x2) / 2 - x) == (40 * down, 40 * right)

        sums = [re.fullmatch("= (.*) = (.*)", text) for text in texts if text.startswith("=")]
        for found in sums:
            assert eval(found[1]) == pytest.approx(float(found[2]), rel=0.002, abs=0.1)
        assert len(sums) == 2 and float(sums[1][2]) == pytest.approx(new, rel=0.001)


def test_the_usual_picture_is_small_and_a_long_one_is_thinned():
    env = rl.Maze(rl.hard_map)
    assert kilobytes(step_by_step(env, rl.QLearning(env.action_space), seed=0)) < 60
    long = step_by_step(env, rl.QLearning(env.action_space), 3000, seed=0)
    assert "Showing 100 of 3,000 updates" in long.alt and "Step 3000," in " ".join(words(long))
    assert kilobytes(long) < 400


def test_bad_input_names_the_cure():
    env = rl.CliffWalking()
    with pytest.raises(TypeError, match="Pass a QLearning"):
        step_by_step(env, rl.Sarsa(env.action_space))
    with pytest.raises(ValueError, match="1 or more"):
        step_by_step(env, rl.QLearning(env.action_space), 0)
