// SPDX-License-Identifier: Apache-2.0
#include "arguments/settings.hpp"
#include "opencv2/warpcv/optflow.hpp"
#include "optflow/dense_call.hpp"
#include "optflow/tvl1/tvl1_args.hpp"
#include "runtime/scalar_checks.hpp"

#include <cmath>

namespace cv::warpcv {
namespace {

using namespace detail;

struct Tvl1Settings {
    double tau, lambda, theta;
    int nscales, warps;
    double epsilon;
    int iterations;
    double scaleStep, gamma;
    bool useInitialFlow;

    void check(const Caller& caller) const
    {
        requirePositive(caller, tau, "tau");
        requirePositive(caller, lambda, "lambda");
        requirePositive(caller, theta, "theta");
        requireWithin(caller, nscales, 1, 1000, "nscales");
        requireWithin(caller, warps, 1, 1000, "warps");
        requireFinite(caller, epsilon, "epsilon");
        requireWithin(caller, iterations, 1, 10000, "iterations");
        requireWithin(caller, scaleStep, 1e-3, 1, "scaleStep");
        requireFinite(caller, gamma, "gamma");
    }

    std::vector<Size> levelsOf(Size image) const
    {
        constexpr int kSmallestSide = 16;
        std::vector<Size> levels{image};
        while (static_cast<int>(levels.size()) < nscales) {
            const Size next = Size2d(levels.back()) * scaleStep;
            if (std::min(next.width, next.height) < kSmallestSide)
                break;
            levels.push_back(next);
        }
        return levels;
    }
};

void queueTvl1(const Call& call, const Tvl1Settings& settings, const DenseFlowCall& dense)
{
    const std::vector<Size> sizes = settings.levelsOf(dense.size());
    Tvl1SolveJob solve{};
    solve.lambdaTheta = static_cast<float>(settings.lambda * settings.theta);
    solve.theta = static_cast<float>(settings.theta);
    solve.tauOverTheta = static_cast<float>(settings.tau / settings.theta);
    solve.gamma = static_cast<float>(settings.gamma);
    solve.iterations = settings.iterations;
    const int unknowns = solve.gamma == 0 ? 2 : 3;
    constexpr int kTerms = 3;
    const FlowMemory memory(call, sizes, kTerms + 2 * 3 * unknowns);
    const size_t controlBytes = sizeof(SolveControl) * sizes.size() * settings.warps;
    const Scratch controls(call, controlBytes);
    call.check(cudaMemsetAsync(controls.data(), 0, controlBytes, call.stream()));

    dense.queueFloatFrames(memory.level(0), UINT8_MAX);
    for (size_t level = 1; level < sizes.size(); ++level)
        call.check(launchTvl1Shrink({memory.level(level - 1), memory.level(level),
                                     static_cast<float>(1 / settings.scaleStep)},
                                    call.stream()));

    solve.control = controls.data();
    for (size_t level = sizes.size(); level-- > 0;) {
        const double scale = level + 1 == sizes.size() ? std::pow(settings.scaleStep, level)
                                                       : 1 / settings.scaleStep;
        const Tvl1StartJob start{
            solve.state,
            {memory.work(kTerms, level), memory.work(kTerms + 3 * unknowns, level)},
            unknowns,
            dense.guess(),
            static_cast<float>(scale)};
        call.check(launchTvl1Start(start, call.stream()));
        solve.state = {{start.sets[0], start.sets[1]}, solve.state.control, true};
        solve.terms = memory.work(0, level);
        solve.changeUnit =
            settings.epsilon > 0
                ? static_cast<float>(std::min(
                      1 / (settings.epsilon * settings.epsilon * sizes[level].area()), 1e30))
                : 0;
        for (int warp = 0; warp < settings.warps; ++warp, solve.control += sizeof(SolveControl)) {
            call.check(
                launchTvl1Warp({solve.state, memory.level(level), solve.terms}, call.stream()));
            call.check(launchTvl1Solve(solve, call.stream()));
            solve.state.control = solve.control;
            solve.state.flipped = false;
        }
    }
    call.check(launchTvl1Result(solve.state, dense.flow(), call.stream()));
}

class DualTvl1 final : public OpticalFlowDual_TVL1 {
    Tvl1Settings settings_;

public:
    explicit DualTvl1(const Tvl1Settings& settings) : settings_(settings) {}

    WARPCV_SETTING(Tau, tau)
    WARPCV_SETTING(Lambda, lambda)
    WARPCV_SETTING(Gamma, gamma)
    WARPCV_SETTING(Theta, theta)
    WARPCV_SETTING(NumScales, nscales)
    WARPCV_SETTING(NumWarps, warps)
    WARPCV_SETTING(Epsilon, epsilon)
    WARPCV_SETTING(NumIterations, iterations)
    WARPCV_SETTING(ScaleStep, scaleStep)
    WARPCV_SETTING(UseInitialFlow, useInitialFlow)

    String getDefaultName() const override { return "DenseOpticalFlow.OpticalFlowDual_TVL1"; }

    void calc(InputArray first, InputArray second, InputOutputArray flow, Stream& stream) override
    {
        Call call("warpcv::OpticalFlowDual_TVL1::calc", handleOf(stream));
        settings_.check(call);
        DenseFlowCall dense(call, first, second, flow, anyOf(CV_8U, CV_32F),
                            settings_.useInitialFlow);
        queueTvl1(call, settings_, dense);
        dense.commit();
    }
};

} // namespace

Ptr<OpticalFlowDual_TVL1> OpticalFlowDual_TVL1::create(double tau, double lambda, double theta,
                                                       int nscales, int warps, double epsilon,
                                                       int iterations, double scaleStep,
                                                       double gamma, bool useInitialFlow)
{
    return makePtr<DualTvl1>(Tvl1Settings{tau, lambda, theta, nscales, warps, epsilon, iterations,
                                          scaleStep, gamma, useInitialFlow});
}

} // namespace cv::warpcv
