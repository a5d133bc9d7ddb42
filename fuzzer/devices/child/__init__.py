"""What runs in the process that holds a GPU's runtime: the runner, and each vendor's `Runtime`.

These import the standard library, their binding and each other, and nothing else of nanfuzz. That keeps
the process quick to start, which `--device auto` does on every machine.
"""
