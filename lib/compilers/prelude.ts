import type { InputFile } from "./types";

const TEXT = `#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __forceinline__ inline __attribute__((always_inline))
#ifdef __HIP__
#define __launch_bounds__(threads, ...) __attribute__((amdgpu_flat_work_group_size(1, threads)))
struct __icebox_xyz { unsigned x, y, z; };
#define __ICEBOX_XYZ(name) __icebox_xyz{__builtin_amdgcn_##name##_x(), __builtin_amdgcn_##name##_y(), __builtin_amdgcn_##name##_z()}
#define threadIdx (__ICEBOX_XYZ(workitem_id))
#define blockIdx (__ICEBOX_XYZ(workgroup_id))
#define blockDim (__ICEBOX_XYZ(workgroup_size))
#define gridDim (__icebox_xyz{__builtin_amdgcn_grid_size_x() / blockDim.x, __builtin_amdgcn_grid_size_y() / blockDim.y, __builtin_amdgcn_grid_size_z() / blockDim.z})
#define __syncthreads() (__builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"), __builtin_amdgcn_s_barrier(), __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup"))
#else
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#include <__clang_cuda_builtin_vars.h>
#endif
`;

/** The keywords and built-in variables of HIP and CUDA, which come from the SDK where there is one. */
export const PRELUDE: InputFile = { name: "icebox-prelude.h", bytes: Buffer.from(TEXT) };

/** A file that was written or preprocessed to need no SDK has definitions of its own, which would clash. */
export function needsPrelude(head: string): boolean {
  return !/^# \d+ "|# {0,8}define {1,8}__(?:global|device)__|__attribute__ ?\(\((?:global|device)\)\)/m.test(head);
}
