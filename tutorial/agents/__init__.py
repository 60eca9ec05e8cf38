"""The learners. They share one shape, and each differs from `QLearning` only by its idea."""

from .agent import Agent
from .bandits import UCB, EpsilonGreedy
from .dyna import DynaQ, DynaQPlus
from .multi_step import MonteCarlo, NStepSarsa
from .prediction import MonteCarloPrediction, TDPrediction
from .q_learning import DoubleQLearning, QLearning
from .sarsa import ExpectedSarsa, Sarsa
from .schedules import ByVisits, Decay

# fmt: off
__all__ = [
    "Agent", "ByVisits", "Decay",
    "DoubleQLearning", "DynaQ", "DynaQPlus", "ExpectedSarsa", "MonteCarlo", "NStepSarsa",
    "QLearning", "Sarsa", "EpsilonGreedy", "UCB", "MonteCarloPrediction", "TDPrediction",
]
# fmt: on
