"""The exercises of chapter 11."""

from .exercise import Exercise

EXERCISES: dict[str, Exercise] = {}
