// BUILD: -O0
// BUILD: -O2
#include "hip.h"

extern "C" __global__ void block_max(const float *x, float *out, int n) {
  __shared__ float partial[128];
  int lane = THREAD(x), i = GLOBAL(x);
  partial[lane] = i < n ? x[i] : -__builtin_inff();
  __syncthreads();
  for (int half = BLOCK_DIM(x) / 2; half; half /= 2) {
    if (lane < half) partial[lane] = __builtin_fmaxf(partial[lane], partial[lane + half]);
    __syncthreads();
  }
  if (!lane) out[BLOCK(x)] = partial[0];
}
