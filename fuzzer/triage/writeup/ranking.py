"""Whether a symptom comes down to the sign of a NaN, and what that does to a top-k."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, permutations
from typing import Any

from fuzzer.devices.assisted import interpret
from fuzzer.errors import FuzzError
from fuzzer.floats import as_bits
from fuzzer.ir.builder import Builder
from fuzzer.ir.literals import describe, hex_bits
from fuzzer.ir.lower import lowered
from fuzzer.ir.model import Instruction, Names, Ref
from fuzzer.ir.types import Type
from fuzzer.judge import Judgement, Spot, Symptom, Verdict
from fuzzer.oracle import allowed_values
from fuzzer.topk.impact import Effect, effects

_MOST_CASTS = 4
_MOST_NANS = 8
_MOST_TRACED = 3
"""Each NaN of each cast of each traced symptom costs a run of the oracle."""


@dataclass(frozen=True)
class Ranking:
    scalar: Type
    nans: Mapping[str, int]
    """Two NaNs of opposite sign, each under the name of the level, or the reference, that gives it."""
    spot: Spot
    source: str = ""
    """The value that is that NaN, where the store holds a code or a selection that is made from its bits."""

    @property
    def effects(self) -> list[Effect]:
        return list(effects(self.scalar, *self.nans.values()))

    def __str__(self) -> str:
        both = " and ".join(
            f"{describe(bits, self.scalar)} {'in the' if who == 'reference' else 'at'} {who}"
            for who, bits in self.nans.items()
        )
        where = f"byte {self.spot.offset} of %{self.spot.store.buffer}"
        if self.source:
            return f"the sign of a NaN changes the code or selection at {where}: %{self.source} is {both}"
        return f"the NaN at {where} is {both}"

    def lines(self) -> list[str]:
        return [f"top-k: {self}", *(f"  {each.codec}: {each}" for each in self.effects)]

    def as_json(self) -> dict[str, Any]:
        return {
            "message": str(self),
            "type": self.scalar.mangled,
            "source": self.source or None,
            "nans": {who: hex_bits(bits, self.scalar.width) for who, bits in self.nans.items()},
            "codecs": [{**each._asdict(), "changes": each.changes} for each in self.effects],
        }


def first_ranking(judgement: Judgement) -> Ranking | None:
    """A changed code or selection if one is found, else a stored NaN."""
    with_spots = [each for each in judgement.symptoms if each.spot]
    traced = islice((each for each in with_spots if _may_be_a_code(each)), _MOST_TRACED)
    found = (*(ranking(judgement, each) for each in traced), *map(_stored_nan, with_spots))
    return next(filter(None, found), None)


def ranking(judgement: Judgement, symptom: Symptom) -> Ranking | None:
    return _stored_nan(symptom) or (_encoded_nan(judgement, symptom) if _may_be_a_code(symptom) else None)


def _may_be_a_code(symptom: Symptom) -> bool:
    return symptom.verdict is Verdict.DIVERGENCE and not _stored_nan(symptom)


def _opposite(scalar: Type, a: int, b: int) -> bool:
    return bool((a ^ b) & scalar.format.sign and scalar.format.is_nan(as_bits([a, b])).all())


def _stored_nan(symptom: Symptom) -> Ranking | None:
    if not (spot := symptom.spot) or not spot.view.is_float:
        return None
    results = {level: spot.seen[level] for level in symptom.levels}
    if symptom.verdict is Verdict.MISCOMPILE:
        results = {"reference": spot.reference, **results}
    for one, other in permutations(results, 2):
        for shift in range(0, spot.store.node.type.width, spot.view.width):
            a, b = (results[who] >> shift & spot.view.ones for who in (one, other))
            if _opposite(spot.view, a, b):
                return Ranking(spot.view, {one: a, other: b}, spot)
    return None


def _encoded_nan(judgement: Judgement, symptom: Symptom) -> Ranking | None:
    """Pins a NaN whose bits the kernel reads to each value that it may have. The sign is the cause if one
    level's result comes only from a positive NaN, and another's only from a negative one."""
    spot = symptom.spot
    assert spot
    for cast, nans in islice(_free_nans(judgement, spot), _MOST_CASTS):
        source, stored = cast.operands[0], {nan: _stored_if(judgement, spot, cast, nan) for nan in nans}
        assert isinstance(source, Ref)
        causes = {level: [nan for nan in nans if stored[nan] == bits] for level, bits in spot.seen.items()}
        for one, other in permutations(causes, 2):
            pairs = [(a, b) for a in causes[one] for b in causes[other]]
            if pairs and all(_opposite(source.type.scalar, *pair) for pair in pairs):
                a, b = min(pairs, key=lambda pair: pair[0] ^ pair[1])
                return Ranking(source.type.scalar, {one: a, other: b}, spot, source.name)
    return None


def _free_nans(judgement: Judgement, spot: Spot) -> Iterator[tuple[Instruction, list[int]]]:
    """The casts of floats to integers that the store or a branch depends on, with the NaNs that each may
    read in that lane."""
    kernel, expectation = lowered(judgement.case.kernel), judgement.expectation
    assert expectation
    uses = spot.store.instruction.uses
    feeding = kernel.slice(uses)
    steering = kernel.slice(name for block in kernel.blocks for name in block.instructions[-1].uses)
    casts = (e for e in kernel.instructions if e.op.name == "bitcast" and e.name in feeding | steering)
    for cast in sorted(casts, key=lambda each: each.name not in feeding):
        source = cast.operands[0]
        if isinstance(source, Ref) and source.type.is_float and cast.type.is_int:
            fmt, nodes = source.type.format, expectation.values.get(source.name, ())
            allowed = as_bits([bits for node in nodes for bits in allowed_values(node, spot.lane)])
            nans = sorted(set(allowed[fmt.is_nan(allowed)].tolist()), key=lambda x: -(x & fmt.magnitude))
            if len(nans) > 1:
                yield cast, nans[:_MOST_NANS]


def _stored_if(judgement: Judgement, spot: Spot, cast: Instruction, nan: int) -> int | None:
    """What the oracle stores there if every NaN that `cast` reads is this one."""
    case, source = judgement.case, cast.operands[0]
    b = Builder(Names(case.kernel.names))
    b.define(cast.ref, "bitcast", b.select(b.compare("uno", source, source), nan, source))
    kernel = case.kernel.rewritten(lambda each: b.body if each is cast else [each])
    with suppress(FuzzError):
        run = case.launch.only(slice(spot.run, spot.run + 1))
        expectation = interpret(kernel, run, target=judgement.setup.target, unordered=case.unordered_rows)
        data = expectation.buffers[spot.store.buffer][0]
        return int.from_bytes(data[spot.offset :][: spot.store.node.type.size].tobytes(), "little")
    return None
