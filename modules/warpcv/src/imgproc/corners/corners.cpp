// SPDX-License-Identifier: Apache-2.0
// The front ends of the corner responses and of the good-features-to-track detector.
#include "arguments/scratch_images.hpp"
#include "arguments/transfer_images.hpp"
#include "arithm/steps.hpp"
#include "imgproc/corners/cornerness.hpp"
#include "opencv2/warpcv/features.hpp"
#include "ranking/ranking.hpp"
#include "ranking/spacing.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

class CornerResponse : public CornernessCriteria {
public:
    explicit CornerResponse(const Cornerness& cornerness) : cornerness_(cornerness) {}

    void compute(InputArray src, OutputArray dst, Stream& stream) override
    {
        Call call("warpcv::CornernessCriteria::compute", handleOf(stream));
        Source source(call, src);
        source.requireCreatedType(cornerness_.srcType());
        Target target(call, dst, source->size(), CV_32FC1);
        source.keepApartFrom(target.device());
        cornerness_.queue(call, *source, target.device());
        target.commit();
    }

private:
    Cornerness cornerness_;
};

class GoodFeatures : public CornersDetector {
public:
    GoodFeatures(const Cornerness& cornerness, double quality)
        : cornerness_(cornerness), quality_(quality)
    {
    }

    void detect(InputArray image, OutputArray corners, InputArray mask, Stream& stream) override
    {
        Call call("warpcv::CornersDetector::detect", handleOf(stream));
        const Source source(call, image, "image");
        source.requireCreatedType(cornerness_.srcType());
        source.requireAtMost(INT_MAX);
        const MaskSource selection(call, mask, source, MaskSource::Channels::One);

        const ScratchImage responses(call, source->size(), CV_32FC1);
        cornerness_.queue(call, *source, *responses);
        Reduction range(call, Source(call, *responses), noArray());
        queueFloatRange(range, range.resultMemory());
        const bool spaced = minDistance_ > 1;
        Ranking ranking(call,
                        {viewOf(*responses), PeakRule::Corner, 0,
                         range.resultMemory() + sizeof(float), quality_, selection.view()},
                        spaced ? Ranking::kAll : maxCorners_);
        if (spaced || ranking.size() == 0)
            return deliverSpaced(call, ranking, source->size(), corners);
        Target target(call, corners, {ranking.size(), 1}, CV_32FC2);
        call.check(launchCornerPoints({ranking.onDevice(), target.device().data, ranking.size(),
                                       static_cast<unsigned>(source->cols)},
                                      call.stream()));
        target.commit();
    }

    // As in cv::cuda, the setters treat a negative value as 0, although the factory rejects it.

    void setMaxCorners(int maxCorners) override
    {
        maxCorners_ = maxCorners > 0 ? maxCorners : Ranking::kAll;
    }

    void setMinDistance(double minDistance) override
    {
        requireFinite(Caller("warpcv::CornersDetector::setMinDistance"), minDistance,
                      "minDistance");
        minDistance_ = minDistance;
    }

private:
    void deliverSpaced(Call& call, Ranking& ranking, Size size, OutputArray corners) const
    {
        Spacing spacing(minDistance_, size, std::min(ranking.size(), maxCorners_));
        std::vector<Point2f> points;
        for (int i = 0; i < ranking.size() && static_cast<int>(points.size()) < maxCorners_; ++i) {
            const auto pixel = static_cast<int>(device::lowHalf(ranking[i]));
            const Point point(pixel % size.width, pixel / size.width);
            if (spacing.admit(point))
                points.emplace_back(point);
        }
        deliver(call, rowOf(points), corners);
    }

    Cornerness cornerness_;
    double quality_;
    int maxCorners_ = Ranking::kAll;
    double minDistance_ = 0;
};

} // namespace

Ptr<CornernessCriteria> createHarrisCorner(int srcType, int blockSize, int ksize, double k,
                                           int borderType)
{
    return makePtr<CornerResponse>(
        Cornerness(Caller("warpcv::createHarrisCorner"), srcType, blockSize, ksize, k, borderType));
}

Ptr<CornernessCriteria> createMinEigenValCorner(int srcType, int blockSize, int ksize,
                                                int borderType)
{
    return makePtr<CornerResponse>(Cornerness(Caller("warpcv::createMinEigenValCorner"), srcType,
                                              blockSize, ksize, std::nullopt, borderType));
}

Ptr<CornersDetector> createGoodFeaturesToTrackDetector(int srcType, int maxCorners,
                                                       double qualityLevel, double minDistance,
                                                       int blockSize, bool useHarrisDetector,
                                                       double harrisK)
{
    const Caller caller("warpcv::createGoodFeaturesToTrackDetector");
    requirePositive(caller, qualityLevel, "qualityLevel");
    requireWithin(caller, maxCorners, 0, INT_MAX, "maxCorners");
    requireWithin(caller, minDistance, 0, DBL_MAX, "minDistance");
    const auto k = useHarrisDetector ? std::optional(harrisK) : std::nullopt;
    Ptr<CornersDetector> detector = makePtr<GoodFeatures>(
        Cornerness(caller, srcType, blockSize, 3, k, BORDER_REFLECT101), qualityLevel);
    detector->setMaxCorners(maxCorners);
    detector->setMinDistance(minDistance);
    return detector;
}

} // namespace cv::warpcv
