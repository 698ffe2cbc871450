"""The room that the two fonts take."""

# The built-in font needs a panel of this size. Its capitals are 8 rows high, so three lines fit
# where it expects two. A smaller panel gets small_font.py.
FULL_WIDTH, FULL_HEIGHT = 64, 32
FULL_LETTER, FULL_PITCH = 6, 11  # LEDs from one letter to the next, and from line to line
SMALL_LETTER, SMALL_PITCH = 4, 6
