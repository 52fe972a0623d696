// SPDX-License-Identifier: Apache-2.0
// Stubs for the parts of TensorRT, ONNX Runtime and LibTorch that the snippets use. The real
// headers take gigabytes to download, so only WarpCV's side of each snippet is checked.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <vector>

namespace nvinfer1 {
struct IExecutionContext {
    bool setTensorAddress(const char* name, void* data);
    bool enqueueV3(cudaStream_t stream);
};
} // namespace nvinfer1

enum OrtAllocatorType { OrtDeviceAllocator };
enum OrtMemType { OrtMemTypeDefault };
enum ONNXTensorElementDataType { ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT };

namespace Ort {
struct MemoryInfo {
    MemoryInfo(const char* name, OrtAllocatorType allocator, int device, OrtMemType memory);
};
struct Value {
    static Value CreateTensor(const MemoryInfo& place, void* data, size_t bytes,
                              const int64_t* shape, size_t dims, ONNXTensorElementDataType type);
    const void* GetTensorRawData() const;
};
struct IoBinding {
    void BindInput(const char* name, const Value& value);
    void BindOutput(const char* name, const MemoryInfo& place);
    std::vector<Value> GetOutputValues() const;
};
struct RunOptions {};
struct Session {
    void Run(const RunOptions& options, const IoBinding& binding);
};
} // namespace Ort

namespace torch {
enum ScalarType { kFloat };
enum DeviceType { kCUDA };
struct TensorOptions {
    TensorOptions device(DeviceType type) const;
};
struct Tensor {
    Tensor contiguous() const;
    void* data_ptr() const;
    size_t nbytes() const;
};
struct IValue {
    IValue(Tensor tensor);
    Tensor toTensor() const;
};
TensorOptions dtype(ScalarType type);
Tensor empty(std::initializer_list<int64_t> sizes, TensorOptions options);
namespace jit {
struct Module {
    IValue forward(std::vector<IValue> inputs);
};
} // namespace jit
} // namespace torch

namespace at::cuda {
struct CUDAStream {
    operator cudaStream_t() const;
};
CUDAStream getCurrentCUDAStream();
} // namespace at::cuda
