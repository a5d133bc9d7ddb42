// BUILD: -O0
// BUILD: -O2
#include "hip.h"

extern "C" __global__ __launch_bounds__(128) void wave_min(const float *x, float *out, unsigned long *nans) {
  int i = GLOBAL(x);
  float value = x[i];
  unsigned long unordered = __builtin_amdgcn_ballot_w64(value != value);
  for (int mask = 32; mask; mask >>= 1) {
    float other = __shfl_xor(value, mask);
    value = other < value ? other : value;
  }
  out[i] = value;
  if (i % 64 == 0) nans[i / 64] = unordered;
}
