// BUILD: -O2
#include "hip.h"

extern "C" __global__ void sparse(const int *starts, const int *columns, const float *values, const float *x,
                                  float *y, int rows) {
  int row = GLOBAL(x);
  if (row >= rows) return;
  float sum = 0;
  for (int at = starts[row]; at < starts[row + 1]; at++) sum += values[at] * x[columns[at]];
  y[row] = sum;
}
