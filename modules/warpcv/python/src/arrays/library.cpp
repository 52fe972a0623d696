// SPDX-License-Identifier: Apache-2.0
#include "arrays/library.hpp"

#include "arrays/core_objects.hpp"
#include "arrays/streams.hpp"
#include "arrays/tensor.hpp"

#include <nanobind/ndarray.h>

#include <optional>
#include <unordered_map>

namespace cv::warpcv::python {
namespace {

/// Like the cache of types below, this is never released: that would come after Python has ended.
nb::handle adapters;

std::optional<Library> libraryFor(nb::handle array)
{
    Library library;
    if (gpuMatIn(array) != nullptr) {
        library.kind = Library::Kind::GpuMat;
        return library;
    }
    if (nb::isinstance<Tensor>(array)) {
        library.kind = Library::Kind::Tensor;
        return library;
    }
    library.adapter = Library::helper("adapter_for")(array.type());
    if (library.adapter.is_none())
        return std::nullopt;
    const auto flag = [&](const char* name) { return nb::cast<bool>(library.adapter.attr(name)); };
    if (flag("always_on_host"))
        return library;
    library.kind = Library::Kind::DLPack;
    library.hasStreams = flag("has_streams");
    library.recordsUses = flag("records_uses");
    library.allocates = flag("allocates");
    library.immutable = flag("immutable");
    // The table gives no reference that could be held, and orders no streams.
    library.table = library.recordsUses ? exchangeTableOf(array.type()) : nullptr;
    return library;
}

Array arrayInNumpy(nb::handle object)
{
    const auto view = nb::cast<nb::ndarray<nb::ro, nb::device::cpu>>(object, false);
    const nb::dlpack::dtype type = view.dtype();
    // Nothing is written through the tensor's sizes and strides.
    return arrayOf({const_cast<void*>(view.data()),
                    {kDLCPU, 0},
                    static_cast<int>(view.ndim()),
                    {type.code, type.bits, type.lanes},
                    const_cast<int64_t*>(view.shape_ptr()),
                    nullptr,
                    0});
}

} // namespace

const Library* Library::of(nb::handle array)
{
    static auto* const byType = new std::unordered_map<PyObject*, std::optional<Library>>;
    const nb::handle type = array.type();
    auto found = byType->find(type.ptr());
    if (found == byType->end()) {
        found = byType->emplace(type.ptr(), libraryFor(array)).first;
        type.inc_ref();
    }
    return found->second ? &*found->second : nullptr;
}

void Library::useAdapters(nb::handle module)
{
    adapters = module.inc_ref();
}

nb::object Library::helper(const char* name)
{
    return adapters.attr(name);
}

DLDevice Library::deviceOf(nb::handle array) const
{
    if (kind == Kind::Tensor)
        return {kDLCUDA, nb::cast<const Tensor&>(array).device};
    if (kind == Kind::DLPack)
        return table != nullptr ? describe(*table, array).device : python::deviceOf(array);
    return {kDLCPU, 0};
}

cudaStream_t Library::currentStream(int device) const
{
    if (table == nullptr)
        return streamAt(nb::cast<uintptr_t>(adapter.attr("current_stream_handle")(device)));
    void* stream = nullptr;
    if (table->currentStream(kDLCUDA, device, &stream) != 0)
        throw nb::python_error();
    return streamAt(reinterpret_cast<uintptr_t>(stream));
}

nb::object Library::currentStreamObject(int device) const
{
    return adapter.attr("current_stream")(device);
}

void Library::recordUse(nb::handle array, int device, cudaStream_t stream) const
{
    static const nb::handle method(PyUnicode_InternFromString("record_stream"));
    // PyTorch takes longer to make a stream object than WarpCV takes to launch a kernel.
    auto found = streamObjects_.find({device, stream});
    if (found == streamObjects_.end())
        found =
            streamObjects_.emplace(std::pair(device, stream), currentStreamObject(device)).first;
    array.attr(method)(found->second);
}

nb::tuple tupleOf(const Shape& shape)
{
    auto sizes = nb::steal<nb::tuple>(PyTuple_New(shape.dims));
    for (int axis = 0; axis < shape.dims; ++axis)
        PyTuple_SetItem(sizes.ptr(), axis, PyLong_FromLong(shape[axis]));
    return sizes;
}

HostArray::HostArray(nb::handle given)
    : object(Library::helper("host_array")(given)), array(arrayInNumpy(object))
{
}

HostArray::HostArray(const Shape& shape, int depth)
    : object(Library::helper("empty_host_array")(tupleOf(shape), depth)),
      array(arrayInNumpy(object))
{
}

Mat HostArray::mat() const
{
    const Shape& shape = array.shape;
    const int channels = shape.dims > 2 ? shape[2] : 1;
    if (shape.dims > 3 || channels < 1 || channels > CV_CN_MAX)
        fail(Error::StsBadSize, "an array of " + shape.text() + " is not an image or a matrix");
    return {shape[0], shape.dims > 1 ? shape[1] : 1, CV_MAKETYPE(array.depth, channels),
            array.data};
}

} // namespace cv::warpcv::python
