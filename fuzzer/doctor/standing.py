"""What a GPU's results for the probes say of each of the emulator's rules."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from fuzzer.doctor.agreement import compare
from fuzzer.doctor.capture import probes_for, registers, results
from fuzzer.doctor.probes import Probe
from fuzzer.doctor.vectors import HardwareVector
from fuzzer.targets import Target


class Standing(StrEnum):
    CONFIRMED = "confirmed"
    REFUTED = "refuted"
    APPROXIMATE = "approximate"
    """The rule is an estimate, which no sample can confirm, and the GPU is within its error."""
    UNPROBED = "unprobed"
    """Some probe has no result, and the others agree."""


def standings(vectors: Iterable[HardwareVector], target: Target) -> dict[str, Standing]:
    """Of each rule whose instructions the target has. It goes by today's probes and today's emulator, so an
    old file says nothing of a rule that has changed since."""
    found = {
        (each.instruction, each.mode, *sorted(each.inputs.items())): each
        for each in vectors
        if each.target == target.name
    }

    def vector(probe: Probe, row: tuple[int, ...]) -> HardwareVector | None:
        each = found.get((probe.instruction, probe.mode, *sorted(registers(row).items())))
        if each is None or list(each.outputs) != results(probe):
            return None
        return each.model_copy(update={"ulps": probe.ulps, "pointer": probe.pointer})

    by_rule: dict[str, list[HardwareVector | None]] = {}
    for probe in probes_for(target):
        by_rule.setdefault(probe.rule, []).extend(vector(probe, row) for row in probe.rows)
    return {rule: _standing(by_rule[rule]) for rule in sorted(by_rule)}


def _standing(wanted: Sequence[HardwareVector | None]) -> Standing:
    vectors = [each for each in wanted if each]
    agreement = compare(vectors)
    if agreement.mismatches:
        return Standing.REFUTED
    if agreement.matched < len(wanted):
        return Standing.UNPROBED
    return Standing.APPROXIMATE if any(each.ulps for each in vectors) else Standing.CONFIRMED
