// SPDX-License-Identifier: Apache-2.0
#include "imgproc/shapes/reference.hpp"
#include "support/operation_rows.hpp"

#include <opencv2/warpcv.hpp>

namespace support {
namespace {

using namespace cv;

Row labelling(const char* name, int connectivity, int threshold)
{
    return Row(name, {CV_8UC1}, RUN(connectedComponents, src, dst, connectivity, CV_32S),
               REFERENCE(referenceLabels(src, connectivity)))
        .withOneKernel()
        .withScratch(3)
        .refusing({CV_8UC3, CV_32FC1})
        .preparing([=](const Mat& noise) { cv::subtract(noise, threshold, noise); });
}

} // namespace

std::vector<Operation> shapeOperations()
{
    return {
        labelling("connectedComponents", 8, 150),
        labelling("connectedComponents4", 4, 100),
        Row("spatialMoments", {CV_8UC1, CV_16UC1},
            RUN(spatialMoments, src, dst, false, warpcv::THIRD_ORDER_MOMENTS, CV_64F),
            REFERENCE(referenceMoments(src, false)))
            .within(1e-14)
            .withScratch(1)
            .refusing({CV_8UC3}),
        returning("moments", {CV_8UC1}, RESULT(spatialPartOf(warpcv::moments(src))),
                  REFERENCE(referenceMoments(src, false)))
            .within(1e-14)
            .refusing({CV_8UC3}),
    };
}

} // namespace support
