"""What a settled world is made of: its independent objects, named, timed and counted."""

from lifedial.census.objects import Entry, Object, identify
from lifedial.census.panel import census

__all__ = ["Entry", "Object", "census", "identify"]
