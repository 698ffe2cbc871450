"""An independent measure of flashing, from pictures alone. It shares no code with the guard.

A swing is a change of 0.1 or more in the mean relative luminance of a 32 by 16 window, against the
direction of the swing before. The windows lie at every multiple of 8 LEDs.
"""

import numpy as np

SWING = 0.1
MOST_IN_A_SECOND = 6
_SHARES = np.array([0.2126, 0.7152, 0.0722])


def luminance(pixels, is_srgb):
    """Of each pixel, from its three bytes."""
    levels = np.asarray(pixels) / 255
    if is_srgb:
        levels = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    return levels @ _SHARES


def windows(light, pitch=1):
    """The mean of each window, in pictures that have `pitch` pixels from one LED to the next."""
    rows, columns = light.shape[-2:]
    means = [
        light[..., y : y + 16 * pitch, x : x + 32 * pitch].mean(axis=(-2, -1))
        for y in range(0, rows - 16 * pitch + 1, 8 * pitch)
        for x in range(0, columns - 32 * pitch + 1, 8 * pitch)
    ]
    return np.stack(means, axis=-1)


def swing_times(times, means):
    swings, way, lowest, highest = [], 0, means[0], means[0]
    for time, mean in zip(times, means):
        if way != 1 and mean - lowest >= SWING:
            swings.append(time)
            way, highest = 1, mean
        elif way != -1 and highest - mean >= SWING:
            swings.append(time)
            way, lowest = -1, mean
        lowest, highest = min(lowest, mean), max(highest, mean)
    return swings


def most_in_a_second(times):
    times = np.asarray(times, float)
    ends = np.searchsorted(times, times + 1, side="right")
    return int((ends - np.arange(len(times))).max(initial=0))


def most_swings(times, pictures, srgb=(False, True), pitch=1):
    """In any window and any second. A picture is rows by columns by red, green and blue."""
    return max(
        most_in_a_second(swing_times(times, means))
        for is_srgb in srgb
        for means in np.array([windows(luminance(each, is_srgb), pitch) for each in pictures]).T
    )


class Camera:
    """Films a virtual board's LEDs at every refresh."""

    def __init__(self, board):
        self.times, self.pictures = [], []
        self._board = board
        board.panel.on_refresh.append(self._look)

    def _look(self):
        self.times.append(self._board.time)
        self.pictures.append(self._board.panel.pixels())

    def most_swings(self):
        return most_swings(self.times, self.pictures)
