"""A campaign's folder: `summary.json`, `reproducers/<id>/`, `pending/` for what is not reduced yet, and
`flaky/` for what a GPU showed but did not repeat."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from fuzzer.campaign.feedback import Pool
from fuzzer.campaign.summary import Summary
from fuzzer.campaign.work import Flaky
from fuzzer.errors import InputError
from fuzzer.ir.case import Case, print_case
from fuzzer.targets import Target
from fuzzer.triage.finding import RECORD_FILE, Finding, write_atomically


def _file_name(text: str) -> str:
    return f"{hashlib.sha256(text.encode()).hexdigest()[:12]}.ll"


class Folder:
    def __init__(self, path: Path) -> None:
        self._reproducers, self._pending, self._summary = (
            path / "reproducers",
            path / "pending",
            path / "summary.json",
        )
        self._flaky = path / "flaky"
        self._corpus = path / "corpus" / "expressions.ll", path / "corpus" / "features.json"
        try:
            self._reproducers.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder {path}: {error.strerror}") from None
        self.earlier = frozenset(record.parent.name for record in self._reproducers.glob(f"*/{RECORD_FILE}"))
        """What earlier runs found. Their folders are left as they are."""
        self.left_over = sorted(self._pending.glob("*.ll"))

    def save_finding(self, finding: Finding) -> None:
        if finding.id not in self.earlier:
            finding.save(self._reproducers / finding.id)

    def load_pool(self, pool: Pool) -> None:
        if all(path.exists() for path in self._corpus):
            try:
                pool.restore(*(path.read_text(encoding="utf-8") for path in self._corpus))
            except (InputError, ValueError, KeyError, TypeError) as error:
                raise InputError(
                    f"{self._corpus[0].parent} is damaged, and can be deleted: {error}"
                ) from None

    def save_pool(self, pool: Pool) -> None:
        for path, text in zip(self._corpus, pool.as_texts(), strict=True):
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, text)

    def save_summary(self, summary: Summary) -> None:
        write_atomically(self._summary, json.dumps(summary.as_json(), indent=2) + "\n")

    def save_flaky(self, flaky: Flaky, target: Target) -> dict[str, str]:
        """Gives its entry for the summary."""
        text = print_case(flaky.case, target, f"flaky {flaky.verdict} ({flaky.kind})")
        self._flaky.mkdir(exist_ok=True)
        write_atomically(self._flaky / _file_name(text), text)
        facts = {name: getattr(flaky, name) for name in ("verdict", "kind", "message", "origin")}
        return {"file": f"{self._flaky.name}/{_file_name(text)}", **facts}

    def save_pending(self, cases: Iterable[Case], target: Target, replayed: Iterable[Path]) -> None:
        """Store unreduced cases for the next run, in place of those that this one has `replayed`."""
        texts = (print_case(case, target) for case in cases)
        files = {self._pending / _file_name(text): text for text in texts}
        for path, text in files.items():
            self._pending.mkdir(exist_ok=True)
            write_atomically(path, text)
        for path in set(replayed) - files.keys():
            path.unlink(missing_ok=True)
