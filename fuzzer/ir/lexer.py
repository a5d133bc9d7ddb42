"""IR text as a stream of tokens that remember their line."""

import re

from fuzzer import limits
from fuzzer.errors import InputError
from fuzzer.ir.parts import Edit

_TOKEN = re.compile(
    r"""
      ;[^\n]*                                      # comment
    | ```[^\n]*                                    # the fence around IR in a bug report
    | /\*.*?(?:\*/|\Z)
    | (?:"[^"\n]*"|[-\w$.]+):                      # label or field name
    | [%@!$c]?"[^"\n]*"
    | [-+]?\d+\.\d*(?:[eE][-+]\d)?[-\w$.]*
    | [-+%@!\#$^]?[-\w$.]+
    | \S
    """,
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_CLOSER = {"(": ")", "[": "]", "{": "}", "<": ">"}
END = ""


def without_comments(text: str, starts: tuple[str, ...] = (";", "/*", "```")) -> str:
    """Each token stays on its line."""
    return _TOKEN.sub(
        lambda each: "\n" * each[0].count("\n") if each[0].startswith(starts) else each[0], text
    )


def unquote(text: str) -> str:
    """A name or string without its quotes and `\\XX` escapes."""
    return unescape(text).decode(errors="replace") if text.startswith('"') else text


def unescape(text: str) -> bytes:
    return re.sub(
        rb"\\([0-9a-fA-F]{2}|\\)",
        lambda match: bytes.fromhex(match[1].decode()) if len(match[1]) == 2 else b"\\",
        text[1:-1].encode(errors="replace"),
    )


class Tokens:
    def __init__(self, text: str) -> None:
        self.text = text
        self._texts: list[str] = []
        self._starts: list[int] = []
        self._lines: list[int] = []
        line, counted = 1, 0
        for match in _TOKEN.finditer(text):
            token = match[0]
            if token.startswith((";", "/*", "```")):
                continue
            line, counted = line + text.count("\n", counted, match.start()), match.start()
            if len(self._texts) == limits.TOKENS:
                raise InputError(f"the IR is longer than {limits.TOKENS:,} tokens", line)
            self._texts.append(token)
            self._starts.append(counted)
            self._lines.append(line)
        self.position = 0

    @property
    def line(self) -> int:
        """Of the next token."""
        return self._lines[min(self.position, len(self._lines) - 1)] if self._lines else 1

    def span(self, first: int, text: str = "") -> Edit:
        """An edit of the tokens from the position `first` up to the next."""
        last = self.position - 1
        return Edit(self._starts[first], self._starts[last] + len(self._texts[last]), text)

    def written(self, first: int) -> Edit:
        """The same, which changes nothing."""
        start, end, _ = self.span(first)
        return Edit(start, end, self.text[start:end])

    def since(self, first: int) -> list[str]:
        return self._texts[first : self.position]

    def peek(self, ahead: int = 0) -> str:
        at = self.position + ahead
        return self._texts[at] if at < len(self._texts) else END

    def next(self) -> str:
        token = self.peek()
        if token == END:
            raise InputError("the file ends too early", self.line)
        self.position += 1
        return token

    def accept(self, token: str) -> bool:
        found = self.peek() == token
        self.position += found
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.error(f"`{token}`")

    def error(self, wanted: str) -> InputError:
        found = repr(self.peek()[:40]) if self.peek() else "the end of the file"
        return InputError(f"expected {wanted}, found {found}", self.line)

    def number(self) -> int:
        if not re.fullmatch(r"[0-9]{1,19}", self.peek()):
            raise self.error("a number")
        return int(self.next())

    def group(self) -> list[str]:
        """Consume one token, or a whole bracketed group if it opens one."""
        line, tokens = self.line, [self.next()]
        depth = int(tokens[0] in _CLOSER)
        while depth:
            if self.peek() == END:
                raise InputError(f"this `{tokens[0]}` is never closed", line)
            tokens.append(self.next())
            depth += (tokens[-1] in _CLOSER) - (tokens[-1] in _CLOSER.values())
        return tokens

    @property
    def at_line_start(self) -> bool:
        return self.peek() == END or self.line > self._lines[self.position - 1]

    def rest_of_line(self) -> list[str]:
        """Consume up to the next line break outside brackets."""
        tokens = []
        while not self.at_line_start:
            tokens += self.group()
        return tokens
