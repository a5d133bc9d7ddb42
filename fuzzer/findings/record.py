"""`finding.json` and `evidence.json`. People write the first by hand too, so any field may be absent."""

from enum import StrEnum
from pathlib import Path
from typing import Self

from pydantic import Field

from fuzzer.devices.emulator import DISPUTES
from fuzzer.judge import Verdict
from fuzzer.judge.bench import RuleEvidence
from fuzzer.records import Amount, Count, Record, StoredFile

CASE_FILE, NOTES_FILE = "reduced.ll", "NOTES.md"
RECORD_FILE, EVIDENCE_FILE = "finding.json", "evidence.json"


class Heading(Record):
    id: str = ""
    verdict: Verdict | None = None
    kind: str = ""
    title: str = ""


class Tested(Record):
    """The toolchain, the target and the device."""

    target: str = ""
    toolchain: str = ""
    toolchain_version: str = ""
    mattr: str = ""
    llc_args: list[str] = []
    opt_args: list[str] = []
    device: str = ""
    device_description: str = ""
    emulated: bool | None = None
    simulated: bool = False
    levels: list[str] = []
    """Of a finding, those that are wrong."""

    @property
    def described(self) -> str:
        """In one line."""
        extra = ([f"-mattr={self.mattr}"] if self.mattr else []) + self.llc_args + self.opt_args
        device = "emulated, not run on hardware" if self.emulated else self.device_description
        parts = (self.toolchain_version, " ".join(extra), self.target, device or self.device)
        return ", ".join(filter(None, parts))


class FirstSeen(Record):
    """How far a campaign had come when it judged the first case that showed a finding."""

    first_seen_from: str = ""
    first_seen_seconds: Amount = 0
    first_seen_cases: Count = 0
    first_seen_cpu_seconds: Amount = 0


class BlameRecord(Record):
    stage: str = ""
    level: str = ""
    first_pass: str = Field("", alias="pass")
    instruction: str = ""
    selector: str = ""


class Signature(Record):
    """What tells one cause from another. docs/triage.md says when two agree."""

    place: str = ""
    rewrite: str = ""
    """What is rewritten into what, without its operands. Empty if none is sure enough to name a bug."""
    guess: str = ""
    """The same of one that was found, but is not."""
    needs: list[str] = []
    """The operations, formats and modes that the rewrite could not do without in this case."""
    has: list[str] = []
    """Those, and the rest that it read."""
    trusts: list[str] = []
    """Of a rewrite that went only by what the compiler knew of a sign or a class: what made that value."""
    tests: list[str] = []
    """The same, of any rewrite that only reads signs or classes."""
    shape: list[str] = []
    """The operations, formats and modes of the whole reduced case, for want of a rewrite."""
    code: list[str] = []
    """Then also its mnemonics."""
    effect: str = ""


class Cause(Record):
    """The first rewrite whose output allows a result that its input did not. What is not known is None."""

    stage: str | None = None
    pass_name: str | None = Field(default=None, alias="pass")
    step: str | None = None
    """Within the pass, such as `combine`, `type legalisation` or `selection`."""
    rewrite: str | None = None
    """In one line, such as `select(setcc(x, 1.5), x, 1.5) -> x`."""
    before: str = ""
    after: str = ""
    """The IR, DAG or assembly that the rewrite took away, and what it put there."""
    language: str = ""
    """Of those two: `llvm`, `dag`, `mir` or `asm`."""
    exposed_by: list[str] = []
    """Earlier passes or rewrites that are legal, and without which the bug does not show."""
    stack: list[str] = []
    """Of a crash: the function that is most likely at fault, between its helpers and its callers."""
    checked: bool = False
    """Whether the oracle judged both sides of it. If not, it is only where the result starts to go wrong."""
    toolchain_version: str = ""
    """The compiler that was bisected, which may be llvmlite in place of the one under test."""
    signature: Signature | None = None


class Severity(StrEnum):
    """Gravest first. docs/bug-reports.md defines them."""

    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"

    @property
    def rank(self) -> int:
        return list(Severity).index(self)


class Baseline(Record):
    """The toolchain that did better, in a finding of `fuzz regress`."""

    toolchain: str = ""
    version: str = ""
    verdict: Verdict = Verdict.PASS
    function: str = ""
    message: str = ""
    """What it stored, against what is stored now."""


class FindingRecord(FirstSeen, Tested, Heading, StoredFile):
    what = "a finding's record"

    instructions: Count = 0
    message: str = ""
    blame: BlameRecord = Field(default_factory=lambda: BlameRecord.model_validate({}))
    cause: Cause | None = None
    severity: Severity | None = None
    unverified: list[str] = []
    """The emulator's unconfirmed rules that it rests on."""
    flaky: bool = False
    emulator: str | None = None
    """Whether the emulator agrees with the GPU."""
    origin: str = ""
    regressed_from: Baseline | None = None

    # A campaign adds these.
    seed: int | None = None
    campaign_seed: int | None = None
    run: str = ""
    versions: dict[str, str] = {}
    replay: str = ""
    cells: list[dict[str, str]] = []

    # Whoever files it in a ledger adds these.
    summary: str = ""
    also: list[str] = []
    """Other ids that a release has given to the same bug."""
    triggers: list[list[str]] = []
    """For a bug that no bisection reaches, as in a driver: the sets of instructions that set it off."""
    workaround: str | None = None
    """Options of `fuzz check` with which the case passes."""
    upstream: str | None = None
    """The address of the issue, or of the fix."""
    upstream_search: str = ""
    """What a search of upstream's reports found, in a sentence. Empty if none was made."""
    disputed: str = ""
    """Why a maintainer may hold that this is no bug."""

    @property
    def assumed(self) -> tuple[RuleEvidence, ...]:
        """The disputed rules that it rests on. It is a finding only with these as `Options.confirmed`."""
        return tuple(RuleEvidence(self.target, rule, True) for rule in self.unverified if rule in DISPUTES)

    @classmethod
    def read_for(cls, path: Path, *needed: str) -> Self:
        """The other fields may be damaged."""
        lost: list[str] = []
        record = cls.read(path, lost)
        for name in needed:
            if name in lost or (name in Heading.model_fields and not getattr(record, name)):
                raise cls.damaged(path, f"it has no valid `{name}`")
        return record


def recorded_ids(path: Path) -> list[str]:
    record = FindingRecord.read_for(path, "id", "also")
    return [record.id, *record.also]


class ShownBits(Record):
    bits: str = ""
    text: str = ""


class StoredBits(Record):
    """What each level stored in one place."""

    place: str = ""
    width: Count = 0
    type: str = ""
    reference: ShownBits = Field(default_factory=ShownBits)
    allowed: str = ""
    levels: dict[str, ShownBits] = {}
    wrong: list[str] = []


class AssemblyLine(Record):
    text: str = ""
    role: str = ""
    """`blamed`, or `path` for the other instructions that lead to the bits."""
    values: str = ""


class Evidence(StoredFile):
    """What the report shows beyond the record, so that it needs no toolchain."""

    what, indent = "a finding's evidence", None

    rule: str = ""
    topk: str = ""
    inputs: dict[str, str] = {}
    inputs_left_out: Count = 0
    results: StoredBits | None = None
    assembly: dict[str, list[AssemblyLine]] = {}
    commands: list[str] = []
    replay: str = ""
