"""Loaded into a worker, this kills it once the checks are written but not yet committed."""

import os
import signal

from campaigns.turns import turn_taken


def die(**kwargs):
    os.kill(os.getpid(), signal.SIGKILL)


turn_taken.connect(die)
