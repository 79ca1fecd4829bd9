"""Solve, count and verify packing puzzles and exact-cover problems.

>>> import polycover
>>> polycover.Puzzle("3x20", "pentominoes").count()
8
>>> polycover.Problem({"left": "ab", "middle": "bc", "right": "c"}).solve()
['left', 'right']
"""

from ._cards import Card
from ._errors import InputError, Stopped
from ._explanation import Explanation
from ._files import load, loads
from ._mines import MineAnalysis, analyze_mines
from ._native import __version__
from ._problem import Problem
from ._puzzle import Piece, Puzzle
from ._search import Question, Search, Stats
from ._searchable import Cheapest, Estimate, Interval
from ._strip import Recurrence, Strip
from ._tables import Certain, Row
from ._tiling import Move, Placed, Tiling
from ._verdict import Fault, Verdict

__all__ = [
    "Card",
    "Certain",
    "Cheapest",
    "Estimate",
    "Explanation",
    "Fault",
    "InputError",
    "Interval",
    "MineAnalysis",
    "Move",
    "Piece",
    "Placed",
    "Problem",
    "Puzzle",
    "Question",
    "Recurrence",
    "Row",
    "Search",
    "Stats",
    "Stopped",
    "Strip",
    "Tiling",
    "Verdict",
    "__version__",
    "analyze_mines",
    "load",
    "loads",
]
