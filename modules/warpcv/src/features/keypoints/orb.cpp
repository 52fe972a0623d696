// SPDX-License-Identifier: Apache-2.0
#include "arguments/transfer_images.hpp"
#include "features/keypoints/corner_plan.hpp"
#include "features/keypoints/orb_pattern.hpp"
#include "opencv2/warpcv/keypoints.hpp"
#include "ranking/ranking.hpp"
#include "runtime/scalar_checks.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cmath>

namespace cv::warpcv {
namespace {

using namespace detail;

void checkOrbParams(const Caller& caller, const OrbParams& param)
{
    requireWithin(caller, param.nfeatures, 1, kMaxKeypoints / 2.0, "nfeatures");
    requireWithin(caller, param.scaleFactor, 1, 1000, "scaleFactor");
    requireWithin(caller, param.nlevels, 1, kMaxCornerLevels, "nlevels");
    requireWithin(caller, param.edgeThreshold, 0, INT_MAX, "edgeThreshold");
    requireWithin(caller, param.firstLevel, 0, kMaxCornerLevels - 1, "firstLevel");
    requireWithin(caller, param.WTA_K, 2, 4, "WTA_K");
    requireWithin(caller, param.scoreType, 0, 1, "scoreType");
    requireWithin(caller, param.patchSize, 2, kMaxOrbPatch, "patchSize");
}

/// The levels and their masks. A level that would have no pixels is empty.
class OrbPyramid {
public:
    OrbPyramid(const Caller& caller, const OrbParams& param, Size image, bool hasMask)
        : param_(param), hasMask_(hasMask)
    {
        for (int level = 0; level < param.nlevels; ++level) {
            const float inverse = 1 / scaleOf(level);
            const Size2f exact(static_cast<float>(image.width) * inverse,
                               static_cast<float>(image.height) * inverse);
            requireWithin(caller, std::max(exact.width, exact.height), 0, kMaxKeypointSide,
                          "the side of the largest level");
            sizes_[level] = Size(exact).empty() ? Size() : Size(exact);
            bytes_ += level == param.firstLevel ? 0 : bytesOf(level) * (hasMask ? 2 : 1);
        }
    }

    float scaleOf(int level) const
    {
        return static_cast<float>(std::pow(double{param_.scaleFactor}, level - param_.firstLevel));
    }

    const GpuMat& image(int level) const { return images_[level]; }
    const GpuMat& mask(int level) const { return masks_[level]; }

    void queue(const Call& call, const GpuMat& image, const GpuMat& mask)
    {
        uint8_t* next = memory_.emplace(call, std::max<size_t>(bytes_, 1)).data();
        const auto take = [&](int level) {
            return GpuMat(sizes_[level], CV_8UC1, std::exchange(next, next + bytesOf(level)),
                          stepOf(level));
        };
        for (int level = 0; level < param_.nlevels && !sizes_[level].empty(); ++level) {
            const bool isOwn = level == param_.firstLevel;
            images_[level] = isOwn ? image : take(level);
            masks_[level] = isOwn || !hasMask_ ? mask : take(level);
            if (isOwn)
                continue;
            const bool shrinks = level > param_.firstLevel;
            const GpuMat& src = shrinks ? images_[level - 1] : image;
            const Size size = sizes_[level];
            call.check(launchOrbLevel(
                {viewOf(src), viewOf(images_[level]), viewOf(shrinks ? masks_[level - 1] : mask),
                 viewOf(masks_[level]), static_cast<float>(1.0 * src.cols / size.width),
                 static_cast<float>(1.0 * src.rows / size.height), shrinks},
                call.stream()));
        }
    }

private:
    size_t stepOf(int level) const { return alignSize(sizes_[level].width, 32); }
    size_t bytesOf(int level) const { return stepOf(level) * sizes_[level].height; }

