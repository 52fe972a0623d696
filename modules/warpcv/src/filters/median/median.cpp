// SPDX-License-Identifier: Apache-2.0
// The factory of the median filter, and the choice of its kernel.
#include "filters/factory.hpp"
#include "filters/filter.hpp"
#include "filters/median/median_launch.hpp"
#include "filters/tuning.hpp"
#include "runtime/overrides.hpp"
#include "runtime/scratch.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

void queueFromLists(const Call& call, const device::Neighbourhood& around)
{
    // Larger pieces have less halo to sort, but give each tile a longer list to go through.
    const int pieceSide =
        std::clamp(static_cast<int>(alignSize(size_t{2} * around.cols, MedianLists::kLargestTile)),
                   tuning::kSmallestMedianPiece, 1 << 15);
    const int piecesAcross = divideUp(around.src.cols, pieceSide);
    const size_t total =
        size_t{1} * piecesAcross * divideUp(around.src.rows, pieceSide) * around.channels;
    const int reach = pieceSide + around.cols - 1;
    const size_t entries =
        alignSize(size_t{1} * std::min(reach, around.src.cols) * std::min(reach, around.src.rows),
                  MedianLists::kUnit);
    const size_t units = entries / MedianLists::kUnit;
    const size_t batches = divUp(
        total, static_cast<unsigned>(std::max<size_t>(tuning::kMedianEntriesAtOnce / entries, 1)));
    const size_t together = (total - 1) / batches + 1;

    const size_t listBytes = together * entries * sizeof(uint32_t);
    const size_t offsetBytes = together * (units + 1) * MedianLists::kDigits * sizeof(uint32_t);
    const Scratch memory(call, 2 * listBytes + offsetBytes + together * entries);
    for (size_t first = 0; first < total; first += together) {
        const MedianLists lists{around,
                                pieceSide,
                                piecesAcross,
                                first,
                                static_cast<int>(std::min(together, total - first)),
                                static_cast<unsigned>(units),
                                memory.data(),
                                memory.data() + listBytes,
                                memory.data() + 2 * listBytes + offsetBytes,
                                memory.data() + 2 * listBytes};
        call.check(launchMedianSort(lists, call.stream()));
        call.check(launchListedMedian(lists, call.stream()));
    }
}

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
        const int widestTiled =
            src.elemSize1() == 1 ? tuning::kWidestTiledByteMedian : tuning::kWidestTiledMedian;
        if (side > widestTiled || overrides().staged == false)
            queueFromLists(call, job.around);
        else if (hasByteKernels(src.depth(), src.channels(), side) && mayUseByteKernels() &&
                 !suitsLightKernel(1.0 * src.cols * src.rows * src.channels(),
                                   tuning::lightStencilWaves(side) / 2))
            queueByteStencil(call, job, ByteRule::Median);
        else if (side <= 5 && src.depth() != CV_64F && !overrides().genericKernels)
            call.check(launchNetworkMedian(job.around, call.stream()));
        else
            call.check(launchTiledMedian(job.around, call.stream()));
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
