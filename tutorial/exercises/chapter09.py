"""The exercises of chapter 9."""

from .exercise import Exercise

EXERCISES: dict[str, Exercise] = {}
