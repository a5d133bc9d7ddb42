"""Choosing, of thousands of short chains, the few that the middle end rewrites in an uncommon way.

It optimizes a chain in a hundredth of the time that judging one takes. Most it leaves alone, and most of the
rest go through a few folds that everybody has tested. What it makes of a chain only decides whether to judge
that, and has no say in the verdict.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from random import Random
from typing import NamedTuple

from fuzzer.errors import CompilerCrash
from fuzzer.generate.chains import link
from fuzzer.generate.expression import Expression
from fuzzer.generate.frame import Frame
from fuzzer.ir.model import Block, Function, Instruction, Ref, Value, name_of
from fuzzer.ir.printer import declarations, print_attributes, print_instruction
from fuzzer.ir.types import Type

LINKS = 250
_LONGER = (900, 1200, 200)
"""How many chains of two, three and four links are tried."""
_PER_FUNCTION = 100
"""A function of its own would make a chain five times as dear."""
_LUCK = 4
"""In flags."""
_PREVIOUS = "previous"
_NAME = re.compile(r"%([\w.]+)")
_SINK = re.compile(r"call void @sink.* (%|poison|undef|)\S*\)")
_OPCODE = re.compile(r"^  %\S+ = (?:.*@llvm\.(?:amdgcn\.)?)?([a-z]+)", re.MULTILINE)
_KIN = {
    **{f"max{how}": f"min{how}" for how in ("num", "imum", "imumnum")},
    **dict.fromkeys(("ceil", "rint", "nearbyint", "roundeven", "round"), "floor"),
    "umax": "umin",
    "smax": "smin",
    "fshr": "fshl",
    "cttz": "ctlz",
}
"""One piece of the compiler folds both."""


class MiddleEnd(NamedTuple):
    """That of the toolchain under test."""

    spelled: Callable[[Function], Function]
    """As its release reads the function."""
    optimize: Callable[[str], str]
    """Raises `CompilerCrash`. It must not vectorise, which would mix the chains."""


class Link(NamedTuple):
    """An operation that reads the link before it. The first of a chain reads `start`."""

    code: tuple[Instruction, ...]
    start: Ref

    @property
    def type(self) -> Type:
        return self.code[-1].type


Chain = tuple[int, ...]
"""Of links, by their positions."""


class _Outcome(NamedTuple):
    opcodes: tuple[str, ...]
    result: str
    """`%` for a value that is not known, nothing for a constant, `poison`, `undef` or `crash`."""


def draw_link(e: Expression, type: Type) -> Link | None:
    """Its inputs are the kernel's, but its code is left out of that."""
    starts: list[Ref] = []

    def previous(wanted: Type) -> Ref:
        starts.append(e.frame.input(wanted, "lane", 0).value)
        e.values.append(Ref(_PREVIOUS, wanted))
        return Ref(_PREVIOUS, wanted)

    try:
        link(e, type, previous)
        return Link(tuple(e.frame.body), starts[0]) if starts else None
    finally:
        e.frame.body.clear()


def emit_chain(frame: Frame, links: Sequence[Link]) -> Value:
    result = links[0].start
    for code, _ in links:
        renamed = {_PREVIOUS: result}
        for each in code:
            operands = tuple(renamed.get(name_of(operand), operand) for operand in each.operands)
            result = renamed[each.name] = frame.reserve("v", each.type)
            frame.body.append(replace(each, name=result.name, operands=operands))
    return result


def sift(rng: Random, links: Sequence[Link], frame: Frame, middle_end: MiddleEnd, count: int) -> list[Chain]:
    """The rewrites take turns, so that a rare one is as likely as a common one. Chains with few flags mostly
    go first: a fold is wrong where it asks for too few."""

    def flags_and_luck(chain: Chain) -> float:
        return sum(len(each.flags) for at in chain for each in links[at].code) + _LUCK * rng.random()

    found = list(_rewrites(rng, links, _Sieve(links, frame, middle_end)).values())
    rng.shuffle(found)
    turns = zip_longest(*(sorted(each, key=flags_and_luck) for each in found))
    return list(islice((each for turn in turns for each in turn if each), count))


