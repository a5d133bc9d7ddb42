"""`fuzz check` and `fuzz kernels`: a result for each function or kernel, with its blame."""
