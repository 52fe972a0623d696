// SPDX-License-Identifier: Apache-2.0
#include "support/images.hpp"
#include "support/operation_rows.hpp"
#include "training/augment/reference.hpp"

#include <opencv2/warpcv.hpp>

namespace support {
namespace {

using namespace cv;
using cuda::GpuMat;
using warpcv::Noise;

Row augmenting(const char* name, Operation::Run run, Operation::Reference reference)
{
    return Row(name, {CV_8UC3, CV_8UC1, CV_16SC2, CV_16FC4, CV_32FC3}, std::move(run),
               std::move(reference))
        .approximate()
        .refusing({CV_64FC1, CV_32SC1, CV_8UC(5)});
}

Row supersampledWarp()
{
    const warpcv::AffineWarp warp{{1.3, 0.2, -1.7, -0.1, 1.1, 0.4}, 2};
    const Scalar background(10, 20, 30, 40);
    const auto sizeOf = [](Size image) { return image + Size(1, 1); };
    return augmenting(
               "blobFromWarps",
               [=](const GpuMat& src, const GpuMat& dst, cuda::Stream& stream) {
                   warpcv::Image2BlobParams params(Scalar::all(1), sizeOf(src.size()));
                   params.borderValue = background;
                   params.roundResized = false;
                   warpcv::blobFromWarps(src, {warp}, dst, params, stream);
               },
               [=](const Mat& src) {
                   const Mat blob =
                       blobOf({referenceWarp(withDepth(src, CV_32F), warp, sizeOf(src.size()),
                                             INTER_LINEAR, BORDER_CONSTANT, background)});
                   return blob.reshape(1, std::vector{1, static_cast<int>(blob.total())});
               })
        .set(&Operation::overlap, Operation::Overlap::Refused)
        .set(&Operation::sourceTypes, std::vector{CV_8UC3, CV_8UC1, CV_16UC4, CV_32FC2})
        .within(2e-5);
}

} // namespace

std::vector<Operation> augmentOperations()
{
    const warpcv::Lighting harsh(0.6, 0.8, {1, 1.3, 0.7, 2});
    const warpcv::Lighting dull(-0.7, 1.4);
    const warpcv::ValueRange range({0, 5, -20, 30}, {255, 240, 300, 200});
    const Noise grain = Noise::gaussian({0, 3, -3, 1}, {9, 5, 20, 1});
    const Noise fill = Noise::uniform({0, 10, 100, 250}, {256, 20, 102, 300});
    return {
        supersampledWarp(),
        augmenting("steeperLighting", RUN(adjustLighting, src, dst, harsh, range),
                   REFERENCE(referenceLighting(src, harsh, range))),
        augmenting("flatterLighting", RUN(adjustLighting, src, dst, dull, range),
                   REFERENCE(referenceLighting(src, dull, range))),
        augmenting("gaussianBlur", RUN(gaussianBlur, src, dst, 1.5, 41, BORDER_REFLECT),
                   REFERENCE(referenceBlur(src, 1.5, 41, BORDER_REFLECT))),
        augmenting("addNoise", RUN(addNoise, src, dst, grain, 7),
                   REFERENCE(withNoise(src, grain, {7})))
            .withOneKernel(),
        augmenting("fillRandom", RUN(fillRandom, dst, fill, 8),
                   REFERENCE(withNoise(Mat::zeros(src.size(), src.type()), fill, {8})))
            .withOneKernel()
            .refusing({})
            .set(&Operation::readsSource, false),
    };
}

} // namespace support
