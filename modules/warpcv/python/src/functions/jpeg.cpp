// SPDX-License-Identifier: Apache-2.0
#include "opencv2/warpcv/jpeg.hpp"

#include "define.hpp"
#include "functions/functions.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <climits>
#include <set>

namespace cv::warpcv::python {
namespace {

using Buffer = nb::ndarray<nb::ro, nb::c_contig, nb::device::cpu>;

Buffer bufferOf(nb::handle file)
{
    Buffer buffer;
    if (!nb::try_cast(file, buffer) || buffer.itemsize() != 1)
        throw nb::type_error("a file must be given as its bytes, on the host");
    if (buffer.nbytes() > INT_MAX)
        fail(Error::StsOutOfRange, "the file is larger than 2 GiB");
    return buffer;
}

Mat bytesIn(const Buffer& buffer)
{
    // The decoder only reads it.
    void* data = const_cast<void*>(buffer.data());
    return buffer.nbytes() == 0 ? Mat() : Mat(1, static_cast<int>(buffer.nbytes()), CV_8U, data);
}

/// The decoder reuses a GpuMat's memory only if nothing shares it, so the caller's own GpuMats are
/// swapped in for the call, and not copied.
class DecodedImages {
public:
    DecodedImages(Call& call, nb::handle given, size_t count) : call_(call), images_(count)
    {
        std::set<PyObject*> seen;
        for (size_t index = 0; index < count; ++index) {
            const bool isGiven = !given.is_none() && index < nb::len(given);
            const nb::object item = isGiven ? nb::object(given[index]) : nb::none();
            if (!item.is_none() && !seen.insert(item.ptr()).second)
                throw nb::value_error("images holds the same array twice");
            Slot& slot = slots_.emplace_back();
            slot.given = item;
            slot.header = gpuMatIn(item);
            if (slot.header != nullptr)
                call.use(*slot.header);
            else
                slot.header = &slot.output.emplace(call, item, Form()).image();
        }
    }

    template <class Decode>
    void decodeWith(Decode decode)
    {
        swapHeaders();
        try {
            call_.run([&](cuda::Stream& stream) { decode(images_, stream); });
        } catch (...) {
            swapHeaders();
            throw;
        }
        swapHeaders();
    }

    nb::list finish()
    {
        nb::list results;
        for (Slot& slot : slots_)
            results.append(slot.output ? slot.output->finish() : slot.given);
        call_.finish();
        return results;
    }

private:
    struct Slot {
        nb::object given;
        std::optional<OutputImage> output;
        cuda::GpuMat* header = nullptr;
    };

    void swapHeaders()
    {
        auto image = images_.begin();
        for (const Slot& slot : slots_)
            std::swap(*slot.header, *image++);
    }

    Call& call_;
    std::list<Slot> slots_;
    std::vector<cuda::GpuMat> images_;
};

nb::any decodeOne(const JpegDecoder& decoder, const nb::any& file, int flags,
                  const ArrayArgument& image, const StreamArgument& stream,
                  const ArrayArgument& like)
{
    const Buffer buffer = bufferOf(file);
    Call call(stream, {like.object, image.object});
    DecodedImages output(call, nb::make_tuple(image.object), 1);
    output.decodeWith([&](std::vector<cuda::GpuMat>& images, cuda::Stream& on) {
        decoder.decode(bytesIn(buffer), images.front(), flags, on);
    });
    return nb::borrow<nb::any>(output.finish()[0]);
}

std::pair<ResultList, std::vector<std::string>>
decodeMany(const JpegDecoder& decoder, const nb::typed<nb::iterable, nb::any>& files, int flags,
           const ListArgument& images, const StreamArgument& stream, const ArrayArgument& like)
{
    std::vector<Buffer> buffers;
    std::vector<Mat> bytes;
    for (const nb::handle file : files)
        bytes.push_back(bytesIn(buffers.emplace_back(bufferOf(file))));
    Call call(stream, {like.object, images.object});
    DecodedImages outputs(call, images.object, bytes.size());
    std::vector<std::string> errors;
    outputs.decodeWith([&](std::vector<cuda::GpuMat>& decoded, cuda::Stream& on) {
        decoder.decodeBatch(bytes, decoded, errors, flags, on);
    });
    return {outputs.finish(), errors};
}

} // namespace

void bindJpeg(nb::module_& module)
{
    const auto flags = "flags"_a = int{JPEG_COLOR};
    const auto stream = "stream"_a = nb::none();
    const auto like = "like"_a = nb::none();
    nb::class_<JpegDecoder>(module, "JpegDecoder", documentationOf("JpegDecoder"))
        .def(nb::init<size_t, int>(), "maxPixels"_a = size_t{1} << 28,
             "engine"_a = int{JPEG_ENGINE_KERNELS}, documentationOf("JpegDecoder.JpegDecoder"))
        .def(
            "decode", decodeOne, "file"_a, flags, "image"_a = nb::none(), stream, nb::kw_only(),
            like,
            "Decodes the bytes of one file. `flags` are cv2.imread's.\n\n"
            "The image is an array of the same kind as `like`, or else a GpuMat. A GpuMat that is\n"
            "given as `image` is changed in place, and keeps its memory if that is large enough.")
        .def("decodeBatch", decodeMany, "files"_a, flags, "images"_a = nb::none(), stream,
             nb::kw_only(), like,
             "Decodes several files as decode does, but together, which is much faster.\n\n"
             "Returns the images, and for each file a message, which is empty if it was decoded.");
}

} // namespace cv::warpcv::python
