from dataclasses import replace

from fuzzer.campaign.backlog import CROWDED, FULL, PER_OUTLINE, Backlog
from fuzzer.campaign.tasks import Suspect
from fuzzer.judge import Verdict
from fuzzer.triage.reduce.problem import Goal


def suspect(verdict, outline, operations=1):
    return Suspect("", Goal(Verdict(verdict), "", ()), None, outline=(outline,), operations=operations)


def backlog_of(**counts):
    backlog = Backlog()
    for verdict, count in counts.items():
        for number in range(count):
            backlog.add(suspect(verdict, str(number % 100)))
    return backlog


def drain(backlog, most=1000, **when):
    taken = []
    while len(taken) < most and (each := backlog.take(**when)):
        backlog.charge(each, 1.0)
        taken.append(each.goal.verdict)
    return taken


def test_divergences_get_a_quarter_of_the_reduction_time_up_to_a_share_of_the_exploring():
    for explored, share in ((2000.0, 25), (1000.0, 15), (200.0, 5), (100.0, 5), (40.0, 2)):
        backlog = backlog_of(miscompile=200, divergence=60)
        backlog.explored(explored)
        assert drain(backlog, most=100, opening=True).count(Verdict.DIVERGENCE) == share


def test_divergences_alone_leave_most_of_the_time_to_exploring():
    backlog = backlog_of(divergence=60)
    backlog.explored(98.0)
    assert len(drain(backlog)) == 2
    assert len(drain(backlog, idle=True)) == 58


def test_after_the_opening_triage_gets_half_of_the_time():
    backlog, reduced = backlog_of(miscompile=300), 0
    for _ in range(50):
        backlog.explored(2.0)
        reduced += len(drain(backlog))
    assert reduced == 101


def test_a_quiet_hour_does_not_buy_an_hour_of_triage():
    backlog = backlog_of(miscompile=300)
    backlog.explored(3600.0)
    assert len(drain(backlog)) == 121


def test_a_hard_reduction_waits_behind_the_rest_and_gets_no_credit():
    backlog, hard = Backlog(), replace(suspect("miscompile", "hard"), slices=1)
    backlog.add(hard)
    backlog.add(suspect("miscompile", "easy"))
    backlog.charge(hard, 10.0)
    assert backlog.take(opening=True).outline == ("easy",)
    assert backlog.take(opening=True) is None
    backlog.explored(10.0)
    assert backlog.take() is hard


def test_a_flood_of_new_suspects_does_not_starve_a_hard_one():
    backlog, hard = backlog_of(miscompile=50), replace(suspect("miscompile", "hard"), slices=1)
    backlog.add(hard)
    drain(backlog, most=2, idle=True)
    assert hard not in backlog.grave


def test_a_flood_is_bounded_and_leaves_room_for_other_outlines():
    backlog = Backlog()
    assert sum(backlog.add(suspect("miscompile", "flood")) for _ in range(1000)) == CROWDED
    assert sum(backlog.add(suspect("crash", "rare")) for _ in range(10)) == PER_OUTLINE
    assert [backlog.take_grave().outline for _ in range(2)] == [("flood",), ("rare",)]
    for number in range(1000):
        backlog.add(suspect("crash", str(number)))
    assert len(backlog.grave) == FULL


def test_small_divergences_of_outlines_not_seen_before_come_first():
    backlog = Backlog()
    for outline, operations in [("common", 1), ("rare", 9), ("rare", 2), ("rare", 5)]:
        backlog.add(suspect("divergence", outline, operations))
    assert backlog.take(idle=True).outline == ("common",)
    backlog.add(suspect("divergence", "common", 1))
    second = backlog.take(idle=True)
    assert (second.outline, second.operations) == (("rare",), 2)


def test_a_small_divergence_in_a_nans_sign_does_not_wait_behind_other_kinds():
    backlog = backlog_of(divergence=30)
    for name, operations in [("large", 6), ("small", 2)]:
        goal = Goal(Verdict.DIVERGENCE, "nan-sign", ())
        backlog.add(replace(suspect("divergence", name, operations), goal=goal))
    assert [backlog.take(idle=True).outline for _ in range(2)] == [("small",), ("0",)]
