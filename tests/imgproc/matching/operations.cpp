// SPDX-License-Identifier: Apache-2.0
#include "imgproc/matching/reference.hpp"
#include "support/operation_rows.hpp"

#include <opencv2/warpcv.hpp>

namespace support {
namespace {

using namespace cv;

/// The template is the image's own corner.
template <class Image>
Image cornerOf(const Image& image)
{
    return image(Rect(0, 0, 7, 3) & Rect({}, image.size()));
}

Row matching(const char* name, int type, int method, int launches)
{
    return Row(name, {type},
               RUN_ON(warpcv::createTemplateMatching(type, method), match, src, cornerOf(src), dst),
               REFERENCE(referenceMatch(src, cornerOf(src), method)))
        .withOneKernel()
        .withScratch(launches)
        .within(1e-5)
        .refusing({CV_MAT_DEPTH(type) == CV_8U ? CV_32FC3 : CV_8UC1, CV_64FC1});
}

} // namespace

std::vector<Operation> matchingOperations()
{
    return {
        matching("matchTemplateBytes", CV_8UC3, TM_CCOEFF_NORMED, 4),
        matching("matchTemplateFloats", CV_32FC1, TM_SQDIFF, 1),
        matching("matchTemplateNormalisedFloats", CV_32FC1, TM_CCORR_NORMED, 5),
    };
}

} // namespace support
