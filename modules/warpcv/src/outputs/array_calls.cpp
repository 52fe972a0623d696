// SPDX-License-Identifier: Apache-2.0
// Images, maps and masks on OpenCV's arrays and streams.
#include "opencv2/warpcv/outputs.hpp"
#include "outputs/map_plans.hpp"
#include "runtime/images.hpp"

#include <deque>

namespace cv::warpcv {
namespace {

using detail::Misfit;

ImageBuffer bufferOf(const detail::OutputImage& output)
{
    return {output.device().data, output.device().step, PTRDIFF_MAX};
}

void deliverList(detail::Call& call, const detail::MapsPlan& plan, std::vector<cuda::GpuMat>& list)
{
    std::vector<cuda::GpuMat> results = list;
    results.resize(plan.count());
    // An OutputImage refers to its array.
    const std::vector<_OutputArray> arrays(results.begin(), results.end());
    std::deque<detail::OutputImage> outputs;
    std::vector<ImageBuffer> buffers;
    buffers.reserve(results.size());
    for (int i = 0; i < plan.count(); ++i)
        buffers.push_back(bufferOf(
            outputs.emplace_back(call, arrays[i], plan.size(i), plan.type(), Misfit::RefuseView)));
    plan.run(buffers.data());
    for (detail::OutputImage& output : outputs)
        output.commit();
    list.resize(results.size());
    std::copy(results.begin(), results.end(), list.begin());
}

void deliver(detail::Call& call, const detail::MapsPlan& plan, OutputArrayOfArrays array)
{
    if (array.isGpuMatVector())
        return deliverList(call, plan, array.getGpuMatVecRef());
    if (plan.count() != 1)
        call.fail(Error::StsBadArg,
                  cv::format("the blob has %d images; the output must be a std::vector of GpuMats",
                             plan.count()));
    detail::OutputImage output(call, array, plan.size(0), plan.type(), Misfit::RefuseView);
    const ImageBuffer buffer = bufferOf(output);
    plan.run(&buffer);
    output.commit();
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
    detail::OutputImage output(call, masks, plan.size(), CV_8UC1, Misfit::RefuseView);
    plan.run(bufferOf(output));
    output.commit();
}

} // namespace cv::warpcv
