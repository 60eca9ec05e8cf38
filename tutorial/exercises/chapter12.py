"""The exercises of chapter 12: a whole world, a list of outcomes, and bins."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

from collections import defaultdict
from itertools import product

import rlbyhand as rl

from .chapter10 import as_outcomes
from .chapter11 import last_result
from .exercise import Exercise, Mistake, Mistaken, plain, same

WAIT, HEAT, POUR = 0, 1, 2
CUSTOMERS = {0: 0.2, 1: 0.5, 2: 0.3}  # how many come in a day, and how likely that is


class Kettle(rl.Env):
    """Pour the water when its warmth is exactly 3."""

    def __init__(self):
        self.observation_space = rl.spaces.Discrete(6)  # 0 to 5 is six values
        self.action_space = rl.spaces.Discrete(3)
        self.warmth = 0

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.warmth = 0
        return self.warmth, {}

    def step(self, action):
        if action == POUR:
            return self.warmth, 10 if self.warmth == 3 else 0, True, False, {}
        if action == HEAT:
            self.warmth = min(self.warmth + 2, 5)
        else:
            self.warmth = max(self.warmth - 1, 0)
        return self.warmth, -1, False, False, {}


def make_tea(kettle, calls):
    env = kettle()
    if calls == ["spaces"]:
        if not (hasattr(env.observation_space, "n") and hasattr(env.action_space, "n")):
            raise Mistaken("not_a_space", "Build each space with rl.spaces.Discrete(n).")
        return {"observation_space": env.observation_space, "action_space": env.action_space}
    result = last_result(env, calls)
    has_info = isinstance(result, (tuple, list)) and isinstance(result[-1], dict)
    return (*result[:-1], {}) if has_info else result


def kettle_cases():
    yield from [(["spaces"],), (["reset"],)]
    for length in range(5):
        for actions, last in product(product((HEAT, WAIT), repeat=length), (HEAT, WAIT, POUR)):
            yield (["reset", *actions, last],)
    yield from [(["reset", HEAT, POUR, "reset"],), (["reset", HEAT, POUR, "reset", HEAT],)]


def any_tea(r):
    return (["reset", *r.choices((WAIT, HEAT, HEAT, "reset"), k=r.randrange(9)), r.randrange(3)],)


KETTLE = Exercise(kettle_cases(), Kettle, [
    Mistake("one_too_few", {"Discrete(6)": "Discrete(5)"},
        "Your observation space is one too small. Discrete(n) stops at n - 1."),
    Mistake("freezes", {"- 1, 0)": "- 1, -99)"},
        "Your water cools below 0, which is outside the observation space."),
    Mistake("boils_over", {"+ 2, 5)": "+ 2, 99)"},
        "Your water heats past 5, which is outside the observation space."),
    Mistake("stops_heating", {"min(self.warmth + 2, 5)": "self.warmth + 2 * (self.warmth < 4)"},
        "At a warmth of 4, your heating does nothing. It must raise the warmth to 5."),
    Mistake("min_for_max", {"min(self": "max(self", "max(self.warmth - 1": "min(self.warmth - 1"},
        "min and max have changed places. min(x, 5) keeps x from going above 5."),
    Mistake("forgets_warmth", {
        "        if action == POUR": "        self.warmth = 0\n        if action == POUR"},
        "Each step starts from 0 again. Keep the new warmth in an attribute, with `self.`."),
    Mistake("pour_empties", {"self.warmth, 10": "0, 10"},
        "Your pour changes the warmth. It must stay the same."),
    Mistake("bad_tea_costs", {"else 0,": "else -1,"},
        "Pouring at the wrong warmth pays -1 in your world. It must pay 0."),
    Mistake("stays_warm", {"self.warmth = 0\n        return": "return"},
        "The water is still warm from the last episode. A reset must put everything back."),
    Mistake("only_reports_zero", {"self.warmth = 0\n        return self.warmth": "return 0"},
        "Your reset returns 0, but the water is still warm. Set your attribute to 0 too."),
    Mistake("bare_reset", {"self.warmth, {}": "self.warmth"},
        "Your reset returns only the observation. It must return a pair, with an info dict."),
    Mistake("only_good_tea_ends", {"0, True": "0, self.warmth == 3"},
        "Your episode ends only when the tea is good. Pouring always ends it."),
    Mistake("pour_truncates", {"True, False": "False, True"},
        "Your pour sets truncated. It is a real end, and terminated comes first of the two flags."),
],
    draw=any_tea, run=make_tea,
    shows="A number in calls is a step with that action. The last call gives:",
)  # fmt: skip


def stall_outcomes(stock, baked):
    """One day at the stall, as [(probability, next_stock, reward, terminated), ...]."""
    loaves = min(stock + baked, 4)
    listed = []
    for customers, probability in CUSTOMERS.items():
        sold = min(customers, loaves)  # two rows may now be the same, and that is allowed
        listed.append((probability, loaves - sold, 3 * sold - baked, False))
    return listed


def merged(answer, stock, baked):
    """An answer's outcomes in a standard form, so that any way of listing them is right."""
    given, chances = answer(stock, baked), defaultdict(float)
    if as_outcomes(given) is None:
        return given
    for probability, left, reward, terminated in given:
        chances[left, reward, terminated] += probability
    return [(chances[row], *row) for row in sorted(chances, reverse=True) if chances[row]]


