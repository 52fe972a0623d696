// SPDX-License-Identifier: Apache-2.0
#include "dropin/cases.hpp"

#include <opencv2/cudaimgproc.hpp>
#include <opencv2/warpcv.hpp>

namespace perf {

using namespace cv;

std::vector<DropinCase> colorCases()
{
    const std::vector<int> colors{CV_8UC3, CV_32FC3};
    const std::vector<int> bgr{CV_8UC3};
    const std::vector<int> grey{CV_8UC1};
    const std::vector<int> bgra{CV_8UC4};
    return {
        {"color", "cvtColor_BGR2RGB", colors, BOTH(cvtColor, in.src, in.dst, COLOR_BGR2RGB, 0)},
        {"color", "cvtColor_BGR2GRAY", colors, BOTH(cvtColor, in.src, in.dst, COLOR_BGR2GRAY, 0)},
        {"color", "cvtColor_BGR2HSV", colors, BOTH(cvtColor, in.src, in.dst, COLOR_BGR2HSV, 0)},
        {"color", "demosaicing", grey, BOTH(demosaicing, in.src, in.dst, COLOR_BayerBG2BGR, -1)},

        {"others", "cvtColor_BGR2BGRA", bgr, BOTH(cvtColor, in.src, in.dst, COLOR_BGR2BGRA, 0)},
        {"others", "cvtColor_GRAY2BGR", grey, BOTH(cvtColor, in.src, in.dst, COLOR_GRAY2BGR, 0)},
        {"others", "cvtColor_BGR2YCrCb", bgr, BOTH(cvtColor, in.src, in.dst, COLOR_BGR2YCrCb, 0)},
        {"others", "cvtColor_HSV2BGR", bgr, BOTH(cvtColor, in.src, in.dst, COLOR_HSV2BGR, 0)},
        {"others", "cvtColor_BGR2Lab", colors, BOTH(cvtColor, in.src, in.dst, COLOR_BGR2Lab, 0)},
        {"others", "cvtColor_Lab2BGR", bgr, BOTH(cvtColor, in.src, in.dst, COLOR_Lab2BGR, 0)},
        {"others",
         "cvtColor_YUV2BGR_NV12",
         grey,
         CALL(warpcv::cvtColor, in.src, in.dst, COLOR_YUV2BGR_NV12, 0),
         {}},
        {"others", "demosaicing_MHT", grey,
         BOTH(demosaicing, in.src, in.dst, cuda::COLOR_BayerBG2BGR_MHT, -1)},
        {"others", "gammaCorrection", bgr, BOTH(gammaCorrection, in.src, in.dst, true)},
        {"others", "alphaComp_with_itself", bgra,
         BOTH(alphaComp, in.src, in.src, in.dst, cuda::ALPHA_OVER)},
    };
}

} // namespace perf
