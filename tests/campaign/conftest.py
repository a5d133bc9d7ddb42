import shutil

import pytest

from fuzzer import api, shipped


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
