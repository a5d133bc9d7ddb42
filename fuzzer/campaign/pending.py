"""`pending/`: each miscompile and crash is on disk from when it is seen until it is explained."""

import re
from collections.abc import Sequence
from pathlib import Path

from fuzzer.campaign.backlog import EXAMPLES
from fuzzer.campaign.folder import Folder, file_name
from fuzzer.campaign.tasks import Suspect
from fuzzer.ir.case import print_case
from fuzzer.workers import Cell

_NAME = re.compile(r"([0-9a-f]{8})-[0-9a-f]{12}\.ll")


class Pending:
    def __init__(self, folder: Folder, cells: Sequence[Cell]) -> None:
        self._folder, self._path = folder, folder.path / "pending"
        self._held: dict[Suspect, tuple[Cell, Path]] = {}
        self._left_over: dict[Path, Cell] = {}
        """An earlier run's files that this one has not judged yet. Other cells' are left alone."""
        by_key = {cell.key: cell for cell in cells}
        for path in sorted(self._path.glob("*.ll")):
            if cell := by_key.get(named[1]) if (named := _NAME.fullmatch(path.name)) else cells[0]:
                self._left_over[path] = cell

    def left_over(self, cell: Cell) -> list[Path]:
        return [path for path, owner in self._left_over.items() if owner == cell]

    def hold(self, suspect: Suspect, cell: Cell) -> None:
        """The suspects of one case share its file. Of divergences it keeps a few, and only for a gate."""
        if not suspect.is_grave and (not cell.baseline or len(self._held) - self.grave >= EXAMPLES):
            return
        path = next((path for each, (_, path) in self._held.items() if each.whole is suspect.whole), None)
        if not path:
            text = print_case(suspect.whole, cell.target, f"unreduced, from {suspect.origin}")
            path = self._path / f"{cell.key}-{file_name(text)}"
            self._folder.write(path, text)
        self._held[suspect] = cell, path

    @property
    def grave(self) -> int:
        """How many miscompiles and crashes it holds."""
        return sum(each.is_grave for each in self._held)

    def release(self, suspect: Suspect) -> None:
        if held := self._held.pop(suspect, None):
            self._sweep(held[1])

    def judged(self, path: Path) -> None:
        del self._left_over[path]
        self._sweep(path)

    def pass_over(self, path: Path, error: Exception) -> None:
        del self._left_over[path]
        self._folder.pass_over(path, str(error))

    def _sweep(self, path: Path) -> None:
        if path not in self._left_over and all(path != other for _, other in self._held.values()):
            path.unlink(missing_ok=True)

    def listed(self) -> list[dict[str, str | None]]:
        """For the summary. Of a file that this run had no time to open, only the name is known."""
        files: dict[Path, tuple[Cell, Suspect | None]] = {p: (c, None) for p, c in self._left_over.items()}
        gravest_last = sorted(self._held.items(), key=lambda each: -each[0].goal.verdict.rank)
        files |= {path: (cell, suspect) for suspect, (cell, path) in gravest_last}
        return [
            {
                "file": f"{self._path.name}/{path.name}",
                "verdict": suspect.goal.verdict if suspect else None,
                "kind": suspect.goal.kind if suspect else None,
                "origin": suspect.origin if suspect else None,
                "cell": cell.name,
                "replay": cell.replay(path),
            }
            for path, (cell, suspect) in files.items()
        ]
