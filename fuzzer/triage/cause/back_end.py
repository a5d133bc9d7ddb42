"""The pass of the back end that goes wrong: one on IR, instruction selection, or one on machine code."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import takewhile

from fuzzer.devices.audit.breach import HAZARD, MISSING_WAIT, Breach
from fuzzer.devices.audit.hazards.table import STALE_READS
from fuzzer.devices.emulator import Step
from fuzzer.errors import FuzzError
from fuzzer.judge import Judgement
from fuzzer.judge.encoding import ENCODING
from fuzzer.triage.cause.instructions import rewrite_of_instructions
from fuzzer.triage.cause.located import Located, after_last_right, between_modules, definitions, first_count
from fuzzer.triage.cause.misfits import Dump, first_misfit
from fuzzer.triage.cause.selection_dag import SelectionDag
from fuzzer.triage.cause.subject import Subject

_DUMP = re.compile(r"^(?:[#;] )?\*\*\* IR Dump After (.+) \((\S+)\) \*\*\*.*\n", re.MULTILINE)
_OPTIONAL = re.compile(r"^BISECT: running pass \(\d+\) (.+) on ", re.MULTILINE)
_PAST_THE_ORACLE = re.compile(r"# Machine code|call .*@llvm\.amdgcn\.(if|loop|kernarg)\b")
_SELECTS = re.compile(r"isel|Instruction ?Select|instruction-select")
_INVALID = re.compile(r"^# After (.+)\n(?s:.*)Bad machine code", re.MULTILINE)
_KEEPERS = {MISSING_WAIT: "si-insert-waitcnts", HAZARD: "post-RA-hazard-rec"}
_STALE_PAIRS = [each for each in STALE_READS if each.family == "rdna4"]
_KEEPER_OF_SGPRS = "amdgpu-wait-sgpr-hazards"
"""It keeps those, in a release that has it."""
_KEEP_ARGUMENTS = "-amdgpu-ir-lower-kernel-arguments=0"
"""Once they are loads from a segment, the oracle cannot run the IR."""


def dumps_in(log: str) -> list[Dump]:
    parts = _DUMP.split(log)
    return list(zip(parts[1::3], parts[2::3], parts[3::3], strict=True))


class BackEnd:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._builds: dict[int, Judgement | None] = {}

    def search(self) -> Located | None:
        """Takes the first answer that is checked. An unchecked one stands only if no later pass has one."""
        subject = self._subject
        dag, guess = SelectionDag(subject), None
        if not dag.first_wrong:
            guess = self._in_ir()
        if dag.first_wrong < len(dag.dags) and not guess:
            guess = dag.before_selection()
        if (guess and guess.checked) or subject.target.is_nvidia:
            return guess
        if subject.target.is_rdna and (misfit := first_misfit(self._dumps)):
            return Located(misfit.pass_name, misfit=misfit)
        optional = self._in_optional_passes()
        if optional and optional.checked:
            return optional
        if optional and guess and any(guess.texts) and not guess.rewrite:
            guess = None  # the oracle lost track at that pass on IR, and the code is still right after it
        if not optional and dag.dags and dag.first_wrong == len(dag.dags):
            guess = dag.selection(self._steps(self._built(self._through_selection)))
        if guess and (guess.checked or not subject.level.global_isel):
            return guess
        # Within one block, the passes that are left do little but pass the selector's choice on. Across
        # blocks, lanes go wrong as often through masks and spills.
        by_elimination = Located(subject.selector) if len(subject.optimized_kernel.blocks) == 1 else None
        return self._first_invalid() or optional or by_elimination

    def search_breach(self, breach: Breach) -> tuple[Located | None, str]:
        """With the pass that exposes it. One pass is there to keep each sort of rule, and has failed to
        unless a later one undoes its work."""
        if breach.kind == ENCODING:
            return Located("MC code emitter"), ""
        keeper, optional = _KEEPERS.get(breach.kind), self._in_optional_passes()
        order = [name for _, name, _ in self._dumps]
        if _KEEPER_OF_SGPRS in order and any(breach.rule == each.name for each in _STALE_PAIRS):
            keeper = _KEEPER_OF_SGPRS
        later = order[order.index(keeper) + 1 :] if keeper in order else []
        if optional and (not keeper or optional.pass_name in later):
            return Located(optional.pass_name), ""
        return Located(keeper) if keeper else self._first_invalid(), optional.pass_name if optional else ""

    @cached_property
    def _dumps(self) -> list[Dump]:
        keep = [] if self._subject.target.is_nvidia else [_KEEP_ARGUMENTS]
        return dumps_in(self._subject.trace("-print-after-all", "-print-module-scope", *keep).log)

    def _in_ir(self) -> Located | None:
        subject = self._subject
        modules, unseen = [("", subject.optimized)], ""
        for _, name, text in takewhile(lambda dump: not _PAST_THE_ORACLE.search(dump[2]), self._dumps):
            # A pass on regions prints no whole module, so what it changes shows after the next.
            if not definitions(text):
                unseen = name
                continue
            if definitions(text) != definitions(modules[-1][1]):
                modules.append((unseen or name, text))
            unseen = ""
        at = after_last_right([subject.reading(text) for _, text in modules])
        if not 0 < at < len(modules):
            return None
        return between_modules(subject, modules[at][0], modules[at - 1][1], modules[at][1])

    @cached_property
    def _optional(self) -> list[str]:
        """The passes that `-opt-bisect-limit` counts, by their names or, in an older LLVM, their titles."""
        return _OPTIONAL.findall(self._subject.trace("-opt-bisect-limit=100000").log)

    @cached_property
    def _through_selection(self) -> int:
        """The limit that runs every pass up to instruction selection, and none that is optional after it."""
        selecting = (at for at, name in enumerate(self._optional, 1) if _SELECTS.search(name))
        return next(selecting, 0)

    def _built(self, limit: int) -> Judgement | None:
        """None if the passes that are left cannot do without those that are not."""
        if limit not in self._builds:
            try:
                self._builds[limit] = self._subject.built(f"-opt-bisect-limit={limit}")
            except FuzzError:
                self._builds[limit] = None
        return self._builds[limit]

    def _named(self, title: str) -> str:
        return (
            next((name for said, name, _ in self._dumps if said == title), title) if " " in title else title
        )

    def _goes_wrong(self, limit: int) -> bool:
        built = self._built(limit)
        with suppress(FuzzError):
            return bool(built and self._subject.goes_wrong(built))
        return False

    def _in_optional_passes(self) -> Located | None:
        """Unchecked if it leaves the instructions behind the result alone: it may only expose another."""
        first, last = self._through_selection, len(self._optional)
        if not first or self._goes_wrong(first) or not self._goes_wrong(last):
            return None
        limit = first_count(first + 1, last, self._goes_wrong)
        name = self._named(self._optional[limit - 1])
        before, after = self._steps(self._built(limit - 1)), self._steps(self._built(limit))
        if rewrite := rewrite_of_instructions(before, after):
            return Located(name, rewrite=rewrite, checked=True)
        return Located(name)

    def _steps(self, built: Judgement | None) -> Sequence[Step]:
        """The emulator's, that lead to the symptom's place."""
        focus = self._subject.focus
        with suppress(FuzzError):
            if focus.symptom.spot:
                return (built or focus.judgement).trace(focus.symptom.spot, self._subject.level.name)
        return ()

    def _first_invalid(self) -> Located | None:
        """The pass after which LLVM's own verifier rejects the machine code."""
        found = _INVALID.search(self._subject.trace("-verify-machineinstrs").log)
        if not found:
            return None
        return Located(
            self._subject.selector if _SELECTS.search(found[1]) else self._named(found[1]), "verifier"
        )
