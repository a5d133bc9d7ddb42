// BUILD: -O2
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#include "opencl.h"

kernel void pixels(global const half4 *x, global float4 *out, float4 gain, uint width, uint pitch) {
  uint column = GLOBAL_ID(x), row = GLOBAL_ID(y);
  if (column < width) out[row * width + column] = __builtin_convertvector(x[row * pitch + column], float4).wzyx * gain;
}
