// SPDX-License-Identifier: Apache-2.0
#include "arguments/settings.hpp"
#include "opencv2/warpcv/optflow.hpp"
#include "optflow/brox/brox_args.hpp"
#include "optflow/dense_call.hpp"
#include "runtime/scalar_checks.hpp"

#include <cmath>

namespace cv::warpcv {
namespace {

using namespace detail;

struct BroxSettings {
    double alpha, gamma, scaleFactor;
    int innerIterations, outerIterations, solverIterations;

    void check(const Caller& caller) const
    {
        requirePositive(caller, alpha, "alpha");
        requireWithin(caller, gamma, 0, FLT_MAX, "gamma");
        requireWithin(caller, scaleFactor, 0.01, 0.999, "scale_factor");
        requireWithin(caller, innerIterations, 1, 10000, "inner_iterations");
        requireWithin(caller, outerIterations, 1, INT_MAX, "outer_iterations");
        requireWithin(caller, solverIterations, 1, 10000, "solver_iterations");
    }

    std::vector<Size> levelsOf(Size image) const
    {
        constexpr int kSmallestSide = 15;
        std::vector<Size> levels{image};
        for (float scale = 1; std::min(levels.back().width, levels.back().height) > kSmallestSide &&
                              static_cast<int>(levels.size()) < outerIterations;) {
            scale *= static_cast<float>(scaleFactor);
            levels.emplace_back(cvCeil(static_cast<float>(image.width) * scale),
                                cvCeil(static_cast<float>(image.height) * scale));
        }
        return levels;
    }
};

void queueBrox(const Call& call, const BroxSettings& settings, const DenseFlowCall& dense)
{
    // The work planes. The slopes use those of the coefficients, before it is their turn.
    constexpr int kCoefficients = kBroxTerms;
    constexpr int kStart = kCoefficients + kBroxCoefficients;
    constexpr int kFlows = kStart + 2;
    const std::vector<Size> sizes = settings.levelsOf(dense.size());
    const FlowMemory memory(call, sizes, kFlows + 4);
    dense.queueFloatFrames(memory.level(0), 1);
    for (size_t level = 1; level < sizes.size(); ++level)
        call.check(launchBroxShrink(memory.level(level - 1), memory.level(level), call.stream()));

    device::FloatPlanes flow{};
    int turn = 0;
    for (size_t i = sizes.size(); i-- > 0;) {
        const BroxLevel level{memory.level(i),
                              flow,
                              static_cast<float>(1 / settings.scaleFactor),
                              memory.work(kCoefficients, i),
                              memory.work(0, i),
                              memory.work(kStart, i)};
        call.check(launchBroxLevel(level, call.stream()));
        flow = level.start;
        for (int updates = settings.innerIterations; updates > 0; --updates) {
            call.check(launchBroxSystem({level.terms, level.start, flow, level.slopes,
                                         static_cast<float>(settings.alpha),
                                         static_cast<float>(settings.gamma)},
                                        call.stream()));
            for (int left = settings.solverIterations; left > 0;
                 left -= kBroxIterationsAtOnce, turn ^= 1) {
                const bool isLast = i == 0 && updates == 1 && left <= kBroxIterationsAtOnce;
                const BroxSweepJob sweeps{level.slopes, flow, memory.work(kFlows + 2 * turn, i),
                                          isLast ? dense.flow() : device::FlowField{},
                                          std::min(left, kBroxIterationsAtOnce)};
                call.check(launchBroxSweeps(sweeps, call.stream()));
                flow = sweeps.result;
            }
        }
    }
}

class Brox final : public BroxOpticalFlow {
    BroxSettings settings_;

public:
    explicit Brox(const BroxSettings& settings) : settings_(settings) {}

    WARPCV_SETTING(FlowSmoothness, alpha)
    WARPCV_SETTING(GradientConstancyImportance, gamma)
    WARPCV_SETTING(PyramidScaleFactor, scaleFactor)
    WARPCV_SETTING(InnerIterations, innerIterations)
    WARPCV_SETTING(OuterIterations, outerIterations)
    WARPCV_SETTING(SolverIterations, solverIterations)

    String getDefaultName() const override { return "DenseOpticalFlow.BroxOpticalFlow"; }

    void calc(InputArray first, InputArray second, InputOutputArray flow, Stream& stream) override
    {
        Call call("warpcv::BroxOpticalFlow::calc", handleOf(stream));
        settings_.check(call);
        DenseFlowCall dense(call, first, second, flow, anyOf(CV_8U, CV_32F), false);
        queueBrox(call, settings_, dense);
        dense.commit();
    }
};

} // namespace

Ptr<BroxOpticalFlow> BroxOpticalFlow::create(double alpha, double gamma, double scale_factor,
                                             int inner_iterations, int outer_iterations,
                                             int solver_iterations)
{
    return makePtr<Brox>(BroxSettings{alpha, gamma, scale_factor, inner_iterations,
                                      outer_iterations, solver_iterations});
}

} // namespace cv::warpcv
