"""The DAGs of a function's blocks, joined into one along the way that a lane takes through them."""

from collections.abc import Callable

from fuzzer.errors import Unsupported
from fuzzer.triage.cause.dag.reading import Dag, read_block
from fuzzer.triage.cause.terms import EFFECTS, REGISTER, Term

_MOST_VISITS = 48


def along_path(dag: Dag, holds: Callable[[Term], bool]) -> Term:
    """The stores that the lane makes, in order. `holds` says whether a condition is true in it. A value from
    another block lies behind a `REGISTER`, through which the compiler could not see."""
    if len(dag.blocks) == 1:
        return dag.effects
    flow, registers, stores = dag.flow, dict[str, Term](), list[Term]()
    number = min(dag.blocks)
    for _ in range(_MOST_VISITS):
        if number not in dag.blocks:
            raise Unsupported("a block that has no DAG")
        block = read_block(dag.blocks[number], number, registers)
        stores += block.stores
        registers |= {name: Term(REGISTER, each.type, (each,)) for name, each in block.copies.items()}
        if not (successors := flow.successors.get(number)):
            return Term(EFFECTS, "", tuple(stores))
        taken = (each for each in block.jumps if not each.condition or holds(each.condition) == each.when)
        jump = next(taken, None)
        ways = [each for each in successors if not jump or flow.names[each] == jump.to]
        if len(ways) != 1:
            raise Unsupported("which block a branch goes to")
        incoming = {name: sources.get(number) for name, sources in flow.phis[ways[0]].items()}
        registers |= {name: registers[source] for name, source in incoming.items() if source in registers}
        number = ways[0]
    raise Unsupported("a long loop")
