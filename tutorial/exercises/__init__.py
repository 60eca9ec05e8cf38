"""Checks the chapters' exercises: `check(name, answer)`. There is one module for each chapter."""

from .checking import Verdict, check

__all__ = ["Verdict", "check"]
