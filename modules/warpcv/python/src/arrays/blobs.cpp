// SPDX-License-Identifier: Apache-2.0
#include "arrays/blobs.hpp"

#include <algorithm>

namespace cv::warpcv::python {
namespace {

std::string nameOfDepth(int depth)
{
    if (depth == DEPTH_16BF)
        return "bfloat16";
    return depth >= 0 && depth < DEPTH_16BF ? depthToString(depth) : std::to_string(depth);
}

} // namespace

Blob::Blob(const Array& given, int givenLayout) : array(given), datalayout(givenLayout)
{
    if (given.shape.dims != 4 || givenLayout != DNN_LAYOUT_NCHW || given.isDense(1))
        return;
    if (const Array channelsLast = given.withAxisMoved(1, 3); channelsLast.isDense(1)) {
        array = channelsLast;
        datalayout = DNN_LAYOUT_NHWC;
    }
}

BlobView Blob::view() const
{
    if (!array.isDense())
        fail(Error::BadStep, "a blob that is read must have no gaps; make the array contiguous");
    BlobView result(array.data, {}, array.depth);
    result.dims = array.shape.dims;
    std::copy(array.shape.sizes.begin(), array.shape.sizes.end(), result.shape);
    return result;
}

cuda::GpuMatND Blob::strided() const
{
    if (!array.isDense(3) || *std::min_element(array.steps.begin(), array.steps.end()) < 0)
        fail(Error::BadStep, "the output's rows must have no gaps, and its axes must run forwards");
    const Shape& shape = array.shape;
    cuda::GpuMatND::StepArray steps(3);
    size_t extent = static_cast<size_t>(shape[3]) * array.elementBytes();
    for (int axis = 2; axis >= 0; --axis) {
        // An axis of one element may have any stride.
        steps[axis] = shape[axis] > 1 ? array.steps[axis] : extent;
        extent = steps[axis] * shape[axis];
    }
    const cuda::GpuMatND::SizeArray sizes(shape.sizes.begin(), shape.sizes.end());
    return {sizes, array.depth == DEPTH_16BF ? CV_16U : array.depth, array.data, steps};
}

Blob readBlob(Call& call, nb::handle given, int datalayout)
{
    return {call.onDevice(call.read(given)), datalayout};
}

OutputBlob::OutputBlob(Call& call, nb::handle given, const Shape& shape, int depth, int datalayout)
    : call_(call), given_(given), shape_(shape), blob_(prepare(depth), datalayout)
{
}

Array OutputBlob::prepare(int depth)
{
    if (given_.is_none()) {
        if (!isNeeded() && call_.makesTensors())
            shape_ = {0};
        allocation_ = &call_.allocate(shape_, depth);
        return allocation_->shared.array;
    }
    if (!isNeeded())
        return {};
    Array array = call_.write(given_);
    // One image may go into an array that has no axis for the batch.
    if (array.shape.dims == 3 && shape_[0] == 1)
        array = array.withNewAxis(0);
    Shape expected = shape_;
    expected.sizes[0] = std::max(shape_[0], array.shape[0]);
    if (array.shape != expected || array.depth != depth)
        fail(Error::StsUnmatchedSizes,
             cv::format("the output is %s %s, which does not fit a blob of %s %s",
                        array.shape.text().c_str(), nameOfDepth(array.depth).c_str(),
                        shape_.text().c_str(), nameOfDepth(depth).c_str()));
    return array;
}

nb::object OutputBlob::finishAs(const Shape& shape, bool channelsFirst)
{
    call_.finish();
    return allocation_ != nullptr ? call_.publish(*allocation_, shape, channelsFirst)
                                  : nb::borrow(given_);
}

} // namespace cv::warpcv::python
