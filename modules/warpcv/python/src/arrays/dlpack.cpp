// SPDX-License-Identifier: Apache-2.0
#include "arrays/dlpack.hpp"

#include "opencv2/warpcv/element_depth.hpp"

#include <algorithm>
#include <climits>

namespace cv::warpcv::python {
namespace {

using namespace nb::literals;

/// The layout of DLPack 1.0's DLManagedTensorVersioned.
struct VersionedTensor {
    uint32_t major = 1, minor = 0;
    void* manager_ctx = nullptr;
    void (*deleter)(VersionedTensor*) = nullptr;
    uint64_t flags = 0;
    DLTensor dl_tensor{};
};

constexpr uint64_t kReadOnlyFlag = 1;
constexpr uint8_t kBoolCode = 6;

template <class Managed>
constexpr bool kIsVersioned = std::is_same_v<Managed, VersionedTensor>;
template <class Managed>
constexpr const char* kCapsuleName = kIsVersioned<Managed> ? "dltensor_versioned" : "dltensor";

/// Indexed by depth.
constexpr DLDataType kElementTypes[] = {{kDLUInt, 8, 1},   {kDLInt, 8, 1},    {kDLUInt, 16, 1},
                                        {kDLInt, 16, 1},   {kDLInt, 32, 1},   {kDLFloat, 32, 1},
                                        {kDLFloat, 64, 1}, {kDLFloat, 16, 1}, {kDLBfloat, 16, 1}};
static_assert(std::size(kElementTypes) == DEPTH_16BF + 1);

int depthOf(DLDataType type)
{
    // A boolean array serves as a mask.
    if (type.code == kBoolCode)
        type.code = kDLUInt;
    const auto* found = std::find_if(
        std::begin(kElementTypes), std::end(kElementTypes), [&](const DLDataType& known) {
            return known.code == type.code && known.bits == type.bits && type.lanes == 1;
        });
    if (found == std::end(kElementTypes))
        fail(Error::StsUnsupportedFormat,
             "an array's elements must be integers of 8 or 16 bits, int32, float16, bfloat16, "
             "float32 or float64");
    return static_cast<int>(found - kElementTypes);
}

template <class Managed>
SharedArray consume(nb::handle capsule)
{
    auto* tensor =
        static_cast<Managed*>(PyCapsule_GetPointer(capsule.ptr(), kCapsuleName<Managed>));
    if (tensor == nullptr)
        throw nb::python_error();
    PyCapsule_SetName(capsule.ptr(),
                      kIsVersioned<Managed> ? "used_dltensor_versioned" : "used_dltensor");
    SharedArray shared;
    shared.owner = std::shared_ptr<Managed>(tensor, [](Managed* finished) {
        if (finished->deleter != nullptr)
            finished->deleter(finished);
    });
    if constexpr (kIsVersioned<Managed>) {
        if (tensor->major != 1)
            throw nb::buffer_error("the array has a later version of DLPack than was asked for");
        shared.readOnly = (tensor->flags & kReadOnlyFlag) != 0;
    }
    shared.array = arrayOf(tensor->dl_tensor);
    return shared;
}

template <class Managed>
Managed* exportAs(const SharedArray& shared, int device)
{
    struct Export {
        Managed tensor{};
        std::array<int64_t, kMaxDims> sizes{}, strides{};
        Owner owner;
    };
    const Array& array = shared.array;
    if (array.empty())
        throw nb::buffer_error("the array is empty, so it has no memory to share");
    auto made = std::make_unique<Export>();
    for (int axis = 0; axis < array.shape.dims; ++axis) {
        if (array.steps[axis] % array.elementBytes() != 0)
            throw nb::buffer_error("the array's step is not a whole number of elements");
        made->sizes[axis] = array.shape[axis];
        made->strides[axis] = array.steps[axis] / array.elementBytes();
    }
    made->owner = shared.owner;
    made->tensor.dl_tensor = {array.data,
                              {kDLCUDA, device},
                              array.shape.dims,
                              kElementTypes[array.depth],
                              made->sizes.data(),
                              made->strides.data(),
                              0};
    made->tensor.manager_ctx = made.get();
    made->tensor.deleter = [](Managed* self) { delete static_cast<Export*>(self->manager_ctx); };
    return &made.release()->tensor;
}

template <class Managed>
nb::object capsuleAround(Managed* tensor)
{
    return nb::steal(PyCapsule_New(tensor, kCapsuleName<Managed>, [](PyObject* capsule) {
        // A consumer renames the capsule, and calls the deleter itself.
        if (PyCapsule_IsValid(capsule, kCapsuleName<Managed>) == 0)
            return;
        const nb::error_scope keepsPendingError;
        auto* unused = static_cast<Managed*>(PyCapsule_GetPointer(capsule, kCapsuleName<Managed>));
        unused->deleter(unused);
    }));
}

} // namespace

const ExchangeTable* exchangeTableOf(nb::handle type)
{
    constexpr const char* kName = "dlpack_exchange_api";
    const nb::object capsule = nb::getattr(type, "__dlpack_c_exchange_api__", nb::none());
    if (PyCapsule_IsValid(capsule.ptr(), kName) == 0)
        return nullptr;
    const auto* table =
        static_cast<const ExchangeTable*>(PyCapsule_GetPointer(capsule.ptr(), kName));
    while (table != nullptr && table->major != 1)
        table = table->older;
    return table != nullptr && table->describe != nullptr ? table : nullptr;
}

DLTensor describe(const ExchangeTable& table, nb::handle array)
{
    DLTensor tensor{};
    if (table.describe(array.ptr(), &tensor) != 0)
        throw nb::python_error();
    return tensor;
}

DLDevice deviceOf(nb::handle array)
{
    const nb::object device = array.attr("__dlpack_device__")();
    return {static_cast<DLDeviceType>(nb::cast<int>(device[0])), nb::cast<int>(device[1])};
}

Array arrayOf(const DLTensor& tensor)
{
    if (tensor.ndim < 1 || tensor.ndim > kMaxDims)
        fail(Error::StsBadSize, cv::format("an array has %d dimensions; it must have from 1 to %d",
                                           tensor.ndim, kMaxDims));
    Shape shape;
    for (int axis = 0; axis < tensor.ndim; ++axis) {
        if (tensor.shape[axis] < 0 || tensor.shape[axis] > INT_MAX)
            fail(Error::StsOutOfRange, "a dimension of an array must be less than 2^31");
        shape.append(static_cast<int>(tensor.shape[axis]));
    }
    Array array = Array::dense(static_cast<uint8_t*>(tensor.data) + tensor.byte_offset, shape,
                               depthOf(tensor.dtype));
    for (int axis = 0; tensor.strides != nullptr && axis < tensor.ndim; ++axis)
        array.steps[axis] = tensor.strides[axis] * array.elementBytes();
    array.onHost = !isOnGpu(tensor.device);
    return array;
}

SharedArray importArray(nb::handle array, cudaStream_t reader)
{
    constexpr intptr_t kNoOrdering = -1;
    const intptr_t stream = reader != nullptr ? reinterpret_cast<intptr_t>(reader) : kNoOrdering;
    const nb::object method = array.attr("__dlpack__");
    nb::object capsule;
    try {
        capsule = method("stream"_a = stream, "max_version"_a = nb::make_tuple(1, 0));
    } catch (const nb::python_error& error) {
        // The protocol's way to tell a library from before DLPack 1.0.
        if (!error.matches(PyExc_TypeError))
            throw;
        capsule = method("stream"_a = stream);
    }
    return PyCapsule_IsValid(capsule.ptr(), kCapsuleName<VersionedTensor>) != 0
               ? consume<VersionedTensor>(capsule)
               : consume<DLManagedTensor>(capsule);
}

DLManagedTensor* exportTensor(const SharedArray& shared, int device)
{
    return exportAs<DLManagedTensor>(shared, device);
}

nb::object exportCapsule(const SharedArray& shared, int device, bool versioned)
{
    return versioned ? capsuleAround(exportAs<VersionedTensor>(shared, device))
                     : capsuleAround(exportTensor(shared, device));
}

} // namespace cv::warpcv::python
