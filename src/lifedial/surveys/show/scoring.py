"""What a look is worth on a wall. Every number here was set by looking at contact sheets."""

import numpy as np

from explorer.model.options import BLOB, CELL, MIRROR, SNOWFLAKE
from lifedial.surveys.show.looks import Look, Shares

SEEDS, SYMMETRIC = (BLOB, SNOWFLAKE, CELL), (MIRROR, SNOWFLAKE, CELL)
DULL_NEWS = 0.014  # about where the board's dull-run detector loses patience
WALLS = 0.035  # of the LEDs. With more frozen, a world is walls and not fronts


def ramp(values: Shares, nothing: float, whole: float) -> Shares:
    """From 0 at one value to 1 at the other, which may be the lower."""
    return np.clip((values - nothing) / np.float32(whole - nothing), 0, 1)


def worth(seen: Look, start: int) -> Shares:
    """From 0 to 1. Any one fault spoils a picture, so the marks are multiplied.

    Symmetry makes a figure of what would be noise, so it needs less space and less form. A blob
    has no such excuse: it must grow at its rim and be quiet within.
    """
    is_seed = start in SEEDS
    presence = ramp(seen.lit, 0.025, 0.17 if start == BLOB else 0.11) * ramp(seen.lit, 0.72, 0.6)
    drift = ramp(seen.drift, -0.015, 0.04) if is_seed else ramp(seen.drift, 0, 0.07)
    motion = drift * (ramp(seen.news, 0.006, 0.03) if is_seed else ramp(seen.news, 0.008, 0.065))
    calm = ramp(seen.changes, 0.62, 0.36) * ramp(seen.blinking, 0.12, 0.03)
    calm *= ramp(seen.swing, 0.3, 0.19)
    texture = ramp(seen.solid, 0.22, 0.02) if start == BLOB else ramp(seen.solid, 0.55, 0.2)
    churn = seen.changes / np.maximum(seen.lit, 0.01)  # over 1, nothing that is lit stays a moment
    calm *= ramp(churn, 0.85, 0.55) if start == BLOB else ramp(churn, 1.6, 1.1)
    texture *= ramp(seen.lit - seen.green, 0.7, 0.32)  # or else it is a smear of purple
    form = 0.7 * seen.form + 0.3 * seen.gathering
    if start in SYMMETRIC:
        figure = ramp(seen.space, 0.005, 0.15) * ramp(form, -0.3, 0.42)
        figure *= ramp(seen.dust, 0.15, 0.025)
    else:
        figure = ramp(seen.space, 0.06, 0.35) * ramp(form, -0.15, 0.5)
        figure *= ramp(seen.dust, 0.1, 0.015)
    return np.asarray(presence * motion * calm * texture * figure)


def length_mark(seconds: Shares) -> Shares:
    """A figure that grows or melts is a story, and may be short."""
    return ramp(seconds, 0, 30) * (0.8 + 0.2 * ramp(seconds, 30, 85))


def strict_worth(seen: Look, start: int) -> Shares:
    """For the choice of seeds.

    It also marks down a thin picture, a lump that hardly stirs, and noise from edge to edge.
    """
    marks = ramp(seen.lit, 0.03, 0.1 if start in (SNOWFLAKE, CELL) else 0.16) * ramp(
        seen.news, 0.015, 0.07
    )
    if start in SYMMETRIC:
        marks *= ramp(seen.space + seen.form, 0.25, 0.6)
    return np.asarray(worth(seen, start) * marks)


def mandala_worth(seen: Look, start: int) -> Shares:
    """It should be large and keep changing its outline, which it loses at the panel's edge."""
    outline = ramp(seen.space, 0.45, 0.6) * ramp(seen.rim, 0.004, 0) * ramp(seen.drift, -0.04, 0.1)
    return np.asarray(strict_worth(seen, start) * outline)


def island_marks(seen: Look) -> Shares:
    """For a Life-like soup. It should be islands with old hearts, on the move.

    One speckled slab has plenty of form, but its shore is short and hardly shifts.
    """
    old = seen.green / np.maximum(seen.lit, 0.01)
    return np.asarray(
        ramp(seen.drift, 0.03, 0.2) * ramp(old, -0.1, 0.75) * ramp(seen.lit, 0.6, 0.4)
    )


