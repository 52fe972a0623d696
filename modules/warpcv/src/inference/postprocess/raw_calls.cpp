// SPDX-License-Identifier: Apache-2.0
// The postprocessing calls on device pointers and CUDA streams.
#include "inference/postprocess/heads.hpp"
#include "inference/postprocess/map_plans.hpp"

namespace cv::warpcv::raw {

size_t detectionWorkspaceBytes(const BlobView& head, const DetectionParams& param)
{
    const detail::Caller caller("warpcv::raw::detectionWorkspaceBytes");
    return detail::planHead(caller, head, nullptr, param).workspaceBytes();
}

size_t detectionWorkspaceBytes(const BlobView& boxes, const BlobView& scores,
                               const DetectionParams& param)
{
    const detail::Caller caller("warpcv::raw::detectionWorkspaceBytes");
    return detail::planHead(caller, boxes, &scores, param).workspaceBytes();
}

void decodeDetections(const BlobView& head, const Transforms& transforms,
                      const DetectionBuffers& buffers, const DetectionParams& param,
                      cudaStream_t stream)
{
    const detail::Call call("warpcv::raw::decodeDetections", stream);
    detail::planHead(call, head, nullptr, param)
        .run(call, transforms, buffers, {detail::checkedMemory(call, head)});
    call.finish();
}

void decodeDetections(const BlobView& boxes, const BlobView& scores, const Transforms& transforms,
                      const DetectionBuffers& buffers, const DetectionParams& param,
                      cudaStream_t stream)
{
    const detail::Call call("warpcv::raw::decodeDetections", stream);
    detail::planHead(call, boxes, &scores, param)
        .run(call, transforms, buffers,
             {detail::checkedMemory(call, boxes), detail::checkedMemory(call, scores)});
    call.finish();
}

void imagesFromBlob(const BlobView& blob, const Transforms& transforms, const ImageBuffer* images,
                    const Image2BlobParams& param, int depth, cudaStream_t stream)
{
    const detail::Call call("warpcv::raw::imagesFromBlob", stream);
    detail::MapsPlan(call, blob, transforms, param, depth).run(images);
    call.finish();
}

void classMapsFromBlob(const BlobView& blob, const Transforms& transforms, const ImageBuffer* maps,
                       const MapParams& param, cudaStream_t stream)
{
    const detail::Call call("warpcv::raw::classMapsFromBlob", stream);
    detail::MapsPlan(call, detail::MapKind::Classes, blob, transforms, param).run(maps);
    call.finish();
}

void mapsFromBlob(const BlobView& blob, const Transforms& transforms, const ImageBuffer* maps,
                  const MapParams& param, cudaStream_t stream)
{
    const detail::Call call("warpcv::raw::mapsFromBlob", stream);
    detail::MapsPlan(call, detail::MapKind::Planes, blob, transforms, param).run(maps);
    call.finish();
}

void masksFromBlob(const BlobView& prototypes, const BlobView& head, int image,
                   const Detection* detections, int count, const BlobTransform& transform,
                   const ImageBuffer& masks, const DetectionParams& param, cudaStream_t stream)
{
    const detail::Call call("warpcv::raw::masksFromBlob", stream);
    detail::MasksPlan(call, prototypes, head, image, detections, count, transform, param)
        .run(masks);
    call.finish();
}

} // namespace cv::warpcv::raw
