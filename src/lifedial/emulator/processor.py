"""The Cortex-M4. Unicorn executes its instructions, and this takes its interrupts and faults."""

import ctypes
import struct
from collections import Counter
from dataclasses import dataclass

from unicorn import arm_const, unicorn_const
from unicorn.unicorn_py3.unicorn import Uc, UcContext, UcError

from lifedial.emulator import meter, native
from lifedial.emulator.peripherals.system import HARD_FAULT, SystemControl
from lifedial.emulator.timeline import Timeline, Wait
from lifedial.emulator.uf2 import PROGRAM_END, PROGRAM_START

_PC, _SP, _LR = arm_const.UC_ARM_REG_PC, arm_const.UC_ARM_REG_SP, arm_const.UC_ARM_REG_LR
_THUMB_OUTSIDE_IT_BLOCK = 1 << 24
_FRAME_BYTES = 104  # what the chip stacks for an exception, with the floating-point registers
# A handler returns to a `wfi` in the bootloader's empty place, and so stops Unicorn.
_RETURN = PROGRAM_START - 4
_WFI = b"\x30\xbf"
_BOOTLOADER = (b"\xff" * _RETURN + _WFI).ljust(PROGRAM_START, b"\xff")
_MASKED_STRETCH = 24 * meter.INSTRUCTION  # how often to look whether interrupts are allowed again
_THREAD_PRIORITY = 256
_NOWHERE = 0x1000_0000


class Lockup(Exception):
    """The hard fault's own handler has faulted."""


@dataclass(slots=True)
class _Handler:
    interrupt: int
    priority: int
    interrupted: UcContext
    return_to: int


class Processor:
    def __init__(self, program: bytes, timeline: Timeline, system: SystemControl) -> None:
        self.faults: list[str] = []
        self.instructions_in_interrupt: Counter[int] = Counter()
        self._timeline = timeline
        self._meter = timeline.meter
        self._system = system
        self._flash = (_BOOTLOADER + program).ljust(PROGRAM_END, b"\xff")
        ctypes.memmove(self._meter.flash, self._flash, PROGRAM_END)

        mode = unicorn_const.UC_MODE_THUMB | unicorn_const.UC_MODE_MCLASS
        self.engine = Uc(unicorn_const.UC_ARCH_ARM, mode, arm_const.UC_CPU_ARM_CORTEX_M4)
        self.engine.ctl_exits_enabled(True)  # and there are none, which makes each start cheaper
        self.engine.mem_map(0, PROGRAM_END, unicorn_const.UC_PROT_READ | unicorn_const.UC_PROT_EXEC)
        self.engine.mem_write(0, self._flash)
        native.hook_blocks(self.engine, meter.on_block, self._meter)
        self.core = native.Core(self.engine)
        self._at_reset = self.engine.context_save()
        self._spare_contexts: list[UcContext] = []
        self.reset()

    def reset(self) -> None:
        self.engine.context_restore(self._at_reset)
        stack, self._pc = struct.unpack_from("<II", self._flash, PROGRAM_START)
        self.core[_SP] = stack
        self._handlers: list[_Handler] = []
        self._is_asleep = False

    def run_until(self, deadline: int) -> None:
        """One stretch, which also ends at a sleep, a return from a handler or a new interrupt."""
        self._meter.deadline = deadline
        if self._system.pending:
            self._take_interrupt()
        if self._is_asleep:
            self._timeline.skip_to(deadline, Wait.ASLEEP)
            return
        self._meter.state, self._meter.last_block = meter.RUNNING, -1
        before = self._timeline.instructions if self._handlers else 0
        try:
            self.core.run(self._pc | 1)
        except UcError as error:
            self._fault(error)
            return
        self._pc = self.core[_PC]
        if self._handlers:
            interrupt = self._handlers[-1].interrupt
            self.instructions_in_interrupt[interrupt] += self._timeline.instructions - before
        if self._meter.state == meter.SPINNING:
            self._timeline.skip_to(deadline, Wait.SPINNING)
        elif self._meter.state == meter.RUNNING:  # so it was a `wfi` that stopped it
            if self._pc == _RETURN + len(_WFI):
                self._leave_handler()
            else:
                self._is_asleep = True

    def go_astray(self) -> None:
        """Jump to where there is no memory, as a call through a corrupt pointer would."""
        self._pc, self._is_asleep = _NOWHERE, False

    def _take_interrupt(self) -> None:
        priority, interrupt = self._system.most_urgent()
        if priority >= (self._handlers[-1].priority if self._handlers else _THREAD_PRIORITY):
            return
        self._is_asleep = False
        if self.core[arm_const.UC_ARM_REG_PRIMASK]:
            self._meter.deadline = min(self._meter.deadline, self._meter.now + _MASKED_STRETCH)
        else:
            self._enter_handler(interrupt, priority)

    def _fault(self, error: UcError) -> None:
        fault = f"{error} near {self.core[_PC]:#x}"
        if any(handler.interrupt == HARD_FAULT for handler in self._handlers):
            raise Lockup(f"{fault}, after {self.faults[-1]}")
        self.faults.append(fault)
        self._enter_handler(HARD_FAULT, priority=-1)

    def _enter_handler(self, interrupt: int, priority: int) -> None:
        context = self._spare_contexts.pop() if self._spare_contexts else self.engine.context_save()
        self.core.save(context)
        self._handlers.append(_Handler(interrupt, priority, context, self._pc))
        self.core[_SP] = self.core[_SP] - _FRAME_BYTES & ~7
        self.core[_LR] = _RETURN | 1
        self.core[arm_const.UC_ARM_REG_EPSR] = _THUMB_OUTSIDE_IT_BLOCK
        (self._pc,) = struct.unpack_from("<I", self._flash, self._system.vector_of(interrupt))

    def _leave_handler(self) -> None:
        handler = self._handlers.pop()
        self.core.restore(handler.interrupted)
        self._spare_contexts.append(handler.interrupted)
        self._pc = handler.return_to
