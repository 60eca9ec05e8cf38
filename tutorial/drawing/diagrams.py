"""The textbook's diagrams: the loop of agent and world, and what each method looks ahead to."""

from .picture import Picture, side_by_side
from .svg import FAINT_INK, INK, PAPER, rect, stroke, tag, text, through

# A backup diagram, level by level from the top. "s" is a state, "a" an action and "end" the end of
# the episode. "all" branches to every one, and "max" does so and then takes the best.
BACKUPS = {
    "policy evaluation": "s, all a, all s",
    "value iteration": "s, max a, all s",
    "Monte Carlo": "s, a, s, a, ..., end",
    "TD(0)": "s, a, s",
    "n-step TD": "s, a, s, ..., a, s",
    "Sarsa": "a, s, a",
    "n-step Sarsa": "a, s, a, ..., s, a",
    "Expected Sarsa": "a, s, all a",
    "Q-learning": "a, s, max a",
}
BRANCHES = {"a": [-52, 0, 52], "s": [-13, 13]}  # three actions or two states, in pixels to the side


def agent_world_loop() -> Picture:
    """The agent sends an action. The world answers with an observation and a reward."""
    body = stroke("M70 50V26H310V46M310 100V124H70V104", INK, 2)
    body += tag("path", d="M310 50l6-11h-12zM70 100l6 11h-12z")
    for x, name, colour in (10, "agent", "#ffc48f"), (250, "world", "#bfe0f5"):
        body += rect(x, 50, 120, 50, colour, rx=8) + text(x + 60, 81, name, font_size=18)
    body += text(190, 16, "action") + text(190, 144, "next observation and reward")
    alt = "A loop: the agent sends an action, and the world sends back an observation and a reward."
    return Picture(tag("g", body, text_anchor="middle", font_size=15), 380, 150, alt)


def backup_diagram(*names: str) -> Picture:
    """What each method reads to update the value at the top, as in `backup_diagram("Sarsa")`.

    The names are "policy evaluation", "value iteration", "Monte Carlo", "TD(0)", "n-step TD",
    "Sarsa", "n-step Sarsa", "Expected Sarsa" and "Q-learning".
    """
    known = {name.lower(): name for name in BACKUPS}
    if not names or any(str(name).lower() not in known for name in names):
        raise ValueError(f"backup_diagram got {names}. Use one or more of {list(BACKUPS)}.")
    key = "The value at the top is updated from those below it. A ring is a state, a dot is an "
    key += "action, and r is a reward. Branches are averaged, unless they are marked max."
    chosen = [known[name.lower()] for name in names]
    height = 24 + 44 * max(BACKUPS[name].count(",") for name in chosen)
    return side_by_side(*(backup(name, height) for name in chosen), notes=[key])


def backup(name: str, height: int) -> Picture:
    lines = nodes = ""
    xs, levels = [80], BACKUPS[name].split(", ")
    for depth, level in enumerate(levels):
        how, _, kind = level.rpartition(" ")
        y, shifts = 12 + 44 * depth, BRANCHES[kind] if how else [0]
        edges = [(x, x + shift) for x in xs for shift in shifts]
        xs = [below for _, below in edges]
        if depth:
            path = "".join(through([(above, y - 44), (below, y)]) for above, below in edges)
            dotted = "..." in (kind, levels[depth - 1])
            lines += stroke(path, INK, 1.5, stroke_dasharray="2 4" if dotted else None)
        if depth and kind in ("s", "end"):
            lines += text(xs[-1] + 4, y - 20, "r", fill=FAINT_INK)
        if how == "max":
            lines += stroke(f"M58 {y - 25}q22 14 44 0", INK) + text(108, y - 26, "max")
        for x in xs if kind in ("s", "a") else []:
            radius, fill = (9, PAPER) if kind == "s" else (5, INK)
            nodes += tag("circle", cx=x, cy=y, r=radius, fill=fill, stroke=INK, stroke_width=1.5)
        if kind == "end":
            nodes += rect(71, y - 9, 18, 18, "#b8bdc6", stroke=INK) + text(96, y + 5, "the end")
    return Picture(lines + nodes, 164, height, "a backup diagram.", title=name)
