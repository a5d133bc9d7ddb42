"""`fuzz doctor`."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import click
from rich.text import Text

from fuzzer import shipped
from fuzzer.cli import options as shared
from fuzzer.cli.terminal import Ticker, complain, counted, print_json, say
from fuzzer.devices import DEVICES
from fuzzer.devices.emulator import RULES
from fuzzer.doctor import (
    Agreement,
    Capture,
    Confirmation,
    Inventory,
    VectorFile,
    compare,
    confirm,
    probe_gpu,
    take_inventory,
)
from fuzzer.doctor.standing import Standing
from fuzzer.files import write_output
from fuzzer.findings.verdicts import Outcome
from fuzzer.judge import Options

_MOST_MISMATCHES = 20


@click.command()
@click.option(
    "--vectors",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Only test the emulator against this file of results captured from hardware.",
)
@click.option(
    "--confirm",
    "confirms",
    is_flag=True,
    help="Probe every rule of the emulator and replay the known findings on the GPU, into one file.",
)
@click.option("--device", type=click.Choice(DEVICES), default="auto", help="With --confirm: whose GPU.")
@click.option(
    "--findings",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="With --confirm: the folder of findings to replay. Default: those that nanfuzz ships.",
)
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where the GPU's results go. Default: hardware-vectors-TARGET.json, or confirmed-TARGET.json.",
)
@shared.toolchain
@shared.gpu
@shared.as_json
def doctor(
    vectors: Path | None,
    confirms: bool,
    device: str,
    findings: Path | None,
    save: Path | None,
    toolchain: str,
    gpu: int,
    as_json: bool,
) -> int:
    """List toolchains and devices, and test the emulator against an AMD GPU or captured results.

    The status is 1 if the emulator disagrees, else 2 if a GPU could not be probed, else 0.
    """
    if findings and not confirms:
        raise click.UsageError("--findings needs --confirm")
    if confirms and device == "emulator":
        raise click.UsageError("--confirm needs a GPU: give --device hip or cuda")
    if vectors:
        if save or confirms:
            flag = "--save" if save else "--confirm"
            raise click.UsageError(f"--vectors runs nothing on a GPU, so there is nothing to {flag}")
        agreement = compare(VectorFile.read(vectors).vectors)
        if as_json:
            print_json(agreement.as_json())
        else:
            _show_agreement(agreement)
        return 1 if agreement.mismatches else 0
    if save and not save.absolute().parent.is_dir():
        raise click.UsageError(f"--save: there is no folder {save.parent}")
    inventory = take_inventory(toolchain)
    if not as_json:
        _show_inventory(inventory)
    if confirms:
        if device == "auto":
            device = "cuda" if inventory.has_gpu("cuda") and not inventory.has_gpu("hip") else "hip"
        return _confirm(
            Options(toolchain=toolchain, device=device, gpu=gpu), findings, save, inventory, as_json
        )
    if not (save or inventory.has_gpu("hip")):
        if as_json:
            print_json({**inventory.as_json(), "probes": None})
        else:
            say("The emulator was not tested: that needs an AMD GPU and a linker, or --vectors FILE.")
        return 0
    return _probe(Options(toolchain=toolchain, device="hip", gpu=gpu), save, inventory, as_json)


def _probe(options: Options, save: Path | None, inventory: Inventory, as_json: bool) -> int:
    captured = probe_gpu(options, list(inventory.versions))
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


def _confirm(
    options: Options, findings: Path | None, save: Path | None, inventory: Inventory, as_json: bool
) -> int:
    inventory.require_gpu(options.device, options.gpu)
    with Ticker() as ticker:
        record = confirm(options, inventory.versions, findings or shipped.REPRODUCERS, ticker.show)
    path = save or Path(f"{'simulated' if record.simulated else 'confirmed'}-{record.target}.json")
    write_output(path, record.as_text())
    if as_json:
        summary = {name: value for name, value in record.as_json().items() if name != "vectors"}
        print_json({**inventory.as_json(), "confirmation": summary, "saved": str(path)})
    else:
        _show_confirmation(record, path)
    for reason in record.failures:
        complain(f"a probe did not run: {reason}")
    return record.status


def _show_confirmation(record: Confirmation, path: Path) -> None:
    say(Text(record.target, "bold"), f", {record.runtime}, {record.gpu}")
    for rule, standing in record.rules.items():
        if standing in (Standing.REFUTED, Standing.UNPROBED):
            say("  ", Text(standing, "bold red"), f" {rule}: {RULES[rule]}")
    for each in record.findings:
        if each.outcome is Outcome.DIFFERS:
            verdicts = f"{each.verdict} here, {each.emulated} emulated"
            say("  ", Text("differs", "bold red"), f" {each.finding}: {verdicts}: {each.message}")
        elif each.outcome is Outcome.NOT_JUDGED:
            say(f"  not judged {each.finding}: {each.message}")
    where = ", on a simulator" if record.simulated else ""
    rules, outcomes = Counter(record.rules.values()), Counter(each.outcome for each in record.findings)
    if rules:
        say(f"Rules{where}: {', '.join(f'{rules[each]} {each}' for each in Standing)}")
    say(f"Findings{where}: {', '.join(f'{outcomes[each]} {each}' for each in Outcome).replace('_', ' ')}")
    if record.simulated:
        say(f"Written to {path}. It settles nothing, since a simulator's results are no evidence.")
    else:
        say(f"Written to {path}. Give it to `fuzz ledger`, `check` or `run` with --confirmed.")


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
