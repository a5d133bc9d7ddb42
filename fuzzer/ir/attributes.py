"""The attributes that the model holds, and the values that LLVM accepts for them."""

import re
from collections.abc import Iterable, Mapping

from fuzzer.errors import InputError
from fuzzer.ir.lexer import unquote
from fuzzer.ir.types import Type

GROUP_SIZE = "amdgpu-flat-work-group-size"

_BOOLEAN = "true|false"
_NUMBER = " *[0-9]{1,9} *"
_MODE = "(?:ieee|preserve-sign|positive-zero|dynamic)"
_STRINGS = {
    "denormal-fp-math": f"{_MODE}(?:,{_MODE})?",
    "denormal-fp-math-f32": f"{_MODE}(?:,{_MODE})?",
    "amdgpu-ieee": _BOOLEAN,
    "amdgpu-dx10-clamp": _BOOLEAN,
    "no-nans-fp-math": _BOOLEAN,
    "no-infs-fp-math": _BOOLEAN,
    "no-signed-zeros-fp-math": _BOOLEAN,
    "approx-func-fp-math": _BOOLEAN,
    "unsafe-fp-math": _BOOLEAN,
    GROUP_SIZE: f"{_NUMBER},{_NUMBER}",
    "amdgpu-waves-per-eu": f"{_NUMBER}(?:,{_NUMBER})?",
    "amdgpu-num-vgpr": _NUMBER,
    "amdgpu-num-sgpr": _NUMBER,
    "target-cpu": r"[-+:.\w]+",
    "target-features": r"[-+][-.\w]+(?:,[-+][-.\w]+)*",
}
_KEYWORDS = ("optnone", "noinline", "optsize", "minsize")
ON_POINTERS = ("noalias", "readonly", "writeonly")
_DENORMAL_WORDS = {"preservesign": "preserve-sign", "positivezero": "positive-zero"}


def function_attributes(words: Iterable[tuple[str, int]]) -> dict[str, str | None]:
    """From each attribute as it is spelled, with its line."""
    kept: dict[str, str | None] = {}
    for word, line in words:
        if word in _KEYWORDS:
            kept[word] = None
        for key, value in _strings(word):
            if key in _STRINGS and value:
                if not re.fullmatch(_STRINGS[key], value, re.ASCII):
                    raise InputError(f'{value[:40]!r} is not a value of "{key}"', line)
                kept[key] = value
        if "optnone" in kept and ("optsize" in kept or "minsize" in kept):
            raise InputError("optnone cannot go with optsize or minsize", line)
    if "optnone" in kept:
        kept["noinline"] = None  # LLVM insists on the pair
    return kept


def declared_lanes(attributes: Mapping[str, str | None]) -> tuple[int, int] | None:
    """The least and the most lanes that a kernel promises its workgroups to have."""
    least, comma, most = (attributes.get(GROUP_SIZE) or "").partition(",")
    return (int(least), int(most)) if comma else None


def is_modelled(name: str) -> bool:
    """Of a function's attribute, by its `attribute_name`."""
    return name in (*_KEYWORDS, "denormal_fpenv") or (name.startswith('"') and unquote(name) in _STRINGS)


def _strings(word: str) -> Iterable[tuple[str, str]]:
    if match := re.fullmatch(r'("[^"]*")=(.*)', word):
        yield unquote(match[1]), unquote(match[2])
    elif word.startswith("denormal_fpenv("):
        yield from denormal_strings(word)


def denormal_strings(word: str) -> Iterable[tuple[str, str]]:
    """From the spelling after LLVM 22, such as `denormal_fpenv(ieee, float: preservesign|ieee)`."""
    for part in word[len("denormal_fpenv(") : -1].split(","):
        scope, _, modes = part.replace(" ", "").rpartition(":")
        value = ",".join(_DENORMAL_WORDS.get(mode, mode) for mode in modes.split("|"))
        yield "denormal-fp-math" + ("-f32" if scope else ""), value


def parameter_attributes(type: Type, words: list[str], line: int) -> tuple[str, ...]:
    kept = tuple(dict.fromkeys(word for word in words if word in (*ON_POINTERS, "inreg")))
    if type.kind != "ptr" and (wrong := [word for word in kept if word in ON_POINTERS]):
        raise InputError(f"{wrong[0]} is for pointers, not {type}", line)
    if "readonly" in kept and "writeonly" in kept:
        raise InputError("a parameter cannot be both readonly and writeonly", line)
    return kept
