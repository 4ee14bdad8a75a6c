import type { SampleAttachment } from "./sample-issue";

export const MFMA_IR: SampleAttachment = {
  name: "tile-product.ll",
  text: `define amdgpu_kernel void @tile_product(ptr addrspace(1) %out, float %a, float %b) {
  %sum = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %a, float %b, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  store <4 x float> %sum, ptr addrspace(1) %out
  ret void
}

declare <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float, float, <4 x float>, i32, i32, i32)
`,
};

export const COSINE_IR: SampleAttachment = {
  name: "phase.ll",
  text: `define amdgpu_kernel void @phase(ptr addrspace(1) %out, double %angle) {
  %c = call double @llvm.cos.f64(double %angle)
  store double %c, ptr addrspace(1) %out
  ret void
}

declare double @llvm.cos.f64(double)
`,
};

export const QUAD_DIVISION_IR: SampleAttachment = {
  name: "residual.ll",
  text: `define amdgpu_kernel void @residual(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %a = load fp128, ptr addrspace(1) %p
  %b = load fp128, ptr addrspace(1) %q
  %ratio = fdiv fp128 %a, %b
  store fp128 %ratio, ptr addrspace(1) %p
  ret void
}
`,
};

export const ROW_BROADCAST_IR: SampleAttachment = {
  name: "row-total.ll",
  text: `define amdgpu_kernel void @row_total(ptr addrspace(1) %out, i32 %x) {
  %total = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 323, i32 12, i32 15, i1 false)
  store i32 %total, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
`,
};

export const BALLOT_HIP: SampleAttachment = {
  name: "compact.hip",
  text: `#include <hip/hip_runtime.h>

__global__ void count_positive(const int *values, int *count) {
  int i = threadIdx.x;
  while (values[i] == 0) i += 64;
  unsigned long long mask = __ballot(values[i] > 0);
  if (threadIdx.x == 0) *count = __popcll(mask);
}
`,
};

export const BYTE_AVERAGE_HIP: SampleAttachment = {
  name: "average.hip",
  text: `#include <hip/hip_runtime.h>

__global__ void average(const uchar4 *a, const uchar4 *b, uchar4 *out) {
  uchar4 p = a[threadIdx.x], q = b[threadIdx.x];
  out[threadIdx.x] = make_uchar4((p.x + q.x) / 2, (p.y + q.y) / 2, (p.z + q.z) / 2, (p.w + q.w) / 2);
}
`,
};

export const PRICING_HIP: SampleAttachment = {
  name: "price-paths.hip",
  private: true,
  text: `#include <hip/hip_runtime.h>

__device__ __noinline__ double step(double *history, int day);

__global__ void __launch_bounds__(1024) price_paths(double *prices, int days) {
  double history[512] = {prices[threadIdx.x]};
  for (int day = 1; day < days; ++day) history[day % 512] = step(history, day);
  prices[threadIdx.x] = history[(days - 1) % 512];
}
`,
};
