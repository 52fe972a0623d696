// SPDX-License-Identifier: Apache-2.0
// The blob calls on device pointers and CUDA streams.
#include "inference/blob/affine_plan.hpp"
#include "inference/blob/formats.hpp"
#include "inference/blob/plan.hpp"
#include "inference/blob/region_plan.hpp"
#include "opencv2/warpcv/blob_raw.hpp"

namespace cv::warpcv::raw {
namespace {

void writeBlob(const detail::Call& call, const ImageView* images, size_t count,
               const BlobBuffer& blob, const Image2BlobParams& param)
{
    if (count == 0)
        return;
    const detail::BlobPlan plan(call, images, count, param, param.datalayout);
    plan.run(detail::denseTensor(call, plan.shape(), blob));
    call.finish();
}

} // namespace

void blobFromImage(const ImageView& image, const BlobBuffer& blob, const Image2BlobParams& param,
                   cudaStream_t stream)
{
    writeBlob({"warpcv::raw::blobFromImage", stream}, &image, 1, blob, param);
}

void blobFromImages(const ImageView* images, size_t count, const BlobBuffer& blob,
                    const Image2BlobParams& param, cudaStream_t stream)
{
    writeBlob({"warpcv::raw::blobFromImages", stream}, images, count, blob, param);
}

void blobFromRegions(const ImageView& image, const Regions& regions, const BlobBuffer& blob,
                     const Image2BlobParams& param, cudaStream_t stream)
{
    const detail::Call call("warpcv::raw::blobFromRegions", stream);
    const detail::RegionPlan plan(call, image, regions, param);
    if (plan.shape().count == 0)
        return;
    plan.run(detail::denseTensor(call, plan.shape(), blob));
    call.finish();
}

void blobFromWarps(const ImageView* images, const AffineWarp* warps, size_t count,
                   const BlobBuffer& blob, const Image2BlobParams& param, cudaStream_t stream)
{
    const detail::Call call("warpcv::raw::blobFromWarps", stream);
    if (count == 0)
        return;
    const detail::AffinePlan plan(call, images, warps, count, param);
    plan.run(detail::denseTensor(call, plan.shape(), blob));
    call.finish();
}

void resizeConvert(const ImageView& src, void* dst, size_t dstStep, size_t dstBytes,
                   const Image2BlobParams& param, cudaStream_t stream)
{
    const detail::Call call("warpcv::raw::resizeConvert", stream);
    Image2BlobParams resolved = param;
    const int sourceDepth = detail::isYuv(src.format) ? DEPTH_8U : src.depth;
    resolved.ddepth = param.ddepth == -1 ? sourceDepth : param.ddepth;
    const detail::BlobPlan plan(call, &src, 1, resolved, DNN_LAYOUT_NHWC);
    plan.run(detail::pitchedImage(call, plan.shape(), dst, dstStep, dstBytes));
    call.finish();
}

} // namespace cv::warpcv::raw
