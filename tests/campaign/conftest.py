import shutil
from concurrent.futures import Future

import pytest

from fuzzer import api, shipped
from fuzzer.campaign import loop, work
from fuzzer.campaign.plan import Clock


class Inline:
    """Workers in this process, on a clock that only they move."""

    size = 1

    def __init__(self):
        self.now, self.notices, self.calls = 0.0, [], []
        self.before = lambda name, arguments: None
        """Called before each work unit. It may raise, as a dead worker would, or return "hang"."""
        self._task = None

    def __call__(self, plan):
        self._plan, self._task, self.now = plan, None, 0.0
        return self

    def cells(self):
        return work.survey(self._plan.matrix, 0)

    def has_room(self):
        if self._task and not self._task.done():
            self.now += 2.0
            return False
        room, self._task = self._task is None, None
        return room

    def submit(self, unit, *arguments):
        self._task = Future()
        self.calls.append((unit.__name__, arguments))
        try:
            if self.before(unit.__name__, arguments) != "hang":
                self._task.set_result(unit(*arguments))
        except ConnectionError as error:
            self._task.set_exception(error)
        return self._task

    def close(self):
        pass


@pytest.fixture
def inline(monkeypatch):
    workers = Inline()
    monkeypatch.setattr(loop, "Processes", workers)
    monkeypatch.setattr(Clock, "seconds", property(lambda _: workers.now))
    yield workers
    work.release()


@pytest.fixture
def run(inline, tmp_path, monkeypatch):
    """A campaign in `out`, whose corpus is one small miscompile that nobody knows."""
    monkeypatch.setattr(shipped, "REPRODUCERS", tmp_path / "none")
    shipped.REPRODUCERS.mkdir()
    (tmp_path / "corpus").mkdir()
    shutil.copy(shipped.CORPUS / "int-to-bfloat.ll", tmp_path / "corpus")
    usual = {"seed": 0, "jobs": 1, "cases": 1, "corpus": tmp_path / "corpus"}

    def campaign(on_notice=lambda _: None, **changes):
        plan = api.Plan(tmp_path / "out", options=api.Options(device="emulator"), **usual | changes)
        return api.run_campaign(plan, on_notice=on_notice)

    return campaign
