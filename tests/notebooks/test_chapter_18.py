"""Chapter 18: its formula against a search, and its claims on other seeds than it shows."""

from types import ModuleType

import numpy as np
import pytest

from rlbyhand.exercises.chapter18 import best_policy, comparison_gradient

from .chapter import cells
from .kernel import CHAPTERS, read


@pytest.fixture(scope="module")
def chapter():
    """Every name that the chapter defines, as an attribute."""
    module = ModuleType("notebook")
    for cell in cells(read(CHAPTERS[-1]), "code"):
        exec(cell.source, vars(module))
    return module


def test_no_policy_beats_the_formula():
    rng = np.random.default_rng(0)
    for beta in (0.25, 1, 4):
        reference, rewards = rng.dirichlet([2, 2, 2]), rng.normal(size=3)
        policies = np.vstack([best_policy(reference, rewards, beta), rng.dirichlet([1] * 3, 9999)])
        objectives = (policies * (rewards - beta * np.log(policies / reference))).sum(axis=1)
        assert objectives.argmax() == 0


def test_the_comparison_gradient_agrees_with_finite_differences():
    def log_probability(scores):
        return scores[0] - np.logaddexp(*scores)

    scores = np.array([-0.7, 1.2])
    slopes = [log_probability(scores + h) - log_probability(scores - h) for h in np.eye(2) * 1e-5]
    assert comparison_gradient(*scores) == pytest.approx(np.array(slopes) / 2e-5)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(300, 305))
def test_grpo_nears_the_optimum_unless_the_penalty_is_dropped_or_rewards_divided(chapter, seed):
    held = chapter.grpo(chapter.checked, 0.25, 5000, seed)
    assert chapter.mean_reward(held, chapter.checked) == pytest.approx(0.68, abs=0.04)
    assert np.mean([abs(held[p] - chapter.exact[p]).sum() / 2 for p in held]) < 0.12

    free = chapter.grpo(chapter.checked, 0, 1000, seed)
    assert chapter.mean_reward(free, chapter.checked) > 0.95
    assert np.sort(free[7])[-3:].sum() > 0.8

    scaled = chapter.grpo(chapter.divided, 0.25, 2000, seed)
    assert chapter.mean_reward(scaled, chapter.checked) > 0.95


@pytest.mark.slow
def test_a_learned_reward_is_usually_gamed_and_each_cure_does_what_the_chapter_says(chapter):
    def trained_on(comparisons, seed):
        return chapter.grpo(chapter.learn_reward(comparisons, seed), 0.5, 1000, seed)

    def miss(policy):
        return chapter.mean_reward(policy, chapter.misses)

    rights, misses = [], []
    for seed in range(300, 320):
        few, many = (chapter.ask_judge(chapter.REFERENCE, n, seed) for n in (100, 900))
        gamed, scores = trained_on(few, seed), chapter.learn_reward(few, seed)
        rights.append(chapter.mean_reward(gamed, chapter.checked))
        middle = miss(chapter.optimum(scores, 4))
        assert middle < miss(chapter.REFERENCE)
        repaired = chapter.repair(gamed, few, seed)
        misses.append([miss(gamed), middle, miss(trained_on(many, seed)), miss(repaired)])
    gamed, middle, more, repaired = np.transpose(misses)
    assert 0.6 <= np.mean(np.array(rights) < 0.05) <= 0.9  # about three runs of four
    assert sum(middle < gamed) >= 15
    assert sum(more < gamed) >= 18
    assert sum(repaired < more) >= 15
    assert max(repaired) < 1
