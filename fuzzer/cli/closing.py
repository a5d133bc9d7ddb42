"""The tables that end a `fuzz check` of several functions."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from rich.text import Text

from fuzzer.checking.reasons import Unjudged, commonest
from fuzzer.cli.terminal import counted, line_of, verdict_text
from fuzzer.judge import Verdict

_MOST_REASONS = 10
_LONGEST_REASON = 200
_VERDICT_WIDTH = max(map(len, Verdict))


def closing_lines(verdicts: Counter[Verdict], unjudged: Sequence[Unjudged]) -> Iterator[Text]:
    """The last is the one that scripts read."""
    seen, total = [each for each in Verdict if verdicts[each]], verdicts.total()
    yield line_of()
    yield line_of(f"{'verdict':<{_VERDICT_WIDTH}}  functions   share")
    for each in seen:
        yield _row(each, verdicts[each], f"{verdicts[each] / total:6.1%}")
    if reasons := commonest(unjudged):
        yield line_of()
        yield line_of(f"{'not judged':<{_VERDICT_WIDTH}}  functions  commonest reasons")
    for reason in reasons[:_MOST_REASONS]:
        yield _row(reason.verdict, reason.functions, textwrap.shorten(reason.text, _LONGEST_REASON))
        yield line_of(f"{'':<{_VERDICT_WIDTH + 15}}as in {reason.example}")
    if rest := reasons[_MOST_REASONS:]:
        functions = sum(each.functions for each in rest)
        yield line_of(f"{'':<{_VERDICT_WIDTH}}  {functions:>9,}  for {counted(len(rest), 'other reason')}")
    yield line_of()
    yield line_of(", ".join(f"{verdicts[each]} {each}" for each in seen))


def _row(verdict: Verdict, functions: int, rest: str) -> Text:
    return line_of(verdict_text(verdict), f"{'':<{_VERDICT_WIDTH - len(verdict)}}  {functions:>9,}  {rest}")
