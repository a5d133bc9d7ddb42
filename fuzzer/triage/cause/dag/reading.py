"""What an LLVM with assertions prints of its selection DAGs."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from fuzzer.triage.cause.terms import CONSTANT, EFFECTS, INPUT, Term

DUMPS, WITH_COMBINES = "-debug-only=isel-dump", "-debug-only=isel,dagcombine"
BUILDING, COMBINE, SELECTION = "DAG building", "combine", "selection"
PROMOTION = "promotion to float"
_STEPS = {
    "Initial": BUILDING,
    "Type-legalized": "type legalisation",
    "Vector-legalized": "vector legalisation",
    "Vector/type-legalized": "type legalisation",
    "Legalized": "legalisation",
}
"""What made the DAG of each heading. The rest start with `Optimized`."""
_DUMP = re.compile(
    r"^(.+) selection DAG: %bb\.(\d+) .*\nSelectionDAG has \d+ nodes:\n((?: +t\d+: .*\n)+)", re.MULTILINE
)
_MACHINE_BLOCK = re.compile(r"^bb\.(\d+)\.?([^ :\n]*).*\n((?:(?!bb\.).*\n)*)", re.MULTILINE)
_JUMPS_IF = {"brcond": True, "AMDGPUISD::IF": False, "AMDGPUISD::ELSE": False, "AMDGPUISD::LOOP": False}
"""The branches, and for which value of its condition each leaves for the block that it names."""
_NODE = re.compile(r" *(t\d+): (\S+) = ([\w:./]+)(<.*?>(?= |$)|'.*')?(.*)")
_OPERAND = re.compile(r"t\d+(?::\d+)?(?=,|$)|\w+:\w+(?:[<:' ][^,]*)?")
_FLAGS = ("nnan", "ninf", "nsz", "contract", "nuw", "nsw", "exact", "disjoint", "nneg", "samesign")
_NO_VALUE = ("ch", "glue")
_SELECTED = re.compile(
    r"^ISEL: Starting selection on root node: (t\d+):.*\n((?:(?!ISEL: Starting sel|=====).*\n)*)",
    re.MULTILINE,
)


class Flow(NamedTuple):
    """How a function's blocks are joined, by their numbers."""

    names: Mapping[int, str]
    successors: Mapping[int, list[int]]
    phis: Mapping[int, Mapping[str, Mapping[int, str]]]
    """For each register that a block's phis define, the one that it takes from each predecessor."""


class Jump(NamedTuple):
    to: str
    condition: Term | None = None
    when: bool = True


class Block(NamedTuple):
    stores: list[Term]
    copies: dict[str, Term]
    """What it leaves in registers for other blocks."""
    jumps: list[Jump]
    """The first that applies is taken."""


class Dag(NamedTuple):
    """A function after one step in one of its blocks."""

    step: str
    block: int
    blocks: Mapping[int, str]
    """The compiler finishes one block before it starts the next, so the later ones are as they were built."""
    combines: int
    """How many the compiler had tried by then, if it printed them."""
    flow: Flow

    @property
    def text(self) -> str:
        return "".join(self.blocks.values())

    @property
    def effects(self) -> Term:
        """All that the one block gives out. NVPTX copies its arguments even where no block reads them."""
        block = read_block(self.blocks[self.block], self.block, {})
        if len(self.blocks) == 1:
            return Term(EFFECTS, "", tuple(block.stores))
        copies = (block.copies[name] for name in sorted(block.copies))
        conditions = (each.condition for each in block.jumps if each.condition)
        return Term(EFFECTS, "", (*block.stores, *copies, *conditions))


def dags_in(log: str) -> list[Dag]:
    """In order, until instructions are selected. None if the log is of several functions."""
    dumps = [each for each in _DUMP.finditer(log) if each[1] != "Selected"]
    built = [(int(each[2]), each[3]) for each in dumps if _STEPS.get(each[1]) == BUILDING]
    blocks, flow, found = dict(built), _flow_in(log), list[Dag]()
    if len(blocks) < len(built):
        return []
    for each in dumps:
        blocks = blocks | {int(each[2]): each[3]}
        step, combines = _STEPS.get(each[1], COMBINE), log.count("\nCombining: ", 0, each.start())
        found.append(Dag(step, int(each[2]), blocks, combines, flow))
    return found


