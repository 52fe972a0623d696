// SPDX-License-Identifier: Apache-2.0
// The blob calls on OpenCV's arrays and streams.
#include "arguments/blob_target.hpp"
#include "arguments/images.hpp"
#include "inference/blob/affine_plan.hpp"
#include "inference/blob/geometry.hpp"
#include "inference/blob/plan.hpp"
#include "inference/blob/region_plan.hpp"
#include "inference/blob/remap_plan.hpp"
#include "opencv2/warpcv/augment.hpp"
#include "opencv2/warpcv/blob.hpp"
#include "opencv2/warpcv/blob_raw.hpp"
#include "runtime/depths.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

namespace cv::warpcv {
namespace {

enum class Input { OneImage, Batch };

template <class Plan>
void deliver(detail::Call& call, const Plan& plan, const BlobOutput& blob)
{
    if (plan.shape().count == 0)
        return;
    detail::BlobTarget destination(call, blob, plan.shape());
    plan.run(destination.view());
    destination.commit();
}

void writeBlob(const char* function, Input input, InputArrayOfArrays images, const BlobOutput& blob,
               const Image2BlobParams& param, const cuda::Stream& stream)
{
    detail::Call call(function, cuda::StreamAccessor::getStream(stream));
    detail::ListSource sources(call,
                               input == Input::Batch ? images : detail::singleImage(call, images));
    if (sources.isEmptyList())
        return;
    sources.moveToDevice(call);
    deliver(call, detail::BlobPlan(call, sources.views(), sources.count(), param, param.datalayout),
            blob);
}

void writeImage(const char* function, InputArray src, OutputArray dst, Image2BlobParams param,
                const cuda::Stream& stream)
{
    detail::Call call(function, cuda::StreamAccessor::getStream(stream));
    detail::ListSource input(call, detail::singleImage(call, src));
    input.moveToDevice(call);
    if (param.ddepth == -1 && input.count() == 1)
        param.ddepth = input.views()->depth;
    const detail::BlobPlan plan(call, input.views(), input.count(), param, DNN_LAYOUT_NHWC);
    const detail::BlobShape& shape = plan.shape();
    std::optional<detail::Source> source;
    if (src.isGpuMat())
        source.emplace(call, src);
    detail::ImageTarget output(
        call, dst, shape.size, CV_MAKETYPE(detail::storageDepth(shape.depth), shape.channels),
        dst.getObj() == src.getObj() ? detail::Misfit::DetachView : detail::Misfit::RefuseView);
    const detail::TensorView view =
        detail::pitchedImage(call, shape, output.device().data, output.device().step, PTRDIFF_MAX);
    if (source && detail::mayOverlap(**source, output.device())) {
        source->keepApartFrom(output.device());
        const detail::ListSource copy(call, **source);
        detail::BlobPlan(call, copy.views(), 1, param, DNN_LAYOUT_NHWC).run(view);
    } else {
        plan.run(view);
    }
    output.commit();
}

Image2BlobParams plainParams(double scalefactor, const Size& size, const Scalar& mean, bool swapRB,
                             bool crop, int ddepth)
{
    Image2BlobParams param(Scalar::all(scalefactor), size, mean, swapRB, ddepth);
    param.paddingmode = crop ? DNN_PMODE_CROP_CENTER : DNN_PMODE_NULL;
    return param;
}

} // namespace

void blobFromImagesWithParams(InputArrayOfArrays images, const BlobOutput& blob,
                              const Image2BlobParams& param, cuda::Stream& stream)
{
    writeBlob("warpcv::blobFromImagesWithParams", Input::Batch, images, blob, param, stream);
}

cuda::GpuMatND blobFromImagesWithParams(InputArrayOfArrays images, const Image2BlobParams& param,
                                        cuda::Stream& stream)
{
    cuda::GpuMatND blob;
    warpcv::blobFromImagesWithParams(images, blob, param, stream);
    return blob;
}

void blobFromImageWithParams(InputArray image, const BlobOutput& blob,
                             const Image2BlobParams& param, cuda::Stream& stream)
{
    writeBlob("warpcv::blobFromImageWithParams", Input::OneImage, image, blob, param, stream);
}

cuda::GpuMatND blobFromImageWithParams(InputArray image, const Image2BlobParams& param,
                                       cuda::Stream& stream)
{
    cuda::GpuMatND blob;
    warpcv::blobFromImageWithParams(image, blob, param, stream);
    return blob;
}

void blobFromViews(const std::vector<ImageView>& images, const BlobOutput& blob,
                   const Image2BlobParams& param, cuda::Stream& stream)
{
    detail::Call call("warpcv::blobFromViews", cuda::StreamAccessor::getStream(stream));
    if (images.empty())
        return;
    deliver(call, detail::BlobPlan(call, images.data(), images.size(), param, param.datalayout),
            blob);
}

void blobFromRegions(InputArray image, const Regions& regions, const BlobOutput& blob,
                     const Image2BlobParams& param, cuda::Stream& stream)
{
    detail::Call call("warpcv::blobFromRegions", cuda::StreamAccessor::getStream(stream));
    detail::ListSource source(call, detail::singleImage(call, image));
    source.moveToDevice(call);
    const ImageView view = source.count() == 1 ? *source.views() : ImageView();
    deliver(call, detail::RegionPlan(call, view, regions, param), blob);
}

void blobFromRegions(const ImageView& image, const Regions& regions, const BlobOutput& blob,
                     const Image2BlobParams& param, cuda::Stream& stream)
{
    detail::Call call("warpcv::blobFromRegions", cuda::StreamAccessor::getStream(stream));
    deliver(call, detail::RegionPlan(call, image, regions, param), blob);
}

void blobFromRemap(const Frames& frames, InputArrayOfArrays map1, InputArrayOfArrays map2,
                   const BlobOutput& blob, const Image2BlobParams& param, cuda::Stream& stream)
{
    detail::Call call("warpcv::blobFromRemap", cuda::StreamAccessor::getStream(stream));
    if (frames.views().empty())
        return;
    detail::ListSource first(call, map1);
    detail::ListSource second(call, map2);
    first.moveToDevice(call);
    second.moveToDevice(call);
    deliver(call, detail::RemapPlan(call, frames.views(), first, second, param), blob);
}

void blobFromWarps(InputArrayOfArrays images, const std::vector<AffineWarp>& warps,
                   const BlobOutput& blob, const Image2BlobParams& param, cuda::Stream& stream)
{
    detail::Call call("warpcv::blobFromWarps", cuda::StreamAccessor::getStream(stream));
    detail::ListSource sources(call, images);
    if (warps.size() != sources.count())
        call.fail(Error::StsUnmatchedSizes,
                  cv::format("there are %zu warps for %zu images; there must be one for each",
                             warps.size(), sources.count()));
    if (sources.isEmptyList())
        return;
    sources.moveToDevice(call);
    deliver(call, detail::AffinePlan(call, sources.views(), warps.data(), warps.size(), param),
            blob);
}

void blobFromImages(InputArrayOfArrays images, const BlobOutput& blob, double scalefactor,
                    const Size& size, const Scalar& mean, bool swapRB, bool crop, int ddepth,
                    cuda::Stream& stream)
{
    writeBlob("warpcv::blobFromImages", Input::Batch, images, blob,
              plainParams(scalefactor, size, mean, swapRB, crop, ddepth), stream);
}

cuda::GpuMatND blobFromImages(InputArrayOfArrays images, double scalefactor, const Size& size,
                              const Scalar& mean, bool swapRB, bool crop, int ddepth,
                              cuda::Stream& stream)
{
    cuda::GpuMatND blob;
    warpcv::blobFromImages(images, blob, scalefactor, size, mean, swapRB, crop, ddepth, stream);
    return blob;
}

void blobFromImage(InputArray image, const BlobOutput& blob, double scalefactor, const Size& size,
                   const Scalar& mean, bool swapRB, bool crop, int ddepth, cuda::Stream& stream)
{
    writeBlob("warpcv::blobFromImage", Input::OneImage, image, blob,
              plainParams(scalefactor, size, mean, swapRB, crop, ddepth), stream);
}

cuda::GpuMatND blobFromImage(InputArray image, double scalefactor, const Size& size,
                             const Scalar& mean, bool swapRB, bool crop, int ddepth,
                             cuda::Stream& stream)
{
    cuda::GpuMatND blob;
    warpcv::blobFromImage(image, blob, scalefactor, size, mean, swapRB, crop, ddepth, stream);
    return blob;
}

std::vector<BlobTransform> getBlobTransforms(InputArrayOfArrays images,
                                             const Image2BlobParams& param)
{
    const detail::Caller caller("warpcv::getBlobTransforms");
    const detail::ListSource sources(caller, images);
    return detail::transformsFor(caller, param, sources.views(), sources.count());
}

void resizeConvert(InputArray src, OutputArray dst, const Size& dsize, int ddepth,
                   double scalefactor, bool swapRB, int interpolation, cuda::Stream& stream)
{
    Image2BlobParams param(Scalar::all(scalefactor), dsize, Scalar(), swapRB, ddepth);
    param.interpolation = interpolation;
    writeImage("warpcv::resizeConvert", src, dst, param, stream);
}

void resizeConvertWithParams(InputArray src, OutputArray dst, const Image2BlobParams& param,
                             cuda::Stream& stream)
{
    writeImage("warpcv::resizeConvertWithParams", src, dst, param, stream);
}

} // namespace cv::warpcv
