// SPDX-License-Identifier: Apache-2.0
// The calls that make images, maps and masks, on OpenCV's arrays and streams.
#include "arguments/images.hpp"
#include "arguments/list_target.hpp"
#include "inference/postprocess/map_plans.hpp"
#include "opencv2/warpcv/outputs.hpp"

namespace cv::warpcv {
namespace {

using detail::Misfit;

ImageBuffer bufferOf(const cuda::GpuMat& output)
{
    return {output.data, output.step, PTRDIFF_MAX};
}

void deliver(detail::Call& call, const detail::MapsPlan& plan, OutputArrayOfArrays array)
{
    detail::ListTarget outputs(
        call, array, plan.count(), [&](int i) { return plan.size(i); }, plan.type());
    std::vector<ImageBuffer> buffers;
    buffers.reserve(plan.count());
    for (int i = 0; i < plan.count(); ++i)
        buffers.push_back(bufferOf(outputs.device(i)));
    plan.run(buffers.data());
    outputs.commit();
}

} // namespace

BlobInput::BlobInput(const cuda::GpuMatND& tensor) : BlobView(nullptr, {})
{
    if (tensor.empty() || tensor.dims > 4 || CV_MAT_CN(tensor.type()) != 1 ||
        !tensor.isContinuous())
        detail::Caller("warpcv::BlobInput")
            .fail(Error::StsBadArg,
                  "the tensor is empty, or is not continuous with one channel and "
                  "at most 4 dimensions");
    data = tensor.getDevicePtr();
    dims = tensor.dims;
    depth = CV_MAT_DEPTH(tensor.type());
    std::copy_n(tensor.size.begin(), dims, shape);
}

void imagesFromBlob(const BlobInput& blob, const Transforms& transforms, OutputArrayOfArrays images,
                    const Image2BlobParams& param, int depth, cuda::Stream& stream)
{
    detail::Call call("warpcv::imagesFromBlob", detail::handleOf(stream));
    deliver(call, {call, blob, transforms, param, depth}, images);
}

void imagesFromBlob(const BlobInput& blob, OutputArrayOfArrays images,
                    const Image2BlobParams& param, int depth, cuda::Stream& stream)
{
    warpcv::imagesFromBlob(blob, Transforms(), images, param, depth, stream);
}

void imageFromBlob(const BlobInput& blob, OutputArray image, const Image2BlobParams& param,
                   int depth, cuda::Stream& stream)
{
    detail::Call call("warpcv::imageFromBlob", detail::handleOf(stream));
    deliver(call, {call, blob, Transforms(), param, depth}, image);
}

void classMapsFromBlob(const BlobInput& blob, const Transforms& transforms,
                       OutputArrayOfArrays maps, const MapParams& param, cuda::Stream& stream)
{
    detail::Call call("warpcv::classMapsFromBlob", detail::handleOf(stream));
    deliver(call, {call, detail::MapKind::Classes, blob, transforms, param}, maps);
}

void mapsFromBlob(const BlobInput& blob, const Transforms& transforms, OutputArrayOfArrays maps,
                  const MapParams& param, cuda::Stream& stream)
{
    detail::Call call("warpcv::mapsFromBlob", detail::handleOf(stream));
    deliver(call, {call, detail::MapKind::Planes, blob, transforms, param}, maps);
}

void masksFromBlob(const BlobInput& prototypes, const BlobInput& head, const Detections& detections,
                   int image, int slots, const BlobTransform& transform, OutputArray masks,
                   const DetectionParams& param, cuda::Stream& stream)
{
    detail::Call call("warpcv::masksFromBlob", detail::handleOf(stream));
    if (image < 0 || image >= detections.images() || slots > detections.capacity())
        call.fail(Error::StsOutOfRange,
                  cv::format("%d masks of image %d are wanted, of %d slots for each of %d images",
                             slots, image, detections.capacity(), detections.images()));
    const detail::MasksPlan plan(call, prototypes, head, image, detections.data(image), slots,
                                 transform, param);
    if (plan.anchors() != detections.headAnchors())
        call.fail(Error::StsUnmatchedSizes,
                  cv::format("the head has %d anchors, but the detections came from one with %d",
                             plan.anchors(), detections.headAnchors()));
    if (slots == 0)
        return;
    detail::ImageTarget output(call, masks, plan.size(), CV_8UC1, Misfit::RefuseView);
    plan.run(bufferOf(output.device()));
    output.commit();
}

} // namespace cv::warpcv
