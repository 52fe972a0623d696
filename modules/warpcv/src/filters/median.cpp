// SPDX-License-Identifier: Apache-2.0
// The factory of the median filter, and the choice of its kernel.
#include "filters/factory.hpp"
#include "filters/filter.hpp"
#include "runtime/overrides.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

class MedianFilter : public CheckedFilter {
public:
    MedianFilter(int type, int side)
        : CheckedFilter(type, CV_MAT_DEPTH(type)),
          around_(neighbourhoodOf(type, {side, side}, {side / 2, side / 2},
                                  {device::Border::Replicate, device::Border::Replicate, {}}))
    {
    }

private:
    void queue(const Call& call, const GpuMat& src, const GpuMat& dst) const override
    {
        device::ByteStencilJob job{};
        job.around = between(around_, src, dst);
        const int side = around_.cols;
        const bool tuned = !overrides().genericKernels;
        if (hasByteKernels(src.depth(), src.channels(), side) && mayUseByteKernels())
            queueByteStencil(call, job, ByteRule::Median);
        else if (tuned && side <= 5 && src.depth() != CV_64F)
            call.check(launchSortingMedian(job.around, call.stream()));
        else if (tuned && side <= kMaxCountedSide && src.elemSize1() == 1)
            call.check(launchCountingMedian(job.around, call.stream()));
        else
            call.check(launchSelectingMedian(job.around, call.stream()));
    }

    device::Neighbourhood around_;
};

} // namespace

Ptr<Filter> createMedianFilter(int srcType, int windowSize, int partition)
{
    const Factory factory("warpcv::createMedianFilter", srcType);
    if (windowSize < 3 || partition < 1)
        factory.fail(
            Error::StsOutOfRange,
            cv::format("windowSize and partition are %d and %d; they must be at least 3 and 1",
                       windowSize, partition));
    const int side = windowSize | 1;
    factory.checkedSize(Size(side, side), "the window");
    return makePtr<MedianFilter>(srcType, side);
}

} // namespace cv::warpcv
