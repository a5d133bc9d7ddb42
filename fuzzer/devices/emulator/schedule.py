"""Which waves run next, and the barriers that hold them back.

Waves with the lowest turn go first. Of those, the furthest behind do, so that waves which parted at a
branch meet again. All have the same turn unless they are staggered or some have waited too long.
"""

import numpy as np

from fuzzer.devices.emulator.waves import Waves
from fuzzer.floats import Mask

_EVERY_WAVE = np.ones((1, 1), np.bool_)
_PATIENCE = 2048
"""Blocks after which waiting waves go first, in case the running ones spin until those have stored."""


def arrive(w: Waves) -> None:
    """The active waves reach a barrier."""
    if w.active is None and w.turns is None:
        w.lds.synchronise(slice(None))
    elif w.next_pc is not None:
        w.held.append((w.next_pc, w.mode, w.among_active(_EVERY_WAVE)))
        w.next_pc = None


class Scheduler:
    """Chooses the waves that run each basic block."""

    def __init__(self, w: Waves) -> None:
        self.w = w
        self._blocks = 0
        self._oldest: Mask | None = None

    def begin(self, pc: int) -> int | None:
        if self.w.turns is None:
            return pc
        self._resume(pc, self.w.mode, _EVERY_WAVE)
        return self.choose(None)

    def choose(self, pc: int | None) -> int | None:
        """Activate the waves that go next, given where the active ones would continue. None if all ended."""
        w = self.w
        if pc is None and w.held:
            self._release()
        if not w.waiting:
            return pc
        self._blocks += 1
        if self._blocks % _PATIENCE == 0:
            self._relieve()
        if pc is not None:
            if (w.turn, pc) < min(w.waiting)[:2]:
                return pc
            w.send(pc, _EVERY_WAVE)
        w.turn, pc, mode = first = min(w.waiting)
        w.set_mode(mode)
        w.activate(w.waiting.pop(first))
        return pc

    def _release(self) -> None:
        """Free each workgroup that has no wave left to run: all are at a barrier, or have ended."""
        w = self.w
        running = np.zeros((len(w.run), 1), np.bool_)
        for waves in w.waiting.values():
            running |= waves
        complete = np.ones(w.lds.group[-1, 0] + 1, np.bool_)
        complete[w.lds.group[running]] = False
        if not complete.any():
            return
        w.lds.synchronise(complete)
        free, held, w.held = complete[w.lds.group], w.held, []
        for pc, mode, waves in held:
            self._resume(pc, mode, waves & free)
            if (staying := waves & ~free).any():
                w.held.append((pc, mode, staying))

    def _resume(self, pc: int, mode: int, waves: Mask) -> None:
        w = self.w
        for turn, members in enumerate(w.turns or [_EVERY_WAVE]):
            if (chosen := waves & members).any():
                w.queue((turn, pc, mode), chosen)

    def _relieve(self) -> None:
        w = self.w
        (turn, pc, mode), waves = next(iter(w.waiting.items()))
        if waves is self._oldest:
            del w.waiting[turn, pc, mode]
            w.queue((min([w.turn, turn, *(key[0] for key in w.waiting)]) - 1, pc, mode), waves)
        self._oldest = waves
