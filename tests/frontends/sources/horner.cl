// BUILD: -O0 -g
// BUILD: -O2
#include "opencl.h"

constant float COEFFICIENTS[4] = {1.0f, -0.5f, 0.0f, 0x1p-130f};

kernel void horner(global const float *x, global float *out, int terms) {
  float sum = 0;
  for (int i = 0; i < terms; i++) sum = sum * x[GLOBAL_ID(x)] + COEFFICIENTS[i % 4];
  out[GLOBAL_ID(x)] = sum;
}
