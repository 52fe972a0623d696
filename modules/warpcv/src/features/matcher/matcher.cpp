// SPDX-License-Identifier: Apache-2.0
#include "opencv2/warpcv/matcher.hpp"

#include "arguments/transfer_images.hpp"
#include "features/matcher/match_formats.hpp"
#include "features/matcher/match_plan.hpp"
#include "runtime/scalar_checks.hpp"

#include <functional>

namespace cv::warpcv {
namespace {

using namespace detail;

constexpr const char* kMatcherName = "warpcv::DescriptorMatcher";

/// What the queries are matched with.
struct TrainSide {
    bool isCollection;
    std::function<void(const Caller&, MatchPlan&)> addTo;
};

TrainSide oneMatrix(InputArray descriptors, InputArray mask)
{
    return {false,
            [&](const Caller& /*caller*/, MatchPlan& plan) { plan.addTrain(descriptors, mask); }};
}

Mat onHost(InputArray matrix)
{
    return matrix.isGpuMat() && !matrix.empty() ? Mat(matrix.getGpuMat())
                                                : (matrix.empty() ? Mat() : matrix.getMat());
}

class BruteForceMatcher final : public DescriptorMatcher {
    using Masks = std::vector<GpuMat>;

public:
    BruteForceMatcher(int norm, bool crossChecks) : norm_(norm), crossChecks_(crossChecks) {}

    bool isMaskSupported() const override { return true; }
    const std::vector<GpuMat>& getTrainDescriptors() const override { return collection_; }
    void clear() override { collection_.clear(); }
    bool empty() const override { return collection_.empty(); }
    void train() override {}

    void add(const std::vector<GpuMat>& descriptors) override
    {
        for (const GpuMat& matrix : std::vector(descriptors))
            collection_.push_back(matrix);
    }

    void match(InputArray queries, InputArray trains, std::vector<DMatch>& matches,
               InputArray mask) override
    {
        Mat found;
        matchAsync(queries, trains, found, mask, Stream::Null());
        matchConvert(found, matches);
    }

    void match(InputArray queries, std::vector<DMatch>& matches, const Masks& masks) override
    {
        Mat found;
        matchAsync(queries, found, masks, Stream::Null());
        matchConvert(found, matches);
    }

    void matchAsync(InputArray queries, InputArray trains, OutputArray matches, InputArray mask,
                    Stream& stream) override
    {
        nearest(queries, oneMatrix(trains, mask), matches, {}, stream);
    }

    void matchAsync(InputArray queries, OutputArray matches, const Masks& masks,
                    Stream& stream) override
    {
        nearest(queries, collection(masks), matches, {}, stream);
    }

    void matchConvert(InputArray found, std::vector<DMatch>& matches) override
    {
        matches = listOfMatch(Caller(kMatcherName), onHost(found));
    }

    void knnMatch(InputArray queries, InputArray trains, MatchLists& matches, int k,
                  InputArray mask, bool compact) override
    {
        Mat found;
        knnMatchAsync(queries, trains, found, k, mask, Stream::Null());
        knnMatchConvert(found, matches, compact);
    }

    void knnMatch(InputArray queries, MatchLists& matches, int k, const Masks& masks,
                  bool compact) override
    {
        Mat found;
        knnMatchAsync(queries, found, k, masks, Stream::Null());
        knnMatchConvert(found, matches, compact);
    }

    void knnMatchAsync(InputArray queries, InputArray trains, OutputArray matches, int k,
                       InputArray mask, Stream& stream) override
    {
        nearest(queries, oneMatrix(trains, mask), matches, k, stream);
    }

    void knnMatchAsync(InputArray queries, OutputArray matches, int k, const Masks& masks,
                       Stream& stream) override
    {
        nearest(queries, collection(masks), matches, k, stream);
    }

    void knnMatchCounted(InputArray queries, InputArray queryCount, InputArray trains,
                         InputArray trainCount, OutputArray matches, int k, Stream& stream) override
    {
        const auto addTo = [&](const Caller& /*caller*/, MatchPlan& plan) {
            plan.addTrain(trains, noArray());
            plan.limitBy(queryCount, trainCount);
        };
        nearest(queries, {false, addTo}, matches, k, stream);
    }

