// BUILD: -O2
#include "hip.h"

extern "C" __global__ void reverse(double *x) {
  extern __shared__ double staged[];
  staged[THREAD(x)] = __builtin_copysign(1.0, x[GLOBAL(x)]);
  __syncthreads();
  x[GLOBAL(x)] = staged[BLOCK_DIM(x) - 1 - THREAD(x)];
}
