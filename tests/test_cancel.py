import signal

import pytest

from desktop_agent.cancel import Cancel
from desktop_agent.errors import Stopped


def test_a_signal_handler_can_stop_in_the_middle_of_any_check():
    cancel = Cancel()
    before = signal.signal(signal.SIGVTALRM, lambda *_: cancel.stop())
    try:
        for _ in range(200):
            cancel.reset()
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.001)
            with pytest.raises(Stopped):
                for _ in cancel.attempts(60, every=0):
                    cancel.check()
    finally:
        signal.signal(signal.SIGVTALRM, before)
