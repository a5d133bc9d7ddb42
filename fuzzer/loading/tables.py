"""Tables of pointers, and the buffers behind them that are no parameter.

While a launch is planned such a buffer is a parameter like any other, which the kernel happens not to use.
"""

from collections.abc import Mapping
from dataclasses import replace

from fuzzer.errors import InputError
from fuzzer.ir.data import pointed_types
from fuzzer.ir.directives import Directives
from fuzzer.ir.model import Function, Names, Param
from fuzzer.ir.types import GLOBAL
from fuzzer.launch import Launch


def find_tables(function: Function, directives: Directives) -> tuple[dict[str, str], list[str]]:
    """For each table the buffer that it points into, and notes on those that no directive names."""
    types = {param.name: param.type for param in function.params}
    tables = {table: buffer for table, buffer in directives.pointers.items() if table in types}
    for table, buffer in tables.items():
        if table == buffer or any(types.get(name, GLOBAL).kind != "ptr" for name in (table, buffer)):
            raise InputError(f"RUN-POINTERS: %{table} and %{buffer} must be two different buffers")
    names, notes = Names((*function.names, *tables.values())), []
    for table in pointed_types(function):
        if table not in tables:
            tables[table] = names.fresh(f"{table}.data")
            notes.append(f"%{table} holds pointers, and was taken to hold offsets into %{tables[table]}")
    return tables, notes


def with_buffers(function: Function, tables: Mapping[str, str]) -> Function:
    given = {param.name for param in function.params}
    further = (Param(name, GLOBAL) for name in dict.fromkeys(tables.values()) if name not in given)
    return replace(function, params=(*function.params, *further))


def without_buffers(kernel: Function, launch: Launch, further: set[str]) -> tuple[Function, Launch]:
    arguments = (replace(each, passed=each.name not in further) for each in launch.arguments)
    return (
        replace(kernel, params=tuple(param for param in kernel.params if param.name not in further)),
        replace(launch, arguments=tuple(sorted(arguments, key=lambda each: not each.passed))),
    )
