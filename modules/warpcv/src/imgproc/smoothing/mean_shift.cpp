// SPDX-License-Identifier: Apache-2.0
// The front ends of mean-shift filtering and segmentation.
#include "arguments/transfer_images.hpp"
#include "arithm/steps.hpp"
#include "imgproc/smoothing/segments.hpp"
#include "imgproc/smoothing/smoothing_launch.hpp"
#include "opencv2/warpcv/smoothing.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

/// The checked arguments that the three functions share.
class MeanShift {
public:
    MeanShift(Call& call, InputArray src, int sp, int sr, const TermCriteria& criteria)
        : call_(call), source_(call, src)
    {
        source_.requireType(anyOf(CV_8U), anyOf(4));
        requireWithin(call, sp, 0, kMaxSmoothingRadius, "sp");
        requireWithin(call, sr, 0, INT_MAX, "sr");
        const bool counted = (criteria.type & TermCriteria::MAX_ITER) != 0;
        const double epsilon = (criteria.type & TermCriteria::EPS) != 0 ? criteria.epsilon : 1;
        requireFinite(call, epsilon, "criteria.epsilon");
        // No two colours are further apart than this: 255 * sqrt(3), rounded up.
        constexpr int kWholeRange = 442;
        const unsigned colourRadius = std::min(sr, kWholeRange);
        job_.radius = sp;
        job_.squaredColourRadius = colourRadius * colourRadius;
        job_.iterations = counted ? std::clamp(criteria.maxCount, 1, 100) : 5;
        job_.epsilon = static_cast<float>(epsilon);
    }

    const GpuMat& image() const { return *source_; }

    void requirePositionsToFit() const { source_.requireAtMost(INT_MAX, INT16_MAX); }

    void queue(const GpuMat& colours, const GpuMat& positions = GpuMat()) const
    {
        const bool needsCopy = viewOf(image()).alignment() % 4 != 0 ||
                               mayOverlap(image(), colours) ||
                               (!positions.empty() && mayOverlap(image(), positions));
        const UsableImage usable(call_, image(), needsCopy, CV_8U);
        MeanShiftJob job = job_;
        job.src = viewOf(*usable);
        job.colours = viewOf(colours);
        job.positions = viewOf(positions);
        call_.check(launchMeanShift(job, call_.stream()));
    }

private:
    const Call& call_;
    Source source_;
    MeanShiftJob job_{};
};

} // namespace

void meanShiftFiltering(InputArray src, OutputArray dst, int sp, int sr, TermCriteria criteria,
                        Stream& stream)
{
    Call call("warpcv::meanShiftFiltering", handleOf(stream));
    const MeanShift shift(call, src, sp, sr, criteria);
    Target target(call, dst, shift.image().size(), CV_8UC4);
    shift.queue(target.device());
    target.commit();
}

void meanShiftProc(InputArray src, OutputArray dstr, OutputArray dstsp, int sp, int sr,
                   TermCriteria criteria, Stream& stream)
{
    Call call("warpcv::meanShiftProc", handleOf(stream));
    const MeanShift shift(call, src, sp, sr, criteria);
    shift.requirePositionsToFit();
    Target colours(call, dstr, shift.image().size(), CV_8UC4);
    Target positions(call, dstsp, shift.image().size(), CV_16SC2);
    colours.requireApartFrom(positions);
    shift.queue(colours.device(), positions.device());
    colours.commit();
    positions.commit();
}

void meanShiftSegmentation(InputArray src, OutputArray dst, int sp, int sr, int minsize,
                           TermCriteria criteria, Stream& stream)
{
    Call call("warpcv::meanShiftSegmentation", handleOf(stream));
    const MeanShift shift(call, src, sp, sr, criteria);
    shift.requirePositionsToFit();
    const Size size = shift.image().size();
    checkImageTarget(call, dst, size, CV_8UC4, Misfit::DetachView);
    const ScratchImage colours(call, size, CV_8UC4);
    const ScratchImage positions(call, size, CV_16SC2);
    shift.queue(*colours, *positions);
    Mat_<Vec4b> picture = fetch(call, shift.image());
    paintSegments(picture, {fetch(call, *colours), fetch(call, *positions), sr, sp}, minsize);
    deliver(call, picture, dst);
}

} // namespace cv::warpcv
