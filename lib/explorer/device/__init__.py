"""The board itself: its hardware, its clock, its memory and its restarts."""
