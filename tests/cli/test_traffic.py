import pytest

import rlbyhand as rl
from rlbyhand.cli import main, traffic


@pytest.mark.parametrize(
    "options, figures",
    [
        (
            [],
            [
                "-212.963",
                "-228.865",
                "-286.288",
                "(1 and 1 step)",
                "-311.514",
                "-329.482",
                "-384.000",
            ],
        ),
        pytest.param(
            ["--rush-hour"],
            ["-169.51", "-172.3", "-268.282", "(10 and 5 steps)", "-275.3"],
            marks=pytest.mark.slow,
        ),
    ],
)
def test_the_table_holds_the_exact_returns(options, figures, capsys):
    assert main(["traffic", *options]) == 0
    out = capsys.readouterr().out
    assert [figure for figure in figures if figure not in out] == []


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{}, rl.RUSH_HOUR])
@pytest.mark.parametrize("seed", range(8))
def test_the_learner_comes_within_one_percent(settings, seed):
    env = rl.TwoPhaseIntersection(**settings)
    learned = rl.expected_return(env, traffic.learn(env, seed), steps=100)
    assert learned > 1.01 * rl.best_return(env, steps=100)
