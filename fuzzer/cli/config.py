"""`fuzz.toml`: defaults for options, by the names of their flags."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import click

from fuzzer.builds import SHIPPED
from fuzzer.errors import InputError
from fuzzer.toolchains import is_named
from fuzzer.toolchains.locate import PACKAGES

DEFAULT_FILE = Path("fuzz.toml")
_COMMA_LISTS = ("levels", "gpus", "mattr")
_TOOLCHAINS = ("toolchain", "old", "new")


def add_config_option(commands: Mapping[str, click.Command]) -> None:
    keys = {name: _options(command) for name, command in commands.items()}
    for command in commands.values():
        option = click.Option(
            ["--config"],
            type=click.Path(exists=True, dir_okay=False, path_type=Path),
            is_eager=True,
            expose_value=False,
            callback=partial(_load, keys),
            help=f"Defaults for options. Default: ./{DEFAULT_FILE}, if there is one.",
        )
        command.params.append(option)


def _options(command: click.Command) -> dict[str, click.Option]:
    options = (each for each in command.params if isinstance(each, click.Option))
    return {flag[2:]: each for each in options for flag in each.opts if flag.startswith("--")}


def _load(
    keys: Mapping[str, Mapping[str, click.Option]],
    context: click.Context,
    _: click.Parameter,
    given: Path | None,
) -> None:
    if not given and not DEFAULT_FILE.exists():
        return
    path, name = given or DEFAULT_FILE, context.command.name or ""
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        tables = {key: value for key, value in settings.items() if isinstance(value, dict)}
        shared = {key: value for key, value in settings.items() if key not in tables}
        _check_names(shared, {key for options in keys.values() for key in options}, "option")
        _check_names(tables, keys, "command")
        for command, table in tables.items():
            _check_names(table, keys[command], f"option of `fuzz {command}`")
        if name == "report" and "out" in tables.get("run", {}):
            shared["out"] = tables["run"]["out"]  # it reports on what `run` wrote
        if name == "check":
            shared.pop("exhaustive", None)  # outside [check] it is for `kernels`, where it costs far less
        chosen = {key: value for key, value in shared.items() if key in keys[name]} | tables.get(name, {})
        context.default_map = {
            keys[name][key].name: _default(key, value, keys[name][key], path) for key, value in chosen.items()
        }
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from None


def _check_names(names: Iterable[str], known: Iterable[str], what: str) -> None:
    for name in (each for each in names if each not in known):
        hint = "".join(f"; did you mean {each!r}?" for each in get_close_matches(name, known, 1))
        raise ValueError(f"{name!r} is no {what}{hint}")


def _default(key: str, value: Any, option: click.Option, path: Path) -> Any:
    values = value if isinstance(value, list) else [value]
    if key in _COMMA_LISTS and isinstance(value, list):
        # A lone number would be a count of GPUs.
        return _checked(key, ",".join(map(str, values)) + ("," if key == "gpus" else ""), option, path.parent)
    checked = [_checked(key, each, option, path.parent) for each in values]
    if option.multiple:
        return checked
    if len(checked) == 1:
        return checked[0]

    def refuse() -> NoReturn:
        raise InputError(f"{path}: this command takes one {key}; give --{key}, or move the list to [run]")

    return refuse  # click calls it only if there is no flag


def _checked(key: str, value: Any, option: click.Option, base: Path) -> Any:
    types: list[type]
    if option.is_flag:
        types, wanted = [bool], "true or false"
    elif isinstance(option.type, click.types.IntParamType):
        types, wanted = [int], "a whole number"
    elif isinstance(option.type, click.types.FuncParamType):
        types, wanted = [str, int, float], "a string or a number"
    else:
        types, wanted = [str], "a string"
    if type(value) not in types:
        raise ValueError(f"{key} must be {wanted}, not {value!r}")
    if str in types:
        value = _located(key, str(value), option, base)
    try:
        option.type.convert(value, option, None)
    except click.BadParameter as error:
        raise ValueError(f"{key}: {error.message}") from None
    return value


def _located(key: str, text: str, option: click.Option, base: Path) -> str:
    """With its path, if it holds one, taken from the file's folder."""
    if isinstance(option.type, click.Path) or (key == "scheduler" and not re.search(r":\d+$", text)):
        return str(base / Path(text).expanduser())
    if key not in _TOOLCHAINS or is_named(text) or text == SHIPPED:
        return text
    prefix, rest = re.findall(rf"((?:{'|'.join(PACKAGES)}):)?(.*)", text, re.DOTALL)[0]
    located = (base / Path(rest).expanduser()).absolute()
    return f"{prefix}{located}" if rest and ("/" in rest or located.exists()) else text
