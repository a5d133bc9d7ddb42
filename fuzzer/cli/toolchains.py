"""`fuzz toolchains`."""

import click

from fuzzer.cli.terminal import say
from fuzzer.toolchains import install_releases


@click.group()
def toolchains() -> None:
    """Fetch releases of ROCm's LLVM and of Triton. `fuzz doctor` lists what is there."""


@toolchains.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option("--upgrade", is_flag=True, help="Fetch a release again although it is in the cache.")
def install(names: tuple[str, ...], upgrade: bool) -> int:
    """Install each NAME, such as rocm-7.2, rocm-7.0.1 or triton-3.9, into your cache with pip.

    `--toolchain NAME` then uses that copy. No other command downloads anything."""
    for release, version in install_releases(names, upgrade):
        say(f"{release}: {version}, in {release.folder}")
    return 0
