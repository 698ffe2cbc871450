"""The board itself: its hardware, its memory, and what happens after an error."""
