// SPDX-License-Identifier: Apache-2.0
#include "support/images.hpp"

#include "support/backend.hpp"

namespace support {
namespace {

using cv::Mat;
using cv::cuda::GpuMat;

constexpr int kGuard = 0xCD;

bool holdsOnlyGuards(const Mat& bytes)
{
    return cv::countNonZero(bytes != kGuard) == 0;
}

} // namespace

Mat randomImage(cv::RNG& random, cv::Size size, int type)
{
    const int depth = CV_MAT_DEPTH(type);
    const bool isFloat = depth >= CV_32F;
    Mat image(size, depth == CV_16F ? CV_32FC(CV_MAT_CN(type)) : type);
    if (isFloat)
        random.fill(image, cv::RNG::UNIFORM, -100, 400);
    else if (depth == CV_8S)
        random.fill(image, cv::RNG::UNIFORM, -128, 128);
    else if (depth == CV_16S || depth == CV_32S)
        random.fill(image, cv::RNG::UNIFORM, -32768, 32768);
    else
        random.fill(image, cv::RNG::UNIFORM, 0, depth == CV_8U ? 256 : 65536);
    image.convertTo(image, depth);
    return image;
}

Mat randomMask(cv::RNG& random, cv::Size size, int channels)
{
    const cv::Size flat(size.width * channels, size.height);
    Mat mask = randomImage(random, flat, CV_8U) & 0x81 & (randomImage(random, flat, CV_8U) > 80);
    for (int y = 1; y < size.height; y += 2) {
        const int edge = random.uniform(0, flat.width);
        mask.row(y) = 0;
        mask.row(y).colRange(y % 4 == 1 ? cv::Range(0, edge + 1) : cv::Range(edge, flat.width)) =
            255;
    }
    return mask.reshape(channels);
}

cv::Mat randomSpeckles(cv::RNG& random, cv::Size size, double share)
{
    cv::Mat chance(size, CV_32F);
    random.fill(chance, cv::RNG::UNIFORM, 0, 1);
    return (chance < share) & cv::max(randomImage(random, size, CV_8U), 1);
}

cv::Size randomSize(cv::RNG& random, int longest)
{
    const int width = random.uniform(1, longest + 1);
    return {width, random.uniform(1, longest + 1)};
}

std::vector<GpuMat> upload(const std::vector<Mat>& images)
{
    return {images.begin(), images.end()};
}

GpuMat uploadAsRoi(cv::RNG& random, const Mat& image)
{
    const cv::Point corner(randomSize(random, 6) - cv::Size(1, 1));
    const cv::Size slack = randomSize(random, 3) - cv::Size(1, 1);
    Mat parent = randomImage(random, image.size() + cv::Size(corner) + slack, image.type());
    const cv::Rect roi(corner, image.size());
    image.copyTo(parent(roi));
    GpuMat view = GpuMat(parent)(roi);
    backend::confineAccess(view);
    return view;
}

Mat download(const cv::cuda::GpuMatND& tensor)
{
    Mat host;
    tensor.download(host);
    return host;
}

cv::Mat blobOf(const std::vector<cv::Mat>& images, bool interleaved)
{
    cv::Mat rows;
    for (const cv::Mat& image : images) {
        std::vector<cv::Mat> planes{image};
        if (!interleaved)
            cv::split(image, planes);
        for (const cv::Mat& plane : planes)
            rows.push_back(plane);
    }
    const cv::Mat& first = images[0];
    const int count = static_cast<int>(images.size());
    return rows.reshape(1, interleaved
                               ? std::vector{count, first.rows, first.cols, first.channels()}
                               : std::vector{count, first.channels(), first.rows, first.cols});
}

cv::cuda::GpuMatND uploadBlob(const cv::Mat& blob)
{
    cv::cuda::GpuMatND tensor;
    tensor.upload(blob);
    return tensor;
}

cv::Mat withDepth(const cv::Mat& image, int depth)
{
    cv::Mat result;
    image.convertTo(result, depth);
    return result;
}

GuardedImage::GuardedImage(cv::Size size, int type, Margins margins)
{
    const size_t element = CV_ELEM_SIZE1(type);
    const size_t rowBytes = static_cast<size_t>(size.width) * CV_ELEM_SIZE(type);
    const size_t step = rowBytes + margins.betweenRows * element;
    const size_t total =
        (margins.before + margins.after) * element + (size.height - 1) * step + rowBytes;
    allocation_.upload(Mat(1, static_cast<int>(total), CV_8U, cv::Scalar(kGuard)));
    view_ = GpuMat(size, type, allocation_.data + margins.before * element, step);
    backend::confineAccess(view_);
}

GuardedImage::GuardedImage(const Mat& pixels, Margins margins)
    : GuardedImage(pixels.size(), pixels.type(), margins)
{
    view_.upload(pixels);
}

size_t GuardedImage::bytes() const
{
    return (view_.rows - 1) * view_.step + view_.cols * view_.elemSize();
}

bool GuardedImage::guardsIntact() const
{
    Mat bytes(allocation_);
    Mat(view_.rows, static_cast<int>(view_.cols * view_.elemSize()), CV_8U,
        bytes.data + (view_.data - allocation_.data), view_.step)
        .setTo(kGuard);
    return holdsOnlyGuards(bytes);
}

bool GuardedImage::untouched() const
{
    return holdsOnlyGuards(Mat(allocation_));
}

} // namespace support
