// SPDX-License-Identifier: Apache-2.0
// The front ends of the reductions whose result is an image: reduce along one axis, the integral
// images, and rectStdDev.
#include "opencv2/warpcv/reduce.hpp"

#include "arguments/element_images.hpp"
#include "arithm/reduce/reductions_launch.hpp"
#include "arithm/tuning.hpp"
#include "runtime/overrides.hpp"
#include "runtime/scratch.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

static_assert(static_cast<int>(AxisReduction::Mean) == REDUCE_AVG &&
              static_cast<int>(AxisReduction::Minimum) == REDUCE_MIN &&
              static_cast<int>(AxisReduction::SquareSum) == REDUCE_SUM2);

/// The launch of a call that may go down the columns, and the memory through which its parts meet.
class AxisCall {
public:
    AxisCall(const Call& call, Source& source, const Target& target, bool goesDown)
    {
        source.keepApartFrom(target.device());
        launch_ = {elementsOf(*source),
                   elementsOf(target.device()),
                   source->cols,
                   source->rows,
                   source->channels(),
                   overrides().genericKernels,
                   call.stream(),
                   1,
                   nullptr,
                   nullptr};
        const size_t columns = size_t{1} * source->cols * source->channels();
        const auto fitting =
            static_cast<int>(Workspace::kBytes / sizeof(double) / (columns + 1)) - 1;
        const int parts = std::min(source->rows / tuning::kRowsPerPart, fitting);
        if (!goesDown || parts < 2)
            return;
        workspace_.emplace(call);
        launch_.parts = parts;
        // The workspace's first word must stay 0.
        launch_.partTotals = workspace_->data() + sizeof(double);
        launch_.finishedParts = reinterpret_cast<unsigned*>(workspace_->zeros());
    }

    const AxisLaunch& launch() const { return launch_; }

private:
    AxisLaunch launch_{};
    std::optional<Workspace> workspace_;
};

enum class Terms { Plain, Squared };

void integrate(Call& call, InputArray src, OutputArray dst, Terms terms)
{
    Source source(call, src);
    source.requireType(kEveryDepth, kUpToFourChannels);
    const int depth = terms == Terms::Plain && source->depth() == CV_8U ? CV_32S : CV_64F;
    Target target(call, dst, source->size() + Size(1, 1), CV_MAKETYPE(depth, source->channels()));
    call.check(
        launchIntegral(AxisCall(call, source, target, true).launch(), terms == Terms::Squared));
    target.commit();
}

} // namespace

void reduce(InputArray mtx, OutputArray vec, int dim, int reduceOp, int dtype, Stream& stream)
{
    Call call("warpcv::reduce", handleOf(stream));
    if (dim != 0 && dim != 1)
        call.fail(Error::StsOutOfRange, cv::format("dim is %d; it must be 0 or 1", dim));
    if (reduceOp < REDUCE_SUM || reduceOp > REDUCE_SUM2)
        call.fail(Error::StsBadFlag,
                  cv::format("reduceOp is %d; it must be one of ReduceTypes", reduceOp));
    Source source(call, mtx, "mtx");
    source.requireType(kEveryDepth, kUpToFourChannels);
    Target target(call, vec, dim == 0 ? Size(source->cols, 1) : Size(1, source->rows),
                  CV_MAKETYPE(chosenDepth(call, dtype, source->type()), source->channels()));
    const auto kernel = dim == 0 ? launchReduceToRow : launchReduceToColumn;
    call.check(kernel(AxisCall(call, source, target, dim == 0).launch(),
                      static_cast<AxisReduction>(reduceOp)));
    target.commit();
}

void integral(InputArray src, OutputArray sum, Stream& stream)
{
    Call call("warpcv::integral", handleOf(stream));
    integrate(call, src, sum, Terms::Plain);
}

void sqrIntegral(InputArray src, OutputArray sqsum, Stream& stream)
{
    Call call("warpcv::sqrIntegral", handleOf(stream));
    integrate(call, src, sqsum, Terms::Squared);
}

void rectStdDev(InputArray src, InputArray sqr, OutputArray dst, Rect rect, Stream& stream)
{
    Call call("warpcv::rectStdDev", handleOf(stream));
    if (rect.empty())
        call.fail(Error::StsBadSize, cv::format("rect is %dx%d; both sides must be positive",
                                                rect.width, rect.height));
    Source sums(call, src);
    Source squares(call, sqr, "sqr");
    sums.requireType(anyOf(CV_32S), anyOf(1));
    squares.requireType(anyOf(CV_64F), anyOf(1));
    squares.requireSizeOf(sums);
    Target target(call, dst, sums->size(), CV_32FC1);
    sums.keepApartFrom(target.device());
    squares.keepApartFrom(target.device());
    call.check(launchWindowDeviations({viewOf(*sums), viewOf(*squares), viewOf(target.device()),
                                       rect.x, rect.y, rect.width, rect.height, call.stream()}));
    target.commit();
}

} // namespace cv::warpcv
