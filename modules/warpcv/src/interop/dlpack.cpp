// SPDX-License-Identifier: Apache-2.0
#include "interop/dlpack.hpp"

#ifdef WARPCV_HAVE_DLPACK

#include "opencv2/warpcv/types.hpp"
#include "runtime/memory_span.hpp"

#include <dlpack/dlpack.h>

#include <algorithm>
#include <climits>

namespace cv::warpcv::detail {
namespace {

/// OpenCV's CV_MAX_DIM, which its older versions declare only for C.
[[maybe_unused]] constexpr int kMaxDimensions = 32;

struct ElementType {
    int depth;
    uint8_t code, bits;
};

constexpr ElementType kElementTypes[] = {
    {CV_8U, kDLUInt, 8},    {CV_8S, kDLInt, 8},     {CV_16U, kDLUInt, 16},
    {CV_16S, kDLInt, 16},   {CV_32S, kDLInt, 32},   {CV_16F, kDLFloat, 16},
    {CV_32F, kDLFloat, 32}, {CV_64F, kDLFloat, 64}, {DEPTH_16BF, kDLBfloat, 16}};

template <class Test>
ElementType elementTypeWhere(const Caller& caller, Test test)
{
    const auto* found = std::find_if(std::begin(kElementTypes), std::end(kElementTypes), test);
    if (found == std::end(kElementTypes))
        caller.fail(Error::StsUnsupportedFormat,
                    "the elements must be integers of 8 or 16 bits, int32, float16, bfloat16, "
                    "float32 or float64");
    return *found;
}

struct Export {
    DLManagedTensor tensor;
    std::vector<int64_t> shape, strides;
    std::shared_ptr<const void> owner;
};

void requireOnCurrentDevice(const Caller& caller, const DLDevice& place)
{
    if (place.device_type != kDLCUDA && place.device_type != kDLCUDAManaged)
        caller.fail(Error::StsBadArg, "the tensor is not in a CUDA device's memory");
    int current = 0;
    caller.check(cudaGetDevice(&current));
    if (place.device_type == kDLCUDA && place.device_id != current)
        caller.fail(Error::StsBadArg, cv::format("the tensor is on GPU %d, and GPU %d is current",
                                                 place.device_id, current));
}

/// Reads and checks sizes and steps, innermost first. A dimension of size 1 may have any stride.
void readDimensions(const Caller& caller, const DLTensor& tensor, size_t element,
                    StridedArray& array)
{
    size_t extent = element;
    for (int d = tensor.ndim - 1; d >= 0; --d) {
        const int64_t size = tensor.shape[d];
        if (size <= 0 || size > INT_MAX)
            caller.fail(Error::StsBadSize,
                        cv::format("the tensor is empty or too large: its dimension %d is %lld", d,
                                   static_cast<long long>(size)));
        const auto step = tensor.strides == nullptr || size == 1
                              ? extent
                              : checkedSize(tensor.strides[d], element);
        if (!step || *step < extent || (d == tensor.ndim - 1 && *step != element))
            caller.fail(Error::BadStep,
                        "the tensor's strides must keep its dimensions apart and in order, with no "
                        "gaps in the last; permute it, or make it contiguous");
        const auto whole = checkedSize(size - 1, *step, extent);
        if (!whole)
            caller.fail(Error::StsOutOfRange, "the size of the tensor overflows");
        array.sizes[d] = static_cast<int>(size);
        array.steps[d] = *step;
        extent = *whole;
    }
}

} // namespace

DLManagedTensor* exportArray(const Caller& caller, const StridedArray& array,
                             std::shared_ptr<const void> owner)
{
    const ElementType type =
        elementTypeWhere(caller, [&](const ElementType& one) { return one.depth == array.depth; });
    const size_t element = type.bits / CHAR_BIT;
    cudaPointerAttributes memory{};
    caller.check(cudaPointerGetAttributes(&memory, array.data));
    if (memory.type == cudaMemoryTypeUnregistered)
        caller.fail(Error::StsBadArg, "the array is not in memory that a GPU can reach");

    auto exported = std::make_unique<Export>();
    exported->shape.assign(array.sizes.begin(), array.sizes.end());
    for (const size_t step : array.steps) {
        if (!isAligned(array.data, step, element))
            caller.fail(Error::BadAlign, "the pointer and steps must be aligned to the elements");
        exported->strides.push_back(static_cast<int64_t>(step / element));
    }
    exported->owner = std::move(owner);
    exported->tensor = {
        {array.data,
         {kDLCUDA, memory.device},
         static_cast<int>(array.sizes.size()),
         {type.code, type.bits, 1},
         exported->shape.data(),
         exported->strides.data(),
         0},
        exported.get(),
        [](DLManagedTensor* self) { delete static_cast<Export*>(self->manager_ctx); }};
    return &exported.release()->tensor;
}

StridedArray arrayIn(const Caller& caller, const DLManagedTensor* tensor)
{
    if (tensor == nullptr || tensor->dl_tensor.data == nullptr)
        caller.fail(Error::StsNullPtr, "the tensor is null or empty");
    const DLTensor& given = tensor->dl_tensor;
    requireOnCurrentDevice(caller, given.device);
    if (given.ndim < 1 || given.ndim > kMaxDimensions || given.shape == nullptr)
        caller.fail(Error::StsBadSize,
                    cv::format("the tensor has %d dimensions; it must have from 1 to %d",
                               given.ndim, kMaxDimensions));
    const ElementType type = elementTypeWhere(caller, [&](const ElementType& one) {
        return one.code == given.dtype.code && one.bits == given.dtype.bits &&
               given.dtype.lanes == 1;
    });
    StridedArray array{static_cast<uint8_t*>(given.data) + given.byte_offset, type.depth,
                       std::vector<int>(given.ndim), std::vector<size_t>(given.ndim)};
    readDimensions(caller, given, type.bits / CHAR_BIT, array);
    if (!isAligned(array.data, 0, type.bits / CHAR_BIT))
        caller.fail(Error::BadAlign, "the tensor must be aligned to its elements");
    return array;
}

void releaseTensor(DLManagedTensor* tensor)
{
    if (tensor->deleter != nullptr)
        tensor->deleter(tensor);
}

} // namespace cv::warpcv::detail

#else

namespace cv::warpcv::detail {

constexpr char kNoDlpack[] = "this call needs dlpack/dlpack.h, which WarpCV was built without";

DLManagedTensor* exportArray(const Caller& caller, const StridedArray& /*array*/,
                             std::shared_ptr<const void> /*owner*/)
{
    caller.fail(Error::StsNotImplemented, kNoDlpack);
}

StridedArray arrayIn(const Caller& caller, const DLManagedTensor* /*tensor*/)
{
    caller.fail(Error::StsNotImplemented, kNoDlpack);
}

void releaseTensor(DLManagedTensor* /*tensor*/) {}

} // namespace cv::warpcv::detail

#endif
