// SPDX-License-Identifier: Apache-2.0
#include "support/operation_rows.hpp"

#include <opencv2/warpcv.hpp>

namespace support {
namespace {

using namespace cv;
using cuda::GpuMat;

template <class Detector>
Row voting(const char* name, const Ptr<Detector>& detector)
{
    return detecting(name, [=](const GpuMat& src, GpuMat& found, cuda::Stream& stream) {
        detector->detect(src, found, stream);
    });
}

void keepFew(const Mat& noise)
{
    subtract(noise, 200, noise);
}

/// Generalised Hough detectors take no stream. They hold device memory, so each call makes its own.
template <class Create>
Row seeking(const char* name, Create create)
{
    return detecting(name, [=](const GpuMat& src, GpuMat& found, cuda::Stream& /*stream*/) {
        auto detector = create();
        detector->setLevels(3);
        detector->setCannyLowThresh(700);
        detector->setCannyHighThresh(800);
        detector->setTemplate(src(Rect(0, 0, 24, 24) & Rect({}, src.size())));
        detector->detect(src, found);
        const OutsideCapture ownRelease;
        detector.reset();
    });
}

Ptr<GeneralizedHoughBallard> ballard()
{
    auto detector = warpcv::createGeneralizedHoughBallard();
    detector->setVotesThreshold(1);
    return detector;
}

Ptr<GeneralizedHoughGuil> guil()
{
    auto detector = warpcv::createGeneralizedHoughGuil();
    detector->setMaxBufferSize(40);
    detector->setAngleEpsilon(20);
    detector->setMaxAngle(5);
    detector->setAngleStep(10);
    detector->setMinScale(1);
    detector->setScaleStep(2);
    detector->setAngleThresh(1);
    detector->setScaleThresh(1);
    detector->setPosThresh(1);
    return detector;
}

} // namespace

std::vector<Operation> houghOperations()
{
    return {
        voting("houghLines", warpcv::createHoughLinesDetector(1, 0.5F, 2)).preparing(keepFew),
        voting("houghSegments", warpcv::createHoughSegmentDetector(1, 0.5F, 2, 3))
            .preparing(keepFew),
        voting("houghCircles", warpcv::createHoughCirclesDetector(2, 8, 900, 2, 1, 4)),
        seeking("houghBallard", ballard),
        seeking("houghGuil", guil),
    };
}

} // namespace support
