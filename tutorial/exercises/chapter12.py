"""The exercises of chapter 12."""

from .exercise import Exercise

EXERCISES: dict[str, Exercise] = {}