def smooth_worth(seen: Look, start: int) -> Shares:
    """From 0 to 1, for the S3's own rules, which can do better than specks.

    It asks for bright, thick, curved fronts with dark between them, or else for lasting walls round
    cells that seethe. A mirror image has a quarter of the room, so it ebbs and flows more.
    """
    bends = seen.bends / np.maximum(seen.glow * (1 - seen.glow), 0.01)
    if start in SYMMETRIC:
        fronts = ramp(seen.ebb, 0.02, 0.1) * ramp(seen.glow, 0.76, 0.6) * ramp(bends, 0.4, 1.1)
        fronts *= ramp(seen.smoothness, 0.1, 0.58) * ramp(seen.form, 0.2, 0.55)
        walls = ramp(seen.glow, 0.8, 0.68) * ramp(seen.form, 0.2, 0.48)
    else:
        fronts = ramp(seen.ebb, 0.03, 0.11) * ramp(seen.glow, 0.72, 0.52) * ramp(bends, 0.5, 1.2)
        fronts *= ramp(seen.smoothness, 0.42, 0.68) * ramp(seen.form - seen.swing, 0.36, 0.6)
        walls = ramp(seen.glow, 0.72, 0.55) * ramp(seen.form, 0.3, 0.55)
    # One band that only slides along has too little drift, or too much.
    fronts *= (
        ramp(seen.drift, 0.05, 0.3) * ramp(seen.drift, 0.9, 0.66) * ramp(seen.news, 0.02, 0.12)
    )
    fronts *= ramp(seen.alive - seen.green, -0.01, 0.03) * ramp(seen.frozen, WALLS, 0.008)
    walls *= ramp(seen.frozen, 0, 2 * WALLS) * ramp(seen.ebb - seen.frozen, 0.04, 0.16)
    walls *= ramp(seen.smoothness, 0.35, 0.62) * ramp(bends, 0.5, 1.2) * ramp(seen.drift, 0.03, 0.2)
    calm = ramp(seen.changes, 0.85, 0.5) * ramp(seen.swing, 0.34, 0.2)
    calm *= ramp(seen.blinking, 0.08, 0.02) * ramp(seen.dust, 0.04, 0.003)
    return np.asarray(np.maximum(fronts, walls) * calm)


def wave_worth(seen: Look, start: int) -> Shares:
    """From 0 to 1, for mirrored fronts with trails. In a theme, faint ones are only speckle."""
    presence = ramp(seen.ebb, 0.025, 0.11) * ramp(seen.glow, 0.72, 0.55)
    fronts = ramp(seen.smoothness, 0.05, 0.34) * ramp(seen.form, 0.22, 0.52)
    fronts *= ramp(seen.dust, 0.02, 0) * ramp(seen.frozen, 0.05, 0.012)
    motion = ramp(seen.drift, 0, 0.07) * ramp(seen.news, 0.02, 0.1)
    calm = ramp(seen.changes, 0.8, 0.5) * ramp(seen.swing, 0.3, 0.19)
    return np.asarray(presence * fronts * motion * calm * ramp(seen.blinking, 0.12, 0.03))


def lasting(worth: Shares) -> Shares:
    """The mark of a run, from those of its looks. What is remembered is its worst, and its end."""
    rising, count = np.sort(worth), worth.shape[-1]
    parts = worth, rising[..., : -(-count // 4)], rising[..., :1], worth[..., -count // 8 :]
    return np.asarray(sum(part.mean(axis=-1) for part in parts) / len(parts))


def vividness(seen: Look, start: int) -> Shares:
    """From 0 to 1, for the M4's runs, if they are to stand beside the S3's own.

    So a figure must be bold and clean, a mandala must keep its outline, and a mass must move.
    """
    if start == SNOWFLAKE:
        presence = ramp(seen.ebb, 0.02, 0.08) * ramp(seen.glow, 0.45, 0.3)
    else:
        presence = ramp(seen.ebb, 0.02, 0.14) * ramp(seen.glow, 0.7, 0.5)
    figure = ramp(seen.form, 0.2, 0.6) * ramp(seen.dust, 0.025, 0) * ramp(seen.solid, 0.1, 0.01)
    motion = ramp(seen.news, 0.02, 0.12) * ramp(seen.drift, 0, 0.15)
    return np.asarray(presence * figure * motion)
