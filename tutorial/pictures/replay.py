"""One episode, recorded as a picture that plays by itself."""

from itertools import accumulate

from ..contracts import Learner, Policy, World
from ..drawing.flip import flip, thinned
from ..drawing.picture import Picture, captioned
from ..drawing.svg import FAINT_INK, moved, number, text
from ..envs.checks import count
from ..exact import Solution
from ..reading.grid import NEEDS_A_GRID, read_grid
from ..reading.looks import look_of
from ..reading.world import read_world
from ..training import record
from .classic_control import CartPoleScene, MountainCarScene
from .crossing import TrafficScene
from .scenes import GridScene, PixelScene, Scene, TextScene

MAX_SECONDS = 40  # a longer episode plays faster
SCENES: dict[str, type[Scene]] = {
    "TwoPhaseIntersection": TrafficScene,
    "CartPole": CartPoleScene,
    "MountainCar": MountainCarScene,
    "pixels": PixelScene,
    "text": TextScene,
}


def replay(
    env: World,
    policy: Policy | Learner | Solution,
    *,
    max_steps: int | None = None,
    seed: int | None = None,
    title: str = "",
) -> Picture:
    """Play one episode, and draw it with the step count and the return so far.

    The policy is an agent, an exact solution, or a function from observation to action.
    """
    scene = scene_for(env)
    episode = record(env, policy, max_steps=max_steps, seed=seed, watch=scene.watch)
    steps, returns = len(episode.actions), [0.0, *accumulate(episode.rewards)]
    kept = scene.frames_to_keep(steps + 1)
    seconds = min(scene.seconds * steps, MAX_SECONDS) / max(1, len(kept) - 1)  # for each frame
    clock = len(kept), round(max(0.02, seconds), 2)
    alt = f"A replay of {count(steps, 'step')} on {scene.name}, "
    alt += f"with a return of {number(returns[-1], 5)}."
    notes = [episode.ending, scene.note, thinned(len(kept), steps + 1)]
    panels = []
    for stage in scene.draw(episode, kept):
        width = max(stage.width, 280)
        for frame, step in zip(stage.frames, kept):
            frame.append(text(0, -10, f"step {step}, return {number(returns[step], 5)}"))
            if step > 0:
                reward = f"reward {number(episode.rewards[step - 1], 5)}"
                frame.append(text(width, -10, reward, text_anchor="end", fill=FAINT_INK))
        body = moved(0, 24, stage.under, flip(stage.frames), font_size=15)
        size = width, stage.height + 26
        panels.append(Picture(body, *size, alt, title=stage.title, plain=stage.plain, clock=clock))
    return captioned(panels, title, notes)


def scene_for(env: World) -> Scene:
    world, grid = read_world(env), read_grid(env)
    if grid and (grid.observed or grid.tracked):
        return GridScene(world, grid)
    if grid and grid.stuck:
        raise TypeError(f"{NEEDS_A_GRID} Or keep the agent's square in self.agent_position.")
    return SCENES[look_of(world)](world)
