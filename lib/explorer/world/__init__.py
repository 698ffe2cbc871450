"""Cells and their rules: grids, starts, fates, the rule compiler and the long-integer core."""
