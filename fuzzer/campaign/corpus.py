"""A folder of IR that a campaign starts from: its cases, and the mutants that are made of them."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from fuzzer import shipped
from fuzzer.campaign.tasks import Mutant, StoredCase, Variant
from fuzzer.errors import InputError
from fuzzer.generate import Snippet, snippets_in
from fuzzer.ir.case import Case
from fuzzer.ir.model import Function
from fuzzer.loading import load_cases
from fuzzer.loading.formats import files_in
from fuzzer.loading.linking import compilable

_PARENTS = 24
_MOST_SNIPPETS, _MOST_IN_ORDER = 50_000, 100
_PLANNING_SECONDS = 20.0
_CANDIDATES = 3
"""Of so many cases the shortest is mutated, so that one huge kernel does not take all the time."""


class Corpus:
    """Files are read as their cases are needed. Those of a large folder come in an order drawn from the seed,
    so that each run starts from others."""

    def __init__(
        self, folder: Path | None, seed: int, on_notice: Callable[[str], None] = lambda _: None
    ) -> None:
        if folder and not folder.is_dir():
            raise InputError(f"--corpus {folder}: there is no such folder")
        self._rng, self._on_notice = Random(seed), on_notice
        self._unread = files_in(folder)[::-1] if folder else []
        if len(self._unread) > _MOST_IN_ORDER:
            self._rng.shuffle(self._unread)
        # Mutants of the shipped cases would mostly show their own bugs again.
        self._mutates = folder != shipped.CORPUS
        self._cases: list[StoredCase] = []
        self._snippets: list[Snippet] = []
        self._seen: set[int] = set()
        errors = []
        while self._unread and not self._cases:
            errors += self._read_one()
        if errors and not self._cases:
            raise InputError(errors[0])
        for error in errors:
            self._pass_over(error)

    def __iter__(self) -> Iterator[StoredCase]:
        position = 0
        while position < len(self._cases) or self._unread:
            if position < len(self._cases):
                yield self._cases[position]
                position += 1
            else:
                for error in self._read_one():
                    self._pass_over(error)

    def _pass_over(self, error: str) -> None:
        self._on_notice(f"{error}; the corpus goes on without it")

    def _read_one(self) -> list[str]:
        """Gives what is wrong with the file, if anything."""
        path = self._unread.pop()
        try:
            loaded = load_cases(path, seconds=_PLANNING_SECONDS).values()
        except InputError as error:
            return [f"{path}: {error}"]
        for case in (each for each in map(compilable, loaded) if isinstance(each, Case)):
            self._cases.append(StoredCase("corpus", path, case))
            for function in (case.kernel, *case.kernel.used_helpers) if self._mutates else ():
                self.adopt(function)
        return []

    def adopt(self, function: Function) -> None:
        for snippet in snippets_in(function):
            if (key := snippet.key) not in self._seen and len(self._seen) < _MOST_SNIPPETS:
                self._seen.add(key)
                self._snippets.append(snippet)

    def mutant(self, seed: int) -> Mutant | None:
        return Mutant(seed, tuple(self._rng.choices(self._snippets, k=_PARENTS))) if self._snippets else None

    def variant(self, seed: int) -> Variant | None:
        if not (self._mutates and self._cases):
            return None
        candidates = self._rng.choices(self._cases, k=_CANDIDATES)
        parent = min(candidates, key=lambda each: len(each.case.kernel.definitions))
        is_modelled = not (parent.case.source and parent.case.source.obstacle)
        return Variant(seed, parent.path, parent.case) if is_modelled else None
