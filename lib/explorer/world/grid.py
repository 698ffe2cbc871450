"""The size of the world."""

WIDTH = 64
HEIGHT = 32
