"""The expressions that showed something new, from which a campaign draws the parents of mutants."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from fuzzer.campaign.novelty import Features, features
from fuzzer.generate import Snippet, lift
from fuzzer.ir.model import Function
from fuzzer.ir.parser import parse
from fuzzer.ir.printer import print_function
from fuzzer.judge import Judgement, Verdict

MOST_SNIPPETS = 2048
_PARENTS = 24


class Novel(NamedTuple):
    snippet: Snippet
    features: Features


class Mutant(NamedTuple):
    """A case that is yet to be made."""

    seed: int
    parents: tuple[Snippet, ...]


def novelties(judgement: Judgement, seen: set[int]) -> list[Novel]:
    """The expressions whose optimised code has a feature that is not yet in `seen`, which is updated. One
    that is miscompiled is left out, since its mutants would mostly show that bug again."""
    code = judgement.compiled.get(judgement.setup.levels[-1].name)
    if not code or judgement.setup.target.is_nvidia:
        return []
    kernel, found = judgement.case.kernel, []
    wrong = (each.spot for each in judgement.symptoms if each.verdict is Verdict.MISCOMPILE)
    failing = {id(spot.store.instruction) for spot in wrong if spot}
    for store, shown in features(kernel, code.assembly):
        if (new := shown - seen) and id(store) not in failing and (snippet := lift(kernel, store)):
            found.append(Novel(snippet, new))
            seen |= new
    return found


class Parents:
    def __init__(self, seed: int) -> None:
        self.snippets: list[Snippet] = []
        self.seen: set[int] = set()
        self._rng = Random(seed)

    def add(self, found: Iterable[Novel]) -> None:
        """A worker knows only what it has seen itself."""
        for snippet, shown in found:
            if not shown <= self.seen:
                self.seen |= shown
                self.snippets.append(snippet)
        del self.snippets[:-MOST_SNIPPETS]  # what was new early on is common

    def adopt(self, function: Function) -> None:
        """Every expression that a corpus case stores or returns."""
        results = (
            each for each in function.instructions if each.op.name in ("store", "ret") and each.operands
        )
        self.snippets += filter(None, (lift(function, each) for each in results))

    def mutant(self, seed: int) -> Mutant | None:
        if len(self.snippets) < _PARENTS:
            return None
        newer = self.snippets[len(self.snippets) // 2 :] if len(self.snippets) > 256 else self.snippets
        return Mutant(seed, tuple(self._rng.choices(newer, k=_PARENTS)))

    def as_ir(self) -> str:
        """The expressions as plain functions."""
        return "\n".join(print_function(each.as_function(f"e{n}")) for n, each in enumerate(self.snippets))

    def restore(self, ir: str, seen: Iterable[int]) -> None:
        for function in parse(ir).functions.values():
            if isinstance(function, Function):
                self.adopt(function)
        self.seen.update(seen)
