// SPDX-License-Identifier: Apache-2.0
#include "dropin/cases.hpp"

#include <opencv2/cudawarping.hpp>
#include <opencv2/warpcv.hpp>

namespace perf {

using namespace cv;

Mat rotationOf(Size size, int rows)
{
    Mat matrix = getRotationMatrix2D(Point2f(size / 2), 10, 1);
    if (rows == 3)
        matrix.push_back(Mat(Matx13d(0.04 / size.width, -0.02 / size.height, 1)));
    return matrix;
}

std::vector<DropinCase> warpingCases()
{
    const std::vector<int> every{CV_8UC1, CV_8UC3, CV_32FC3};
    const std::vector<int> colors{CV_8UC3, CV_32FC3};
    const std::vector<int> bgr{CV_8UC3};
    const Scalar black;
    return {
        {"resampling", "resize_linear_x0.6", every,
         BOTH(resize, in.src, in.dst, Size(), 0.6, 0.6, INTER_LINEAR)},
        {"resampling", "resize_linear_x1.5", every,
         BOTH(resize, in.src, in.dst, Size(), 1.5, 1.5, INTER_LINEAR)},
        {"resampling", "resize_cubic_x0.6", every,
         BOTH(resize, in.src, in.dst, Size(), 0.6, 0.6, INTER_CUBIC)},
        {"resampling", "resize_area_x0.3", every,
         BOTH(resize, in.src, in.dst, Size(), 0.3, 0.3, INTER_AREA)},
        {"resampling", "warpAffine_linear", every,
         BOTH(warpAffine, in.src, in.dst, rotationOf(in.src.size(), 2), in.src.size(), INTER_LINEAR,
              BORDER_CONSTANT, black)},
        {"resampling", "warpPerspective_linear", every,
         BOTH(warpPerspective, in.src, in.dst, rotationOf(in.src.size(), 3), in.src.size(),
              INTER_LINEAR, BORDER_CONSTANT, black)},
        {"resampling", "remap_linear", every,
         BOTH(remap, in.src, in.dst, in.xmap, in.ymap, INTER_LINEAR, BORDER_CONSTANT, black),
         Extra::Maps},
        {"resampling", "pyrDown", every, BOTH(pyrDown, in.src, in.dst)},

        {"others", "resize_nearest_x0.6", colors,
         BOTH(resize, in.src, in.dst, Size(), 0.6, 0.6, INTER_NEAREST)},
        {"others", "resize_linear_x0.2", colors,
         BOTH(resize, in.src, in.dst, Size(), 0.2, 0.2, INTER_LINEAR)},
        {"others",
         "resize_linear_x0.6",
         {CV_8UC4, CV_16UC3},
         BOTH(resize, in.src, in.dst, Size(), 0.6, 0.6, INTER_LINEAR)},
        {"others", "resize_cubic_x1.5", bgr,
         BOTH(resize, in.src, in.dst, Size(), 1.5, 1.5, INTER_CUBIC)},
        {"others", "resize_Lanczos_x0.6", bgr,
         BOTH(resize, in.src, in.dst, Size(), 0.6, 0.6, INTER_LANCZOS4)},
        {"others",
         "resize_linear_as_the_CPU_x0.6",
         bgr,
         CALL(warpcv::resize, in.src, in.dst, Size(), 0.6, 0.6,
              INTER_LINEAR | warpcv::INTER_MATCH_CPU),
         {}},
        {"others", "warpAffine_nearest", bgr,
         BOTH(warpAffine, in.src, in.dst, rotationOf(in.src.size(), 2), in.src.size(),
              INTER_NEAREST, BORDER_CONSTANT, black)},
        {"others",
         "warpAffine_linear",
         {CV_8UC4, CV_16UC3, CV_32FC1},
         BOTH(warpAffine, in.src, in.dst, rotationOf(in.src.size(), 2), in.src.size(), INTER_LINEAR,
              BORDER_CONSTANT, black)},
        {"others", "warpAffine_replicated", bgr,
         BOTH(warpAffine, in.src, in.dst, rotationOf(in.src.size(), 2), in.src.size(), INTER_LINEAR,
              BORDER_REPLICATE, black)},
        {"others", "warpAffine_cubic", bgr,
         BOTH(warpAffine, in.src, in.dst, rotationOf(in.src.size(), 2), in.src.size(), INTER_CUBIC,
              BORDER_CONSTANT, black)},
        {"others", "rotate", bgr,
         BOTH(rotate, in.src, in.dst, in.src.size(), 3, 0, 0, INTER_LINEAR)},
        {"others", "pyrUp", bgr, BOTH(pyrUp, in.src, in.dst)},
    };
}

} // namespace perf
