// SPDX-License-Identifier: Apache-2.0
#include "imgproc/edges/reference.hpp"
#include "support/operation_rows.hpp"

#include <opencv2/warpcv.hpp>

namespace support {
namespace {

using namespace cv;

Row tracing(const char* name, const std::vector<int>& types, Operation::Run run,
            Operation::Reference reference)
{
    return Row(name, types, std::move(run), std::move(reference))
        .withOneKernel()
        .withScratch(4)
        .refusing({CV_8UC3, CV_64FC1});
}

} // namespace

std::vector<Operation> edgeOperations()
{
    return {
        tracing("canny", {CV_8UC1},
                RUN_ON(warpcv::createCannyEdgeDetector(200, 900), detect, src, dst),
                REFERENCE(referenceCanny(src, 200, 900))),
        tracing(
            "cannyOfDerivatives", {CV_16SC1},
            RUN_ON(warpcv::createCannyEdgeDetector(2e4, 6e4), detect, part(src, 0), part(src, 1),
                   dst),
            REFERENCE(referenceCanny(Mat_<double>(part(src, 0)), part(src, 1), 2e4, 6e4, false)))
            .ofParts(2),
    };
}

} // namespace support
