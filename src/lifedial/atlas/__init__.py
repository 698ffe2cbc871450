"""What every rule does at every density. Only building an atlas needs Numba."""

from lifedial.atlas.findings import CLASS_NAMES, DENSITIES, LIVELY, Atlas, load

__all__ = ["CLASS_NAMES", "DENSITIES", "LIVELY", "Atlas", "load"]
