"""The start of the `fuzz` command, which must take a signal even while it imports the rest."""

import os
import signal


def main() -> None:
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: os._exit(130))
    from fuzzer import cli

    cli.main()


if __name__ == "__main__":
    main()
