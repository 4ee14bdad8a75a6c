import type { FailureFormat } from "./format";

const FAULTS = [
  /(?<message>(?:Memory access fault|HW Exception) by GPU.{0,300}|HSA_STATUS_ERROR.{0,260})/,
  /(?<message>(?:HIP|CUDA|ROCm|[Cc]uda|[Hh]ip) (?:runtime )?(?:[Ee]rror|failure)(?: ?\(?\d{1,3}\)?)?(?::| at | in \S+ at ).{1,200})/,
  /(?<message>Triton Error \[(?:CUDA|HIP)\].{1,200}|\b(?:hipError|cudaError)[A-Z].{2,260}|CUDA_ERROR_\w{2,60})/,
  /(?<message>an illegal (?:memory access|instruction) was encountered|no kernel image is available for execution)/,
  /(?<message>\[gfxhub\d?\] (?:no-retry |retry )?page fault|ring (?:gfx|comp)\S{0,12} timeout)/,
  /(?<message>(?:VK_)?ERROR_DEVICE_LOST|ErrorDeviceLost|Invalid __(?:global|shared|local)__ (?:read|write))/,
  /(?<message>(?:OFFLOAD ERROR|AMDGPU fatal error \d|[Oo]mptarget fatal error \d): .{1,200})/,
];

export const DEVICE_ASSERTION_FORMAT: FailureFormat = {
  source: "device assertion",
  kind: "runtime-fault",
  patterns: [/(?:thread: \[[\d,]{5,20}\] |Device-side )[Aa]ssertion (?<message>.{1,300}) failed/],
};

export const GPU_FAULT_FORMAT: FailureFormat = { source: "GPU fault", kind: "runtime-fault", patterns: FAULTS };