def _rewrites(rng: Random, links: Sequence[Link], sieve: "_Sieve") -> dict[Hashable, list[Chain]]:
    """A chain grows only while each of its links is compiled as it is alone. So whatever then happens to it
    is the doing of its last link, and of what that knows of the others."""
    found: dict[Hashable, list[Chain]] = defaultdict(list)
    alone = sieve.outcomes([(number,) for number in range(len(links))])
    readers: dict[Type, list[int]] = defaultdict(list)
    inert: dict[Chain, tuple[str, ...]] = {}
    for number, (each, outcome) in enumerate(zip(links, alone, strict=True)):
        if outcome.opcodes != _opcodes("\n".join(f"  {print_instruction(own)}" for own in each.code)):
            found[each.code[-1].op, outcome].append((number,))
        if outcome.opcodes:
            readers[each.start.type].append(number)
            inert[number,] = outcome.opcodes
    for count in _LONGER:
        stems = [each for each in inert if links[each[-1]].type in readers]
        drawn = rng.choices(stems, k=count) if stems else []
        chains = list(dict.fromkeys((*each, rng.choice(readers[links[each[-1]].type])) for each in drawn))
        shorter, inert = inert, {}
        for chain, (opcodes, result) in zip(chains, sieve.outcomes(chains), strict=True):
            stem, last = shorter[chain[:-1]], alone[chain[-1]].opcodes
            if opcodes == stem + last:
                inert[chain] = opcodes
            else:
                came = frozenset(Counter(opcodes) - Counter(stem + last))
                found[stem[-1], last[-1], came, result].append(chain)
    return found


class _Sieve:
    """Has the middle end optimize many chains at once. Each reads arguments of its own, and ends in a call
    that tells its code from the next one's."""

    def __init__(self, links: Sequence[Link], frame: Frame, middle_end: MiddleEnd) -> None:
        code = tuple(each for link in links for each in link.code)
        spelled = middle_end.spelled(Function("links", (), (Block("entry", code),), frame.modes))
        self._links, self._optimize = links, middle_end.optimize
        self._templates = [_template(link, spelled) for link in links]
        self._inputs = [_inputs(link) for link in links]
        sinks = {f"declare void @sink.{each.type.mangled}({each.type})\n" for each in links}
        attributes = print_attributes({**spelled.attributes, "target-cpu": frame.target.name})
        self._head = "".join(
            (
                f'target triple = "{frame.target.triple}"\n',
                *sorted({*sinks, *declarations(spelled).values()}),
                f"attributes #0 = {{ {attributes} }}\n",
            )
        )

    def outcomes(self, chains: Sequence[Chain]) -> list[_Outcome]:
        starts = range(0, len(chains), _PER_FUNCTION)
        functions = (self._function(start, chains[start : start + _PER_FUNCTION]) for start in starts)
        try:
            pieces = _SINK.split(self._optimize("".join((self._head, *functions))))
        except CompilerCrash:
            if (half := len(chains) // 2) == 0:
                return [_Outcome((), "crash")] * len(chains)
            return self.outcomes(chains[:half]) + self.outcomes(chains[half:])
        if len(pieces) != 2 * len(chains) + 1:  # it has lost some, so the rest cannot be told apart
            return [_Outcome((), "poison")] * len(chains)
        return [
            _Outcome(_opcodes(code), result) for code, result in zip(pieces[:-1:2], pieces[1::2], strict=True)
        ]

    def _function(self, name: int, chains: Sequence[Chain]) -> str:
        params, lines = list[str](), []
        for number, chain in enumerate(chains):
            own, start = f"%c{number}.", self._links[chain[0]].start
            inputs, previous = {start.name: start.type.text}, own + start.name
            for position, each in enumerate(chain):
                inputs |= self._inputs[each]
                lines.append(self._templates[each].format(own, f"{own}{position}.", previous))
                previous = f"{own}{position}.{self._links[each].code[-1].name}"
            type = self._links[chain[-1]].type
            lines.append(f"call void @sink.{type.mangled}({type.text} {previous})")
            params += [f"{text} {own}{input}" for input, text in inputs.items()]
        return "\n".join((f"define void @f{name}({', '.join(params)}) #0 {{", *lines, "ret void\n}\n"))


def _opcodes(code: str) -> tuple[str, ...]:
    return tuple(_KIN.get(each, each) for each in _OPCODE.findall(code))


def _inputs(link: Link) -> dict[str, str]:
    """The type of each, by its name."""
    own = {_PREVIOUS, *(each.name for each in link.code)}
    read = (operand for each in link.code for operand in each.operands if isinstance(operand, Ref))
    return {each.name: each.type.text for each in read if each.name not in own}


def _template(link: Link, spelled: Function) -> str:
    """Its text, with fields for the prefixes of the inputs' names and of its own, and for the link before."""
    own = [each.name for each in link.code]

    def field(found: re.Match[str]) -> str:
        return "{2}" if found[1] == _PREVIOUS else f"{{{int(found[1] in own)}}}{found[1]}"

    text = "\n".join(print_instruction(spelled.definitions[name]) for name in own)
    return _NAME.sub(field, text.replace("{", "{{").replace("}", "}}"))