    void knnMatchConvert(InputArray found, MatchLists& matches, bool compact) override
    {
        matches = listsOfKnn(Caller(kMatcherName), onHost(found), compact);
    }

    void radiusMatch(InputArray queries, InputArray trains, MatchLists& matches, float maxDistance,
                     InputArray mask, bool compact) override
    {
        Mat found;
        radiusMatchAsync(queries, trains, found, maxDistance, mask, Stream::Null());
        radiusMatchConvert(found, matches, compact);
    }

    void radiusMatch(InputArray queries, MatchLists& matches, float maxDistance, const Masks& masks,
                     bool compact) override
    {
        Mat found;
        radiusMatchAsync(queries, found, maxDistance, masks, Stream::Null());
        radiusMatchConvert(found, matches, compact);
    }

    void radiusMatchAsync(InputArray queries, InputArray trains, OutputArray matches,
                          float maxDistance, InputArray mask, Stream& stream) override
    {
        within(queries, oneMatrix(trains, mask), matches, maxDistance, stream);
    }

    void radiusMatchAsync(InputArray queries, OutputArray matches, float maxDistance,
                          const Masks& masks, Stream& stream) override
    {
        within(queries, collection(masks), matches, maxDistance, stream);
    }

    void radiusMatchConvert(InputArray found, MatchLists& matches, bool compact) override
    {
        matches = listsOfRadius(Caller(kMatcherName), onHost(found), compact);
    }

private:
    TrainSide collection(const Masks& masks) const
    {
        return {true, [this, &masks](const Caller& caller, MatchPlan& plan) {
                    if (!masks.empty() && masks.size() != collection_.size())
                        caller.fail(Error::StsUnmatchedSizes,
                                    cv::format("there are %zu masks for %zu train matrices",
                                               masks.size(), collection_.size()));
                    if (crossChecks_ && collection_.size() > 1)
                        caller.fail(Error::StsBadArg, "crossCheck needs one train matrix");
                    for (size_t i = 0; i < collection_.size(); ++i)
                        plan.addTrain(collection_[i], masks.empty() ? GpuMat() : masks[i]);
                }};
    }

    /// Without `k`, the result has the layout of matchAsync.
    void nearest(InputArray queries, const TrainSide& trains, OutputArray matches,
                 std::optional<int> k, Stream& stream) const
    {
        Call call(kMatcherName, handleOf(stream));
        requireWithin(call, k.value_or(1), 1, INT_MAX, "k");
        if (crossChecks_ && k > 1)
            call.fail(Error::StsBadArg, "with crossCheck, k must be 1");
        MatchPlan plan(call, norm_, queries);
        trains.addTo(call, plan);
        if (plan.isEmpty())
            return deliver(call, Mat(), matches);
        const MatchFormat format = k ? MatchFormat::ofKnn(plan.queries(), *k, trains.isCollection)
                                     : MatchFormat::ofMatch(plan.queries(), trains.isCollection);
        Target target(call, matches, format.size(), format.type());
        plan.requireApartFrom(target.device());
        plan.queueNearest(format.tableIn(target.device().data, target.device().step), crossChecks_);
        target.commit();
    }

    void within(InputArray queries, const TrainSide& trains, OutputArray matches, float maxDistance,
                Stream& stream) const
    {
        Call call(kMatcherName, handleOf(stream));
        MatchPlan plan(call, norm_, queries);
        trains.addTo(call, plan);
        deliver(call,
                plan.isEmpty() ? Mat() : matrixOfRadius(plan.within(maxDistance), plan.queries()),
                matches);
    }

    int norm_;
    bool crossChecks_;
    std::vector<GpuMat> collection_;
};

} // namespace

Ptr<DescriptorMatcher> DescriptorMatcher::createBFMatcher(int normType, bool crossCheck)
{
    if (!isAmong(normType, anyOf(NORM_L1, NORM_L2, NORM_L2SQR, NORM_HAMMING, NORM_HAMMING2)))
        Caller("warpcv::DescriptorMatcher::createBFMatcher")
            .fail(Error::StsBadFlag, cv::format("normType is %d; it must be NORM_L1, NORM_L2, "
                                                "NORM_L2SQR, NORM_HAMMING or NORM_HAMMING2",
                                                normType));
    return makePtr<BruteForceMatcher>(normType, crossCheck);
}

} // namespace cv::warpcv
