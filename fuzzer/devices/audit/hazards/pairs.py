"""Finds the instructions that are too close for a row of the table, along every path."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from fuzzer.devices.audit.breach import HAZARD, Breach
from fuzzer.devices.audit.effects import Effects
from fuzzer.devices.audit.flow import CALLS, Block, Program
from fuzzer.devices.audit.hazards.gaps import Gap
from fuzzer.devices.audit.hazards.roles import Role
from fuzzer.devices.audit.hazards.row import Hazard, Pair, circumstances
from fuzzer.devices.audit.hazards.table import HAZARDS

Calls = tuple[int, ...]
"""The return addresses of the calls that a path has entered and not left."""
Trail = tuple[Effects, ...]
ACROSS_CALL = "across-call"
"""A compiler that looks at one function at a time breaks every row so, for one reason."""


def close_pairs(program: Program) -> Iterator[Breach]:
    family = program.target.family
    rows = _rows(family, circumstances(program))
    places = _places(program, rows)
    for row in rows:
        worst: dict[int, tuple[int, int]] = {}
        for first, second, lacking in _too_close(program, row, places):
            worst[second] = max(worst.get(second, (0, 0)), (lacking, first))
        for second, (lacking, first) in worst.items():
            lines, statement = map(program.line, (first, second)), row.statement(program.code[first], family)
            rule = row.name if program.function_at(first) == program.function_at(second) else ACROSS_CALL
            yield Breach(HAZARD, rule, next(lines), next(lines), row.gap.missing(lacking), statement)


@cache
def _rows(family: str, holding: frozenset[str]) -> tuple[Hazard, ...]:
    return tuple(row for row in HAZARDS if family in row.waits and row.only in holding)


@lru_cache(maxsize=1 << 13)
def _roles(opcode: tuple[str, str], rows: tuple[Hazard, ...]) -> set[Role]:
    return {
        role for row in rows for role in (row.first, row.second, row.across) if role and role.fits(opcode)
    }


def _places(program: Program, rows: tuple[Hazard, ...]) -> dict[Role, list[int]]:
    """Where each role's opcodes are."""
    by_opcode = defaultdict(list)
    places: dict[Role, list[int]] = defaultdict(list)
    for block in program.blocks:
        for pc, each in enumerate(program.code[block.start : block.end], block.start):
            by_opcode[each.mnemonic, each.encoding].append(pc)
    for opcode, found in by_opcode.items():
        for role in _roles(opcode, rows):
            places[role] += found
    return places


def _too_close(
    program: Program, row: Hazard, places: dict[Role, list[int]]
) -> Iterator[tuple[int, int, int]]:
    """Each pair, and how much its gap lacks. The search starts from whichever instruction is rarer."""
    if not (places[row.first] and places[row.second]):
        return
    code, family = program.code, program.target.family
    waits = row.waits[family]
    reach = waits if isinstance(waits, int) else max(waits)
    forward = bool(row.across) or len(places[row.first]) <= len(places[row.second])
    here, there = (row.first, row.second) if forward else (row.second, row.first)
    starts = places[here]
    if row.across:
        thirds = (pc for pc in places[row.across] if row.across.pick(code[pc]))
        starts = sorted({pc for third in thirds for pc, _, _ in _near(program, third, False, row.gap, reach)})
    for start in starts:
        if not (registers := here.registers(code[start])):
            continue
        for pc, gap, trail in _near(program, start, forward, row.gap, reach):
            if shared := registers & there.registers(code[pc]):
                first, second = (start, pc) if forward else (pc, start)
                lacking = row.least(code[first], family) - gap
                between = trail if forward else trail[::-1]
                if lacking > 0 and _holds(row, Pair(code[first], between, code[second], shared, family)):
                    yield first, second, lacking


def _holds(row: Hazard, pair: Pair) -> bool:
    if row.across and not any(map(row.across.registers, pair.between)):
        return False
    return not row.when or row.when(pair)


def _near(
    program: Program, start: int, forward: bool, gap: Gap, reach: int
) -> Iterator[tuple[int, int, Trail]]:
    """The instructions less than `reach` away, each with that distance and with those on the way to it."""
    code, length, step = program.code, gap.length, 1 if forward else -1
    first = program.block_at(start)
    assert first
    paths: list[tuple[Block, int, int, Trail, Calls]] = [(first, start + step, 0, (), ())]
    seen = set()
    for block, begin, distance, trail, calls in paths:
        for pc in range(begin, block.end if forward else block.start - 1, step):
            yield pc, distance, trail
            distance += length(code[pc])
            if distance >= reach or len(trail) + 1 >= gap.farthest:
                break
            trail += (code[pc],)
        else:
            for other, inside in _neighbours(program, block, forward, calls):
                if (other, distance, inside) not in seen:
                    seen.add((other, distance, inside))
                    paths.append((other, other.start if forward else other.end - 1, distance, trail, inside))


def _neighbours(program: Program, block: Block, forward: bool, calls: Calls) -> Iterator[tuple[Block, Calls]]:
    """A path that enters a function by one call leaves it by the same. It takes no call through a pointer."""
    for other in block.successors if forward else block.predecessors:
        earlier, later = (block, other) if forward else (other, block)
        is_call = program.code[earlier.end - 1].mnemonic in CALLS and later in program.functions
        if earlier.is_guess or (earlier.returns and _follows_guess(program, later)):
            continue
        address = earlier.end if is_call else later.start
        if not (is_call or earlier.returns):
            yield other, calls
        elif is_call == forward:
            yield other, (*calls, address)
        elif not calls or calls[-1] == address:
            yield other, calls[:-1]


def _follows_guess(program: Program, block: Block) -> bool:
    call = program.block_at(block.start - 1)
    return bool(call and call.is_guess)
