// SPDX-License-Identifier: Apache-2.0
#include "opencv2/warpcv/arithm.hpp"

#include "arguments/element_images.hpp"
#include "arguments/transfer_images.hpp"
#include "arithm/elementwise/elementwise_launch.hpp"
#include "runtime/owned_memory.hpp"

#include <list>
#include <mutex>

namespace cv::warpcv {
namespace {

using namespace detail;

constexpr int kTableEntries = 256;

class Table : public LookUpTable {
public:
    void transform(InputArray src, OutputArray dst, Stream& stream) override
    {
        Call call("warpcv::LookUpTable::transform", handleOf(stream), Recordable::Yes);
        Source source(call, src);
        Source table(call, entries(call), "lut");
        const int channels = table->channels();
        if (channels == 1)
            source.requireDepth(anyOf(CV_8U, CV_8S));
        else
            source.requireType(anyOf(CV_8U, CV_8S), anyOf(channels));
        Target target(call, dst, source->size(), CV_MAKETYPE(table->depth(), source->channels()));
        source.keepSameOrApart(target.device());
        table.keepApartFrom(target.device());
        PixelLaunch launch = pixelLaunch(call, *source, target.device());
        launch.src.cols *= source->channels() / channels;
        launch.depth = table->depth();
        launch.channels = channels;
        call.check(launchLookUp(launch, table->data));
        target.commit();
    }

private:
    /// Returns the table as one row on the current GPU.
    virtual GpuMat entries(const Call& call) = 0;
};

/// As in cv::cuda, a row on the device is shared, so that the caller can change it.
class SharedTable : public Table {
public:
    explicit SharedTable(const GpuMat& entries) : entries_(entries) {}

private:
    GpuMat entries(const Call& /*call*/) override { return entries_; }

    GpuMat entries_;
};

/// Keeps its entries on the host, so that it serves any GPU and outlives a device reset.
class CopiedTable : public Table {
public:
    CopiedTable(const Call& call, Mat entries) : entries_(std::move(entries)) { addCopy(call); }

private:
    GpuMat entries(const Call& call) override
    {
        const std::lock_guard lock(mutex_);
        const auto found =
            std::find_if(copies_.begin(), copies_.end(),
                         [&](const OwnedMemory& one) { return one.context().isCurrent(call); });
        const OwnedMemory& copy = found != copies_.end() ? *found : addCopy(call);
        return {1, kTableEntries, entries_.type(), copy.data()};
    }

    const OwnedMemory& addCopy(const Call& call)
    {
        return copies_.emplace_back(call, entries_.total() * entries_.elemSize(), entries_.data);
    }

    Mat entries_; ///< Continuous.
    std::mutex mutex_;
    std::list<OwnedMemory> copies_;
};

} // namespace

Ptr<LookUpTable> createLookUpTable(InputArray lut)
{
    Call call("warpcv::createLookUpTable", nullptr);
    const Source table(call, lut, "lut");
    table.requireType(kEveryDepth, kUpToFourChannels);
    if (table->size().area() != kTableEntries)
        call.fail(Error::StsBadSize,
                  cv::format("lut is %dx%d; it must have 256 entries", table->cols, table->rows));
    if (lut.isGpuMat() && table->rows == 1) {
        call.finish();
        return makePtr<SharedTable>(*table);
    }
    return makePtr<CopiedTable>(call, fetch(call, *table));
}

} // namespace cv::warpcv
