"""The table in which an agent keeps what it has learned."""

from collections import UserDict
from collections.abc import Callable

from numpy import generic, ndarray

from ..contracts import Obs, State


def as_state(obs: Obs) -> State:
    """Turn an observation into a dictionary key: an array, a list or a dict becomes a tuple."""
    if type(obs) is int:
        return obs
    obs = obs.tolist() if isinstance(obs, (ndarray, generic)) else obs
    if isinstance(obs, (tuple, list)):
        if len(obs) == 2 and isinstance(obs[1], dict):
            raise TypeError("This is the pair from reset. Unpack it: obs, info = env.reset()")
        return tuple([part if type(part) is int else as_state(part) for part in obs])
    if isinstance(obs, dict):
        return tuple([(key, as_state(obs[key])) for key in sorted(obs)])
    if isinstance(obs, float) and not obs.is_integer():
        cure = "Use features (Tiles with SarsaLambda, or DQN or PPO), or binning with np.digitize."
        raise ValueError(f"A table has no row for every continuous value, such as {obs}. {cure}")
    if obs is None or obs.__hash__ is None:
        raise TypeError(f"{obs!r} is not an observation. Use an int, a tuple or an integer array.")
    return int(obs) if isinstance(obs, float) else obs


class Table(UserDict[State, list[float]]):
    """`q[obs]`, or `q.row(obs)`, lists a state's action values. A new state gets a new row."""

    def __init__(self, new_row: Callable[[Obs], list[float]]) -> None:
        self.data, self.new_row = {}, new_row

    def row(self, obs: Obs) -> list[float]:
        try:
            return self.data[tuple(obs.tolist()) if type(obs) is ndarray else obs]
        except (KeyError, TypeError):  # a new state, or something that cannot be a key
            state = as_state(obs)
            return self.data.get(state) or self.data.setdefault(state, self.new_row(obs))

    __getitem__ = row
    rows = property(lambda self: self.data, doc="The rows as a plain dict, to save or to compare.")

    def __setitem__(self, obs: Obs, row: list[float]) -> None:
        self.data[as_state(obs)] = [float(value) for value in row]

    def __contains__(self, obs: Obs) -> bool:
        return as_state(obs) in self.data

    def __repr__(self) -> str:
        lines = [f"{s!s:12}" + "".join(f" {v:9.4g}" for v in self[s]) for s in list(self)[:12]]
        return "\n".join([*lines, f"({len(lines)} of {len(self)} states, one column per action)"])
