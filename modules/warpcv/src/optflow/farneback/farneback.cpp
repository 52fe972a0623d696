// SPDX-License-Identifier: Apache-2.0
#include "arguments/settings.hpp"
#include "arithm/steps.hpp"
#include "opencv2/warpcv/optflow.hpp"
#include "optflow/dense_call.hpp"
#include "optflow/farneback/farneback_args.hpp"
#include "runtime/scalar_checks.hpp"
#include "warping/steps.hpp"

#include <opencv2/imgproc.hpp>

#include <cmath>

namespace cv::warpcv {
namespace {

using namespace detail;
using device::FloatPlanes;

// The flags of OpenCV's video module, which WarpCV does not need otherwise.
constexpr int kUseInitialFlow = 4;
constexpr int kGaussianWindow = 256;

struct FarnebackSettings {
    int numLevels;
    double pyrScale;
    bool fastPyramids;
    int winSize, numIters, polyN;
    double polySigma;
    int flags;

    void check(const Caller& caller) const
    {
        requireWithin(caller, numLevels, 0, 1000, "numLevels");
        requireWithin(caller, pyrScale, 1e-3, 1, "pyrScale");
        if (fastPyramids && std::abs(pyrScale - 0.5) > 1e-6)
            caller.fail(Error::StsOutOfRange,
                        cv::format("pyrScale is %g; with fastPyramids it must be 0.5", pyrScale));
        requireWithin(caller, winSize, 1, 2 * kMaxAveragingRadius + 1, "winSize");
        requireWithin(caller, numIters, 1, 10000, "numIters");
        requireWithin(caller, polyN, 1, kMaxPolyRadius, "polyN");
        requireWithin(caller, polySigma, 0, 1000, "polySigma");
    }

    std::vector<Size> levelsOf(Size image) const
    {
        constexpr int kSmallestSide = 32;
        std::vector<Size> levels{image};
        for (double scale = pyrScale; static_cast<int>(levels.size()) <= numLevels &&
                                      std::min(image.width, image.height) * scale >= kSmallestSide;
             scale *= pyrScale)
            levels.push_back(fastPyramids ? (levels.back() + Size(1, 1)) / 2
                                          : Size(Size2d(image) * scale));
        return levels;
    }
};

/// The least-squares fit is diagonal in the moments, except that the squares depend on the mean.
ExpansionJob expansionFor(const FarnebackSettings& settings)
{
    const int radius = settings.polyN;
    const Mat1d weights = getGaussianKernel(
        2 * radius + 1, settings.polySigma < FLT_EPSILON ? radius * 0.3 : settings.polySigma,
        CV_64F);
    ExpansionJob job{};
    double second = 0;
    double fourth = 0;
    for (int k = 0; k <= radius; ++k) {
        job.weights[k] = static_cast<float>(weights(radius + k));
        second += 2 * weights(radius + k) * k * k;
        fourth += 2 * weights(radius + k) * k * k * k * k;
    }
    job.ofLinear = static_cast<float>(1 / second);
    job.ofSquare = static_cast<float>(1 / (fourth - second * second));
    job.ofMean = static_cast<float>(-second / (fourth - second * second));
    job.ofProduct = static_cast<float>(1 / (second * second));
    return job;
}

RefinementJob refinementFor(const FarnebackSettings& settings)
{
    RefinementJob job{};
    job.radius = settings.winSize / 2;
    const int side = 2 * job.radius + 1;
    Mat1f weights(side, 1, job.weights + RefinementJob::kMargin);
    if ((settings.flags & kGaussianWindow) != 0)
        getGaussianKernel(side, job.radius * 0.3, CV_32F).copyTo(weights);
    else
        weights = 1.F / static_cast<float>(side);
    return job;
}

BlurredResizeJob blurFor(double scale)
{
    const double sigma = (1 / scale - 1) / 2;
    BlurredResizeJob job{};
    job.radius = std::max(cvRound(5 * sigma) / 2, 1);
    // With no sigma, the weights are a quarter, a half and a quarter.
    job.falloff = sigma > 0 ? static_cast<float>(1 / (2 * sigma * sigma * CV_LOG2)) : 1;
    double sum = 0;
    for (int k = -job.radius; k <= job.radius; ++k)
        sum += std::exp2(-1.0 * job.falloff * k * k);
    job.gain = static_cast<float>(1 / sum);
    return job;
}

GpuMat imageOf(const FloatPlanes& planes, int plane)
{
    return {planes.rows, planes.cols, CV_32FC1, planes.at(plane, 0),
            planes.pitch() * sizeof(float)};
}

/// One call, from its frames to its flow.
class FarnebackRun {
    // The work planes. Blurring uses those of the equations, before it is their turn.
    static constexpr int kPolynomials = 0;
    static constexpr int kEquations = 10;
    static constexpr int kFlow = 20;
    static constexpr int kPlanes = 22;

public:
    FarnebackRun(const Call& call, const FarnebackSettings& settings, const DenseFlowCall& dense)
        : call_(call), settings_(settings), dense_(dense), sizes_(settings.levelsOf(dense.size())),
          memory_(call, settings.fastPyramids ? sizes_ : std::vector{sizes_[0]}, kPlanes),
          expansion_(expansionFor(settings)), refinement_(refinementFor(settings))
    {
    }

