"""nanfuzz: a differential fuzzer for the NaN semantics of GPU compilers."""
