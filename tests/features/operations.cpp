// SPDX-License-Identifier: Apache-2.0
#include "features/reference.hpp"
#include "support/operation_rows.hpp"

#include <opencv2/warpcv.hpp>

namespace support {
namespace {

using namespace cv;
using cuda::GpuMat;

Row tracing(const char* name, const std::vector<int>& types, Operation::Run run,
            Operation::Reference reference)
{
    return Row(name, types, std::move(run), std::move(reference))
        .withOneKernel()
        .withScratch(4)
        .refusing({CV_8UC3, CV_64FC1});
}

Row responding(const char* name, Operation::Run run, Operation::Reference reference, int type)
{
    return Row(name, {type}, std::move(run), std::move(reference))
        .withOneKernel()
        .within(1e-4)
        .refusing({CV_8UC3, CV_64FC1});
}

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
        .refusing({CV_8UC2, CV_64FC1});
}

Row goodFeatures()
{
    return detecting("goodFeaturesToTrack",
                     [detector = warpcv::createGoodFeaturesToTrackDetector(CV_8U, 20, 0.1, 3)](
                         const GpuMat& src, GpuMat& found, cuda::Stream& stream) {
                         detector->detect(src, found, noArray(), stream);
                     });
}

} // namespace

std::vector<Operation> featureOperations()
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
        responding("cornerHarris",
                   RUN_ON(warpcv::createHarrisCorner(CV_8U, 3, 3, 0.04, BORDER_REFLECT), compute,
                          src, dst),
                   ON_CPU(cornerHarris, src, dst, 3, 3, 0.04, BORDER_REFLECT), CV_8UC1),
        responding("cornerMinEigenVal",
                   RUN_ON(warpcv::createMinEigenValCorner(CV_32F, 4, 5, BORDER_CONSTANT), compute,
                          src, dst),
                   ON_CPU(cornerMinEigenVal, src, dst, 4, 5, BORDER_CONSTANT), CV_32FC1)
            .set(&Operation::granule, Size(1, 2)),
        goodFeatures(),
        matching("matchTemplateBytes", CV_8UC3, TM_CCOEFF_NORMED, 4),
        matching("matchTemplateFloats", CV_32FC1, TM_SQDIFF, 1),
    };
}

} // namespace support
