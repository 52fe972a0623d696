// SPDX-License-Identifier: Apache-2.0
#include "stereo/reference.hpp"

#include <opencv2/imgproc.hpp>

#include <bitset>

namespace support {
namespace {

using namespace cv;
using warpcv::detail::SemiGlobalSettings;

constexpr int kNone = 0xFFFF;

Mat1i censusOf(const Mat1i& image)
{
    Mat1i census(image.size(), 0);
    for (int y = 3; y < image.rows - 3; ++y) {
        for (int x = 4; x < image.cols - 4; ++x) {
            for (int bit = 0; bit < 31; ++bit) {
                const Point offset(bit % 9 - 4, bit / 9 - 3);
                census(y, x) |= (image(Point(x, y) + offset) > image(Point(x, y) - offset) ? 1 : 0)
                                << bit;
            }
        }
    }
    return census;
}

class SummedPaths {
public:
    SummedPaths(const SemiGlobalSettings& settings, const Mat& left, const Mat& right)
        : settings_(settings), left_(censusOf(left)), right_(censusOf(right)),
          sums_(left.size().area(), settings.numDisparities, 0)
    {
        const Point directions[] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                    {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
        const Rect image({}, left.size());
        for (int i = 0; i < (settings.mode == SemiGlobalSettings::kFourPaths ? 4 : 8); ++i) {
            for (int pixel = 0; pixel < sums_.rows; ++pixel) {
                const Point start(pixel % left.cols, pixel / left.cols);
                if (!image.contains(start - directions[i]))
                    follow(start, directions[i]);
            }
        }
    }

    int leftWinner(int x, int y) const
    {
        const int* sums = sums_[y * left_.cols + x];
        const int count = sums_.cols;
        const auto best = static_cast<int>(std::min_element(sums, sums + count) - sums);
        const float share = static_cast<float>(100 - settings_.uniquenessRatio) / 100;
        for (int d = 0; d < count; ++d) {
            if (std::abs(d - best) > 1 &&
                static_cast<float>(sums[d]) * share < static_cast<float>(sums[best]))
                return kNone;
        }
        if (best == 0 || best == count - 1)
            return best * 16;
        const int bend = sums[best - 1] - 2 * sums[best] + sums[best + 1];
        return best * 16 + ((sums[best - 1] - sums[best + 1]) * 16 + bend) / (2 * bend);
    }

    int rightWinner(int x, int y) const
    {
        const int pixel = y * left_.cols + x;
        int best = 0;
        for (int d = 1; d < sums_.cols && x + d < left_.cols; ++d)
            best = sums_(pixel + d, d) < sums_(pixel + best, best) ? d : best;
        return best;
    }

private:
    void follow(Point at, Point direction)
    {
        const int count = sums_.cols;
        std::vector<int> costs(count);
        for (; Rect({}, left_.size()).contains(at); at += direction) {
            const std::vector<int> before = costs;
            const int least = *std::min_element(before.begin(), before.end());
            for (int d = 0; d < count; ++d) {
                const int x = at.x - settings_.minDisparity - d;
                const std::bitset<31> different(left_(at) ^
                                                (x >= 0 && x < left_.cols ? right_(at.y, x) : 0));
                const int beside =
                    std::min(before[std::max(d - 1, 0)], before[std::min(d + 1, count - 1)]);
                costs[d] = static_cast<int>(different.count()) +
                           std::min({before[d], beside + settings_.P1, least + settings_.P2}) -
                           least;
                sums_(at.y * left_.cols + at.x, d) += costs[d];
            }
        }
    }

    SemiGlobalSettings settings_;
    Mat1i left_, right_, sums_;
};

} // namespace

Mat referenceMatch(const SemiGlobalSettings& settings, const Mat& left, const Mat& right)
{
    const SummedPaths paths(settings, left, right);
    Mat1w fromLeft(left.size());
    Mat1w fromRight(left.size());
    for (int y = 0; y < left.rows; ++y) {
        for (int x = 0; x < left.cols; ++x) {
            fromLeft(y, x) = paths.leftWinner(x, y);
            fromRight(y, x) = paths.rightWinner(x, y);
        }
    }
    medianBlur(fromLeft.clone(), fromLeft, 3);
    medianBlur(fromRight.clone(), fromRight, 3);
    Mat1s disparity(left.size());
    for (int y = 0; y < left.rows; ++y) {
        for (int x = 0; x < left.cols; ++x) {
            const int whole = fromLeft(y, x) / 16;
            const bool isValid = fromLeft(y, x) != kNone &&
                                 (x < whole || std::abs(fromRight(y, x - whole) - whole) <= 1);
            disparity(y, x) = static_cast<short>(isValid ? fromLeft(y, x) : -16);
        }
    }
    return disparity.setTo(-16, left == 0) + settings.minDisparity * 16;
}

} // namespace support
