import math

from fuzzer.campaign.backlog import Backlog
from fuzzer.campaign.work import Suspect
from fuzzer.judge import Verdict
from fuzzer.triage.problem import Goal


def suspect(verdict, outline, operations=1):
    return Suspect("", Goal(Verdict(verdict), "", ()), None, outline=(outline,), operations=operations)


def backlog_of(**counts):
    backlog = Backlog()
    for verdict, count in counts.items():
        for number in range(count):
            backlog.add(suspect(verdict, str(number % 100)))
    return backlog


def drain(backlog, total_seconds, most=1000):
    taken = []
    while len(taken) < most and (each := backlog.take(total_seconds)):
        backlog.charge(each, 1.0)
        taken.append(each.goal.verdict)
    return taken


def test_divergences_get_a_quarter_of_the_reduction_time_under_load():
    taken = drain(backlog_of(miscompile=200, divergence=60), 0.0, most=100)
    assert taken.count(Verdict.DIVERGENCE) == 25


def test_divergences_alone_leave_most_of_the_time_to_exploring():
    assert len(drain(backlog_of(divergence=60), 100.0)) == 6
    assert len(drain(backlog_of(divergence=60), math.inf)) == 60


def test_only_divergences_are_ever_dropped():
    backlog = backlog_of(miscompile=500, crash=500, divergence=500)
    assert len(backlog.grave) == 1000
    assert len(backlog.divergences) + backlog.dropped == 500
    assert backlog.dropped > 0


def test_small_divergences_of_outlines_not_seen_before_come_first():
    backlog = Backlog()
    for outline, operations in [("common", 1), ("rare", 9), ("rare", 2), ("rare", 5)]:
        backlog.add(suspect("divergence", outline, operations))
    assert backlog.take(math.inf).outline == ("common",)
    backlog.add(suspect("divergence", "common", 1))
    second = backlog.take(math.inf)
    assert (second.outline, second.operations) == (("rare",), 2)
