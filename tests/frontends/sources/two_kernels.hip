// BUILD: -O2
#include "hip.h"

template <typename T> __global__ void clamp(const T *x, T *out, T low, T high, int n) {
  int i = GLOBAL(x);
  if (i < n) out[i] = x[i] < low ? low : x[i] > high ? high : x[i];
}

template __global__ void clamp(const float *, float *, float, float, int);
template __global__ void clamp(const __bf16 *, __bf16 *, __bf16, __bf16, int);
