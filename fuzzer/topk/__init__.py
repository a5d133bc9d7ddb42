"""The top-k and memory kernels: builders that write their IR, and numpy statements of what each is for."""
