"""`fuzz generate`."""

import click

from fuzzer import api
from fuzzer.cli import options


@click.command()
@click.option("--seed", type=click.IntRange(min=0), required=True, help="The same seed gives the same case.")
@options.target
def generate(seed: int, target: str) -> int:
    """Print one random case."""
    click.echo(api.generate(seed, target), nl=False)
    return 0
