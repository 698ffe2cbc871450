"""The STEMMA QT bus, and the I2CDevice that CircuitPython has built in."""

import errno
from typing import Self

from lifedial.virtual.expander import Expander
from lifedial.virtual.processor import refuse

_ACCELEROMETER = 0x19


class I2C:
    def __init__(self, expander: Expander) -> None:
        self._expander = expander
        self._is_locked = self._is_claimed = False

    def claim(self, scl: str, sda: str, /, *, frequency: int = 100_000) -> Self:
        """What `busio.I2C(...)` does."""
        if (scl, sda) != ("SCL", "SDA") or frequency > 400_000:
            refuse("the bus is on SCL and SDA, and its accelerometer allows 400 kHz at most")
        if self._is_claimed:
            raise ValueError("SCL in use")
        self._is_claimed = True
        return self

    def try_lock(self) -> bool:
        was_locked, self._is_locked = self._is_locked, True
        return not was_locked

    def unlock(self) -> None:
        self._is_locked = False

    def scan(self) -> list[int]:
        self._check_lock()
        return [_ACCELEROMETER] + [self._expander.address] * self._expander.is_plugged_in

    def writeto(
        self, address: int, buffer: bytes, *, start: int = 0, end: int | None = None
    ) -> None:
        self._device(address).write(buffer[start:end])

    def _check_lock(self) -> None:
        if not self._is_locked:
            refuse("the I2C bus is used without its lock")

    def _device(self, address: int) -> Expander:
        self._check_lock()
        if address == _ACCELEROMETER:
            refuse("the virtual board does not model the accelerometer")
        if address != self._expander.address or not self._expander.is_plugged_in:
            raise OSError(errno.ENODEV, "No such device")
        return self._expander


class I2CDevice:
    def __init__(self, i2c: I2C, device_address: int, probe: bool = True) -> None:
        self._i2c = i2c
        self._address = device_address
        if probe:
            with self:
                if device_address not in i2c.scan():
                    raise ValueError(f"No I2C device at address: {device_address:#x}")

    def __enter__(self) -> Self:
        if not self._i2c.try_lock():
            refuse("waiting for an I2C lock that is already held would hang the board")
        return self

    def __exit__(self, *exception: object) -> None:
        self._i2c.unlock()

    def write(self, buffer: bytes, *, start: int = 0, end: int | None = None) -> None:
        self._i2c.writeto(self._address, buffer, start=start, end=end)

    def write_then_readinto(
        self, out: bytes, into: bytearray, /, *, out_end: int, in_start: int, in_end: int
    ) -> None:
        self.write(out, end=out_end)
        into[in_start:in_end] = self._i2c._device(self._address).read(in_end - in_start)
