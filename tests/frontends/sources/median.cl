// BUILD: -O0
// BUILD: -O2
#include "opencl.h"

void order(float *low, float *high) {
  float first = *low;
  if (*high < first) *low = *high, *high = first;
}

kernel void median(global const float *x, global float *out) {
  float window[3];
  for (int i = 0; i < 3; i++) window[i] = x[GLOBAL_ID(x) + i];
  order(window, window + 1), order(window + 1, window + 2), order(window, window + 1);
  out[GLOBAL_ID(x)] = window[1];
}
