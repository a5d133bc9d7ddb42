"""Code as a graph of terms, whether it is IR or a selection DAG, and the rewrite between two such graphs."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_lowercase

INPUT, CONSTANT, EFFECTS, REGISTER = "input", "constant", "effects", "register"
_PIECES = re.compile(
    r"bitcast|freeze|result|Assert\w+|any_extend|extract(element|value|_vector_elt|_subvector)"
)
_GATHERS = re.compile(
    r"insert(element|value|_vector_elt|_subvector)|shufflevector|vector_shuffle|BUILD_VECTOR|concat_vectors"
    r"|scalar_to_vector|build_pair"
)
_UNPACKS = ("truncate", "srl", "ptradd")
"""With these the back end also takes a small argument out of a word."""
_MOST_NAMED = 6
_LONGEST_SIDE = 90


@dataclass(frozen=True, eq=False)
class Term:
    op: str
    type: str
    """As a DAG spells it, such as `f32` or `v2i16`."""
    operands: tuple["Term", ...] = ()
    detail: str = ""
    """Whatever else tells it from others: flags, a predicate, a constant's value, an argument's name."""
    name: str = ""
    text: str = field(default="", repr=False)
    """The line that defines it."""

    @cached_property
    def key(self) -> int:
        """Equal for terms that compute the same in the same way, whatever they are called."""
        return hash((self.op, self.type, self.detail, *(each.key for each in self.operands)))

    @cached_property
    def source(self) -> int | None:
        """The key of the argument, the load or the register that it is, or is only a piece of."""
        if self.op in (INPUT, "load", REGISTER):
            return self.key
        if _PIECES.fullmatch(self.op) or self.op in _UNPACKS:
            sources = {each.source for each in self.operands if each.op != CONSTANT}
        else:
            sources = {each.source for each in self.operands} if self.moves else set()
        return sources.pop() if len(sources) == 1 else None

    @property
    def moves(self) -> bool:
        return bool(_PIECES.fullmatch(self.op) or _GATHERS.fullmatch(self.op))

    @property
    def computes(self) -> bool:
        return self.op != CONSTANT and self.source is None

    @property
    def short_op(self) -> str:
        return self.op.rpartition("::")[2]


def walk(roots: Iterable[Term], enter: Callable[[Term], bool] = lambda _: True) -> list[Term]:
    """Each term once, after its operands. One that is not to be entered is left out, with what is below."""
    found: dict[int, Term] = {}

    def visit(term: Term) -> None:
        if term.key not in found and enter(term):
            for operand in term.operands:
                visit(operand)
            found[term.key] = term

    for root in roots:
        visit(root)
    return list(found.values())


def prominent(terms: Sequence[Term]) -> list[Term]:
    """Those that do more than move values, if any does."""
    return [each for each in terms if not each.moves] or list(terms)


@dataclass(frozen=True)
class Rewrite:
    """A compiler put `new` in the place of `old`."""

    language: str
    old: Term
    removed: list[Term]
    """`old`, and the terms below it that went too."""
    new: Term | None = None
    """None where that is an expansion or an `instruction`."""
    added: list[Term] = field(default_factory=list)
    instruction: str = ""

    @property
    def line(self) -> str:
        names: dict[int, str] = {}
        old = _spelled(self.old, self.removed, names)
        if self.new:
            return f"{old} -> {_spelled(self.new, self.added, names)}"
        ops = list(dict.fromkeys(each.short_op for each in prominent(self.added)))
        listed = ", ".join([*ops[:_MOST_NAMED], *(["..."] if ops[_MOST_NAMED:] else [])])
        return f"{old} -> {self.instruction or listed or 'no instruction'}"

    @property
    def before(self) -> str:
        """With the definitions of what it read, since a compiler often goes by those."""
        read = [operand for each in self.removed for operand in each.operands if operand.computes]
        shown = {each.key for each in (*read, *self.removed)}
        return _lines(each for each in walk([self.old]) if each.key in shown)

    @property
    def after(self) -> str:
        if self.added or not self.new:
            return _lines(self.added)
        return f"; each use of {self.old.name} now reads {self.new.name or self.new.detail}"


def _lines(terms: Iterable[Term]) -> str:
    return "\n".join(dict.fromkeys(each.text for each in terms if each.text))


def _spelled(root: Term, shown: list[Term], names: dict[int, str]) -> str:
    """As nested calls, as deep as fits. A term that is not shown is a letter, the same on both sides."""
    keys = {each.key for each in shown}

    def spell(term: Term, depth: int) -> str:
        if term.op == CONSTANT:
            return term.detail
        if term.key not in keys:
            return names.setdefault(term.key, (ascii_lowercase[23:] + ascii_lowercase)[len(names) % 26])
        op = " ".join(filter(None, (term.short_op, term.detail)))
        return f"{op}({', '.join(spell(each, depth - 1) for each in term.operands) if depth else '...'})"

    return next(
        (text for depth in (4, 3, 2, 1) if len(text := spell(root, depth)) <= _LONGEST_SIDE), spell(root, 0)
    )


def rewrite_between(before: Term, after: Term, language: str) -> Rewrite | None:
    """The smallest one that explains the whole difference."""
    if before.key == after.key:
        return None
    old, new = _changed(before, after, {})
    if old.op == EFFECTS:
        return replacement(
            walk(before.operands), walk(after.operands), language, lambda t: (t.op, t.type, t.detail)
        )
    kept = {each.key for each in walk([old])} & {each.key for each in walk([new])}

    def own(root: Term) -> list[Term]:
        """A rewrite may wrap what it replaces, which is then its own operand."""
        return walk([root], lambda each: (each.computes and each.key not in kept) or each is old)

    return Rewrite(language, old, own(old), new, own(new))


def replacement(
    before: Sequence[Term], after: Sequence[Term], language: str, sort: Callable[[Term], object]
) -> Rewrite | None:
    """Where two graphs cannot be laid over each other: the terms of each `sort` that only one of them has or,
    if that leaves nothing new, those of which it has more."""
    removed, added = (
        [each for each in own if each.computes and sort(each) not in set(map(sort, others))]
        for own, others in ((before, after), (after, before))
    )
    if not added:
        surplus = Counter(map(sort, after)) - Counter(map(sort, before))
        added = [next(each for each in after if sort(each) == kind) for kind in surplus]
        added = [each for each in added if each.computes]
    values = [each for each in removed if each.op not in ("store", "getelementptr")]
    return (
        Rewrite(language, prominent(values or removed)[-1], values or removed, None, added)
        if removed
        else None
    )


def _changed(old: Term, new: Term, seen: dict[tuple[int, int], tuple[Term, Term]]) -> tuple[Term, Term]:
    """Descends for as long as the terms differ only through one pair of terms below them."""
    if (old.key, new.key) not in seen:
        below = {}
        if (old.op, old.type, old.detail, len(old.operands)) == (
            new.op,
            new.type,
            new.detail,
            len(new.operands),
        ):
            differing = ((a, b) for a, b in zip(old.operands, new.operands, strict=True) if a.key != b.key)
            below = {(a.key, b.key): (a, b) for a, b in (_changed(*pair, seen) for pair in differing)}
        only = next(iter(below.values())) if len(below) == 1 else None
        is_below = only and only[0].computes and not _is_compared_alike(old, *only)
        seen[old.key, new.key] = only if only and is_below else (old, new)
    return seen[old.key, new.key]


def _is_compared_alike(reader: Term, old: Term, new: Term) -> bool:
    """A test for NaN takes zero for an operand that it believes to be a number. That rewrites the test."""
    is_nan_test = reader.op in ("fcmp", "setcc") and reader.detail.split()[0] in ("ord", "uno", "o", "uo")
    return is_nan_test and new.op == CONSTANT and any(each.op != CONSTANT for each in old.operands)
