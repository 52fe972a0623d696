// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/reference.hpp"
#include "support/blob_reference.hpp"
#include "support/operation_rows.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

namespace support {
namespace {

using cv::Mat;
using cv::cuda::GpuMat;
using cv::cuda::Stream;
using cv::warpcv::Image2BlobParams;
namespace warpcv = cv::warpcv;

/// Parameters whose output size follows the input's, so that the suites sweep both.
struct Recipe {
    double across;
    double down;
    int paddingMode;
    int ddepth;
    int layout = warpcv::DNN_LAYOUT_NCHW;
    int interpolation = cv::INTER_LINEAR;

    Image2BlobParams paramsFor(cv::Size image) const
    {
        Image2BlobParams params = imageNetParams(
            {cvCeil(image.width * across), cvCeil(image.height * down)}, paddingMode);
        params.ddepth = ddepth;
        params.datalayout = layout;
        params.interpolation = interpolation;
        params.quantScale = 0.02;
        if (ddepth == CV_8U) {
            params.mean = {};
            params.scalefactor = cv::Scalar::all(1);
        }
        return params;
    }
};

std::vector<int> blobSourceTypes()
{
    return {CV_8UC3, CV_8UC1, CV_8UC2, CV_8UC4, CV_16UC3, CV_16FC1, CV_32FC3};
}

Operation blobOperation(const char* name, const Recipe& recipe)
{
    return {name, blobSourceTypes(),
            [recipe](const GpuMat& src, const GpuMat& dst, Stream& stream) {
                warpcv::blobFromImageWithParams(src, dst, recipe.paramsFor(src.size()), stream);
            },
            [recipe](const Mat& src) {
                const Mat blob = referenceBlob({src}, recipe.paramsFor(src.size()));
                return blob.reshape(1, std::vector{1, static_cast<int>(blob.total())});
            }};
}

Operation imageOperation(const char* name, const Recipe& recipe)
{
    return {name, blobSourceTypes(),
            [recipe](const GpuMat& src, const GpuMat& dst, Stream& stream) {
                warpcv::resizeConvertWithParams(src, dst, recipe.paramsFor(src.size()), stream);
            },
            [recipe](const Mat& src) { return referenceImage(src, recipe.paramsFor(src.size())); }};
}

Operation rawImageOperation(const char* name, const Recipe& recipe)
{
    Operation operation = imageOperation(name, recipe);
    operation.run = [recipe](const GpuMat& src, const GpuMat& dst, Stream& stream) {
        warpcv::raw::resizeConvert(
            warpcv::raw::imageView(src.data, src.step, src.size(), src.type()), dst.data, dst.step,
            (dst.rows - 1) * dst.step + dst.cols * dst.elemSize(), recipe.paramsFor(src.size()),
            cv::cuda::StreamAccessor::getStream(stream));
    };
    return operation;
}

Operation eightBit(Operation operation)
{
    operation.sourceTypes = {CV_8UC3, CV_8UC1, CV_8UC2, CV_8UC4};
    return operation;
}

Operation fromNv12(const char* name, const Recipe& recipe)
{
    const auto sizeOf = [](cv::Size matrix) {
        return cv::Size(matrix.width, matrix.height / 3 * 2);
    };
    Operation operation{
        name,
        {CV_8UC1},
        [=](const GpuMat& src, const GpuMat& dst, Stream& stream) {
            const warpcv::ImageView frame = warpcv::yuvView(warpcv::PIXEL_NV12, src);
            warpcv::blobFromViews({frame}, dst, recipe.paramsFor(sizeOf(src.size())), stream);
        },
        [=](const Mat& src) {
            Mat bgr;
            cv::cvtColor(src, bgr, cv::COLOR_YUV2BGR_NV12);
            return blobOperation(name, recipe).reference(bgr);
        }};
    operation.granule = {2, 3};
    return operation;
}

Operation fromP010()
{
    const Image2BlobParams params = imageNetParams({40, 36}, warpcv::DNN_PMODE_LETTERBOX);
    return likeOnAPlainImage(
               "blobFromP010", {CV_16UC1},
               RUN(blobFromViews, {warpcv::yuvView(warpcv::PIXEL_P010, src)}, dst, params),
               [=](const Mat& /*src*/) -> Mat {
                   return Mat::zeros(1, 3 * params.size.area(), CV_32F);
               })
        .set(&Operation::granule, cv::Size(2, 3))
        .refusing({CV_8UC1});
}

/// The box overhangs the image on every side.
Operation fromBox(const char* name, const Recipe& recipe)
{
    return {name, blobSourceTypes(),
            [recipe](const GpuMat& src, const GpuMat& dst, Stream& stream) {
                const std::vector<cv::Rect> boxes{{-1, -1, src.cols + 2, src.rows + 2}};
                Image2BlobParams params = recipe.paramsFor(boxes[0].size());
                params.borderMode = cv::BORDER_REPLICATE;
                warpcv::blobFromRegions(src, boxes, dst, params, stream);
            },
            [=](const Mat& src) {
                Mat framed;
                cv::copyMakeBorder(src, framed, 1, 1, 1, 1,
                                   cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
                return blobOperation(name, recipe).reference(framed);
            }};
}

/// The matrix rotates the image by a right angle, which cv::warpAffine could not do at every size.
Operation fromMatrix(const char* name)
{
    const Recipe recipe{1, 1, warpcv::DNN_PMODE_NULL, CV_32F};
    return {
        name, blobSourceTypes(),
        [recipe](const GpuMat& src, const GpuMat& dst, Stream& stream) {
            const std::vector<cv::Matx23d> turn{{0, -1, src.rows - 1.0, 1, 0, 0}};
            warpcv::blobFromRegions(src, turn, dst, recipe.paramsFor({src.rows, src.cols}), stream);
        },
        [=](const Mat& src) {
            // cv::warpAffine does not take 16F.
            Mat turned;
            src.convertTo(turned, src.depth() == CV_16F ? CV_32F : src.depth());
            cv::warpAffine(turned.clone(), turned, cv::Matx23d(0, -1, src.rows - 1, 1, 0, 0),
                           {src.rows, src.cols});
            turned.convertTo(turned, src.depth());
            return blobOperation(name, recipe).reference(turned);
        }};
}

/// Each band has a mean of its own.
Operation ofBands()
{
    const auto paramsFor = [](cv::Size image, int bands) {
        Image2BlobParams params(0.5, {image.width * 2 / 3 + 1, image.height + 1});
        for (int band = 0; band < bands; ++band)
            params.bandMean.push_back(band);
        return params;
    };
    return Row("blobOfBands", {CV_8UC(6), CV_16UC(5), CV_32FC(8)},
               RUN(blobFromImageWithParams, src, dst, paramsFor(src.size(), src.channels())),
               [=](const Mat& src) {
                   Mat resized;
                   cv::resize(src, resized, paramsFor(src.size(), 0).size);
                   std::vector<Mat> bands;
                   cv::split(withDepth(resized, CV_32F), bands);
                   for (int band = 0; band < src.channels(); ++band)
                       bands[band] = (bands[band] - band) * 0.5;
                   return stacked(bands).reshape(1, 1);
               })
        .within(1e-4)
        .set(&Operation::launches, 2);
}

struct LensMaps {
    LensMaps()
    {
        cv::convertMaps(lensMap({96, 48}, {100, 60}), {}, onHost[0], onHost[1], CV_16SC2);
        for (int i = 0; i < 2; ++i)
            onDevice[i].upload(onHost[i]);
    }

    Mat onHost[2];
    GpuMat onDevice[2];
};

Operation fromMaps(const char* name, cv::Size size)
{
    const Image2BlobParams params = imageNetParams(size, warpcv::DNN_PMODE_LETTERBOX);
    return Row(name, {CV_8UC3, CV_8UC1, CV_8UC4},
               RUN(blobFromRemap, src, kept<LensMaps>().onDevice[0], kept<LensMaps>().onDevice[1],
                   dst, params),
               [=](const Mat& src) {
                   Mat remapped;
                   cv::remap(src, remapped, kept<LensMaps>().onHost[0], kept<LensMaps>().onHost[1],
                             cv::INTER_LINEAR, cv::BORDER_CONSTANT, params.borderValue);
                   const Mat blob = referenceBlob({remapped}, params);
                   return blob.reshape(1, std::vector{1, static_cast<int>(blob.total())});
               })
        .refusing({CV_64FC3, CV_8UC(5)});
}

/// The box in the middle is of a class that is left out.
struct ThreeBoxes : warpcv::Detections {
    ThreeBoxes()
    {
        upload({{{2, 1, 30, 9, 1, 0, 0}, {5, 5, 5, 5, 1, 1, 1}, {-3, 2, 11, 20, 1, 0, 2}}});
    }
};

Operation fromDetections()
{
    const std::vector<cv::Rect2f> boxes{{2, 1, 30, 9}, {-3, 2, 11, 20}};
    const Image2BlobParams params = imageNetParams({40, 36});
    return Row(
               "cropDetections", {CV_8UC3, CV_8UC1, CV_16UC3},
               [=](const GpuMat& src, const GpuMat& dst, Stream& stream) {
                   const OutsideCapture mayAllocate;
                   warpcv::cropDetections(src, kept<ThreeBoxes>(), dst,
                                          kept<warpcv::Crops>(dst.data), params, {2, {0}}, stream);
               },
               [=](const Mat& src) {
                   kept<ThreeBoxes>();
                   Mat framed;
                   cv::copyMakeBorder(src, framed, 0, 40, 3, 40,
                                      cv::BORDER_CONSTANT | cv::BORDER_ISOLATED,
                                      params.borderValue);
                   const auto cut = [&](int i) {
                       return framed(cv::Rect(boxes[i]) + cv::Point(3, 0)).clone();
                   };
                   const Mat blob = referenceBlob({cut(0), cut(1)}, params);
                   return blob.reshape(1, std::vector{1, static_cast<int>(blob.total())});
               })
        .withScratch(0)
        .refusing({CV_64FC3, CV_8UC(5)});
}

} // namespace

std::vector<Operation> blobOperations()
{
    using namespace cv::warpcv;
    std::vector<Operation> all{
        blobOperation("blobShrink", {0.37, 0.7, DNN_PMODE_NULL, CV_32F}),
        blobOperation("blobCropHalf", {1.0, 1.3, DNN_PMODE_CROP_CENTER, CV_16F}),
        blobOperation("blobLetterboxNhwc",
                      {1.7, 1.2, DNN_PMODE_LETTERBOX, CV_32F, DNN_LAYOUT_NHWC}),
        blobOperation("blobNearestInt8",
                      {0.8, 1.5, DNN_PMODE_NULL, CV_8S, DNN_LAYOUT_NCHW, cv::INTER_NEAREST}),
        imageOperation("resizeConvertBytes", {1.0, 0.6, DNN_PMODE_NULL, CV_8U}),
        rawImageOperation("rawResizeConvertBfloat", {1.4, 2.1, DNN_PMODE_LETTERBOX, DEPTH_16BF}),
        eightBit(
            blobOperation("blobAntialiased", {0.37, 0.6, DNN_PMODE_LETTERBOX, CV_32F,
                                              DNN_LAYOUT_NCHW, cv::INTER_CUBIC | INTER_ANTIALIAS})),
        eightBit(imageOperation("resizeConvertArea", {0.37, 0.6, DNN_PMODE_NULL, CV_8U,
                                                      DNN_LAYOUT_NHWC, cv::INTER_AREA})),
        fromNv12("blobFromNv12", {0.7, 0.45, DNN_PMODE_LETTERBOX, CV_16F}),
        fromP010(),
        fromBox("blobFromBox", {0.7, 1.3, DNN_PMODE_NULL, CV_32F}),
        fromMatrix("blobFromMatrix"),
        fromMaps("blobFromRemapByThree", {32, 20}),
        fromMaps("blobFromRemap", {70, 50}),
        fromDetections(),
        ofBands(),
    };
    // The calls that make a tensor, and the raw calls, refuse an output that overlaps the source,
    // since they take no scratch for a copy.
    for (Operation& operation : all) {
        // On the CPU a NaN becomes an unspecified integer, and spreads through zero-weight taps.
        operation.nans = Operation::Nans::LocallyUnspecified;
        // Whole images may have any number of channels, if each has its mean.
        if (operation.name.find("blobFrom") == std::string::npos && operation.launches != 0)
            operation.refusedTypes = {CV_64FC3};
        if (operation.name.rfind("resizeConvert", 0) != 0)
            operation.overlap = Operation::Overlap::Refused;
    }
    return all;
}

} // namespace support
