"""Q-learning in slow motion: one update a frame, with its arithmetic."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..agents import ByVisits, QLearning
from ..drawing import Picture
from ..drawing.flip import flip, thin
from ..drawing.svg import FAINT_INK, RULE, moved, number, rect, stroke, tag, text
from ..envs.checks import as_count
from ..envs.grid import OFFSETS, Cell
from ..training import start_run
from .board import ACTIONS, AGENT, Board
from .knowledge import check_states

WIDTH, SECONDS = 680, 2.0
MAX_FRAMES = 200
ROOM_FOR_ENTRIES = 64  # the smallest cell that holds its four values, in pixels
CHANGED, BEST_NEXT = "#ffd9b3", "#cfe6f7"


class Update(NamedTuple):
    """One step, and the numbers that the agent's update read and wrote."""

    episode: int
    obs: Cell
    action: int
    reward: float
    next_obs: Cell
    terminated: bool
    row: list[float]  # this row and the next are as they stood before the update
    next_row: list[float]
    alpha: float
    new: float


def step_by_step(
    env: Any, agent: Any, steps: int = 20, *, seed: int | None = None, title: str = ""
) -> Picture:
    """Train a `QLearning` agent on a grid world for `steps` steps, and show every update."""
    board = Board(env, room=(WIDTH, 340), largest=88)
    if getattr(type(agent), "update", None) is not QLearning.update:
        raise TypeError(
            f"step_by_step shows Q-learning's update, and a {type(agent).__name__} has its own. "
            "Pass a QLearning(env.action_space)."
        )
    check_states(agent.q.rows, (board.world.h, board.world.w))
    kept = set(thin(as_count("steps", steps), MAX_FRAMES))
    grounds, unders, overs, plain = [], [], [], []
    for step, update in enumerate(updates(env, agent, steps, seed)):
        if step in kept:
            story, sums = in_words(step + 1, update), arithmetic(update, agent.gamma)
            layout = board.world.layout
            grounds.append([board.ground(layout) + board.letters(layout, "HC")])
            unders.append([highlights(board, update)])
            overs.append([*entries(board, agent), *panel(board.height + 26, story, sums, update)])
            plain.append(f"{story} New value {sums[-1]}")
    body = flip(grounds, SECONDS) + board.lines() + flip(unders, SECONDS)
    body += headings(board.height + 26) + flip(overs, SECONDS)
    thinned = f"Showing {len(kept)} of {steps:,} updates." if len(kept) < steps else ""
    return Picture(
        body,
        max(WIDTH, board.width),
        board.height + 132,
        f"{steps:,} Q-learning updates on {board.name}, one a frame, each with its arithmetic.",
        title=title,
        notes=[thinned],
        plain="\n".join(plain if len(plain) <= 6 else [*plain[:3], "...", *plain[-2:]]),
        clock=(len(kept), SECONDS),
    )


def updates(env: Any, agent: Any, steps: int, seed: int | None) -> Iterator[Update]:
    """The usual training loop, which also notes what each update did."""
    obs, episode = start_run(env, agent, seed), 1
    for _ in range(steps):
        action = agent.choose_action(obs)
        next_obs, reward, terminated, truncated, _ = env.step(action)
        rows, alpha = (agent.values(obs), agent.values(next_obs)), agent.alpha
        agent.update(obs, action, reward, next_obs, terminated)
        if isinstance(alpha, ByVisits):
            alpha = 1 / agent.q.visits[obs, action] ** alpha.power
        new = agent.values(obs)[action]
        yield Update(episode, obs, action, reward, next_obs, terminated, *rows, alpha, new)
        obs = next_obs
        if terminated or truncated:
            agent.end_episode()
            obs, episode = env.reset()[0], episode + 1


def in_words(step: int, u: Update) -> str:
    arrives = "stays there" if u.next_obs == u.obs else f"reaches {u.next_obs}"
    return (
        f"Step {step}, episode {u.episode}: at {u.obs} the agent tries {ACTIONS[u.action]}, "
        f"gets {number(u.reward)} and {arrives}{', the end' if u.terminated else ''}."
    )


def arithmetic(u: Update, gamma: float) -> tuple[str, str]:
    """The sums for the target and for the new value. The last number is the agent's own."""
    future = 0.0 if u.terminated else max(u.next_row)
    target, old = u.reward + gamma * future, u.row[u.action]
    return (
        f"= {number(u.reward)} + {number(gamma)} * {term(future)} = {number(target)}",
        f"= {number(old)} + {number(u.alpha)} * ({number(target)} - {term(old)}) = {number(u.new)}",
    )


def term(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def entry_place(board: Board, cell: Cell, action: int) -> tuple[float, float]:
    (x, y), (down, right) = board.centre(cell), OFFSETS[action]
    return x + right * board.size * 0.28, y + down * board.size * 0.37


def entries(board: Board, agent: Any) -> list[str]:
    """Each value learned so far, written at its own side of its cell."""
    drawn = []
    for cell, row in agent.q.rows.items() if board.size >= ROOM_FOR_ENTRIES else []:
        for action, value in enumerate(row):
            if value != agent.initial_value:
                x, y = entry_place(board, cell, action)
                drawn.append(text(x, y + 4, number(value, 2), font_size=11, text_anchor="middle"))
    return drawn


def highlights(board: Board, u: Update) -> str:
    """The agent where it arrived, and a wedge on the entry that changed in the cell it left."""
    (x, y), (down, right), half = board.centre(u.obs), OFFSETS[u.action], board.size // 2
    corners = [(x + half * (right + s * down), y + half * (down + s * right)) for s in (1, -1)]
    wedge = f"M{x} {y} {corners[0][0]} {corners[0][1]} {corners[1][0]} {corners[1][1]}z"
    disc = board.agent(u.next_obs, u.action, share=0.11 if board.size >= ROOM_FOR_ENTRIES else 0.28)
    return tag("path", d=wedge, fill=CHANGED, stroke=AGENT, stroke_linejoin="round") + disc


def headings(top: int) -> str:
    """The parts of the panel below the board that never change."""
    names = [text(164 + 58 * action, 32, name) for action, name in enumerate(ACTIONS)]
    return moved(
        0,
        top,
        stroke("M0 39H366M0 69H366M0 99H366", RULE),
        tag("g", *names, text_anchor="middle"),
        text(0, 32, "the table, before"),
        text(390, 32, "target = reward + gamma * best next value"),
        text(390, 80, "new value = old + alpha * (target - old)"),
        fill=FAINT_INK,
    )


def panel(top: int, story: str, sums: tuple[str, str], u: Update) -> list[str]:
    """The story of the step, the two rows of the table that it used, and the sums."""
    drawn = text(0, top, story, font_size=15)
    best = None if u.terminated else u.next_row.index(max(u.next_row))
    for y, name, row, marked, colour in (
        (top + 59, f"here {u.obs}", u.row, u.action, CHANGED),
        (top + 89, f"next {u.next_obs}", u.next_row, best, BEST_NEXT),
    ):
        drawn += text(0, y, name)
        if marked is None:
            drawn += text(146, y, "nothing follows the end, so 0")
        else:
            values = [text(164 + 58 * action, y, number(v)) for action, v in enumerate(row)]
            drawn += rect(136 + 58 * marked, y - 17, 56, 24, colour, rx=4)
            drawn += tag("g", *values, text_anchor="middle")
    sums_drawn = text(400, top + 52, sums[0]) + text(400, top + 100, sums[1])
    return [drawn + tag("g", sums_drawn, font_weight="bold")]
