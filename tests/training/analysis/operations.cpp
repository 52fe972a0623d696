// SPDX-License-Identifier: Apache-2.0
#include "support/operation_rows.hpp"
#include "training/analysis/reference.hpp"

#include <opencv2/warpcv.hpp>

namespace support {

std::vector<Operation> analysisOperations()
{
    using namespace cv;
    const Point2d centre(11.3, 1.6);
    const Size2d sigma(30, 9);
    return {
        Row("hessianMatrix", {CV_32FC1, CV_8UC3, CV_16UC1},
            RUN(hessianMatrix, src, part(dst, 0, 3), part(dst, 1, 3), part(dst, 2, 3), 1.2,
                BORDER_CONSTANT),
            REFERENCE(stacked(referenceHessian(src, 1.2, BORDER_CONSTANT))))
            .within(1e-5)
            .withScratch(5)
            .refusing({CV_32SC1, CV_8UC(5)}),
        Row("hessianEigenvalues",
            {CV_32FC1, CV_8UC1, CV_8SC2, CV_16UC1, CV_16SC3, CV_16FC1, CV_64FC1},
            RUN(hessianEigenvalues, part(src, 0, 3), part(src, 1, 3), part(src, 2, 3), part(dst, 0),
                part(dst, 1)),
            REFERENCE(
                stacked(referenceEigenvalues(part(src, 0, 3), part(src, 1, 3), part(src, 2, 3)))))
            .within(1e-6)
            .ofParts(3)
            .withOneKernel()
            .refusing({CV_32SC1}),
        Row("gaussianImage", {CV_32FC1, CV_8UC1, CV_16SC1, CV_16FC1},
            RUN(gaussianImage, dst, dst.size(), centre, sigma, 300, dst.depth()),
            REFERENCE(referenceSpot(src.size(), src.depth(), centre, sigma, 300)))
            .approximate()
            .withOneKernel()
            .set(&Operation::readsSource, false),
        Row("planarToGray", {CV_8UC1, CV_16UC1}, RUN(planarToGray, src, dst, COLOR_RGB2GRAY),
            referencePlanarGray)
            .ofParts(3)
            .withOneKernel()
            .refusing({CV_8UC3, CV_16SC1, CV_64FC1}),
        Row("planarFloatsToGray", {CV_32FC1, CV_16FC1}, RUN(planarToGray, src, dst, COLOR_RGB2GRAY),
            referencePlanarGray)
            .approximate()
            .ofParts(3)
            .withOneKernel(),
    };
}

} // namespace support
