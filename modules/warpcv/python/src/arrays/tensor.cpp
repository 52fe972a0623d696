// SPDX-License-Identifier: Apache-2.0
#include "arrays/tensor.hpp"

#include "arrays/core_objects.hpp"
#include "arrays/library.hpp"
#include "arrays/without_gil.hpp"
#include "casters.hpp"
#include "opencv2/warpcv/dlpack.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

namespace cv::warpcv::python {
namespace {

using namespace nb::literals;
using Pair = std::pair<int, int>;

/// All imported images have the same allocator.
const cuda::GpuMat::Allocator* allocatorOfImports = nullptr;

nb::any exported(const Tensor& tensor, std::optional<intptr_t> stream, std::optional<Pair> version,
                 std::optional<Pair> device, std::optional<bool> copy)
{
    if (copy.value_or(false) || (device && *device != Pair(kDLCUDA, tensor.device)))
        throw nb::buffer_error("the array is shared where it lies, and never copied");
    nb::object capsule =
        exportCapsule(tensor.shared, tensor.device, version && version->first >= 1);
    if (tensor.writer.handle != nullptr && stream != -1) {
        cudaStream_t reader = streamAt(stream.value_or(0));
        if (!isCapturing(tensor.writer.handle) || isCapturing(reader))
            order(tensor.writer.handle, reader);
    }
    return nb::borrow<nb::any>(capsule);
}

nb::any downloaded(const Tensor& tensor)
{
    const Array& array = tensor.shared.array;
    const size_t bytes = array.empty() ? 0 : array.span().second - array.span().first;
    nb::list steps;
    for (int axis = 0; axis < array.shape.dims; ++axis)
        steps.append(array.steps[axis]);
    const nb::object host =
        Library::helper("strided_host_array")(tupleOf(array.shape), array.depth, steps, bytes);
    auto* const memory = static_cast<uint8_t*>(nb::cast<nb::ndarray<>>(host, false).data());
    cuda::Stream stream = cuda::wrapStream(reinterpret_cast<size_t>(tensor.writer.handle));
    // A GpuMat's download stays in order with a Fusion scope that does not watch CUDA's calls.
    constexpr size_t kLongestRow = size_t{1} << 29;
    for (size_t done = 0; done < bytes; done += kLongestRow) {
        const WithoutGil othersMayRun;
        const Mat row(1, static_cast<int>(std::min(bytes - done, kLongestRow)), CV_8U,
                      memory + done);
        cuda::GpuMat(row.size(), CV_8U, array.data + done).download(row, stream);
        stream.waitForCompletion();
    }
    return nb::borrow<nb::any>(host);
}

} // namespace

int deviceHolding(const void* address)
{
    cudaPointerAttributes memory{};
    if (address != nullptr)
        check(cudaPointerGetAttributes(&memory, address));
    return memory.device;
}

Tensor Tensor::of(const cuda::GpuMat& image, const StreamArgument& writer)
{
    return {{Array::of(image), std::make_shared<cuda::GpuMat>(image)},
            deviceHolding(image.data),
            writer,
            python::isImported(image)};
}

void bindExport(nb::handle type, Tensor (*tensorIn)(nb::handle self))
{
    nb::cpp_function_def(
        [tensorIn](nb::handle self, std::optional<intptr_t> stream, std::optional<Pair> version,
                   std::optional<Pair> device, std::optional<bool> copy) {
            return exported(tensorIn(self), stream, version, device, copy);
        },
        nb::scope(type), nb::name("__dlpack__"), nb::is_method(), nb::kw_only(),
        "stream"_a = nb::none(), "max_version"_a = nb::none(), "dl_device"_a = nb::none(),
        "copy"_a = nb::none(), "Shares the memory, and makes `stream` wait until it is written.");
    nb::cpp_function_def(
        [tensorIn](nb::handle self) { return Pair(kDLCUDA, tensorIn(self).device); },
        nb::scope(type), nb::name("__dlpack_device__"), nb::is_method());
}

cuda::GpuMat asGpuMat(nb::handle array, const StreamArgument& stream)
{
    if (const cuda::GpuMat* own = gpuMatIn(array))
        return *own;
    if (!nb::hasattr(array, "__dlpack_device__") || !isOnGpu(deviceOf(array)))
        throw nb::type_error("only an array in a GPU's memory can be shared with a GpuMat");
    const SharedArray shared =
        importArray(array, stream.handle != nullptr ? stream.handle : cudaStreamLegacy);
    std::unique_ptr<DLManagedTensor, void (*)(DLManagedTensor*)> tensor(
        exportTensor(shared, deviceOf(array).device_id),
        [](DLManagedTensor* refused) { refused->deleter(refused); });
    cuda::GpuMat image = imageFromDLPack(tensor.get());
    static_cast<void>(tensor.release());
    allocatorOfImports = image.allocator;
    return image;
}

bool isImported(const cuda::GpuMat& image)
{
    return image.refcount != nullptr && image.allocator == allocatorOfImports;
}

void bindTensor(nb::module_& module)
{
    nb::class_<Tensor> tensor(
        module, "Tensor",
        "An image or a blob on the GPU, which any library's from_dlpack takes without a copy.");
    tensor
        .def(
            "__init__",
            [](Tensor* self, const GpuMatArgument& array, const StreamArgument& stream) {
                new (self) Tensor(Tensor::of(*array.image, stream));
            },
            "array"_a, "stream"_a = nb::none(), "Wraps a GpuMat that `stream` writes.")
        .def_prop_ro(
            "shape",
            [](const Tensor& self) {
                return nb::typed<nb::tuple, int, nb::ellipsis>(tupleOf(self.shared.array.shape));
            },
            "The size of each dimension.")
        .def(
            "cudaPtr",
            [](const Tensor& self) { return reinterpret_cast<uintptr_t>(self.shared.array.data); },
            "Returns the address of the first element.");
    tensor.def("download", downloaded, "Waits until it is written, and returns a NumPy copy.");
    bindExport(tensor, [](nb::handle self) { return nb::cast<Tensor>(self); });

    module.def(
        "asGpuMat",
        [](const ArrayArgument& array, const StreamArgument& stream) {
            return GpuMatResult{gpuMatIn(array.object) != nullptr
                                    ? nb::borrow(array.object)
                                    : objectOf(asGpuMat(array.object, stream))};
        },
        "array"_a, "stream"_a = nb::none(),
        "Returns a GpuMat that shares, and keeps alive, an H x W or H x W x C array's memory.");
    module.def(
        "asStream",
        [](const StreamArgument& stream) {
            return StreamResult{
                stream.isGiven() && streamIn(stream.object) != nullptr
                    ? stream.object
                    : objectOf(cuda::wrapStream(reinterpret_cast<uintptr_t>(stream.handle)))};
        },
        "stream"_a.none(),
        "Wraps another library's stream as a Stream, which does not keep the original alive.");
    module.def("_releaseFinished", &releaseFinished);
}

} // namespace cv::warpcv::python
