"""One random expression, grown from its result towards its leaves.

Nothing here knows the shape of any bug. Shapes come from weights: on operations, on which feeds which,
on constants, on reusing a value that the expression already has, and on the policies that relate operands.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from random import Random
from typing import Any

from fuzzer.generate.calls import DRAWN, Call
from fuzzer.generate.constants import Constants
from fuzzer.generate.detours import across_lanes, through_a_call
from fuzzer.generate.frame import Frame, Spread
from fuzzer.generate.producers import Producers, Typing, is_risky
from fuzzer.generate.profile import Profile
from fuzzer.ir.builder import Emitter
from fuzzer.ir.model import Const, Ref, Value, name_of, splat
from fuzzer.ir.op import Op
from fuzzer.ir.ops import FCMP_PREDICATES, ICMP_PREDICATES, OPS, SHIFTS
from fuzzer.ir.types import I1, I32, VOID, Type, vector

_PREDICATES = {"fcmp": FCMP_PREDICATES[1:-1] * 8 + FCMP_PREDICATES, "icmp": ICMP_PREDICATES}
_CLASS_MASKS = (0x003, 0x001, 0x002, 0x204, 0x1F8, 0x060, 0x090, 0x0F0, 0x03C, 0x3C0, 0x108, 0x207)
_INPUTS_PER_TYPE = 3
_ENOUGH = 12
"""Operations after which an expression takes only leaves. Folds look at few, and more only hide them."""
_DEEPEST_LOOP = 3
"""Each level multiplies the steps by four."""

Feed = Callable[[Type], Value | None]
Shaper = Callable[["Expression", Type, int], Value]
"""Builds a value by one of the policies."""
Leaf = Callable[["Expression", Type], Value | None]
"""Another way to get an input, if it suits the type and the place."""


class Lacking(Exception):
    """An operation was asked for that the case may not use. What was emitted so far is merely unused."""


class Expression(Emitter):
    def __init__(
        self,
        rng: Random,
        profile: Profile,
        producers: Producers,
        frame: Frame,
        shaper: Shaper,
        leaves: Mapping[Leaf, float],
    ) -> None:
        self.rng, self.profile, self._producers, self.frame = rng, profile, producers, frame
        self._shaper, self._leaves = shaper, leaves
        self.constants = Constants(rng, frame.constants, frame.tamed)
        self.values: list[Value] = []
        """What the expression has so far that is available in the current block."""
        self._risky: set[str] = set()
        """Values that may be poison or unspecified, and so must not be divided by or branched on."""
        self._open: set[str] = set()
        """Values that come from a float or a phi, and so may have several allowed results."""
        self._size = 0
        self.is_safe = False
        """Whether what is being grown will be divided by or branched on."""
        self._may_contract = True
        self._nesting: list[bool] = []
        """For each branch or loop around the current block, whether a workgroup surely stays together."""
        self._round: Ref | None = None
        """The counter of the loop around it."""
        # Some folds need every operand to be constant, or every operand to be uniform.
        kind = rng.random()
        self._constants = 1.0 if kind < 0.03 else profile.constants
        self._uniform = 1.0 if kind > 1 - profile.uniform / 2 else profile.uniform / 2

    @property
    def is_unbranched(self) -> bool:
        return not self._nesting

    @property
    def is_whole_wave(self) -> bool:
        return all(self._nesting)

    def risky(self, value: Value) -> Value:
        self._risky.add(name_of(value))
        self._open.add(name_of(value))
        return value

    def _chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def _if_spaced(self, probability: float) -> bool:
        """`_chance` for an option of `Spacing`, which draws nothing where the option is off."""
        return probability > 0 and self._chance(probability)

    def draw_op(self, type: Type, user: str = "") -> Op:
        """`user` is the operation that will read its result."""
        return self._producers.ops(type, user, self.is_safe).draw(self.rng)

    def draw_evenly(self, type: Type, operands: int = 0) -> Op:
        """One with at least that many operands. Whatever its weight, but by its number of operands, since
        each multiplies its cases."""
        ops = [
            op for op in self._producers.all_ops(type) if op.signature and len(op.operand_pattern) >= operands
        ]
        ops = ops or [self.draw_op(type)]
        return self.rng.choices(ops, [len(op.operand_pattern) + 0.5 for op in ops])[0]

    def draw_typing(self, op: Op, type: Type) -> Typing:
        if not self._producers.offers(op, type):
            raise Lacking
        return self._producers.typings(op, type).draw(self.rng)

    def value(self, type: Type, depth: int, user: str = "", reuse: float = 0.0) -> Value:
        if type.scalar.text in self.profile.without:
            raise Lacking
        value = self._grown(type, depth, user, reuse)
        return value if self.is_safe or isinstance(value, Const) else self._after_detours(value)

    def _after_detours(self, value: Ref) -> Value:
        spacing, frame = self.profile.spacing, self.frame
        if self._if_spaced(spacing.calls):
            through_a_call(frame, value, self.profile.without)
        if not self._nesting and self._if_spaced(spacing.interruptions):
            frame.interrupt(self.rng)
        if not (self.is_whole_wave and self._if_spaced(spacing.lanes)):
            return value
        return self.risky(across_lanes(self.rng, frame, value, self.profile.without))

    def _grown(self, type: Type, depth: int, user: str, reuse: float) -> Value:
        if self._chance(reuse or self.profile.reuse):
            known = [
                each
                for each in self.values
                if each.type == type and not (self.is_safe and self._is_risky(each))
            ]
            if known:
                return self.rng.choice(known)
        depth = depth if self._size < _ENOUGH else 0
        if type.scalar == I1 and depth <= 0:
            op = self.draw_op(type, user)
            return self.operation(op if op.form == "compare" else self._producers.compare(type), type, 1)
        if type.scalar != I1 and (depth <= 0 or (user and self._chance(0.25))):
            self.values.append(self._leaf(type))
            return self.values[-1]
        if not self.is_safe and self._chance(self.profile.policies):
            with suppress(Lacking):
                return self._shaper(self, type, depth)
        return self.operation(self.draw_op(type, user), type, depth)

    def around(self, inner: Value, depth: int, op: Op | None = None, constants: float = 0.0) -> Value:
        """An expression of the same type that reads `inner`: an `op`, if that can."""
        feed = once(inner)
        op = op or self.draw_op(inner.type)
        while not self._producers.keeps_type(op, inner.type):
            op = self.draw_op(inner.type)
        with self.preferring_constants(constants):
            result = self.operation(op, inner.type, max(depth, 1), feed=feed)
        return (
            self.flagged("fmul" if inner.type.is_float else "xor", result, inner)
            if feed(inner.type)
            else result
        )

    @contextmanager
    def preferring_constants(self, share: float) -> Iterator[None]:
        before, self._constants = self._constants, max(self._constants, share)
        try:
            yield
        finally:
            self._constants = before

    def emit(self, op: str, type: Type, *operands: Value, **details: Any) -> Ref:
        """For an instruction that is not drawn at random. Raises `Lacking`."""
        if not self._producers.allows(DRAWN[op], Typing(type, tuple(each.type for each in operands))):
            raise Lacking
        risky = is_risky(DRAWN[op]) or bool(details.get("flags")) or any(map(_holds_poison, operands))
        return self._emit(op, type, *operands, risky=risky, **details)

    def flagged(self, name: str, *operands: Value, type: Type | None = None) -> Ref:
        """`emit`, with flags and a predicate drawn. The result is of the first operand's type by default."""
        op, type = DRAWN[name], type or operands[0].type
        if op.accepts and not op.accepts(operands[0].type, type):
            raise Lacking
        return self.emit(
            name, type, *operands, flags=tuple(self._flags(op, type)), predicate=self._predicate(op)
        )

    def _predicate(self, op: Op) -> str:
        return self.rng.choice(_PREDICATES[op.name]) if op.form == "compare" else ""

    def _leaf(self, type: Type) -> Value:
        if self._chance(self._constants):
            return self.constants.draw(type)
        return self.input(type)

    def plain_input(self, type: Type) -> Value:
        """One that no theme has a hand in, or a constant."""
        return self.constants.draw(type) if self._chance(self._constants) else self._loaded(type)

    def input(self, type: Type) -> Value:
        # What steers a whole workgroup must not differ by lane.
        for leaf, share in self._leaves.items() if self._uniform < 1 or not self.is_safe else ():
            if self._chance(share) and (value := leaf(self, type)):
                return value
        return self._loaded(type)

    def _loaded(self, type: Type) -> Value:
        spread: Spread = "lane"
        if self._chance(self._uniform):
            spread = "argument" if self._chance(0.25) else "group"
        choices = _INPUTS_PER_TYPE if type.kind != "vector" and spread != "argument" else 2
        frame = self.frame
        input = frame.input(type, spread, self.rng.randrange(choices))
        if input.address and self._if_spaced(self.profile.spacing.gathers * (4 if self._round else 1)):
            return frame.gather(input, self._round or self._step(spread))
        if input.address and self._chance(self.profile.volatile):
            return frame.load(type, input.address, flags=("volatile",))
        return input.value

    def _step(self, spread: Spread) -> Value:
        """From a lane's or a workgroup's own row to another."""
        if self._chance(0.5):
            return splat(I32, self.rng.randrange(1, 16))
        if not (self.is_whole_wave and self._if_spaced(4 * self.profile.spacing.lanes)):
            return self.frame.index(self.rng, spread)
        return self.frame.apply("llvm.amdgcn.readfirstlane", self.frame.index(self.rng, "lane"))

    def _is_risky(self, value: Value) -> bool:
        return isinstance(value, Ref) and value.name in self._risky

    @contextmanager
    def _safely(self) -> Iterator[None]:
        before, self.is_safe = self.is_safe, True
        yield
        self.is_safe = before

    def _emit(self, op: str, type: Type, *operands: Value, risky: bool = False, **details: Any) -> Ref:
        if op == "bitcast" and isinstance(operands[0], Const) and "bitcast constant" in self.profile.without:
            operands = (self.input(operands[0].type),)
        result = self.frame.emit(op, type, *operands, **details)
        if risky or details.get("accuracy") or any(map(self._is_risky, operands)):
            self._risky.add(result.name)
        if any(each.type.is_float or name_of(each) in self._open for each in operands):
            self._open.add(result.name)
        self.values.append(result)
        self._size += 1
        return result

    def operation(
        self,
        op: Op,
        type: Type,
        depth: int,
        flags: tuple[str, ...] = (),
        typing: Typing | None = None,
        feed: Feed | None = None,
    ) -> Ref:
        """`feed` has the first say on each ordinary operand."""
        if op.name == "phi":
            self._size += _ENOUGH // 2  # blocks are dear to compile, so they nest only once
            loops = [self._loop] * (3 if self.profile.spacing.blocks else 1)
            return self.rng.choice((self._branch, self._branch, self._switch, *loops))(type, depth)
        typing = typing or self._producers.typings(op, type).draw(self.rng)
        may_fuse = op.name in ("fadd", "fsub") and self._may_contract and not feed
        if may_fuse and self._chance(self.profile.contract) and self._producers.offers(OPS["fmul"], type):
            # One fusable pair an expression: the oracle does not judge what `contract` allows beyond that.
            self._may_contract, flags = False, ("contract",)
            operands = [
                self.operation(OPS["fmul"], type, depth - 1, flags),
                self.value(type, depth - 1, op.name),
            ]
            self.rng.shuffle(operands)
        else:
            operands = self._operands(op, typing, depth - 1, feed)
        chosen = self._flags(op, type)
        result = self._emit(
            op.name,
            typing.result,
            *operands,
            risky=is_risky(op) or bool(chosen),
            flags=tuple(flag for flag in op.flags if flag in chosen or flag in flags),
            predicate=self._predicate(op),
            accuracy=self._accuracy(op),
        )
        return (
            result if typing.result == type else self._emit("extractvalue", type, result, index=typing.field)
        )

    def _accuracy(self, op: Op) -> float:
        is_free = self.profile.accuracies and op.name in ("fdiv", "llvm.sqrt") and not self.is_safe
        return self.rng.choice(self.profile.accuracies) if is_free else 0.0

    def _flags(self, op: Op, type: Type) -> list[str]:
        if self.is_safe or not self.profile.flags or not (op.signature or type.is_float):
            return []
        possible = [flag for flag in op.flags if flag in op.poison or flag in self.profile.fast_math]
        return [flag for flag in possible if self._chance(self.profile.flags)]

    def _operands(self, op: Op, typing: Typing, depth: int, feed: Feed | None) -> list[Value]:
        if op.undefined:
            return self._division(op, typing.result, depth)
        operands: list[Value] = []
        for position, type in enumerate(typing.operands):
            special = self._special_operand(op, typing, position, depth) or (feed(type) if feed else None)
            # A select's arms are often what its condition compared.
            reuse = 0.6 if op.name == "select" and position else 0.0
            operands.append(special or self.value(type, depth, op.name, reuse))
        if op.name == "shufflevector":
            picks = tuple(
                self.rng.randrange(2 * typing.operands[0].count) for _ in range(typing.result.count)
            )
            operands.append(Const(vector(I32, len(picks)), picks))
        return operands

    def _special_operand(self, op: Op, typing: Typing, position: int, depth: int) -> Value | None:
        """An operand that is only of interest in a narrow range, or None for an ordinary one."""
        rng, type, first = self.rng, typing.operands[position], typing.operands[0]
        last = position == len(typing.operands) - 1
        if isinstance(op, Call):
            is_immediate = op.operand_pattern[position].startswith("#")
            return splat(type, rng.choice(op.choices.get(position, (0,)))) if is_immediate else None
        if op.name == "fsub" and position == 0 and self._chance(0.45):
            return splat(type, type.format.sign if self._chance(0.75) else 0)
        if (
            op.short_name in ("is.fpclass", "class")
            and last
            and (op.short_name != "class" or self._chance(0.8))
        ):
            mask = (
                rng.choice(_CLASS_MASKS) | rng.choice((0, 0, 3)) if self._chance(0.7) else rng.getrandbits(10)
            )
            return splat(type, mask ^ 0x3FF if self._chance(0.3) else mask)
        if op.signature and op.operand_pattern[position] == "#i1":
            return splat(type, int(self._chance(0.3)))
        if op.short_name == "ldexp" and last and self._chance(0.4):
            return splat(type, rng.randint(-2, 2) * rng.choice((1, 1, 12, 70, 1 << 15, (1 << 30) - 1)))
        if last and (op in SHIFTS or op.name in ("extractelement", "insertelement")):
            return self._below(first.scalar.width if op in SHIFTS else first.count, type, depth)
        return None

    def _below(self, limit: int, type: Type, depth: int) -> Value:
        if self._chance(0.8):
            number = self.rng.randrange(limit)
            return splat(type, number & ~7 if limit > 8 and number > 7 and self._chance(0.5) else number)
        value = self.value(type, min(depth, 1), "and")
        return self._emit("and", value.type, value, splat(value.type, (1 << limit.bit_length() - 1) - 1))

    def _perhaps_narrow(self, value: Value) -> Value:
        """Back ends divide in fewer bits, or in floats, where they know that the operands are small."""
        mask = (1 << self.rng.choice((8, 16, 23, 24, 24, 31, 32))) - 1
        if isinstance(value, Const) or mask >= value.type.scalar.ones or self._chance(0.6):
            return value
        return self._emit("and", value.type, value, splat(value.type, mask))

    def _division(self, op: Op, type: Type, depth: int) -> list[Value]:
        with self._safely():
            dividend, divisor = (self._perhaps_narrow(self.value(type, depth, op.name)) for _ in range(2))
        if isinstance(divisor, Const) and not {0, type.scalar.ones} & set(divisor.elements):
            return [dividend, divisor]
        # Where a value has too many allowed results to follow, the oracle cannot see that a guard holds.
        divisor = self._loaded(type) if name_of(divisor) in self._open else divisor

        def equals(value: Value, number: int) -> Ref:
            return self._emit("icmp", type.shaped(I1), value, splat(type, number), predicate="eq")

        traps = equals(divisor, 0)
        if op.name.startswith("s"):
            overflows = equals(divisor, -1)
            if name_of(dividend) not in self._open:
                lowest = equals(dividend, 1 << type.scalar.width - 1)
                overflows = self._emit("and", traps.type, lowest, overflows)
            traps = self._emit("or", traps.type, traps, overflows)
        return [dividend, self._emit("select", type, traps, splat(type, 1), divisor)]

    # --- Control flow ---

    @contextmanager
    def _deciding(self) -> Iterator[bool]:
        """For the value that steers a branch. Gives whether it reads only what a whole workgroup shares."""
        together, before = self._if_spaced(self.profile.spacing.together), (self.values, self._uniform)
        if together:
            self.values, self._uniform = [], 1.0
        # A loop's counter, or another lane's index, would tell the lanes or the waves apart.
        with self._safely(), self._inside(False, None if together else self._round):
            yield together
        self.values, self._uniform = before

    @contextmanager
    def _inside(self, together: bool, round: Ref | None) -> Iterator[None]:
        before, self._round = self._round, round
        self._nesting.append(together)
        yield
        self._nesting.pop()
        self._round = before

    def _arms(
        self, type: Type, depth: int, count: int, together: bool, leave: Callable[[tuple[str, ...]], object]
    ) -> Ref:
        """Compute a value in each of `count` blocks, which `leave` branches to, and join them."""
        frame = self.frame
        labels, join = tuple(frame.names.fresh("arm") for _ in range(count)), frame.names.fresh("join")
        leave(labels)
        incoming, visible = {}, len(self.values)
        for label in labels:
            frame.enter(label)
            with self._inside(together, self._round):
                value = self.value(type, depth - 1, "phi", reuse=0.4)
            incoming[frame.label] = value
            frame.jump(join)
            del self.values[visible:]
        frame.enter(join)
        return self._phi(join, frame.reserve("v", type), incoming)

    def _phi(self, label: str, phi: Ref, incoming: dict[str, Value]) -> Ref:
        self.frame.close_phi(label, phi, incoming)
        if any(map(self._is_risky, incoming.values())):
            self._risky.add(phi.name)
        self._open.add(phi.name)
        self.values.append(phi)
        return phi

    def _branch(self, type: Type, depth: int) -> Ref:
        with self._deciding() as together:
            condition = self.value(I1, min(depth - 1, 2), "br")
        together = together and name_of(condition) not in self._open
        return self._arms(type, depth, 2, together, lambda labels: self.frame.branch(condition, *labels))

    def _switch(self, type: Type, depth: int) -> Ref:
        with self._deciding() as together:
            subject = self._emit("and", I32, self.value(I32, min(depth - 1, 1), "and"), splat(I32, 3))
        together = together and subject.name not in self._open
        cases = [splat(I32, number) for number in self.rng.sample(range(4), 2)]
        return self._arms(
            type, depth, 3, together, lambda to: self.frame.emit("switch", VOID, subject, *cases, labels=to)
        )

    def _loop(self, type: Type, depth: int) -> Ref:
        """One to four rounds of updating a value."""
        frame = self.frame
        with self._deciding() as together:
            last = (
                self._below(4, I32, 0)
                if self._chance(0.3)
                else self._emit("and", I32, self._leaf(I32), splat(I32, 3))
            )
        together = together and name_of(last) not in self._open
        last = frame.unbounded(last) if self.profile.spacing.blocks else last
        start = self.value(type, depth - 1, "phi")
        before, head, after = frame.label, frame.names.fresh("loop"), frame.names.fresh("done")
        frame.jump(head)
        frame.enter(head)
        counter, carried = frame.reserve("i", I32), frame.reserve("v", type)
        if not self.is_safe:
            self._risky.add(carried.name)  # what the next round brings is not known yet
        self._open.add(carried.name)
        self.values += [carried] * 4
        feed = once(carried) if self.profile.spacing.blocks else None
        # The body mostly reads the carried value. It fuses nothing, which would feed one `contract` another.
        profile, self.profile = self.profile, replace(self.profile, reuse=0.1 if feed else 0.6, contract=0.0)
        with self._inside(together, counter):
            op = self.draw_op(type, "phi")
            while op.name == "phi" and len(self._nesting) >= _DEEPEST_LOOP:
                op = self.draw_op(type, "phi")
            updated = self.operation(op, type, depth - 1, feed=feed)
        self.profile = profile
        following = frame.add(counter, 1)
        frame.branch(frame.compare("ult", counter, last), head, after)
        frame.close_phi(head, counter, {before: splat(I32, 0), frame.label: following})
        self._phi(head, carried, {before: start, frame.label: updated})
        frame.enter(after)
        return updated


def once(value: Value) -> Feed:
    """Gives the value for the first operand of its type."""
    unread = [value]
    return lambda type: unread.pop() if unread and type == value.type else None


def _holds_poison(value: Value) -> bool:
    return isinstance(value, Const) and any(isinstance(each, str) for each in value.elements)
