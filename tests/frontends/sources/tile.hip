// BUILD: -O2
#include "hip.h"

extern "C" __global__ void transpose(const float *x, float *out, int width, int height) {
  __shared__ float tile[16][17];
  int column = BLOCK(x) * 16 + THREAD(x), row = BLOCK(y) * 16 + THREAD(y);
  if (column < width && row < height) tile[THREAD(y)][THREAD(x)] = __builtin_fabsf(x[row * width + column]);
  __syncthreads();
  column = BLOCK(y) * 16 + THREAD(x), row = BLOCK(x) * 16 + THREAD(y);
  if (column < height && row < width) out[row * height + column] = tile[THREAD(x)][THREAD(y)];
}
