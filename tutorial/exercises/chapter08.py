"""The exercises of chapter 8."""

from .exercise import Exercise

EXERCISES: dict[str, Exercise] = {}
