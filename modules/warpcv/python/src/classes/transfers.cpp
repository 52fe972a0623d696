// SPDX-License-Identifier: Apache-2.0
#include "classes/transfers.hpp"

#include "arrays/images.hpp"
#include "opencv2/warpcv/arithm.hpp"

namespace cv::warpcv::python {
namespace {

/// The copy may still be queued when the caller drops the host's memory.
void holdDuringCopy(Call& call, const nb::object& host)
{
    cudaStream_t stream = call.writer().handle;
    if (stream == nullptr || isCapturing(stream))
        return;
    const Owner owner(host.inc_ref().ptr(), [](PyObject* finished) {
        const nb::gil_scoped_acquire callsPython;
        Py_DECREF(finished);
    });
    holdUntilFinished(stream, {owner}, 0);
}

nb::object arrayIn(nb::handle given)
{
    return nb::isinstance<cuda::HostMem>(given) ? given.attr("createMatHeader")()
                                                : nb::borrow(given);
}

} // namespace

void upload(cuda::GpuMat& image, nb::handle source, const StreamArgument& stream)
{
    const nb::object array = arrayIn(source);
    const Library* library = Library::of(array);
    if (library == nullptr)
        throw nb::type_error("only an array can be uploaded");
    if (library->kind == Library::Kind::GpuMat || isOnGpu(library->deviceOf(array))) {
        Call call(stream, {array});
        const cuda::GpuMat from = InputImage(call, array).single();
        call.use(image);
        return call.run([&](cuda::Stream& on) { warpcv::copyTo(from, image, on); });
    }
    const HostArray host(array);
    const Mat matrix = host.mat();
    Call call(stream, {});
    call.use(image);
    call.run([&](cuda::Stream& on) {
        on.cudaPtr() != nullptr ? image.upload(matrix, on) : image.upload(matrix);
    });
    holdDuringCopy(call, host.object);
}

nb::any download(const cuda::GpuMat& image, nb::handle output, const StreamArgument& stream)
{
    if (image.empty())
        return nb::borrow<nb::any>(nb::none());
    nb::object given = arrayIn(output);
    std::optional<HostArray> host;
    if (!given.is_none()) {
        const Mat matrix = host.emplace(given).mat();
        if (matrix.size() == image.size() && matrix.type() == image.type())
            Library::helper("require_writable")(given, host->object);
        else
            given = nb::none();
    }
    if (given.is_none())
        given = host.emplace(Array::of(image).shape, image.depth()).object;

    const Mat matrix = host->mat();
    const bool isCopy = !given.is(host->object);
    Call call(stream, {});
    call.use(image);
    call.run([&](cuda::Stream& on) {
        on.cudaPtr() != nullptr ? image.download(matrix, on) : image.download(matrix);
        if (isCopy)
            on.waitForCompletion();
    });
    if (isCopy)
        Library::helper("copy_back")(given, host->object);
    holdDuringCopy(call, host->object);
    return nb::borrow<nb::any>(given);
}

} // namespace cv::warpcv::python
