"""Rules, dials, grids and soups as values. These files and rules.py pack them into bits."""
