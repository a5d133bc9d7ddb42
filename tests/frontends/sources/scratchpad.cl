// BUILD: -O2
#include "opencl.h"

kernel void scratchpad(global const float *x, global float *out, local float *staged) {
  staged[LOCAL_ID(x)] = __builtin_canonicalizef(x[GLOBAL_ID(x)]);
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
  out[GLOBAL_ID(x)] = staged[LOCAL_ID(x) ^ 1];
}
