"""Lifedial: dial any of the 262,144 Life-like rules, and watch it play."""

from explorer import crash

try:
    from explorer.start_up import start_up

    hardware, controls, show = start_up()
    while True:
        now = hardware.now()
        for control in controls.due(now):  # read the wheels, the buttons and the console
            for command in control.poll(now):
                show.obey(command)  # decode: a dial gives the rule, the start and the pace
        show.step(now)  # work out the next generation, if it is due
        next_due = show.paint(now)  # light the LEDs, as soon as the flash guard allows
        hardware.sleep_until(next_due)

except Exception as error:
    crash.report_and_restart(error)
