import math

from fuzzer.campaign.backlog import Backlog
from fuzzer.campaign.work import Suspect
from fuzzer.judge import Verdict
from fuzzer.triage.problem import Goal


def backlog_of(**counts):
    backlog = Backlog()
    for verdict, count in counts.items():
        for _ in range(count):
            backlog.add(Suspect("", Goal(Verdict(verdict), "", ()), None))
    return backlog


def drain(backlog, total_seconds, most=1000):
    taken = []
    while len(taken) < most and (suspect := backlog.take(total_seconds)):
        backlog.charge(suspect, 1.0)
        taken.append(suspect.goal.verdict)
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
