"""An answer is exact only if the world really follows the rules that it was worked out from."""

import numpy as np

from ..contracts import Obs, State, World
from ..reading.copies import contained
from ..reading.findings import NotExact
from ..reading.rules import read_rules
from ..reading.rules_check import Chooser, RulesCheck
from .horizon import backward_induction
from .model import Model
from .solution import Solution

STEPS = 500  # for each way of playing


def checked_model(env: World) -> Model:
    model = Model(read_rules(env))
    verify(model)
    return model


def verify(
    model: Model,
    policy: np.ndarray | None = None,
    horizon: int | None = None,
    *,
    best: Solution | None = None,
    steps: int = STEPS,
) -> RulesCheck | None:
    """Check a model's rules in play, and return the check. None if they needed no check.

    Exploring seldom reaches the reward that matters. So this also plays the best policy in the
    model, and `policy`, a table `[action, state]`, for whole episodes of up to `horizon` steps.
    """
    if not model.rules.needs_check:
        return None
    cut, passed = horizon or max(2000, model.size), model.rules.passed
    check = passed.pop(cut, None) or RulesCheck(model.rules)
    if best is None:  # a rough idea of it will do
        values = backward_induction(model, None, min(cut, 300), 0.99)
        best = Solution(model, 0.99, values)

    def playing(table: np.ndarray) -> Chooser:
        def choose(obs: Obs, state: State) -> int:
            if state not in model.index or check.changes:  # the rules have moved on
                return check.least_tried(obs, state)
            weights = table[:, model.index[state]].tolist()
            return check.rng.choices(range(model.action_n), weights)[0]

        return choose

    def all_tried() -> bool:
        pairs = zip(model.index, model.legal.T.tolist())
        return all(check.tries[s, a] for s, legal in pairs for a, ok in enumerate(legal) if ok)

    wrapper = model.rules.doubtful_wrapper
    with contained():
        try:
            if not check.tries:
                check.explore(steps, min(cut, steps))
            greedy = model.as_table(best.actions)
            check.play(playing(greedy), steps, cut, until=lambda: model.highest in check.paid)
            if policy is not None and (policy != greedy).any():
                check.play(playing(policy), steps, cut)
            if (policy is None or wrapper) and not all_tried():
                choose = check.least_tried if policy is None else playing(policy)
                check.play(choose, steps, cut, until=all_tried)
        except NotExact:
            raise
        except Exception as error:
            if isinstance(error, NotImplementedError) and not check.paid:
                return None  # it has rules and no step, so nothing can disagree with them
            raise NotExact(
                f"Playing {model.rules.world.name} to check its rules raised {error!r}. "
                "check_env(env) can tell you more."
            ) from error
    if wrapper and not all_tried():
        raise NotExact(
            f"The wrapper {wrapper} may change rewards, observations or actions, in states that "
            "play did not reach. Give it its own outcomes(obs, action), or pass env.unwrapped for "
            "the world without it."
        )
    if not check.changes:
        passed[cut] = check
    return check
