// SPDX-License-Identifier: Apache-2.0
// Arrays, and YUV views of arrays, as the library's frames.
#pragma once

#include "arrays/images.hpp"
#include "casters.hpp"
#include "opencv2/warpcv/frames.hpp"

namespace cv::warpcv::python {

/// Python's result of yuvView. It keeps its arrays alive, and each call checks them.
struct YuvView {
    nb::tuple planes; ///< The whole image, or its luma and its chroma.
    int format, matrix, range;
};

/// One frame, a sequence of frames, or an array of four dimensions.
struct FramesArgument {
    bool read(nb::handle given);

    nb::object arrays;        ///< Every array, as Call and InputList take them.
    std::vector<YuvView> yuv; ///< Empty unless the frames are YUV.
};

/// Returns the views through which a call reads the frames.
std::vector<ImageView> readFrames(Call& call, const FramesArgument& frames);

/// Frames that a call changes in place.
class ChangedFrames {
public:
    ChangedFrames(Call& call, const FramesArgument& frames);

    const std::vector<ImageView>& views() const { return views_; }

    /// Completes the frames that are planar or on the host, and finishes the call.
    void finish();

private:
    Call& call_;
    std::list<OutputImage> outputs_;
    std::vector<ImageView> views_;
};

} // namespace cv::warpcv::python

namespace nanobind::detail {

WARPCV_ARGUMENT_CASTER(FramesArgument,
                       "warpcv.typing.Arrays | YuvView | collections.abc.Sequence[YuvView]");

} // namespace nanobind::detail
