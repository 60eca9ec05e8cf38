"""The changed copies that `check` makes of a wrong answer must not fill the memory, or hang."""

import sys
import textwrap

import pytest

from rlbyhand.exercises import check
from tests.programs import ROOT, python

from .typing_in import typed

# Each is harmless as it stands. `check` tries it with a in place of b, n in place of k, and so on.
BODIES = [
    # numpy unfolds a list that holds itself
    "a, b = [], [1]\na.extend([b] * 2), np.mean(a)",
    # a short list that unfolds into 2 ** 60 items
    "a, b = [1], [1]\nfor _ in range(60): a = [a, b]\nstr(a)",
    # one call, one product and one power
    "n, k = 12_000, 1\nnp.ones((n, k))",
    "a, n, k = [0] * 900, 200_000, 1\na * k",
    "n, k = 900_000, 1\n7 ** (k * 9000)",
    # an iterator of 5 ** 30 rows, and one with no end
    "n, k = 30, 1\nlist(itertools.product(range(5), repeat=k))",
    "a, b = itertools.count(), [1]\nlist(b)",
    # an attribute and an array that double in each turn
    "box, k = Box(), 1\nbox.a = [1]\nfor _ in range(99): box.a = box.a * 1",
    "a = np.ones(2)\nfor _ in range(99): a = a.repeat(1)",
    # many values that are each small
    "a, n, k = [], 9999, 1\nfor _ in range(k): a.append(np.ones(n))",
    # the list doubles in a helper
    "a, b = [1], [2]\ngrow(a, b)",
]
ANSWER = """
import itertools
class Box: pass
def grow(a, b):
    box = Box()
    box.a, box.b = a, b
    del a, b
    for _ in range(99): box.a += box.b
def f(obs, height, width):
{}
    return np.sin(obs[0] * width + obs[1] + height)  # no diagnosis fits, so every change is tried
"""
PROGRAM = """
import resource, sys
from rlbyhand.exercises import check
from tests.exercises.typing_in import typed

resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30, 2 * 2**30))  # in case this test fails
for text in sys.argv[1:]:
    assert not check("cell_number", typed("f", text))
    megabytes = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) // 1024
    assert megabytes < 200, (megabytes, text)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory that is enforced")
def test_no_changed_copy_takes_much_memory(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # each thread reserves memory
    answers = [ANSWER.format(textwrap.indent(body, "    ")) for body in BODIES]
    python("-c", PROGRAM, *answers, cwd=ROOT, timeout=120)


@pytest.mark.parametrize(
    "body",
    [
        "best = -999_999\n    for x in [obs[0] * width]: best = max(best, x)",
        "best = 999_999\n    for x in [obs[0] * width]: best = min(best, x)",
        "most = 100_000\n    for best in range(most):\n        if best == obs[0] * width: break",
        "best = twice(obs[0] * width) // 2",
        "best = next(x for x in iter([obs[0] * width]))",
        "best = np.array([[obs[0] * width]])[:, 0][0]",
        "match obs:\n        case (math.inf, _): pass\n        case (row, _): best = row * width",
    ],
)
def test_ordinary_code_is_still_repaired(body):
    text = f"twice = lambda x: 2 * x\ndef f(obs, _, width):\n    {body}\n    return best - obs[1]"
    message = check("cell_number", typed("f", text)).message
    assert "Look at: return best - obs[1]" in " ".join(message.split())
