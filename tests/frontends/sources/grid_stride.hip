// BUILD: -O2
#include "hip.h"

__global__ void widen(const _Float16 *x, double *out, unsigned long n) {
  for (unsigned long i = GLOBAL(x); i < n; i += __builtin_amdgcn_grid_size_x()) out[i] = -(double)x[i];
}
