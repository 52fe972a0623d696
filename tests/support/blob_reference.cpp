// SPDX-License-Identifier: Apache-2.0
#include "support/blob_reference.hpp"

#include "inference/blob/reference.hpp"
#include "support/images.hpp"

#include <opencv2/dnn.hpp>

#include <cstring>

namespace support {
namespace {

using cv::Mat;
using cv::warpcv::Image2BlobParams;
namespace warpcv = cv::warpcv;

Mat fitted(const Mat& image, const Image2BlobParams& params)
{
    const cv::Size size = params.size;
    const float across = static_cast<float>(size.width) / static_cast<float>(image.cols);
    const float down = static_cast<float>(size.height) / static_cast<float>(image.rows);
    if (params.paddingmode == warpcv::DNN_PMODE_CROP_CENTER) {
        const double factor = std::max(across, down);
        Mat covering;
        if ((params.interpolation & warpcv::INTER_ANTIALIAS) != 0)
            covering = resized(image, cv::Size2d(image.size()) * factor, params.interpolation);
        else
            cv::resize(image, covering, {}, factor, factor, params.interpolation);
        return covering(cv::Rect(cv::Point((covering.size() - size) / 2), size));
    }
    cv::Size content = size;
    if (params.paddingmode == warpcv::DNN_PMODE_LETTERBOX) {
        const cv::Size2f scaled = cv::Size2f(image.size()) * std::min(across, down);
        content = {std::max(cvFloor(scaled.width), 1), std::max(cvFloor(scaled.height), 1)};
    }
    Mat canvas(size, image.type(), params.borderValue);
    resized(image, content, params.interpolation)
        .copyTo(canvas(cv::Rect(cv::Point((size - content) / 2), content)));
    return canvas;
}

/// The upper half of each float, rounded to nearest even.
Mat toBfloat16(const Mat& floats)
{
    Mat halves(floats.size(), CV_16UC(floats.channels()));
    for (size_t i = 0; i < floats.total() * floats.channels(); ++i) {
        uint32_t bits = 0;
        std::memcpy(&bits, floats.ptr<float>() + i, sizeof bits);
        halves.ptr<uint16_t>()[i] = static_cast<uint16_t>((bits + 0x7FFF + (bits >> 16 & 1)) >> 16);
    }
    return halves;
}

cv::Scalar randomScalar(cv::RNG& random, double low, double high)
{
    cv::Scalar values;
    for (double& value : values.val)
        value = random.uniform(low, high);
    return values;
}

} // namespace

Mat dnnBlob(const std::vector<Mat>& images, const Image2BlobParams& params)
{
    return cv::dnn::blobFromImagesWithParams(
        images, {params.scalefactor, params.size, params.mean, params.swapRB, params.ddepth,
                 static_cast<cv::dnn::DataLayout>(params.datalayout),
                 static_cast<cv::dnn::ImagePaddingMode>(params.paddingmode), params.borderValue});
}

Mat referenceImage(const Mat& image, const Image2BlobParams& params)
{
    Mat source;
    image.convertTo(source, image.depth() == CV_16F ? CV_32F : image.depth());
    if (params.dchannels == 1 && source.channels() > 1)
        cv::cvtColor(source, source, cv::COLOR_BGR2GRAY);
    if (params.dchannels == 3 && source.channels() == 1)
        cv::cvtColor(source, source, cv::COLOR_GRAY2BGR);
    if (!params.roundResized)
        source.convertTo(source, CV_32F);
    Mat floats;
    fitted(source, params).convertTo(floats, CV_32F);

    std::vector<Mat> planes;
    cv::split(floats, planes);
    if (params.dchannels != 0)
        planes.resize(params.dchannels);
    if (params.swapRB && planes.size() >= 3)
        std::swap(planes[0], planes[2]);
    const float divisor = params.ddepth == CV_8S ? static_cast<float>(params.quantScale) : 1.F;
    for (int c = 0; c < static_cast<int>(planes.size()); ++c) {
        const auto mean = static_cast<float>(params.mean[c]);
        const auto scale = static_cast<float>(params.scalefactor[c]);
        for (float& value : cv::Mat_<float>(planes[c]))
            value = (value - mean) * scale / divisor;
    }
    cv::merge(planes, floats);

    if (params.ddepth == warpcv::DEPTH_16BF)
        return toBfloat16(floats);
    Mat converted;
    floats.convertTo(converted, params.ddepth);
    return converted;
}

Mat referenceBlob(const std::vector<Mat>& images, const Image2BlobParams& params)
{
    const bool interleaved = params.datalayout == warpcv::DNN_LAYOUT_NHWC;
    Mat rows;
    int channels = 0;
    for (const Mat& image : images) {
        const Mat output = referenceImage(image, params);
        channels = output.channels();
        std::vector<Mat> planes = {output.reshape(1)};
        if (!interleaved)
            cv::split(output, planes);
        for (const Mat& plane : planes)
            rows.push_back(plane);
    }
    const int count = static_cast<int>(images.size());
    const auto [width, height] = params.size;
    return rows.reshape(1, interleaved ? std::vector{count, height, width, channels}
                                       : std::vector{count, channels, height, width});
}

Mat fusedBlob(const std::vector<cv::cuda::GpuMat>& images, const Image2BlobParams& params)
{
    return download(warpcv::blobFromImagesWithParams(images, params));
}

Image2BlobParams imageNetParams(cv::Size size, int paddingMode)
{
    Image2BlobParams params;
    params.setMeanStd({0.485, 0.456, 0.406}, {0.229, 0.224, 0.225});
    params.size = size;
    params.swapRB = true;
    params.paddingmode = paddingMode;
    params.borderValue = {114, 20, 250, 7};
    return params;
}

Image2BlobParams randomParams(cv::RNG& random, int longestSide)
{
    Image2BlobParams params;
    params.size = randomSize(random, longestSide);
    params.paddingmode = random.uniform(0, 3);
    params.swapRB = random.uniform(0, 2) == 1;
    params.scalefactor = randomScalar(random, 0.004, 1.5);
    params.mean = randomScalar(random, -20, 150);
    params.borderValue = randomScalar(random, -10, 270);
    return params;
}

std::string describe(const std::vector<Mat>& images, const Image2BlobParams& params)
{
    std::string text = cv::typeToString(images[0].type());
    for (const Mat& image : images)
        text += cv::format(" %dx%d", image.cols, image.rows);
    return text + cv::format(" to %dx%d, mode %d, interpolation %d, swapRB %d, ddepth %d, "
                             "layout %d, dchannels %d",
                             params.size.width, params.size.height, params.paddingmode,
                             params.interpolation, params.swapRB ? 1 : 0, params.ddepth,
                             params.datalayout, params.dchannels);
}

} // namespace support
