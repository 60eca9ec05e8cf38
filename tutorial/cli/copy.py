"""Write a world, a learner or a feature as one file that needs only numpy.

The file is cut from the package's own source, comments included, for you to edit and hand in.
To take a world of your own with you, copy env: it holds Env and the spaces.
"""

import argparse
import inspect
from pathlib import Path

from .. import agents, deep, envs
from ..files import write_file
from .excerpt import excerpt


def short(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower())).removeprefix("twophase")


CLASSES = {
    short(name): cls
    for package in (envs, agents, deep)
    for name in package.__all__
    if isinstance(cls := getattr(package, name), type)
}
COMPANIONS = {  # what a class does not need, but its user does
    "maze": (envs.maps, ["easy_map", "hard_map"]),
    "intersection": (envs.intersection, ["RUSH_HOUR"]),
    "frozenlake": (envs.lake, ["LAKE_8X8"]),
    "sarsalambda": (deep.features, ["OneHot", "Tiles"]),
    "env": (envs.spaces, ["Discrete", "MultiDiscrete", "Box", "Tuple", "Dict"]),
}
HEADER = '"""Start reading at class {}, on line {}. Copied from rlbyhand (MIT licence)."""\n\n'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help=f"one of: {', '.join(CLASSES)}")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: NAME.py")


def run(args: argparse.Namespace) -> int:
    name = short(args.name)
    if name not in CLASSES:
        raise ValueError(f"There is no {args.name!r} to copy. Choose from: {', '.join(CLASSES)}.")
    path = args.output or Path(f"{name}.py")
    if path.exists():
        raise ValueError(f"{path} is already there. Choose another file with -o FILE.")
    cls, (module, companions) = CLASSES[name], COMPANIONS.get(name, (envs, []))
    wanted = [(cls.__module__, cls.__name__), *((module.__name__, each) for each in companions)]
    code = excerpt(wanted)
    above = HEADER + code.partition(inspect.getsource(cls))[0]
    code = HEADER.format(cls.__name__, above.count("\n") + 1) + code
    write_file(path, code.encode())
    names = ", ".join([cls.__name__, *companions])
    print(f"Wrote {path}: {len(code.splitlines())} lines, with {names}.")
    return 0