    const OrbParams& param_;
    bool hasMask_;
    Size sizes_[kMaxCornerLevels];
    size_t bytes_ = 0;
    std::optional<Scratch> memory_;
    GpuMat images_[kMaxCornerLevels], masks_[kMaxCornerLevels];
};

OrbJob jobFor(const OrbParams& param, const OrbPyramid& pyramid)
{
    static const Mat1f weights = getGaussianKernel(2 * kOrbBlurRadius + 1, 2, CV_32F);
    OrbJob job{};
    job.levelCount = param.nlevels;
    job.pattern = orbPattern(param.patchSize, param.WTA_K);
    std::copy(weights.begin(), weights.end(), job.blurWeights);
    job.blurs = param.blurForDescriptor;
    job.patchSize = static_cast<float>(param.patchSize);
    // The levels share the keypoints in proportion to their sides.
    const float ratio = 1 / param.scaleFactor;
    auto share = static_cast<float>(ratio == 1 ? 1.0 * param.nfeatures / param.nlevels
                                               : static_cast<float>(param.nfeatures) * (1 - ratio) /
                                                     (1 - std::pow(double{ratio}, param.nlevels)));
    for (int level = 0, left = param.nfeatures; level < param.nlevels; ++level, share *= ratio) {
        const int wanted = level + 1 < param.nlevels ? std::min(cvRound(share), left) : left;
        job.levels[level] = {viewOf(pyramid.image(level)), pyramid.scaleOf(level), 0, wanted};
        left -= wanted;
    }
    return job;
}

} // namespace

void detectOrb(InputArray image, OutputArray keypoints, OutputArray descriptors, OutputArray count,
               const OrbParams& param, InputArray mask, Stream& stream)
{
    Call call("warpcv::detectOrb", handleOf(stream));
    checkOrbParams(call, param);
    DetectorInputs inputs(call, image, mask);
    OrbPyramid pyramid(call, param, inputs.image().size(), !inputs.mask().empty());
    DetectorOutputs outputs(call, keypoints, descriptors, count, kOrbRows, param.nfeatures);
    inputs.keepApartFrom(outputs.keypoints());
    inputs.keepApartFrom(outputs.descriptors());
    pyramid.queue(call, inputs.image(), inputs.mask());

    OrbJob job = jobFor(param, pyramid);
    const bool byHarris = param.scoreType == 0;
    CornerPlan plan(param.fastThreshold, true);
    for (int level = 0; level < param.nlevels; ++level) {
        job.levels[level].firstPlace = plan.places();
        plan.addLevel(pyramid.image(level), pyramid.mask(level), param.edgeThreshold,
                      job.levels[level].wanted * (byHarris ? 2 : 1));
    }
    const size_t places = plan.places();
    const Scratch scratch(call, plan.scratchBytes() +
                                    places * (2 * sizeof(device::Key) + 2 * sizeof(int)) +
                                    kMaxCornerLevels * sizeof(int));
    uint8_t* keys = scratch.data() + plan.scratchBytes();
    CornerSearch& search = plan.search();
    search.places = keys + 2 * places * sizeof(device::Key);
    search.scores = search.places + places * sizeof(int);
    search.counts = search.scores + places * sizeof(float);
    search.reportsScores = true;
    plan.queue(call, scratch.data());
    call.check(launchOrbKeys({search, keys, plan.places(), byHarris}, call.stream()));

    job.keys = queueSort(call, keys, plan.places(), plan.places());
    job.places = search.places;
    job.counts = search.counts;
    job.total = outputs.count();
    job.keypoints = viewOf(outputs.keypoints());
    job.descriptors = viewOf(outputs.descriptors());
    job.capacity = param.nfeatures;
    job.clearsUnused = outputs.keepsCapacity();
    call.check(launchOrbDescription(job, call.stream()));
    outputs.commit();
}

void describeOrb(InputArray image, InputArray keypoints, OutputArray descriptors,
                 const OrbParams& param, Stream& stream)
{
    Call call("warpcv::describeOrb", handleOf(stream));
    checkOrbParams(call, param);
    DetectorInputs inputs(call, image, noArray());
    if (keypoints.empty())
        return deliver(call, Mat(), descriptors);
    Source points(call, keypoints, "keypoints");
    points.requireType(anyOf(CV_32F), anyOf(1));
    if (points->rows != kOrbRows)
        call.fail(Error::StsBadSize,
                  cv::format("keypoints has %d rows; it must have 6", points->rows));
    OrbPyramid pyramid(call, param, inputs.image().size(), false);
    Target output(call, descriptors, {kOrbBytes, points->cols}, CV_8UC1);
    inputs.keepApartFrom(output.device());
    points.keepApartFrom(output.device());
    pyramid.queue(call, inputs.image(), GpuMat());

    OrbJob job = jobFor(param, pyramid);
    job.keypoints = viewOf(*points);
    job.descriptors = viewOf(output.device());
    job.capacity = points->cols;
    job.clearsUnused = true;
    call.check(launchOrbDescription(job, call.stream()));
    output.commit();
}

} // namespace cv::warpcv
