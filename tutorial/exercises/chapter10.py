"""The exercises of chapter 10."""

from .exercise import Exercise

EXERCISES: dict[str, Exercise] = {}
