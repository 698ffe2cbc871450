"""Rules, dials, grids and soups as values. Only these files and rules.py know their bits."""
