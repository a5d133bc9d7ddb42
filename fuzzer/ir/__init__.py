"""LLVM IR: a typed model, the table of operations, a parser and a printer."""
