// SPDX-License-Identifier: Apache-2.0
// The postprocessing calls on device pointers and CUDA streams.
#include "inference/postprocess/decode.hpp"
#include "inference/postprocess/map_plans.hpp"

namespace cv::warpcv::raw {

size_t detectionWorkspaceBytes(const BlobView& head, const DetectionParams& param)
{
    const detail::Caller caller("warpcv::raw::detectionWorkspaceBytes");
    return detail::workspaceBytes(detail::decodeJob(caller, head, param).head);
}

void decodeDetections(const BlobView& head, const Transforms& transforms,
                      const DetectionBuffers& buffers, const DetectionParams& param,
                      cudaStream_t stream)
{
    const detail::Call call("warpcv::raw::decodeDetections", stream);
    detail::decode(call, head, transforms, buffers, param);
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
