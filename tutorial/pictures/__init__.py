"""Pictures of worlds, episodes and what agents have learned."""

from .films import learning_film, sweep_film
from .replay import replay
from .source import show_source
from .step_by_step import step_by_step
from .value_map import value_map

__all__ = ["learning_film", "replay", "show_source", "step_by_step", "sweep_film", "value_map"]
