// SPDX-License-Identifier: Apache-2.0
#include "imgproc/shapes/reference.hpp"

#include "support/images.hpp"

#include <opencv2/imgproc.hpp>

namespace support {

using namespace cv;

Mat referenceLabels(const Mat& src, int connectivity)
{
    Mat_<int> labels;
    std::vector<int> renamed(connectedComponents(src != 0, labels, connectivity));
    int number = 0;
    for (int& label : labels) {
        ++number;
        if (label != 0 && renamed[label] == 0)
            renamed[label] = number;
        label = renamed[label];
    }
    return labels;
}

Mat referenceMoments(const Mat& src, bool binary)
{
    return spatialPartOf(moments(withDepth(src, CV_64F), binary));
}

Mat spatialPartOf(const Moments& m)
{
    return Mat(
        Matx<double, 1, 10>(m.m00, m.m10, m.m01, m.m20, m.m11, m.m02, m.m30, m.m21, m.m12, m.m03));
}

} // namespace support
