// SPDX-License-Identifier: Apache-2.0
// The library's results that stay on the GPU, such as Detections, as Python holds them.
#pragma once

#include "arrays/blobs.hpp"
#include "arrays/tensor.hpp"
#include "functions/per_image.hpp"
#include "opencv2/warpcv/crops.hpp"
#include "opencv2/warpcv/outputs.hpp"

#include <nanobind/stl/optional.h>

namespace cv::warpcv::python {

/// A result that knows its stream, because a call's stream need not be the caller's.
template <class Result>
struct Ordered {
    /// Makes the call wait until the result is written.
    const Result& readBy(Call& call) const
    {
        call.waitFor(writer);
        return found;
    }

    /// Returns what `read` makes of the result and a stream, which by default is the writer's.
    template <class Read>
    auto download(const StreamArgument& stream, Read read) const
    {
        Call call(stream.isGiven() ? stream : writer, {});
        readBy(call);
        decltype(read(found, call.stream())) values;
        call.run([&](cuda::Stream& on) { values = read(found, on); });
        return values;
    }

    /// Returns a view of an array of items at `first`, whose other axes are those of `item`.
    Tensor view(const void* first, int count, size_t step, Array item) const
    {
        if (first == nullptr || count == 0)
            fail(Error::StsBadArg, "the result is empty, or has no values of this kind");
        // The library's accessors are for readers, but the memory is the caller's own.
        item.data = static_cast<uint8_t*>(const_cast<void*>(first));
        Array array = item.withNewAxis(0);
        array.shape.sizes[0] = count;
        array.steps[0] = static_cast<int64_t>(step);
        return {{array, std::make_shared<Result>(found)}, deviceHolding(first), writer};
    }

    Result found;
    StreamArgument writer;
};

using OrderedDetections = Ordered<Detections>;
using OrderedCrops = Ordered<Crops>;
using OrderedMasks = Ordered<BoxMasks>;

/// Calls `write` with the result to fill, which is `reused` or else a new one, and the stream.
template <class Result, class Write>
nb::typed<nb::object, Ordered<Result>> filled(Call& call, Ordered<Result>* reused, Write write)
{
    nb::object object = reused != nullptr ? nb::find(reused) : nb::cast(Ordered<Result>());
    auto& result = nb::cast<Ordered<Result>&>(object);
    call.waitFor(result.writer);
    call.run([&](cuda::Stream& on) { write(result.found, on); });
    result.writer = call.writer();
    return object;
}

using GivenTransforms = std::optional<OneOrEach<BlobTransform>>;

inline std::vector<BlobTransform> transformsIn(const GivenTransforms& given)
{
    return given ? listed(*given) : std::vector<BlobTransform>();
}

/// The kernels that read heads and prototypes know only one order of their axes.
inline BlobView readTensor(Call& call, const ArrayArgument& given)
{
    return readBlob(call, given.object, kAsItIs).view();
}

} // namespace cv::warpcv::python
