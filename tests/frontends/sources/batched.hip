// BUILD: -O2
#include "hip.h"

extern "C" __global__ void batched(const float *const *rows, float *out, int columns) {
  if (THREAD(x) < columns) out[BLOCK(x) * columns + THREAD(x)] = 0.0f - rows[BLOCK(x)][THREAD(x)];
}
