"""Q-learning in slow motion: one update a frame, with its arithmetic."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ..agents.table import as_state
from ..contracts import Learner, Obs, State, World
from ..drawing import Picture
from ..drawing.flip import flip, thin, thinned
from ..drawing.svg import FAINT_INK, INK, RULE, moved, number, rect, stroke, tag, text, through
from ..envs.checks import as_count
from ..reading.grid import DOWN, LEFT, RIGHT, UP, Square, layout_of, observed_grid
from ..reading.knowledge import action_values, step_size
from ..reading.learner import read_learner
from ..reading.world import WorldReading, read_world
from ..training import seeded_run
from ..training.progress import progress
from .board import AGENT, Board

WIDTH, SECONDS = 400, 2.0
WAYS = {UP: "up", DOWN: "down", LEFT: "left", RIGHT: "right"}
NOT_Q_LEARNING = "step_by_step shows Q-learning's update. Pass a QLearning, or an agent like it"
MAX_UPDATES = 100  # that are drawn
ROOM_FOR_ENTRIES, ROOM_FOR_WEDGES = 64, 16  # the smallest squares that hold them, in pixels
CHANGED, BEST_NEXT, RAISED, LOWERED = "#ffc48f", "#cdeed8", "#fcec8a", "#bcc7ee"


class Update(NamedTuple):
    """One step, and the numbers that the agent's update read and wrote."""

    episode: int
    state: State
    action: int
    reward: float
    next_state: State
    terminated: bool
    row: list[float]  # this row and the next are as they stood before the update
    next_row: list[float]
    alpha: float
    gamma: float
    new: float

    @property
    def future(self) -> float:
        return 0.0 if self.terminated else max(self.next_row)

    @property
    def target(self) -> float:
        return self.reward + self.gamma * self.future


