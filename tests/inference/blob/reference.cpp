// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/reference.hpp"

#include <array>
#include <cmath>
#include <numeric>

namespace support {
namespace {

using cv::Mat;
using namespace cv::warpcv;

double pillowShape(double distance, bool cubic)
{
    const double d = std::abs(distance);
    if (!cubic)
        return std::max(1 - d, 0.0);
    if (d < 1)
        return (1.5 * d - 2.5) * d * d + 1;
    return d < 2 ? (((d - 5) * d + 8) * d - 4) * -0.5 : 0;
}

/// Pillow's vertical pass, on an image of doubles.
Mat pillowPass(const Mat& image, int rows, bool cubic, bool bytes)
{
    const double scale = static_cast<double>(image.rows) / rows;
    const double width = std::max(scale, 1.0);
    const double radius = (cubic ? 2 : 1) * width;
    Mat result = Mat::zeros(rows, image.cols, image.type());
    for (int y = 0; y < rows; ++y) {
        const double centre = (y + 0.5) * scale;
        const int first = std::max(cvFloor(centre - radius + 0.5), 0);
        std::vector<double> weights(std::min(cvFloor(centre + radius + 0.5), image.rows) - first);
        int index = first;
        for (double& weight : weights)
            weight = pillowShape((index++ - centre + 0.5) * (1 / width), cubic);
        const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
        index = first;
        for (const double weight : weights) {
            const double share = weight / total;
            cv::scaleAdd(image.row(index++), bytes ? std::round(share * 0x1p22) * 0x1p-22 : share,
                         result.row(y), result.row(y));
        }
    }
    if (bytes) {
        for (double& value : cv::Mat_<double>(result.reshape(1)))
            value = std::clamp(std::floor(value + 0.5), 0.0, 255.0);
    }
    return result;
}

Mat merged(const std::vector<Mat>& planes)
{
    Mat image;
    cv::merge(planes, image);
    return image;
}

} // namespace

Mat resized(const Mat& image, cv::Size size, int interpolation)
{
    Mat result;
    if ((interpolation & INTER_ANTIALIAS) == 0) {
        cv::resize(image, result, size, 0, 0, interpolation);
        return result;
    }
    const bool cubic = interpolation == (cv::INTER_CUBIC | INTER_ANTIALIAS);
    const bool bytes = image.depth() == CV_8U;
    image.convertTo(result, CV_64F);
    const Mat across = pillowPass(result.t(), size.width, cubic, bytes);
    pillowPass(across.t(), size.height, cubic, bytes).convertTo(result, image.depth());
    return result;
}

YuvFrame::YuvFrame(cv::RNG& random, int format, cv::Size size, int matrix, int range)
    : view_(raw::yuvView(format, nullptr, nullptr, 0, size, matrix, range))
{
    const bool packed = format == PIXEL_YUY2 || format == PIXEL_UYVY;
    const bool wide = format == PIXEL_P010;
    const auto noise = [&](cv::Size extent) {
        Mat samples(extent, view_.depth);
        random.fill(samples, cv::RNG::UNIFORM, 0, wide ? 1024 : 256);
        return samples;
    };
    y_ = noise(size);
    u_ = noise({(size.width + 1) / 2, packed ? size.height : (size.height + 1) / 2});
    v_ = noise(u_.size());
    if (packed) {
        const Mat chroma = merged({u_, v_}).reshape(1);
        addPlane(random, format == PIXEL_YUY2 ? merged({y_, chroma}) : merged({chroma, y_}));
        return;
    }
    addPlane(random, y_ * (wide ? 64 : 1));
    if (format == PIXEL_I420) {
        cv::RNG same = random;
        addPlane(same, u_);
        addPlane(random, v_);
    } else {
        addPlane(random,
                 (format == PIXEL_NV21 ? merged({v_, u_}) : merged({u_, v_})) * (wide ? 64 : 1));
    }
}

void YuvFrame::addPlane(cv::RNG& random, const Mat& samples)
{
    const size_t index = planes_.size();
    const cv::cuda::GpuMat& plane =
        planes_.emplace_back(samples, Margins{random.uniform(0, 3), random.uniform(0, 3), 0})
            .view();
    view_.data[index] = plane.data;
    view_.step[index] = plane.step;
}

Mat YuvFrame::plane(int index) const
{
    const auto isIntact = [](const GuardedImage& plane) { return plane.guardsIntact(); };
    return std::all_of(planes_.begin(), planes_.end(), isIntact) ? Mat(planes_.at(index).view())
                                                                 : Mat();
}

Mat YuvFrame::bgr(int depth) const
{
    const double red = std::array{0.299, 0.2126, 0.2627}.at(view_.matrix);
    const double blue = std::array{0.114, 0.0722, 0.0593}.at(view_.matrix);
    const double level = view_.format == PIXEL_P010 ? 4 : 1;
    const bool full = view_.range == YUV_FULL;
    const cv::Mat_<double> luma = y_;
    const cv::Mat_<double> us = u_;
    const cv::Mat_<double> vs = v_;
    const auto chroma = [&](const cv::Mat_<double>& plane, int row, int column) {
        return (plane(plane.rows == luma.rows ? row : row / 2, column / 2) - 128 * level) /
               (full ? 256 * level - 1 : 224 * level);
    };
    cv::Mat3d image(luma.size());
    for (int row = 0; row < image.rows; ++row) {
        for (int column = 0; column < image.cols; ++column) {
            const double y = full ? luma(row, column) / (256 * level - 1)
                                  : std::max(luma(row, column) / level - 16, 0.0) / 219;
            const double b = y + 2 * (1 - blue) * chroma(us, row, column);
            const double r = y + 2 * (1 - red) * chroma(vs, row, column);
            image(row, column) = cv::Vec3d(b, (y - red * r - blue * b) / (1 - red - blue), r) * 255;
        }
    }
    const Mat values = image.reshape(1);
    return withDepth(cv::min(cv::max(values, 0), 255), depth).reshape(3);
}

Mat lensMap(cv::Size size, cv::Size frame)
{
    cv::Mat2f map(size);
    map.forEach([&](cv::Vec2f& position, const int* at) {
        const cv::Point2d unit(2.0 * at[1] / size.width - 1, 2.0 * at[0] / size.height - 1);
        const cv::Point2d bent = unit * (0.9 + 0.13 * unit.dot(unit));
        position = cv::Vec2d((bent.x + 1) * frame.width / 2, (bent.y + 1) * frame.height / 2);
    });
    return std::move(map);
}

Mat fusedBlob(const std::vector<ImageView>& images, const Image2BlobParams& params)
{
    cv::cuda::GpuMatND blob;
    blobFromViews(images, blob, params);
    return download(blob);
}

Mat decoded(const ImageView& frame)
{
    const cv::cuda::GpuMat image(frame.rows, frame.cols,
                                 frame.format == PIXEL_P010 ? CV_32FC3 : CV_8UC3);
    Image2BlobParams params;
    params.ddepth = frame.format == PIXEL_P010 ? CV_32F : -1;
    raw::resizeConvert(frame, image.data, image.step, image.step * image.rows, params, nullptr);
    return Mat(image);
}

} // namespace support
