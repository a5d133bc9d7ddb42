// The little of HIP's headers that these kernels need, so that they build without ROCm.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __launch_bounds__(most) __attribute__((amdgpu_flat_work_group_size(1, most)))
#define THREAD(axis) __builtin_amdgcn_workitem_id_##axis()
#define BLOCK(axis) __builtin_amdgcn_workgroup_id_##axis()
#define BLOCK_DIM(axis) __builtin_amdgcn_workgroup_size_##axis()
#define GLOBAL(axis) (BLOCK(axis) * BLOCK_DIM(axis) + THREAD(axis))

__device__ inline void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

__device__ inline float __shfl_xor(float value, int mask) {
  int lane = __builtin_amdgcn_mbcnt_hi(-1, __builtin_amdgcn_mbcnt_lo(-1, 0));
  int bits = __builtin_amdgcn_ds_bpermute((lane ^ mask) << 2, __builtin_bit_cast(int, value));
  return __builtin_bit_cast(float, bits);
}