def step_by_step(
    env: World, agent: Learner, steps: int = 20, *, seed: int | None = None, title: str = ""
) -> Picture:
    """Train a Q-learning agent on a grid world for `steps` steps, and show every update.

    The agent may be your own, if it has a table `q` and a `gamma`. Each update is checked.
    """
    world, grid = read_world(env), observed_grid(env)
    if grid.action_n != 4 or sorted(grid.moves.values()) != sorted(WAYS):
        raise TypeError("step_by_step needs a grid with four actions: up, down, left and right.")
    board = Board(grid, (640, 360), largest=80)
    kept = set(thin(as_count("steps", steps), MAX_UPDATES))
    ways = [WAYS[grid.moves[action]] for action in range(4)]
    layers, panels, plain = [], [], []
    with seeded_run(env, agent, seed) as obs:
        first_rows: dict[State, list[float]] = {}  # of each state met, as the row was before
        for step, update in zip(progress(steps, "steps"), updates(world, agent, obs)):
            first_rows.setdefault(update.state, update.row)
            if step in kept:
                story, sums = in_words(step + 1, update, ways), arithmetic(update)
                rows = {s: (row, action_values(agent, s, world)) for s, row in first_rows.items()}
                layers.append(scene(board, rows, update))
                panels.append(panel(story, sums, update))
                plain.append(f"{' '.join(story)} New value {sums[-1]}")
    width, top = max(WIDTH, board.width + 24), board.height + 44
    key = "Each square has four entries, one on each side. Orange has just been updated."
    key += " Yellow has risen since the start, and blue has fallen."
    return Picture(
        moved((width - board.width + 24) // 2, 16, board.numbers(), *map(flip, zip(*layers)))
        + moved((width - WIDTH) // 2, top, headings(ways), flip(panels)),
        width,
        top + 214,
        f"{steps:,} Q-learning updates on {board.name}, one a frame, each with its arithmetic.",
        title=title,
        notes=[key, thinned(len(kept), steps, "updates")],
        plain="\n".join(plain if len(plain) <= 6 else [*plain[:3], "...", *plain[-2:]]),
        clock=(len(kept), SECONDS),
    )


def updates(world: WorldReading, agent: Learner, obs: Obs) -> Iterator[Update]:
    """The usual training loop, which also notes what each update did, and checks it."""
    learner, episode = read_learner(agent, 4), 1
    while True:
        action = learner.choose_action(obs)
        next_obs, reward, terminated, truncated, _ = world.layers[0].step(action)
        row, next_row = action_values(agent, obs, world), action_values(agent, next_obs, world)
        alpha, gamma = step_size(agent, obs, action), learner.gamma
        if alpha is None or gamma is None or len(row) != 4:
            raise TypeError(f"{NOT_Q_LEARNING}. It needs a table q, an alpha and a gamma.")
        learner.update(obs, action, reward, next_obs, terminated)
        new = action_values(agent, obs, world)[action]
        step = as_state(obs), int(action), reward, as_state(next_obs), terminated
        u = Update(episode, *step, row, next_row, alpha, gamma, new)
        right = row[action] + alpha * (u.target - row[action])
        if not math.isclose(new, right, rel_tol=1e-5, abs_tol=1e-9):
            raise TypeError(
                f"{NOT_Q_LEARNING}. This {learner.name} set the value of action {action} at "
                f"{u.state} to {new:g}, where Q-learning gives {right:g}."
            )
        yield u
        obs = next_obs
        if terminated or truncated:
            learner.end_episode()
            obs, episode = world.reset(), episode + 1


def in_words(step: int, u: Update, ways: list[str]) -> tuple[str, str]:
    arrives = "stays there" if u.next_state == u.state else f"reaches {u.next_state}"
    return (
        f"Step {step}, episode {u.episode}: at {u.state} the agent tries {ways[u.action]},",
        f"gets {number(u.reward)} and {arrives}{', the end' if u.terminated else ''}.",
    )


def arithmetic(u: Update) -> tuple[str, str]:
    """The sums for the target and for the new value. The last number is the agent's own."""
    target, old = number(u.target), u.row[u.action]
    return (
        f"= {number(u.reward)} + {number(u.gamma)} * {term(u.future)} = {target}",
        f"= {number(old)} + {number(u.alpha)} * ({target} - {term(old)}) = {number(u.new)}",
    )


def term(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def scene(
    board: Board, rows: dict[State, tuple[list[float], list[float]]], u: Update
) -> list[list[str]]:
    """The board just after an update, as layers from the bottom up. `rows` has then and now."""
    wedges, marks, roomy, grid = [], [], board.size >= ROOM_FOR_ENTRIES, board.grid
    here, key = grid.position(u.state)
    for state, (first, row) in rows.items() if board.size >= ROOM_FOR_WEDGES else []:
        square, its_key = grid.position(state)
        if its_key != key:  # with a key in hand, the agent uses another part of its table
            continue
        (x, y), side = board.centre(square), board.size
        cross = f"M{x - side // 2} {y - side // 2}l{side} {side}m0 {-side}l{-side} {side}"
        marks.append(stroke(cross, INK, opacity=0.15))
        for action, value in enumerate(row):
            if value != first[action]:
                colour = RAISED if value > first[action] else LOWERED
                wedges.append(wedge(board, square, action, fill=colour))
                down, right = grid.moves[action]
                place = x + right * side * 0.3, y + down * side * 0.36 + 4
                if roomy:
                    marks.append(text(*place, number(value, 2), font_size=11, text_anchor="middle"))
    layout = layout_of(grid.world)
    changed = wedge(board, here, u.action, fill=CHANGED, stroke=AGENT, stroke_linejoin="round")
    return [
        [board.ground(layout) + board.lines()],
        wedges,
        [changed],
        [board.letters(layout, "HC"), *marks],
        [board.agent(grid.position(u.next_state)[0], u.action, share=0.1 if roomy else 0.24)],
    ]


def wedge(board: Board, square: Square, action: int, **style: str) -> str:
    """The quarter of a square that stands for one action's entry in the table."""
    (x, y), (down, right), half = board.centre(square), board.grid.moves[action], board.size // 2
    corners = [(x + half * (right + s * down), y + half * (down + s * right)) for s in (1, -1)]
    return tag("path", d=through([(x, y), *corners]) + "z", **style)


def headings(ways: list[str]) -> str:
    """The parts of the panel below the board that never change."""
    names = [text(176 + 62 * action, 48, name) for action, name in enumerate(ways)]
    return tag(
        "g",
        stroke(f"M0 55H{WIDTH}M0 85H{WIDTH}M0 115H{WIDTH}", RULE),
        tag("g", *names, text_anchor="middle"),
        text(0, 48, "the table, before"),
        text(0, 140, "target = reward + gamma * best next value"),
        text(0, 186, "new value = old + alpha * (target - old)"),
        fill=FAINT_INK,
    )


def panel(story: tuple[str, str], sums: tuple[str, str], u: Update) -> list[str]:
    """The story of the step, the two rows of the table that it used, and the sums."""
    drawn = tag("g", text(0, 0, story[0]), text(0, 19, story[1]), font_size=14)
    best = None if u.terminated else u.next_row.index(max(u.next_row))
    for y, name, row, marked, colour in (
        (75, f"here {u.state}", u.row, u.action, CHANGED),
        (105, f"next {u.next_state}", u.next_row, best, BEST_NEXT),
    ):
        drawn += text(0, y, name)
        if marked is None:
            drawn += text(158, y, "nothing follows the end, so 0")
        else:
            values = [text(176 + 62 * action, y, number(v)) for action, v in enumerate(row)]
            drawn += rect(146 + 62 * marked, y - 17, 60, 24, colour, rx=4)
            drawn += tag("g", *values, text_anchor="middle")
    return [drawn + tag("g", text(10, 160, sums[0]), text(10, 206, sums[1]), font_weight="bold")]
