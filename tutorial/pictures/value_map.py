"""A map of what an agent has learned, or of the exact answer."""

from collections.abc import Sequence
from itertools import product
from numbers import Real

from ..contracts import World
from ..drawing.picture import Picture, captioned, joined
from ..drawing.svg import moved, number
from ..envs.intersection import ROADS
from ..reading.grid import NEEDS_A_GRID, Grid, numbers_in, read_grid, untried_grid
from ..reading.looks import kind_of, look_of, usual_names
from ..reading.spaces import is_continuous, observations_in
from ..reading.world import WorldReading, read_world
from .board import ROOM, ROOM_FOR_LETTERS, ROOM_IN_A_PAIR, Board, map_name
from .crossing import still_crossing
from .knowledge import OTHER_WORLD, grid_knowledge, grid_observations, keys_of, knowledge
from .number_map import Table, line_charts, tables_of
from .shading import KEY_WIDTH, Scale, Shading, values_in

TITLES = {"TwoPhaseIntersection": {(i,): f"{road} has green" for i, road in enumerate(ROADS)}}


def value_map(
    env: World,
    *sources: object,
    labels: Sequence[str] | None = None,
    title: str = "",
    observation_names: Sequence[str] = (),
    action_names: Sequence[str] = (),
) -> Picture:
    """Draw the value of each state and its best actions. With no source, draw the world alone.

    A grid gets colours and arrows. A world that shows one number gets charts, and one that shows
    two or three gets tables.

    sources: agents, exact solutions, tables of values, or policies. They share one colour scale.
    labels: a name for each source.
    observation_names: a name for each number in an observation.
    action_names: a name for each action, for a world that is no grid.
    """
    names = [""] * len(sources) if labels is None else [str(label) for label in labels]
    if isinstance(labels, str) or len(names) != len(sources):
        raise ValueError(f"labels is {labels!r}. Use a list of {len(sources)}, one for each map.")
    if not sources:
        return world_alone(env, title)
    world, grid = read_world(env), read_grid(env)
    if grid and grid.observed:
        return grid_map(world, grid, sources, names, title, observation_names)
    panels = number_map(world, sources, names, observation_names, action_names)
    return captioned(panels, title, [])


def world_alone(env: World, title: str) -> Picture:
    world, grid = read_world(env), untried_grid(env)
    if look_of(world) == "TwoPhaseIntersection":
        return still_crossing(world.inner, title)
    if grid is None:
        raise TypeError(f"{NEEDS_A_GRID} Or pass values to draw, as in value_map(env, agent).")
    board, layout = Board(grid), grid.layout
    body = board.ground(layout) + board.lines() + board.letters(layout, centred="".join(layout))
    alt = f"A map of {board.name}."
    plain = "\n".join(layout) if board.size >= ROOM_FOR_LETTERS else ""
    return Picture(body, max(board.width, 200), board.height, alt, title=title, plain=plain)


def grid_map(
    world: WorldReading,
    grid: Grid,
    sources: Sequence[object],
    labels: list[str],
    title: str,
    names: Sequence[str],
) -> Picture:
    """One map for each source, and for each value of whatever is observed beside the square."""
    listed = grid_observations(world, grid)
    tables = [grid_knowledge(source, world, grid, listed) for source in sources]
    maps = [
        (joined(label, map_name(key, names[2:])), table.get(key, {}))
        for label, table in zip(labels, tables)
        for key in keys_of(tables)
    ]
    board = Board(grid, ROOM if len(maps) == 1 or grid.w > 2 * grid.h else ROOM_IN_A_PAIR)
    shading, panels = Shading(board, [known for _, known in maps]), []
    for name, known in maps:
        alt = f"A value map of {board.name}."
        worth, _ = known.get(grid.starts[0] if grid.starts else (), (None, []))
        if worth is not None:
            alt += f" The start is worth {number(worth)}."
        body, height = shading.draw([(grid.layout, known)]), board.height
        if values_in(known):
            body, height = body + moved(0, height, shading.key()), height + shading.key_height
        width, plain = max(board.width, KEY_WIDTH), shading.plain(grid.layout, known)
        panels.append(Picture(body, width, height, alt, title=name, plain=plain))
    return captioned(panels, title, [shading.note])


def number_map(
    world: WorldReading,
    sources: Sequence[object],
    labels: list[str],
    names: Sequence[str],
    actions: Sequence[str],
) -> list[Picture]:
    """Charts for one number. For more, tables for each source and each third number."""
    listed = observations_in(world.observation_space)
    continuous = is_continuous(world.observation_space)
    tables = [knowledge(source, world, listed) for source in sources]
    states, possible = set().union(*tables), set(map(numbers_in, listed))
    if possible and states - possible:
        raise ValueError(OTHER_WORLD.format((states - possible).pop()))
    states = possible if continuous or not states else states
    size, action_n = max(map(len, states), default=0), world.action_n or 0
    numeric = all(len(s) == size and all(isinstance(n, Real) for n in s) for s in states)
    if size not in (1, 2, 3) or not numeric:
        raise TypeError(
            "value_map needs the values of some states, and a grid world or observations of one, "
            f"two or three numbers. It found {next(iter(states), world.observation_space)}. For "
            "other worlds, use replay, or draw the values with chart."
        )
    usual_parts, usual_actions = usual_names(world, size)
    names, actions = list(names or usual_parts), list(map(str, actions or usual_actions))
    if len(names) != size or len(actions) not in (0, action_n):
        raise ValueError(f"Use a list of {size} observation_names, and of {action_n} action_names.")
    if size == 1:
        return line_charts(tables, labels, names[0], actions)
    table, scale, panels = Table(states, names, continuous), Scale(values_in(*tables)), []
    actions, titles = actions or list(map(str, range(action_n))), TITLES.get(kind_of(world), {})
    for (label, known), third in product(zip(labels, tables), table.thirds):
        title = joined(label, titles.get(third) or map_name(third, names[2:]))
        panels += tables_of(table, known, scale, third, actions, title)
    return panels
