"""Pictures as SVG text, with no plotting library. Nothing here knows about worlds or agents."""

from .chart import chart
from .picture import Drawable, Picture, side_by_side

__all__ = ["Drawable", "Picture", "chart", "side_by_side"]
