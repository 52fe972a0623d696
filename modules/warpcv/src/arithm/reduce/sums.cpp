// SPDX-License-Identifier: Apache-2.0
// Sums, means and counts.
#include "opencv2/warpcv/reduce.hpp"

#include "arguments/reduction.hpp"
#include "arithm/reduce/reductions_launch.hpp"

#include <climits>

namespace cv::warpcv {
namespace {

using namespace detail;

/// A reduction with one or two results for each channel.
class Moments {
public:
    Moments(const char* name, cudaStream_t stream, InputArray src, InputArray mask, Moment moment)
        : call_(name, stream, Recordable::Yes), reduction_(call_, Source(call_, src), mask),
          moment_(moment), channels_(reduction_.image()->channels()),
          results_(moment == Moment::MeanAndDeviation ? 2 : 1)
    {
        reduction_.image().requireType(kEveryDepth, kUpToFourChannels);
        reduction_.launch().channels = channels_;
    }

    void into(OutputArray dst)
    {
        reduction_.into(dst, {results_, 1}, CV_64FC(channels_),
                        [&](const ReduceLaunch& launch) { return launchMoments(launch, moment_); });
    }

    std::array<Scalar, 2> compute()
    {
        const auto values =
            reduction_.compute(results_ * channels_, [&](const ReduceLaunch& launch) {
                return launchMoments(launch, moment_);
            });
        std::array<Scalar, 2> scalars;
        for (int i = 0; i < results_ * channels_; ++i)
            scalars[i / channels_][i % channels_] = values[i];
        return scalars;
    }

private:
    Call call_;
    Reduction reduction_;
    Moment moment_;
    int channels_;
    int results_;
};

Reduction counting(Call& call, InputArray src)
{
    const Source source(call, src);
    source.requireType(kEveryDepth, anyOf(1));
    return {call, source, noArray()};
}

} // namespace

Scalar sum(InputArray src, InputArray mask)
{
    return Moments("warpcv::sum", nullptr, src, mask, Moment::Sum).compute()[0];
}

void calcSum(InputArray src, OutputArray dst, InputArray mask, Stream& stream)
{
    Moments("warpcv::calcSum", handleOf(stream), src, mask, Moment::Sum).into(dst);
}

Scalar absSum(InputArray src, InputArray mask)
{
    return Moments("warpcv::absSum", nullptr, src, mask, Moment::AbsoluteSum).compute()[0];
}

void calcAbsSum(InputArray src, OutputArray dst, InputArray mask, Stream& stream)
{
    Moments("warpcv::calcAbsSum", handleOf(stream), src, mask, Moment::AbsoluteSum).into(dst);
}

Scalar sqrSum(InputArray src, InputArray mask)
{
    return Moments("warpcv::sqrSum", nullptr, src, mask, Moment::SquareSum).compute()[0];
}

void calcSqrSum(InputArray src, OutputArray dst, InputArray mask, Stream& stream)
{
    Moments("warpcv::calcSqrSum", handleOf(stream), src, mask, Moment::SquareSum).into(dst);
}

void meanStdDev(InputArray src, OutputArray dst, InputArray mask, Stream& stream)
{
    Moments("warpcv::meanStdDev", handleOf(stream), src, mask, Moment::MeanAndDeviation).into(dst);
}

void meanStdDev(InputArray mtx, OutputArray dst, Stream& stream)
{
    warpcv::meanStdDev(mtx, dst, noArray(), stream);
}

void meanStdDev(InputArray src, Scalar& mean, Scalar& stddev, InputArray mask)
{
    const auto both =
        Moments("warpcv::meanStdDev", nullptr, src, mask, Moment::MeanAndDeviation).compute();
    mean = both[0];
    stddev = both[1];
}

void meanStdDev(InputArray mtx, Scalar& mean, Scalar& stddev)
{
    warpcv::meanStdDev(mtx, mean, stddev, noArray());
}

int countNonZero(InputArray src)
{
    Call call("warpcv::countNonZero", nullptr, Recordable::Yes);
    const double count = counting(call, src).compute(1, launchCountNonZero)[0];
    return static_cast<int>(std::min<double>(count, INT_MAX));
}

void countNonZero(InputArray src, OutputArray dst, Stream& stream)
{
    Call call("warpcv::countNonZero", handleOf(stream), Recordable::Yes);
    counting(call, src).into(dst, {1, 1}, CV_32S, launchCountNonZero);
}

} // namespace cv::warpcv
