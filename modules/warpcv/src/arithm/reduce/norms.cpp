// SPDX-License-Identifier: Apache-2.0
// The front ends of the norms and of normalize.
#include "opencv2/warpcv/reduce.hpp"

#include "arguments/reduction.hpp"
#include "arithm/elementwise/element_call.hpp"
#include "arithm/reduce/reductions_launch.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

/// Launches the reduction that computes a given type of norm.
class NormKernel {
public:
    NormKernel(const Caller& caller, int normType) : type_(normType)
    {
        if (!isAmong(normType, anyOf(NORM_INF, NORM_L1, NORM_L2, NORM_L2SQR)))
            caller.fail(Error::StsBadFlag,
                        cv::format("normType is %d; it must be NORM_INF, NORM_L1, NORM_L2 or "
                                   "NORM_L2SQR",
                                   normType));
    }

    int depthFor(const Source& image) const
    {
        return type_ == NORM_INF ? extremeDepth(image->depth()) : CV_64F;
    }

    cudaError_t operator()(const ReduceLaunch& launch) const
    {
        switch (type_) {
        case NORM_INF:
            return launchLargestMagnitude(launch);
        case NORM_L1:
            return launchMoments(launch, Moment::AbsoluteSum);
        case NORM_L2:
            return launchMoments(launch, Moment::RootOfSquareSum);
        default:
            return launchMoments(launch, Moment::SquareSum);
        }
    }

private:
    int type_;
};

} // namespace

double norm(InputArray src1, int normType, InputArray mask)
{
    Call call("warpcv::norm", nullptr, Recordable::Yes);
    const NormKernel kernel(call, normType);
    return Reduction(call, Source(call, src1, "src1"), mask).compute(1, kernel)[0];
}

void calcNorm(InputArray src, OutputArray dst, int normType, InputArray mask, Stream& stream)
{
    Call call("warpcv::calcNorm", handleOf(stream), Recordable::Yes);
    const NormKernel kernel(call, normType);
    Reduction reduction(call, Source(call, src), mask);
    reduction.into(dst, {1, 1}, kernel.depthFor(reduction.image()), kernel);
}

double norm(InputArray src1, InputArray src2, int normType)
{
    Call call("warpcv::norm", nullptr, Recordable::Yes);
    const NormKernel kernel(call, normType);
    const Source first(call, src1, "src1");
    return Reduction(call, first, Source(call, src2, "src2")).compute(1, kernel)[0];
}

void calcNormDiff(InputArray src1, InputArray src2, OutputArray dst, int normType, Stream& stream)
{
    Call call("warpcv::calcNormDiff", handleOf(stream), Recordable::Yes);
    const NormKernel kernel(call, normType);
    const Source first(call, src1, "src1");
    const bool asInCvCuda = normType == NORM_L1 && first->type() == CV_8UC1;
    Reduction(call, first, Source(call, src2, "src2"))
        .into(dst, {1, 1}, asInCvCuda ? CV_32S : kernel.depthFor(first), kernel);
}

void normalize(InputArray src, OutputArray dst, double alpha, double beta, int norm_type, int dtype,
               InputArray mask, Stream& stream)
{
    Call call("warpcv::normalize", handleOf(stream));
    const bool toRange = norm_type == NORM_MINMAX;
    if (!toRange && !isAmong(norm_type, anyOf(NORM_INF, NORM_L1, NORM_L2)))
        call.fail(
            Error::StsBadFlag,
            cv::format("norm_type is %d; it must be NORM_INF, NORM_L1, NORM_L2 or NORM_MINMAX",
                       norm_type));
    requireFinite(call, alpha, "alpha");
    requireFinite(call, beta, "beta");
    const Operands operands(call, src);
    const int depth = chosenDepth(call, dtype < 0 && dst.fixedType() ? dst.depth() : dtype,
                                  operands.image->type());
    ElementCall elements(operands, dst, depth, mask, MaskSource::Channels::One);

    Reduction reduction(call, elements.image(), elements.mask());
    Report& report = reduction.launch().report;
    report.coefficients = reduction.resultMemory();
    report.low = toRange ? std::min(alpha, beta) : alpha;
    report.high = std::max(alpha, beta);
    call.check(toRange ? launchRange(reduction.launch())
                       : NormKernel(call, norm_type)(reduction.launch()));

    ElementLaunch launch = elements.launch();
    // cv::cuda zeroes the output outside the mask. In place that would lose source pixels, so an
    // in-place call keeps them, as the CPU does.
    launch.zeroOutsideMask |= !elements.overwritesInput();
    launch.backwards = true;
    elements.finish(launchNormalize(launch, report.coefficients));
}

} // namespace cv::warpcv
