"""The top-k and memory kernels: builders that write their IR, and the laws, in numpy, that each must keep."""
