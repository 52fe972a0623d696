// SPDX-License-Identifier: Apache-2.0
#include "filters/reference.hpp"

#include "support/images.hpp"

#include <algorithm>
#include <numeric>

namespace support {
namespace {

using cv::Mat;
using cv::Mat_;

/// `combine` is given each element's neighbours, under a kernel of that size.
template <class Combine>
Mat filtered(const Mat& src, int depth, cv::Size size, const Surroundings& around, Combine combine)
{
    const int left = around.anchor.x < 0 ? size.width / 2 : around.anchor.x;
    const int top = around.anchor.y < 0 ? size.height / 2 : around.anchor.y;
    Mat wider;
    Mat padded;
    cv::copyMakeBorder(withDepth(src, CV_64F), wider, 0, 0, left, size.width - 1 - left,
                       around.across, around.constant);
    cv::copyMakeBorder(wider, padded, top, size.height - 1 - top, 0, 0, around.down,
                       around.constant);
    const int channels = src.channels();
    Mat result(src.size(), CV_64FC(channels));
    std::vector<double> neighbours(size.area());
    for (int y = 0; y < src.rows; ++y) {
        for (int i = 0; i < src.cols * channels; ++i) {
            auto next = neighbours.begin();
            for (int row = 0; row < size.height; ++row) {
                const double* first = padded.ptr<double>(y + row) + i;
                for (int x = 0; x < size.width; ++x)
                    *next++ = first[x * channels];
            }
            result.ptr<double>(y)[i] = combine(neighbours);
        }
    }
    result.convertTo(result, depth < 0 ? src.depth() : depth);
    return result;
}

} // namespace

Mat correlated(const Mat& src, int depth, const Mat& kernel, const Surroundings& around)
{
    const Mat weights = withDepth(kernel, CV_64F);
    return filtered(src, depth, kernel.size(), around, [&](const std::vector<double>& neighbours) {
        return std::inner_product(neighbours.begin(), neighbours.end(), weights.ptr<double>(), 0.0);
    });
}

Mat correlatedSeparably(const Mat& src, const Mat& across, const Mat& down, int border)
{
    const Surroundings around{{-1, -1}, border};
    return correlated(correlated(src, CV_64F, across.t(), around), CV_64F, down, around);
}

Mat ranked(const Mat& src, double rank, const Mat& mask, const Surroundings& around)
{
    const Mat taken = withDepth(mask, CV_64F);
    return filtered(src, -1, mask.size(), around, [&](std::vector<double>& neighbours) {
        int count = 0;
        for (size_t i = 0; i < neighbours.size(); ++i) {
            if (taken.ptr<double>()[i] != 0)
                neighbours[count++] = neighbours[i];
        }
        const auto wanted = neighbours.begin() + cvRound(rank * (count - 1));
        std::nth_element(neighbours.begin(), wanted, neighbours.begin() + count);
        return *wanted;
    });
}

Mat medianOf(const Mat& src, int side)
{
    return ranked(src, 0.5, flat({side, side}), {{-1, -1}, cv::BORDER_REPLICATE});
}

Mat flat(cv::Size size, double weight)
{
    return Mat_<double>(size, weight);
}

Mat product(const Mat& across, const Mat& down)
{
    return withDepth(down, CV_64F).reshape(1, 1).t() * withDepth(across, CV_64F).reshape(1, 1);
}

} // namespace support
