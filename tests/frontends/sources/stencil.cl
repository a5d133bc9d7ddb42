// BUILD: -O2
#include "opencl.h"

kernel __attribute__((reqd_work_group_size(8, 4, 2))) void stencil(global const float *x, global float *out,
                                                                   int width, int height, int depth) {
  int i = GLOBAL_ID(x), j = GLOBAL_ID(y), k = GLOBAL_ID(z), at = (k * height + j) * width + i;
  if (i > 0 && i < width - 1 && j < height && k < depth) out[at] = __builtin_fminf(x[at - 1], x[at + 1]);
}
