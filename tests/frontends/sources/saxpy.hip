// BUILD: -O0
// BUILD: -O2 -g
#include "hip.h"

__global__ void saxpy(int n, float a, const float *x, float *y) {
  int i = GLOBAL(x);
  if (i < n) y[i] = a * x[i] + y[i];
}