    void queue()
    {
        queueFrames();
        const int top = static_cast<int>(sizes_.size()) - 1;
        device::FlowField guess = dense_.guess();
        for (int level = top; level >= 0; --level) {
            const FloatPlanes own = planes(kFlow, level);
            const device::FlowField flow =
                level == 0 ? dense_.flow()
                           : device::FlowField{
                                 {own.data, 2 * sizeof(float) * own.pitch()}, own.cols, own.rows};
            queueLevel(level, guess,
                       level == top ? std::pow(settings_.pyrScale, top) : 1 / settings_.pyrScale,
                       flow);
            guess = flow;
        }
    }

private:
    FloatPlanes planes(int first, int level) const
    {
        return {memory_.work(first, 0).data, sizes_[level].width, sizes_[level].height};
    }

    void queueFrames() const
    {
        const int depth = dense_.frame(0).depth();
        if (depth == CV_8U || depth == CV_32F)
            dense_.queueFloatFrames(memory_.level(0), depth == CV_8U ? UINT8_MAX : 1);
        for (int frame = 0; frame < 2; ++frame) {
            if (depth != CV_8U && depth != CV_32F)
                queueCopy(call_, dense_.frame(frame), imageOf(memory_.level(0), frame));
            for (size_t level = 1; settings_.fastPyramids && level < sizes_.size(); ++level)
                queuePyrDown(call_, imageOf(memory_.level(level - 1), frame),
                             imageOf(memory_.level(level), frame));
        }
    }

    FloatPlanes framesOf(int level) const
    {
        if (settings_.fastPyramids)
            return memory_.level(level);
        BlurredResizeJob job = blurFor(std::pow(settings_.pyrScale, level));
        job.src = memory_.level(0);
        job.dst = {planes(kEquations, 0).data, job.src.cols, sizes_[level].height};
        job.isVertical = true;
        call_.check(launchBlurredResize(job, call_.stream()));
        job.src = std::exchange(job.dst, planes(kEquations + 2, level));
        job.isVertical = false;
        call_.check(launchBlurredResize(job, call_.stream()));
        return job.dst;
    }

    void queueLevel(int level, const device::FlowField& guess, double guessScale,
                    const device::FlowField& flow)
    {
        expansion_.frames = framesOf(level);
        for (int frame = 0; frame < 2; ++frame)
            expansion_.polynomials[frame] = refinement_.polynomials[frame] =
                planes(kPolynomials + 5 * frame, level);
        call_.check(launchExpansion(expansion_, settings_.polyN, call_.stream()));
        refinement_.equations = planes(kEquations, level);
        refinement_.previous = planes(kEquations + 5, level);
        call_.check(launchFirstEquations({refinement_, guess, static_cast<float>(guessScale)},
                                         call_.stream()));
        for (int left = settings_.numIters - 1; left >= 0; --left) {
            std::swap(refinement_.previous, refinement_.equations);
            refinement_.goesBackwards = (settings_.numIters - left) % 2 != 0;
            refinement_.flow = left == 0 ? flow : device::FlowField{};
            call_.check(launchRefinement(refinement_, call_.stream()));
        }
    }

    const Call& call_;
    const FarnebackSettings& settings_;
    const DenseFlowCall& dense_;
    std::vector<Size> sizes_;
    FlowMemory memory_;
    ExpansionJob expansion_;
    RefinementJob refinement_;
};

class Farneback final : public FarnebackOpticalFlow {
    FarnebackSettings settings_;

public:
    explicit Farneback(const FarnebackSettings& settings) : settings_(settings) {}

    WARPCV_SETTING(NumLevels, numLevels)
    WARPCV_SETTING(PyrScale, pyrScale)
    WARPCV_SETTING(FastPyramids, fastPyramids)
    WARPCV_SETTING(WinSize, winSize)
    WARPCV_SETTING(NumIters, numIters)
    WARPCV_SETTING(PolyN, polyN)
    WARPCV_SETTING(PolySigma, polySigma)
    WARPCV_SETTING(Flags, flags)

    String getDefaultName() const override { return "DenseOpticalFlow.FarnebackOpticalFlow"; }

    void calc(InputArray first, InputArray second, InputOutputArray flow, Stream& stream) override
    {
        Call call("warpcv::FarnebackOpticalFlow::calc", handleOf(stream));
        settings_.check(call);
        DenseFlowCall dense(call, first, second, flow,
                            anyOf(CV_8U, CV_8S, CV_16U, CV_16S, CV_32S, CV_32F, CV_64F, CV_16F),
                            (settings_.flags & kUseInitialFlow) != 0);
        FarnebackRun(call, settings_, dense).queue();
        dense.commit();
    }
};

} // namespace

Ptr<FarnebackOpticalFlow> FarnebackOpticalFlow::create(int numLevels, double pyrScale,
                                                       bool fastPyramids, int winSize, int numIters,
                                                       int polyN, double polySigma, int flags)
{
    return makePtr<Farneback>(FarnebackSettings{numLevels, pyrScale, fastPyramids, winSize,
                                                numIters, polyN, polySigma, flags});
}

} // namespace cv::warpcv
