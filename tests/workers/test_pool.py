"""The pool of local processes. Its work is `eval`, so that a worker has nothing of the tests to import."""

from pathlib import Path

import pebble.pool.process
import pytest

import fuzzer
from fuzzer.errors import BrokenToolchain
from fuzzer.judge import Options
from fuzzer.workers import PoolPlan, open_pool


class Evaluating:
    """Unpickles as a function of options and an expression."""

    def __reduce__(self):
        return eval, ("lambda _, expression: eval(expression)",)


def outcomes(*expressions, **plan):
    with open_pool(PoolPlan(2, **plan)) as pool:
        return [outcome for _, outcome in pool.in_order(Evaluating(), Options(), expressions)]


def test_results_keep_their_order_and_a_dead_worker_costs_only_what_kills_it(tmp_path):
    once = f"5 if (p := __import__('pathlib').Path({str(tmp_path / 'a')!r})).exists() else (p.touch(), die)"
    die = "__import__('os')._exit(9)"
    slow, second_try, dead, quick = outcomes(
        "__import__('time').sleep(0.5) or 1", once.replace("die)", f"{die})"), die, "2"
    )
    assert (slow, second_try, quick) == (1, 5, 2) and "a worker failed" in str(dead)


def test_a_task_that_hangs_is_ended():
    (hung,) = outcomes("__import__('time').sleep(600)", task_seconds=0.2)
    assert "Timeout" in str(hung)


def test_a_broken_toolchain_ends_it_all():
    with pytest.raises(BrokenToolchain):
        outcomes("exec('from fuzzer.errors import *; raise BrokenToolchain')", "1")


def test_one_module_makes_process_pools():
    sources = Path(fuzzer.__file__).parent.rglob("*.py")
    assert [each.name for each in sources if "ProcessPool" in each.read_text()] == ["processes.py"]


def test_workers_that_are_still_starting_end_quietly(monkeypatch, capfd):
    def slowly(worker, stop=pebble.pool.process.stop_process):
        worker.join(3)
        stop(worker)

    monkeypatch.setattr(pebble.pool.process, "stop_process", slowly)
    with open_pool(PoolPlan(2)) as pool:
        pool.submit(Evaluating(), Options(), "1")
    assert "Traceback" not in capfd.readouterr().err
