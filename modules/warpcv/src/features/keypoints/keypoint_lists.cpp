// SPDX-License-Identifier: Apache-2.0
// Converts between lists of keypoints and the detectors' matrices.
#include "features/keypoints/orb_args.hpp"
#include "opencv2/warpcv/keypoints.hpp"
#include "runtime/call.hpp"

namespace cv::warpcv {

std::vector<KeyPoint> keypointsFromMatrix(InputArray keypoints)
{
    using namespace detail;
    if (keypoints.empty())
        return {};
    const Mat matrix = keypoints.isGpuMat() ? Mat(keypoints.getGpuMat()) : keypoints.getMat();
    const bool isFast = matrix.rows == 2 && matrix.elemSize() == sizeof(float);
    if (!isFast && (matrix.rows != kOrbRows || matrix.type() != CV_32FC1))
        Caller("warpcv::keypointsFromMatrix")
            .fail(Error::StsBadArg,
                  cv::format("the matrix has %d rows of %s; it must have 2 or 6 of CV_32FC1",
                             matrix.rows, typeToString(matrix.type()).c_str()));
    // No keypoint is all zeros: FAST's are away from the edges, and ORB's have a size.
    const auto isUnused = [&](int i) {
        return isFast ? matrix.ptr<int>(0)[i] == 0 : countNonZero(matrix.col(i)) == 0;
    };
    int used = matrix.cols;
    while (used > 0 && isUnused(used - 1))
        --used;
    std::vector<KeyPoint> list;
    list.reserve(used);
    for (int i = 0; i < used; ++i) {
        const auto value = [&](int row) { return matrix.ptr<float>(row)[i]; };
        constexpr float kFastDiameter = 7;
        if (isFast)
            list.emplace_back(Point2f(matrix.ptr<Point_<short>>(0)[i]), kFastDiameter, -1.F,
                              value(1));
        else
            list.emplace_back(value(kOrbX), value(kOrbY), value(kOrbSize), value(kOrbAngle),
                              value(kOrbResponse), cvRound(value(kOrbLevel)));
    }
    return list;
}

Mat matrixFromKeypoints(const std::vector<KeyPoint>& keypoints)
{
    Mat1f matrix(detail::kOrbRows, static_cast<int>(keypoints.size()));
    for (int i = 0; i < matrix.cols; ++i) {
        const KeyPoint& point = keypoints[i];
        const float values[] = {
            point.pt.x, point.pt.y, point.response, point.angle, static_cast<float>(point.octave),
            point.size};
        for (int row = 0; row < detail::kOrbRows; ++row)
            matrix(row, i) = values[row];
    }
    return std::move(matrix);
}

} // namespace cv::warpcv
