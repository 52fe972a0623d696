// SPDX-License-Identifier: Apache-2.0
// The calls that make images, maps, masks and keypoints, on OpenCV's arrays and streams.
#include "arguments/images.hpp"
#include "arguments/list_target.hpp"
#include "inference/postprocess/map_plans.hpp"
#include "inference/postprocess/projection.hpp"
#include "opencv2/warpcv/outputs.hpp"
#include "runtime/scalar_checks.hpp"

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

void binaryMapsFromBlob(const BlobInput& blob, const Transforms& transforms,
                        OutputArrayOfArrays maps, double threshold, const MapParams& param,
                        cuda::Stream& stream)
{
    detail::Call call("warpcv::binaryMapsFromBlob", detail::handleOf(stream));
    deliver(call, {call, blob, transforms, threshold, param}, maps);
}

void keypointsFromHeatMaps(const BlobInput& blob, const Transforms& transforms,
                           OutputArray keypoints, const HeatMapParams& param, cuda::Stream& stream)
{
    using namespace detail;
    Call call("warpcv::keypointsFromHeatMaps", handleOf(stream));
    const Cells cells = cellsOf(call, blob, param.datalayout);
    const MemorySpan inputs[] = {checkedMemory(call, blob),
                                 checkedTransforms(call, transforms, cells.images)};
    requireWithin(call, param.refinement, PEAK_CELL, PEAK_DARK, "refinement");
    requireWithin(call, 1.0 * cells.cols * cells.rows, 1, INT_MAX / 2, "a heat map's area");
    if (cells.images == 0)
        return;
    ImageTarget output(call, keypoints, {cells.planes, cells.images}, CV_32FC3, Misfit::RefuseView);
    checkMemory(call, "the output", output.device());
    for (const MemorySpan& input : inputs)
        requireApart(call, memorySpanOf(output.device()), input);
    const device::Plane rows = viewOf(output.device());
    PeaksJob job{cells, rows, static_cast<Refinement>(param.refinement), param.alignCorners, {}};
    const int perLaunch = imagesPerLaunch(transforms);
    for (int done = 0; done < cells.images; done += job.cells.images) {
        job.cells.images = std::min(perLaunch, cells.images - done);
        job.cells.data = cells.data + done * cells.imageStep;
        job.keypoints.data = rows.row(done);
        attach(job.transforms, transforms, done, job.cells.images);
        call.check(launchHeatMapPeaks(job, call.stream()));
    }
    output.commit();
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
    detail::MaskInputs(call, prototypes, head, param)
        .requireAnchors(call, detections.headAnchors());
    if (slots == 0)
        return;
    detail::ImageTarget output(call, masks, plan.size(), CV_8UC1, Misfit::RefuseView);
    plan.run(bufferOf(output.device()));
    output.commit();
}

} // namespace cv::warpcv