def any_day(r):
    return r.randrange(5), r.randrange(4)


STALL_OUTCOMES = Exercise(product((2, 1, 0, 3, 4), range(4)), stall_outcomes, [
    Mistake("sells_from_nothing", {"min(customers, loaves)": "customers"},
        "You sell loaves that you do not have, so the stock goes below 0."),
    Mistake("paid_for_nothing", {"3 * sold": "3 * customers"},
        "Every customer pays you, even one who finds the shelf empty."),
    Mistake("bakes_for_free", {"sold - baked": "sold"},
        "Baking costs nothing in your world, so the best policy would never count its loaves."),
    Mistake("endless_shelf", {"baked, 4)": "baked, 99)"},
        "Your shelf holds more than 4 loaves in the morning."),
    Mistake("shelf_after_sales", {
        "baked, 4)": "baked, 99)", "loaves - sold,": "min(loaves - sold, 4),"},
        "You throw loaves away after the sales. The shelf holds only 4 before the customers come."),
    Mistake("pays_for_stock", {"- baked": "- loaves"},
        "You pay for every loaf on the shelf. Only the loaves baked today cost money."),
    Mistake("skips_customers", {
        "        listed.append": "        if sold == customers: listed.append"},
        "With more customers than loaves, you list no outcome. Probabilities must add up to 1."),
    Mistake("all_or_nothing", {"min(customers, loaves)": "customers * (customers <= loaves)"},
        "With two customers and one loaf, you sell nothing. One customer still buys it."),
    Mistake("one_shelf_for_all", {"loaves - sold,": "(loaves := loaves - sold),"},
        "Each outcome starts from what the last one left. All three start from the same shelf."),
    Mistake("reward_first", {"loaves - sold, 3 * sold - baked": "3 * sold - baked, loaves - sold"},
        "The next stock comes second in an outcome, and the reward comes third."),
    Mistake("ends_when_empty", {"False": "loaves == sold"},
        "An empty shelf ends your episode. This world never ends."),
    Mistake("wastes_for_free", {"- baked": "- (loaves - stock)"},
        "You pay only for the loaves that fit on the shelf. The wasted ones cost money too."),
],
    draw=any_day, run=merged, shows="The outcomes, sorted, with equal ones added together:",
)  # fmt: skip


def to_bin(x, low, high, bins):
    """The number of the bin that holds x, from 0 to bins - 1."""
    width = (high - low) / bins
    number = int((x - low) // width)
    return min(max(number, 0), bins - 1)


def any_number(r):
    # These numbers are exact in binary, so rounding cannot move one across an edge.
    low, size = r.pick(0, -1, 10), r.pick(1, 2, 8)
    return low + size * r.randint(-8, 24) / 16, low, low + size, r.pick(1, 2, 4, 8)


def is_that_int(yours, expected, case):
    return isinstance(plain(yours), int) and same(yours, expected)


TO_BIN = Exercise(
    [(x, 0, 8, 4) for x in (0.5, 3.5, 7.5, 0.0, 4.0, 8.0, 12.0, -0.5, -6.0)], to_bin, [
    Mistake("unclipped", {"min(max(number, 0), bins - 1)": "number"},
        "Some numbers land in a bin that does not exist. Think about both ends of the range."),
    Mistake("truncates", {"min(max(number, 0), bins - 1)": "int((x - low) / width)"},
        "Numbers at or past the ends of the range get bins of their own. Use the nearest real "
        "bin."),
    Mistake("one_bin_too_many", {"bins - 1)": "bins)"},
        "The top of the range gets a bin that does not exist. The bins count from 0."),
    Mistake("counts_from_one", {"max(number, 0), bins - 1": "max(number + 1, 0), bins + 1"},
        "Your first bin is number 1, and it must be 0. With np.digitize, give only inner edges."),
    Mistake("rounds", {"int((x - low) // width)": "round((x - low) / width)"},
        "You round to the nearest edge, so the upper half of each bin lands in the next one."),
    Mistake("starts_at_zero", {"(x - low)": "x"},
        "Your bins start at 0, but they must start at low."),
    Mistake("below_zero", {"max(number, 0)": "int((x - low) / width)"},
        "A number below the range gets a negative bin. It belongs in the nearest real one."),
    Mistake("rounds_up", {"int((x - low) // width)": "-int((low - x) // width)"},
        "You round up, so most numbers land one bin too high. Round down."),
    Mistake("wraps_round", {"min(max(number, 0), bins - 1)": "int((x - low) / width) % bins"},
        "With %, a number past one end lands near the other end. Use the nearest bin."),
    Mistake("width_from_zero", {"(high - low) / bins": "high / bins"},
        "Your bins are as wide as if the range began at 0. Its length is high - low."),
    Mistake("gives_the_edge", {
        "    width =":
        "    if not low <= x < high:\n        return low if x < low else high\n    width ="},
        "Outside the range you return low or high. Return the number of the first or last bin."),
    Mistake("not_rounded", {"int((x - low) // width)": "(x - low) / width"},
        "Your bin is not a whole number. Round it down, with int."),
    Mistake("a_float", {"return min": "return 1.0 * min"},
        "Your bin is right, but it is a float, and an observation must be an int."),
], draw=any_number, accept=is_that_int)  # fmt: skip
