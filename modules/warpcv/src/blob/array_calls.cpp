// SPDX-License-Identifier: Apache-2.0
// The blob calls on OpenCV's arrays and streams.
#include "blob/destination.hpp"
#include "blob/plan.hpp"
#include "opencv2/warpcv/blob.hpp"
#include "runtime/depths.hpp"
#include "runtime/staging.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

namespace cv::warpcv {
namespace {

enum class Input { OneImage, Batch };

void writeBlob(const char* function, Input input, InputArrayOfArrays images, const BlobOutput& blob,
               const Image2BlobParams& param, const cuda::Stream& stream)
{
    detail::Call call(function, cuda::StreamAccessor::getStream(stream));
    detail::InputImages sources(call,
                                input == Input::Batch ? images : detail::singleImage(call, images));
    sources.moveToDevice(call);
    const detail::BlobPlan plan(call, sources.views(), sources.count(), param, param.datalayout);
    detail::BlobDestination destination(call, blob, plan.shape());
    plan.run(destination.view());
    destination.commit();
}

void writeImage(const char* function, InputArray src, OutputArray dst, Image2BlobParams param,
                const cuda::Stream& stream)
{
    detail::Call call(function, cuda::StreamAccessor::getStream(stream));
    detail::InputImages source(call, detail::singleImage(call, src));
    source.moveToDevice(call);
    if (param.ddepth == -1 && source.count() == 1)
        param.ddepth = source.views()->depth;
    const detail::BlobPlan plan(call, source.views(), source.count(), param, DNN_LAYOUT_NHWC);
    const detail::BlobShape& shape = plan.shape();
    const bool replacesSource = dst.getObj() == src.getObj();
    const cuda::GpuMat held = replacesSource && src.isGpuMat() ? src.getGpuMat() : cuda::GpuMat();
    detail::OutputImage output(
        call, dst, shape.size, CV_MAKETYPE(detail::storageDepth(shape.depth), shape.channels),
        replacesSource ? detail::Misfit::DetachView : detail::Misfit::RefuseView);
    plan.run(
        detail::pitchedImage(call, shape, output.device().data, output.device().step, PTRDIFF_MAX));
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
    const detail::InputImages sources(detail::Caller("warpcv::getBlobTransforms"), images);
    Image2BlobParams sized = param;
    std::vector<BlobTransform> transforms;
    transforms.reserve(sources.count());
    for (size_t i = 0; i < sources.count(); ++i) {
        const Size imageSize(sources.views()[i].cols, sources.views()[i].rows);
        if (sized.size == Size())
            sized.size = imageSize;
        transforms.push_back(getBlobTransform(imageSize, sized));
    }
    return transforms;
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
