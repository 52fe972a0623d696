// SPDX-License-Identifier: Apache-2.0
// The output of a call that makes a network's input.
#pragma once

#include "arrays/blobs.hpp"
#include "casters.hpp"

#include <algorithm>

namespace cv::warpcv::python {

constexpr int kColours = 3;

/// `channels` is the number that the images have.
inline OutputBlob outputFor(Call& call, const ArrayArgument& given, size_t slots, int channels,
                            Size size, const Image2BlobParams& param)
{
    // Bad parameters still give a valid shape here, so that the library is the one to report them.
    const int width = std::max(size.width, 0);
    const int height = std::max(size.height, 0);
    const int planes =
        param.dchannels == 1 || param.dchannels == kColours ? param.dchannels : channels;
    const int count = static_cast<int>(slots);
    const Shape shape = param.datalayout == DNN_LAYOUT_NHWC ? Shape{count, height, width, planes}
                                                            : Shape{count, planes, height, width};
    return {call, given.object, shape, param.ddepth, param.datalayout};
}

/// Calls `launch` with the output, the parameters in that output's layout, and the stream.
template <class Launch>
nb::any written(Call& call, OutputBlob output, Image2BlobParams param, Launch launch)
{
    if (output.isNeeded()) {
        param.datalayout = output.blob().datalayout;
        call.run([&](cuda::Stream& stream) {
            output.blob().asOutput([&](const BlobOutput& to) { launch(to, param, stream); });
        });
    }
    return nb::borrow<nb::any>(output.finish());
}

inline Size blobSizeFor(const std::vector<ImageView>& views, const Image2BlobParams& param)
{
    if (views.empty())
        return param.size;
    const BlobTransform first = getBlobTransforms(views, param).front();
    return {first.blobWidth, first.blobHeight};
}

} // namespace cv::warpcv::python
