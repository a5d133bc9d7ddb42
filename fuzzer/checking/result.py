"""A verdict as the commands report it: with its blame, its bug, and whether it is known."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from fuzzer.checking.exhaustive import Coverage
from fuzzer.checking.naming import name_bug
from fuzzer.checking.nan_origin import nan_origin
from fuzzer.findings.bugs import Bug
from fuzzer.judge import Judgement, Verdict
from fuzzer.judge.judgement import percent
from fuzzer.timeout import TimedOut, time_limit
from fuzzer.triage.cause.blame import Blame, blame
from fuzzer.triage.cause.known import Known
from fuzzer.triage.focus import Focus
from fuzzer.triage.writeup.ranking import Ranking, first_ranking


@dataclass(frozen=True)
class Result:
    """The verdict on one function, or on a file that could not be read."""

    file: Path
    function: str | None
    verdict: Verdict
    message: str
    judgement: Judgement | None = None
    blame: Blame | None = None
    known: bool = False
    """Every finding in it that the gate covers is a known one."""
    bad_input: bool = False
    ranking: Ranking | None = None
    """What the first difference in a NaN's sign does to a top-k."""
    bug: Bug | None = None
    """The known bug behind a miscompile or crash. Of several, it is the one that `message` is about."""
    coverage: Coverage | None = None
    """Of an exhaustive search, if one started."""

    @property
    def inputs_tried(self) -> int:
        if self.coverage:
            return self.coverage.tried
        return self.judgement.case.inputs_tried if self.judgement else 0

    @property
    def exhaustive(self) -> bool:
        """Whether every value of the open inputs was tried."""
        return self.coverage is not None and self.coverage.tried == self.coverage.total

    @property
    def kind(self) -> str | None:
        return self.judgement.kind if self.judgement else None

    def fails(self, fail_on: Verdict) -> bool:
        return self.verdict.fails(fail_on) and not self.known

    @property
    def is_incomplete(self) -> bool:
        """A finding that does not fail the gate is no excuse for a level that could not be judged."""
        return self.judgement is None or self.judgement.obstacle is not None

    def __repr__(self) -> str:
        place = f"{self.file} @{self.function}" if self.function else self.file
        kind = f" ({self.kind})" if self.kind and self.verdict is not Verdict.CRASH else ""
        obstacle = self.judgement.obstacle if self.judgement and self.judgement.symptoms else None
        device = self.judgement.setup.device if self.judgement and self.judgement.executions else None
        emulated = " [emulated]" if device and device.target is None else ""
        emulated += " [simulated]" if device and device.simulated else ""
        also = f"; {obstacle[1]}" if obstacle else ""
        if self.judgement and self.verdict is Verdict.PASS:
            kind = f", {percent(self.judgement.judged_share)} judged"
        also += f"; bug: {self.bug.name}" if self.bug else ""
        return f"{place}: {self.verdict}{kind}: {self.message}{also}{emulated}"

    def as_json(self, with_words: bool = True) -> dict[str, Any]:
        """`with_words` adds the buffers that the kernel stores to."""
        judgement = self.judgement
        fields = {
            "file": str(self.file),
            "function": self.function,
            "verdict": self.verdict,
            "kind": self.kind,
            "message": self.message,
            "known": self.known,
            "bug": self.bug and self.bug.as_json(),
            "flaky": bool(judgement and judgement.symptoms and judgement.symptoms[0].flaky),
            "bad_input": self.bad_input,
            **(judgement.setup.as_json() if judgement else dict.fromkeys(("target", "toolchain", "device"))),
            "inputs_tried": self.inputs_tried,
            "exhaustive": self.exhaustive,
            "judged": judgement.judged if judgement else 0,
            "bounded": judgement.bounded if judgement else 0,
            "unjudged": judgement.unjudged if judgement else 0,
            "unspecified": judgement.unspecified if judgement else 0,
            "judged_share": judgement.judged_share if judgement else 0.0,
            "unjudged_because": judgement.unjudged_because if judgement else [],
            "notes": judgement.notes if judgement else [],
            "blame": self.blame.as_json() if self.blame else None,
            "topk": self.ranking.as_json() if self.ranking else None,
            "unverified": self.unverified,
            "encoding_checked": bool(judgement and judgement.encoding_checked),
        }
        if not with_words:
            return fields
        return fields | {
            "expected": judgement.words() if judgement else [],
            "outputs": {level: judgement.words(level) for level in judgement.executions} if judgement else {},
        }

    @property
    def unverified(self) -> list[str]:
        """The emulator's unconfirmed hardware rules that the verdict rests on."""
        if not self.judgement or self.judgement.setup.device.target:
            return []
        return self.blame.unverified if self.blame and self.blame.culprits else self.judgement.unverified

    def explained(
        self, known: Known | None, fail_on: Verdict, seconds: float = math.inf, with_bug: bool = True
    ) -> "Result":
        """A finding stands without its blame, or its bug, if that takes more than `seconds`."""
        if not (judgement := self.judgement):
            return self
        with suppress(TimedOut), time_limit(seconds):
            if note := nan_origin(judgement):
                judgement.case = replace(judgement.case, notes=(*judgement.case.notes, note))
        if not judgement.symptoms:
            return self
        blamed = None
        with suppress(TimedOut), time_limit(seconds):
            blamed = blame(Focus.on(judgement, judgement.symptoms[0]))
        ranking, naming = first_ranking(judgement), name_bug(judgement, seconds, known, fail_on, with_bug)
        if naming.notes:
            judgement.case = replace(judgement.case, notes=(*judgement.case.notes, *naming.notes))
        return replace(self, blame=blamed, known=naming.known, ranking=ranking, bug=naming.bug)
