"""Runs when the board lands in safe mode. Restarts it if the cause is one that passes.

Any other safe mode stays, such as one that the owner asked for, and the console says why.
"""

import time

import microcontroller
import supervisor

from explorer.device import restarts

Reason = supervisor.SafeModeReason
PASSING_CAUSES = (Reason.BROWNOUT, Reason.WATCHDOG, Reason.HARD_FAULT)
# The panel is dark meanwhile, so the supply can recover. After the last try the board stays here.
SECONDS_BEFORE_EACH_TRY = (2, 4, 8, 16, 32)

tries = restarts.count()
if supervisor.runtime.safe_mode_reason in PASSING_CAUSES and tries < len(SECONDS_BEFORE_EACH_TRY):
    time.sleep(SECONDS_BEFORE_EACH_TRY[tries])
    restarts.set_count(tries + 1)
    microcontroller.reset()
