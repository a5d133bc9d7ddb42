"""The start of the `fuzz` command, which must take a signal even while it imports the rest."""

import gc
import os
import signal


def main() -> None:
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: os._exit(130))
    # Modules and the ledger live as long as the command. Searching them for cycles, while they load and
    # again at exit, was a third of a short command's time.
    gc.set_threshold(100_000)
    from fuzzer import cli

    gc.freeze()
    cli.main()


if __name__ == "__main__":
    main()
