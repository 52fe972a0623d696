// SPDX-License-Identifier: Apache-2.0
#include "arguments/settings.hpp"
#include "opencv2/warpcv/optflow.hpp"
#include "optflow/dense_call.hpp"
#include "optflow/lucas_kanade/pyramids.hpp"

#include <cmath>

namespace cv::warpcv {
namespace {

using namespace detail;

class DenseLucasKanade final : public DensePyrLKOpticalFlow {
    LucasKanadeSettings settings_;

public:
    explicit DenseLucasKanade(const LucasKanadeSettings& settings) : settings_(settings) {}

    WARPCV_SETTING(WinSize, winSize)
    WARPCV_SETTING(MaxLevel, maxLevel)
    WARPCV_SETTING(NumIters, iters)
    WARPCV_SETTING(UseInitialFlow, useInitialFlow)

    String getDefaultName() const override { return "DenseOpticalFlow.DensePyrLKOpticalFlow"; }

    void calc(InputArray first, InputArray second, InputOutputArray flow, Stream& stream) override
    {
        Call call("warpcv::DensePyrLKOpticalFlow::calc", handleOf(stream));
        DenseTrackingJob job{};
        const TrackedWindow& window = job.window = settings_.checkedWindow(call, kMaxDenseWindow);
        DenseFlowCall dense(call, first, second, flow, anyOf(CV_8U), settings_.useInitialFlow);
        const int top = settings_.topLevel();
        const FramePyramids pyramids(call, dense.frame(0), dense.frame(1), top);
        // A strip's words reach up to 11 bytes beyond its first column.
        const auto paddedSize = [&](const FramePair& level) {
            return Size((level.cols + window.width + 14) / 4 * 4, level.rows + window.height + 1);
        };
        const ScratchImage padded(call, paddedSize(pyramids[0]), CV_8UC1);
        // The smaller levels' flows take turns in its two halves.
        const Size half = (dense.size() + Size(1, 1)) / 2;
        const ScratchImage flows(
            call, {half.width, top == 0 ? 1 : half.height + (half.height + 1) / 2}, CV_32FC2);

        job.padded = viewOf(*padded);
        job.guess = dense.guess();
        job.guessScale = std::ldexp(1.F, -top);
        for (int i = top; i >= 0; --i) {
            const FramePair& level = pyramids[i];
            const Size size = paddedSize(level);
            call.check(launchPadding({{level.frames[1], level.cols, level.rows},
                                      {job.padded, size.width, size.height},
                                      (window.width - 1) / 2 + 1,
                                      (window.height - 1) / 2 + 1},
                                     call.stream()));
            job.first = {level.frames[0], level.cols, level.rows};
            job.flow =
                i == 0
                    ? dense.flow()
                    : device::FlowField{
                          {flows->data + (i % 2 == 0 ? half.height * flows->step : 0), flows->step},
                          level.cols,
                          level.rows};
            call.check(launchDenseTracking(job, call.stream()));
            job.guess = job.flow;
            job.guessScale = 2;
        }
        dense.commit();
    }
};

} // namespace

Ptr<DensePyrLKOpticalFlow> DensePyrLKOpticalFlow::create(Size winSize, int maxLevel, int iters,
                                                         bool useInitialFlow)
{
    return makePtr<DenseLucasKanade>(LucasKanadeSettings{winSize, maxLevel, iters, useInitialFlow});
}

} // namespace cv::warpcv
