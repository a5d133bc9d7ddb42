"""The JSON files of a campaign's folder, apart from its findings'. docs/campaigns.md explains the fields."""

from pydantic import Field

from fuzzer.findings.bugs import Bug
from fuzzer.findings.record import FirstSeen, Heading, Severity, Tested
from fuzzer.judge import Verdict
from fuzzer.records import Amount, Count, Record, StoredFile
from fuzzer.triage.cause.patterns import Pattern

SUMMARY_FILE = "summary.json"


class Run(Record):
    """What a folder remembers of each run."""

    started: str
    seed: int
    first_case: Count
    next_case: Count
    seconds: Amount
    cpu_seconds: Amount
    cases: Count
    verdicts: dict[str, Count]
    found: list[str]
    """The ids that it added to the folder."""


class RunsFile(StoredFile):
    what = "a list of runs"
    runs: list[Run]


class PatternsFile(StoredFile):
    what, indent = "a cell's patterns", None
    cell: str
    versions: dict[str, str]
    patterns: list[Pattern]


class CaseCounts(Record):
    cases: Count = 0
    verdicts: dict[str, Count] = {}

    @property
    def mostly_judged(self) -> bool:
        judged = sum(self.verdicts.get(verdict, 0) for verdict in Verdict if verdict.is_judged)
        return 2 * judged >= max(self.cases, 1)


class CellTotals(CaseCounts, Tested):
    name: str = ""
    cpu_seconds: dict[str, Amount] = {}
    hits: dict[str, Count] = {}


class AllRuns(CaseCounts):
    runs: Count = 0
    seconds: Amount = 0
    cpu_seconds: Amount = 0


class ResultCounts(Record):
    judged: Count = 0
    unjudged: Count = 0


class ListedFinding(FirstSeen, Heading):
    hits: Count = 0
    new: bool = False
    earlier: bool = False
    flaky: bool = False
    cells: dict[str, Count] = {}
    replay: str = ""
    severity: Severity | None = None
    bug: Bug | None = None


class ListedCase(Record):
    """An unreduced or a flaky one. Of a file that the run had no time to open, only the name is known."""

    file: str = ""
    verdict: str | None = ""
    kind: str | None = ""
    origin: str | None = ""
    message: str = ""
    cell: str = ""
    replay: str = ""


class Moment(Record):
    seconds: Amount = 0
    cases: Count = 0
    features: Count = 0
    rss_mb: Amount = 0


class SummaryFile(CaseCounts, Tested, StoredFile):
    what = "a campaign's summary"

    versions: dict[str, str] = {}
    started: str = ""
    seed: int = 0
    first_case: Count = 0
    jobs: Count = 0
    seconds: Amount = 0
    interrupted: bool = False
    finished: bool = True
    cpu_seconds: dict[str, Amount] = {}
    cases_by_source: dict[str, Count] = {}
    expressions: Count = 0
    results: ResultCounts = Field(default_factory=ResultCounts)
    unsupported: dict[str, Count] = {}
    undefined: dict[str, Count] = {}
    cells: list[CellTotals] = []
    all_runs: AllRuns = Field(default_factory=AllRuns)
    features: Count = 0
    coverage: dict[str, dict[str, Count]] = {}
    compiler_coverage: dict[str, dict[str, Count]] = {}
    pending: Count = 0
    unreduced: list[ListedCase] = []
    crowded_out: Count = 0
    known_unreplayed: Count = 0
    untriaged_divergences: Count = 0
    unrepeatable: Count = 0
    triage_errors: dict[str, Count] = {}
    findings: list[ListedFinding] = []
    flaky: list[ListedCase] = []
    timeline: list[Moment] = []
