"""When two signatures are those of one bug."""

import re
from collections.abc import Sequence

from fuzzer.findings.record import Signature
from fuzzer.oracle.enclosing import LOOSE_FLAGS
from fuzzer.triage.cause.blame import BACK_END
from fuzzer.triage.cause.signature import ASSUMPTIONS, EFFECTS, FOLDS, FORMAT, HUGE
from fuzzer.triage.shape import CIRCUMSTANCES

_LICENCES = {"contract", *LOOSE_FLAGS}
_CONDITIONS_OF_BELIEFS = {"nsz", "bf16", "flush", "no-ieee"}


def _loosely(words: Sequence[str]) -> set[str]:
    """A rewrite that puts one of those flags where it does not belong copies them all."""
    return {"licence" if each in _LICENCES else each for each in words}


def _is_same_rewrite(known: Signature, new: Signature) -> bool:
    """A sound test of a sign or a class goes wrong on a false belief, so there the makers count too."""
    makers = {each for each in known.tests if not FORMAT.fullmatch(each)}
    # An instruction may take in several others at once, and the one that the known bug needs is among `has`.
    names = {each.rewrite.partition(FOLDS)[:2] for each in (known, new)}
    has_all = _loosely(known.needs) <= _loosely(new.has) or _differ_only_in_assumptions(known, new)
    return len(names) == 1 and has_all and makers <= {*new.tests}


def _differ_only_in_assumptions(known: Signature, new: Signature) -> bool:
    """A fold that waits for some flags may learn as much from its context. That is not why it goes wrong."""
    own, others = ({*each.needs} for each in (known, new))
    return bool(others & ASSUMPTIONS) and own ^ others <= ASSUMPTIONS


def _as_analysed(makers: Sequence[str]) -> set[str]:
    """One piece of code works out the classes of sums and of differences."""
    return {"fadd" if each == "fsub" else each for each in makers}


def agrees_in_rewrite(known: Signature, new: Signature) -> bool:
    """What an analysis gets wrong about a value misleads every rewrite that asks it."""
    is_same_belief = bool(known.trusts) and _as_analysed(known.trusts) <= _as_analysed(new.tests)
    is_same_belief = is_same_belief or _misjudge_one_operation(known, new)
    return known.place == new.place and (_is_same_rewrite(known, new) or is_same_belief)


def _misjudge_one_operation(known: Signature, new: Signature) -> bool:
    """To the same effect. Whatever is below that operation may only have told the analysis something true."""

    def belief(each: Signature) -> set[str]:
        # A test that is replaced by its answer rests on nothing but a belief.
        trusted = each.tests if each.rewrite.endswith("into a constant") else each.trusts
        tested = {word.removeprefix("of ") for word in each.needs}.intersection(trusted)
        conditions = _CONDITIONS_OF_BELIEFS.intersection((*each.needs, *trusted))
        return tested and {*tested, *conditions, each.effect}

    return bool(belief(known)) and belief(known) == belief(new)


def _is_same_place(known: Signature, new: Signature) -> bool:
    """A rewrite that every target shares is one back end's where it could not be found."""
    is_shared = known.place == BACK_END and BACK_END in new.place and "gisel" not in new.place
    return is_shared or known.place == new.place


def agrees_in_shape(known: Signature, new: Signature, slack: int = 0) -> bool:
    """`slack` is how many more words the new shape may have, for whatever reads the wrong value."""
    common, differing = {*known.shape} & {*new.shape}, {*known.shape} ^ {*new.shape}
    names = {each.rewrite or each.guess for each in (known, new)}
    # Had it been a rewrite that can be checked, it would most likely have been found in both.
    slack = 0 if (known.rewrite or new.rewrite) and len(names) > 1 else slack
    is_known_and_more = common == {*known.shape} and len(differing) <= (0 if len(names - {""}) > 1 else slack)
    # Of two long shapes, either may have kept an operation that the other did without.
    fits = is_known_and_more or len(differing) <= slack <= len(common) / 2
    is_as_plain = differing.isdisjoint({*CIRCUMSTANCES, HUGE})
    effects = {EFFECTS.get(each.effect, each.effect) for each in (known, new)}
    return fits and is_as_plain and _is_same_place(known, new) and len(effects) == 1


def sets_off(trigger: Sequence[str], known: Signature, new: Signature) -> bool:
    """A trigger is some regular expressions, each for a word of the new case's `code` or `shape`."""
    is_there = all(any(re.fullmatch(wanted, word) for word in (*new.code, *new.shape)) for wanted in trigger)
    needs_other_lanes = "lanes" in new.shape and "lanes" not in known.shape
    return is_there and _is_same_place(known, new) and not needs_other_lanes


def closeness(known: Signature, new: Signature) -> tuple[int, ...]:
    """Of several that agree, the closest names the bug."""
    by_rewrite = bool(known.rewrite and new.rewrite)
    needs = known.needs if by_rewrite else known.shape
    return (
        by_rewrite,
        len({*known.tests} & {*new.tests}),
        by_rewrite and _is_same_rewrite(known, new),
        len(needs),
        known.effect == new.effect,
        -len({*known.shape} ^ {*new.shape}),
    )
