"""The envs folder must work when a student copies it into coursework."""

import ast
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from rlbyhand import envs

FOLDER = Path(envs.__file__).parent
PROGRAM = """
import pickle, sys
if sys.argv[1] != "rlbyhand.envs":
    sys.modules.update(rlbyhand=None, IPython=None, gymnasium=None)  # importing these now fails
worlds = __import__(sys.argv[1], fromlist=["*"])
maze = worlds.Maze(worlds.parse_map("S.#\\n#.G"))
for env in maze, worlds.TwoPhaseIntersection(), worlds.FrozenLake(), worlds.Bandit():
    env.reset(seed=0)
    env = pickle.loads(pickle.dumps(env))
    print(env.step(1))
    env.view()
"""


def test_the_folder_works_alone_under_another_name(tmp_path):
    shutil.copytree(FOLDER, tmp_path / "my_worlds")
    copied, packaged = (
        subprocess.check_output([sys.executable, "-c", PROGRAM, name], cwd=tmp_path, text=True)
        for name in ("my_worlds", "rlbyhand.envs")
    )
    assert copied == packaged and "north-south" in copied


def test_top_level_names_are_unique_so_that_modules_can_be_joined():
    names = Counter()
    for path in FOLDER.glob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                names[node.name] += 1
            elif isinstance(node, (ast.Assign, ast.AnnAssign)):
                stored = [x for x in ast.walk(node) if isinstance(getattr(x, "ctx", 0), ast.Store)]
                names.update(x.id for x in stored if isinstance(x, ast.Name))
    assert "Maze" in names and [name for name, count in names.items() if count > 1] == []
