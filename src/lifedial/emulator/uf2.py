"""Reads a UF2 file into the flash, as the board's bootloader would."""

import struct

FLASH_SIZE = 512 * 1024
NVM_SIZE = 8192  # the flash's last block
PROGRAM_START = 0x4000  # after the bootloader
PROGRAM_END = FLASH_SIZE - NVM_SIZE

_BLOCK = struct.Struct("<8sIII12x476sI")
_FIRST_MAGIC, _LAST_MAGIC = b"UF2\nWQ]\x9e", 0x0AB16F30
_NOT_FOR_FLASH = 1


def read_program(uf2: bytes) -> bytes:
    """The content of the flash from PROGRAM_START on."""
    if not uf2 or len(uf2) % _BLOCK.size:
        raise ValueError("this is not a whole UF2 file")
    program = bytearray(b"\xff" * (PROGRAM_END - PROGRAM_START))
    for first, flags, address, size, data, last in _BLOCK.iter_unpack(uf2):
        if (first, last) != (_FIRST_MAGIC, _LAST_MAGIC) or size > len(data):
            raise ValueError("this is not a UF2 file")
        if flags & _NOT_FOR_FLASH:
            continue
        if not PROGRAM_START <= address <= PROGRAM_END - size:
            raise ValueError(f"this UF2 is not for the Matrix Portal M4: it writes to {address:#x}")
        program[address - PROGRAM_START : address - PROGRAM_START + size] = data[:size]
    return bytes(program)
