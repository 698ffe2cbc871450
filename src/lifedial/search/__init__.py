"""The soup search: many random starts on the unbounded plane, and what they leave. Needs Numba."""

from lifedial.search.results import Results, Search

__all__ = ["Results", "Search"]
