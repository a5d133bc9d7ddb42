"""`fuzz doctor`."""

from collections.abc import Mapping
from pathlib import Path

import click
from rich.text import Text

from fuzzer.cli import options as shared
from fuzzer.cli.terminal import complain, counted, print_json, say
from fuzzer.devices.emulator import RULES
from fuzzer.doctor import Agreement, Capture, Inventory, VectorFile, compare, probe_gpu, take_inventory
from fuzzer.judge import Options

_MOST_MISMATCHES = 20


@click.command()
@click.option(
    "--vectors",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Only test the emulator against this file of results captured from hardware.",
)
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where an AMD GPU's results go. Default: hardware-vectors-TARGET.json.",
)
@shared.toolchain
@shared.gpu
@shared.as_json
def doctor(vectors: Path | None, save: Path | None, toolchain: str, gpu: int, as_json: bool) -> int:
    """List toolchains and devices, and test the emulator against an AMD GPU or captured results.

    The status is 1 if the emulator disagrees, else 2 if a GPU could not be probed, else 0.
    """
    if vectors:
        if save:
            raise click.UsageError("--vectors runs nothing on a GPU, so there is nothing to --save")
        agreement = compare(VectorFile.read(vectors).vectors)
        if as_json:
            print_json(agreement.as_json())
        else:
            _show_agreement(agreement)
        return 1 if agreement.mismatches else 0
    inventory = take_inventory(toolchain)
    if not as_json:
        _show_inventory(inventory)
    if not (save or (inventory.has_amd_gpu and inventory.linker.usable)):
        if as_json:
            print_json({**inventory.as_json(), "probes": None})
        else:
            say("The emulator was not tested: that needs an AMD GPU and a linker, or --vectors FILE.")
        return 0
    return _probe(Options(toolchain=toolchain, device="hip", gpu=gpu), save, inventory, as_json)


def _probe(options: Options, save: Path | None, inventory: Inventory, as_json: bool) -> int:
    captured = probe_gpu(options, [each.name for each in inventory.toolchains if each.usable])
    path = save or Path(f"hardware-vectors-{captured.setup.target.name}.json")
    if captured.is_worth_saving:
        captured.save(path)
    agreement = compare(captured.vectors)
    if as_json:
        saved = str(path) if captured.is_worth_saving else None
        probes = {**agreement.as_json(), "saved": saved, "failures": dict(captured.failures)}
        probes["simulated"] = captured.setup.device.simulated
        print_json({**inventory.as_json(), "probes": probes})
    else:
        _show_capture(captured, agreement, path)
    for reason in captured.failures:
        complain(f"a probe did not run: {reason}")
    return 1 if agreement.mismatches else 2 * bool(captured.failures)


def _show_inventory(inventory: Inventory) -> None:
    sections = {"Toolchains": inventory.toolchains, "Linker": [inventory.linker], "GPUs": inventory.gpus}
    width = max(len(item.name) for items in sections.values() for item in items)
    for heading, items in sections.items():
        say(Text(heading, "bold"))
        for item in items:
            state = Text("ok     ", "green") if item.usable else Text("missing", "yellow")
            say(f"  {item.name:<{width}}  ", state, f"  {item.detail}")


def _show_capture(captured: Capture, agreement: Agreement, path: Path) -> None:
    say(Text("The emulator", "bold"), f", against {captured.setup.device.description}")
    simulated = captured.setup.device.simulated
    _show_agreement(agreement, "simulated" if simulated else "hardware")
    if simulated:
        say("Nothing is saved, since a simulator's results are no evidence.")
    elif captured.vectors:
        rules = counted(len({vector.rule for vector in captured.vectors}), "rule")
        say(f"The GPU's results for {rules} are in {path}.")


def _show_agreement(agreement: Agreement, source: str = "hardware") -> None:
    for mismatch in agreement.mismatches[:_MOST_MISMATCHES]:
        vector, text = mismatch.vector, mismatch.vector.instruction.replace("\n", "; ")
        say(Text("mismatch", "bold red"), f" on {vector.target}, MODE {vector.mode:#x}: {text}")
        rows = {"inputs": vector.inputs, source: vector.outputs, "emulator": mismatch.emulated}
        for label, registers in rows.items():
            say(f"  {label:<{len(source)}}  {_listed(registers)}")
    if rest := agreement.mismatches[_MOST_MISMATCHES:]:
        say(f"... and {len(rest):,} more, which --json lists")
    for rule in sorted({rule for mismatch in agreement.mismatches for rule in mismatch.rules}):
        say(f"in doubt, {rule}: {RULES[rule]}")
    for reason, count in agreement.unsupported.most_common(5):
        say(f"unsupported, {counted(count, 'time')}: {reason}")
    inexact = f" ({agreement.inexact:,} only within an approximation's error)" if agreement.inexact else ""
    say(
        f"{agreement.matched:,} matched{inexact}, {len(agreement.mismatches):,} mismatched, "
        f"{agreement.unsupported.total():,} unsupported"
    )


def _listed(registers: Mapping[str, int]) -> str:
    return " ".join(f"{name}={bits:#010x}" for name, bits in registers.items())
