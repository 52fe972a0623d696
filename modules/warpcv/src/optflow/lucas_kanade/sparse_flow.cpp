// SPDX-License-Identifier: Apache-2.0
#include "arguments/settings.hpp"
#include "arguments/transfer_images.hpp"
#include "opencv2/warpcv/optflow.hpp"
#include "optflow/lucas_kanade/pyramids.hpp"

#include <deque>

namespace cv::warpcv {
namespace {

using namespace detail;

/// An image, or a caller's pyramid of it. A pyramid that is too short counts as its first image.
class GivenLevels {
public:
    GivenLevels(Call& call, InputArray given, const char* name, int topLevel)
    {
        if (!given.isGpuMatVector()) {
            levels_.emplace_back(call, given, name);
            return;
        }
        const auto& list = *static_cast<const std::vector<GpuMat>*>(given.getObj());
        levels_.emplace_back(call, list.empty() ? GpuMat() : list[0], name);
        for (int i = 1; i <= topLevel && static_cast<int>(list.size()) > topLevel; ++i)
            levels_.emplace_back(call, list[i], name).requireTypeOf(levels_[0]);
    }

    const Source& operator[](size_t level) const { return levels_[level]; }
    size_t size() const { return levels_.size(); }

    void keepApartFrom(const GpuMat& output)
    {
        for (Source& level : levels_)
            level.keepApartFrom(output);
    }

private:
    std::deque<Source> levels_;
};

ItemList itemsOf(const GpuMat& list)
{
    return {list.data, list.rows == 1 ? list.elemSize() : list.step};
}

class SparseTracker final : public SparsePyrLKOpticalFlow {
    LucasKanadeSettings settings_;

public:
    explicit SparseTracker(const LucasKanadeSettings& settings) : settings_(settings) {}

    WARPCV_SETTING(WinSize, winSize)
    WARPCV_SETTING(MaxLevel, maxLevel)
    WARPCV_SETTING(NumIters, iters)
    WARPCV_SETTING(UseInitialFlow, useInitialFlow)

    String getDefaultName() const override { return "SparseOpticalFlow.SparsePyrLKOpticalFlow"; }

    void calc(InputArray prevImg, InputArray nextImg, InputArray prevPts, InputOutputArray nextPts,
              OutputArray status, OutputArray err, Stream& stream) override
    {
        Call call("warpcv::SparsePyrLKOpticalFlow::calc", handleOf(stream));
        TrackingJob job{};
        job.window = settings_.checkedWindow(call, UINT8_MAX);
        job.topLevel = settings_.topLevel();
        job.usesGuess = settings_.useInitialFlow;
        if (!status.needed())
            call.fail(Error::StsBadArg, "status must be given: it says which points were lost");
        if (prevPts.empty()) {
            deliver(call, Mat(), nextPts);
            return deliverPair(call, Mat(), status, Mat(), err);
        }
        GivenLevels first(call, prevImg, "prevImg", job.topLevel);
        GivenLevels second(call, nextImg, "nextImg", job.topLevel);
        const size_t given = std::min(first.size(), second.size());
        first[0].requireType(anyOf(CV_8U, CV_16U, CV_32S, CV_32F), anyOf(1, 2, 3, 4));
        second[0].requireTypeOf(first[0]);
        for (size_t i = 0; i < given; ++i) {
            first[i].requireAtMost(DBL_MAX, 1 << 21);
            second[i].requireSizeOf(first[i]);
        }
        Source points(call, prevPts, "prevPts");
        const Size shape = checkedShape(call, points, nextPts);

        Target results(call, nextPts, points->size(), points->type());
        Target statuses(call, status, shape, CV_8UC1);
        std::optional<Target> errors;
        results.requireApartFrom(statuses);
        if (err.needed()) {
            errors.emplace(call, err, shape, CV_32FC1).requireApartFrom(results);
            errors->requireApartFrom(statuses);
            job.errors = itemsOf(errors->device());
        }
        if (job.usesGuess)
            results.keepValues();
        for (const Target* output : {&results, &statuses, errors ? &*errors : &statuses}) {
            points.keepSameOrApart(output->device());
            first.keepApartFrom(output->device());
            second.keepApartFrom(output->device());
        }

        const FramePyramids built(call, *first[0], *second[0], given == 1 ? job.topLevel : 0);
        for (int i = 0; i <= job.topLevel; ++i)
            job.levels[i] = given == 1 ? built[i] : pairOf(*first[i], *second[i]);
        job.depth = first[0]->depth();
        job.channels = first[0]->channels();
        job.points = itemsOf(*points);
        job.results = itemsOf(results.device());
        job.statuses = itemsOf(statuses.device());
        call.check(launchTracking(job, shape.area(), call.stream()));
        results.commit();
        statuses.commit();
        if (errors)
            errors->commit();
    }

private:
    /// The size of an output with one element for each point.
    Size checkedShape(const Caller& caller, const Source& points, InputArray guesses) const
    {
        const bool hasTwoColumns = points->type() == CV_32FC1 && points->cols == 2;
        points.requireType(anyOf(CV_32F), anyOf(hasTwoColumns ? 1 : 2));
        if (!hasTwoColumns && points->rows != 1 && points->cols != 1)
            caller.fail(Error::StsBadSize,
                        cv::format("prevPts is %dx%d; it must be one row or one column",
                                   points->cols, points->rows));
        if (settings_.useInitialFlow &&
            (guesses.size() != points->size() || guesses.type() != points->type()))
            caller.fail(Error::StsBadArg,
                        "with useInitialFlow, nextPts must have the size and type of prevPts");
        return hasTwoColumns ? Size(1, points->rows) : points->size();
    }
};

} // namespace

Ptr<SparsePyrLKOpticalFlow> SparsePyrLKOpticalFlow::create(Size winSize, int maxLevel, int iters,
                                                           bool useInitialFlow)
{
    return makePtr<SparseTracker>(LucasKanadeSettings{winSize, maxLevel, iters, useInitialFlow});
}

} // namespace cv::warpcv
