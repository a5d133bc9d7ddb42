"""The flags that say how a file's function is launched."""

from dataclasses import fields
from functools import wraps
from typing import Any

import click

from fuzzer.cli.options import Command
from fuzzer.loading import Overrides


def launching(command: Command) -> Command:
    """The command receives `arguments` and `overrides`."""

    @click.option("--function", default="", metavar="NAME", help="Only this function of each file.")
    @click.option("--grid", metavar="X[,Y[,Z]]", help="Workgroups. Default: the file's, else a guess.")
    @click.option("--block", metavar="X[,Y[,Z]]", help="Lanes of a workgroup. Default: the same.")
    @click.option("--lds", metavar="BYTES", help="Dynamic LDS. Default: the file's, else what is accessed.")
    @click.option(
        "--arg",
        "arguments",
        multiple=True,
        metavar="NAME=VALUES",
        help="An argument's value, or a buffer's contents, or @FILE.npy. NAME may be a position, from 0. "
        "Hexadecimal is raw bits.",
    )
    @click.option("--size", "sizes", multiple=True, metavar="NAME=ELEMENTS", help="A buffer's length.")
    @click.option(
        "--pointers",
        multiple=True,
        metavar="TABLE=BUFFER",
        help="TABLE holds pointers, and its values are byte offsets into BUFFER.",
    )
    @wraps(command)
    def with_overrides(**given: Any) -> int:
        overrides = Overrides(**{each.name: given.pop(each.name) for each in fields(Overrides)})
        return command(overrides=overrides, **given)

    return with_overrides