def _flow_in(log: str) -> Flow:
    names, successors, phis = {}, {}, {}
    for text, name, body in _MACHINE_BLOCK.findall(log.partition("MachineFunction at end of ISel")[2]):
        number, listed = int(text), "".join(re.findall(r"successors: ([^;\n]*)", body))
        names[number], successors[number] = name, list(map(int, re.findall(r"%bb\.(\d+)", listed)))
        phis[number] = {
            register: {int(at): source for source, at in re.findall(r"(%\d+)\S*, %bb\.(\d+)", sources)}
            for register, sources in re.findall(r"(%\d+)\S* = [a-z ]*PHI (.*)", body)
        }
    return Flow(names, successors, phis)


def _in_block(name: str, number: int | str) -> str:
    """Each block numbers its nodes anew."""
    return f"{name} of bb.{number}" if int(number) else name


def selected_in(log: str) -> dict[str, list[str]]:
    """The lines of the machine nodes that each node was selected to, its own last. A node that is absent was
    folded into those that read it."""
    parts = re.split(r"Instruction selection begins: %bb\.(\d+)", log)
    return {
        _in_block(name, number): re.findall(r"(?:Created|Morphed) node: (.*)", matching)
        for number, part in zip(parts[1::2], parts[2::2], strict=True)
        for name, matching in _SELECTED.findall(part)
    }


def read_block(text: str, number: int, registers: Mapping[str, Term]) -> Block:
    """`registers` is what the blocks before it have left."""
    nodes = {found[1]: found for found in map(_NODE.fullmatch, text.splitlines()) if found}
    made: dict[str, Term] = {}

    def operands_of(node: re.Match[str]) -> Iterator[Term]:
        for word in _OPERAND.findall(node[5].replace("# D:1", "")):
            if (
                term := refer(word) if re.match(r"t\d", word) else _leaf(word)
            ) and term.type not in _NO_VALUE:
                yield term

    def refer(word: str) -> Term | None:
        name, _, result = word.partition(":")
        node, index = nodes[name], int(result or 0)
        if (type := node[2].split(",")[index]) in _NO_VALUE:
            return None
        if node[3] == "merge_values":
            return list(operands_of(node))[index]
        return Term("result", type, (define(name),), result, word) if index else define(name)

    def define(name: str) -> Term:
        if name not in made:
            made[name] = _term(nodes[name], tuple(operands_of(nodes[name])), number, registers)
        return made[name]

    def having(op: str) -> list[Term]:
        return [define(name) for name, node in nodes.items() if re.fullmatch(op, node[3], re.IGNORECASE)]

    jumps = [
        Jump(each.operands[-1].detail, each.operands[0], _JUMPS_IF[each.op])
        for each in having("|".join(_JUMPS_IF))
    ]
    return Block(
        sorted(having(".*store.*"), key=lambda each: each.operands[-1].text),
        {each.operands[0].detail: each.operands[1] for each in having("CopyToReg")},
        [*jumps, *(Jump(each.operands[0].detail) for each in having("br"))],
    )


def _term(node: re.Match[str], operands: tuple[Term, ...], block: int, registers: Mapping[str, Term]) -> Term:
    name, types, op, bracketed, rest = (each or "" for each in node.groups())
    type, text = types.partition(",")[0], node[0].strip().replace(" # D:1", "")
    details = [word for word in rest.split() if word in _FLAGS]
    name, register = _in_block(name, block), operands[0].detail if op == "CopyFromReg" else ""
    if register in registers:
        return registers[register]
    if register or (op.startswith("llvm.") and len(operands) == 1):
        role = "lane" if "# D:1" in rest else "arguments" if type == "i64" else "group"
        # Only the entry block reads what the hardware puts in registers.
        return Term(INPUT, type, detail=register if register and block else role, name=name, text=text)
    if op.startswith("llvm."):
        op, operands = op.removeprefix("llvm.").removeprefix("amdgcn."), operands[1:]
    elif op in ("load", "store"):
        operands, details = operands[:-1], re.findall(r"\w+ext from \w+|trunc to \w+", bracketed)
    elif op == "vector_shuffle":
        details.append(bracketed)
    elif op.endswith(("setcc", "select_cc")):
        operands, details = operands[:-1], [operands[-1].detail, *details]
    return Term(op, type, operands, " ".join(details), name, text)


def _leaf(word: str) -> Term:
    """An operand that is written in place, such as `Constant:i32<5>`, `undef:f32` or `setolt:ch`."""
    op, type, value = re.findall(r"(\w+):(\w+)[<:' ]?(.*?)[>']?$", word)[0]
    if op == "ConstantFP" and not value.startswith("APFloat"):
        value = f"{float(value):.7g}"
    if op == "BasicBlock":
        return Term(CONSTANT, "", detail=value.rpartition(" ")[0])  # without its address in the compiler
    return Term(CONSTANT, "" if type == "ch" else type, detail=value or op.removeprefix("set"))
