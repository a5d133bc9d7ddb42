"""`fuzz generate`."""

import click

from fuzzer import api
from fuzzer.cli import options as shared


@click.command()
@click.option("--seed", type=click.IntRange(min=0), required=True, help="The same seed gives the same case.")
@shared.profile
@shared.toolchain
@shared.compiling
def generate(seed: int, options: api.Options) -> int:
    """Print one random case."""
    click.echo(api.generate(seed, options), nl=False)
    return 0
