// SPDX-License-Identifier: Apache-2.0
// The front ends of calcHist, equalizeHist, evenLevels, histEven and histRange.
#include "opencv2/warpcv/histograms.hpp"

#include "arguments/transfer_images.hpp"
#include "arithm/elementwise/elementwise_launch.hpp"
#include "arithm/histograms/counter.hpp"
#include "runtime/launch_shape.hpp"

#include <climits>

namespace cv::warpcv {

detail::CountingJob detail::countingJobOf(const Caller& caller, const GpuMat& image,
                                          device::Mask mask)
{
    const int count = image.cols * image.channels();
    const bool bytes = image.depth() == CV_8U;
    // The 8U kernel numbers its runs in 32 bits. The kernel for other depths has 32-bit counts.
    const int limited = bytes ? divideUp(count, 16) : image.cols;
    if (int64_t{limited} * image.rows > INT_MAX)
        caller.fail(Error::StsOutOfRange,
                    cv::format("the image is %dx%d, too large to count", image.cols, image.rows));
    return {
        {elementsOf(image), {}, mask, count, image.rows, 0, 0}, image.channels(), nullptr, nullptr};
}

namespace {

using namespace detail;

constexpr Choices kShortIntegers = anyOf(CV_8U, CV_8S, CV_16U, CV_16S);

/// Collects each channel's bins, and then fills them all.
class HistogramCall {
public:
    /// Only a CV_8UC1 image may have a mask.
    HistogramCall(Call& call, InputArray src, Choices depths, Choices channels,
                  InputArray mask = noArray())
        : call_(call), source_(call, src), mask_(call, mask, source_, MaskSource::Channels::One)
    {
        source_.requireType(depths, channels);
    }

    const Source& source() const { return source_; }

    /// Adds the bins that evenLevels defines. `upperLevel` itself is not counted.
    void addEven(OutputArray hist, int histSize, int lowerLevel, int upperLevel)
    {
        const uint32_t range = checkedRange(histSize, lowerLevel, upperLevel);
        const uint32_t width = range / histSize;
        const EvenBins even{lowerLevel, upperLevel - 1, range % histSize, binWidth(width + 1),
                            binWidth(width)};
        add(hist, {nullptr, histSize, nullptr, even});
    }

    /// Adds bins as cv::cuda does for 8UC1: all have the same width, which is rounded up.
    /// `upperLevel` is counted if it falls in a bin, so that 256 bins from 0 to 255 count every
    /// value.
    void addRoundedUp(OutputArray hist, int histSize, int lowerLevel, int upperLevel)
    {
        const BinWidth width =
            binWidth((checkedRange(histSize, lowerLevel, upperLevel) - 1) / histSize + 1);
        add(hist, {nullptr, histSize, nullptr, {lowerLevel, upperLevel, 0, width, width}});
    }

    void addRange(OutputArray hist, InputArray levels)
    {
        const Source& row = levels_[count_].emplace(call_, levels, "levels");
        row.requireType(anyOf(isAmong(source_->depth(), kShortIntegers) ? CV_32S : CV_32F),
                        anyOf(1));
        if (row->rows != 1 || row->cols < 2)
            call_.fail(Error::StsBadSize,
                       cv::format("levels is %dx%d; it must be one row of at least 2", row->cols,
                                  row->rows));
        // Reading levels from the device means waiting, so on any but the null stream only the
        // kernel checks them.
        if (!levels.isGpuMat())
            requireNonDecreasing(levels.getMat());
        else if (call_.stream() == nullptr)
            requireNonDecreasing(fetch(call_, *row));
        add(hist, {nullptr, row->cols - 1, row->data, {}});
    }

    void finish()
    {
        ForEachChannel<std::optional<Target>> targets;
        for (int c = 0; c < count_; ++c) {
            Bins& bins = histograms_.ofChannel[c];
            Target& target = targets[c].emplace(call_, outputs_[c], Size(bins.size, 1), CV_32S);
            keepInputsApartFrom(target.device());
            for (int earlier = 0; earlier < c; ++earlier)
                target.requireApartFrom(*targets[earlier]);
            bins.counts = target.device().data;
        }
        if (source_->depth() == CV_8U)
            call_.check(launchByteHistograms(ByteCounter(call_, *source_, mask_.view()).job(),
                                             histograms_, call_.stream()));
        else
            call_.check(
                launchWideHistograms(countingJobOf(call_, *source_), histograms_, call_.stream()));
        for (int c = 0; c < count_; ++c)
            targets[c]->commit();
    }

private:
    void add(OutputArray hist, const Bins& bins)
    {
        checkImageTarget(call_, hist, {bins.size, 1}, CV_32S, Misfit::DetachView);
        outputs_[count_] = hist;
        histograms_.ofChannel[count_++] = bins;
    }

    static BinWidth binWidth(uint32_t width) { return {width, UINT32_MAX / std::max(width, 1U)}; }

    uint32_t checkedRange(int histSize, int lowerLevel, int upperLevel) const
    {
        if (histSize < 1 || lowerLevel >= upperLevel)
            call_.fail(
                Error::StsOutOfRange,
                cv::format("histSize is %d, and the levels go from %d to %d; there must be a "
                           "bin, and they must rise",
                           histSize, lowerLevel, upperLevel));
        return static_cast<uint32_t>(int64_t{upperLevel} - lowerLevel);
    }

    void requireNonDecreasing(const Mat& row) const
    {
        const Mat_<double> levels = row;
        for (int i = 1; i < levels.cols; ++i) {
            if (!(levels(i - 1) <= levels(i)))
                call_.fail(Error::StsOutOfRange,
                           cv::format("levels[%d] is %g and levels[%d] %g; they may not fall",
                                      i - 1, levels(i - 1), i, levels(i)));
        }
    }

    void keepInputsApartFrom(const GpuMat& output)
    {
        source_.keepApartFrom(output);
        if (auto& mask = mask_.source())
            mask->keepApartFrom(output);
        for (int c = 0; c < count_; ++c) {
            if (auto& levels = levels_[c]) {
                levels->keepApartFrom(output);
                histograms_.ofChannel[c].levels = (*levels)->data;
            }
        }
    }

    Call& call_;
    Source source_;
    ForEachChannel<std::optional<Source>> levels_;
    MaskSource mask_;
    ForEachChannel<_OutputArray> outputs_;
    Histograms histograms_{};
    int count_ = 0;
};

template <class... Elements>
void requireArrays(const Caller& caller, const Elements*... arrays)
{
    if (((arrays == nullptr) || ...))
        caller.fail(Error::StsNullPtr, "an array is null; each needs an entry for each channel");
}

} // namespace

void calcHist(InputArray src, OutputArray hist, Stream& stream)
{
    warpcv::calcHist(src, noArray(), hist, stream);
}

void calcHist(InputArray src, InputArray mask, OutputArray hist, Stream& stream)
{
    Call call("warpcv::calcHist", handleOf(stream));
    HistogramCall histogram(call, src, anyOf(CV_8U), anyOf(1), mask);
    histogram.addEven(hist, kByteLevels, 0, kByteLevels);
    histogram.finish();
}

void equalizeHist(InputArray src, OutputArray dst, Stream& stream)
{
    Call call("warpcv::equalizeHist", handleOf(stream));
    Source source(call, src);
    source.requireType(anyOf(CV_8U), anyOf(1));
    Target target(call, dst, source->size(), CV_8U);
    source.keepSameOrApart(target.device());
    {
        const ByteCounter counter(call, *source);
        call.check(launchEqualizingTable(counter.job(), counter.resultMemory(), call.stream()));
        call.check(
            launchLookUp(pixelLaunch(call, *source, target.device()), counter.resultMemory()));
    }
    target.commit();
}

void evenLevels(OutputArray levels, int nLevels, int lowerLevel, int upperLevel, Stream& stream)
{
    Call call("warpcv::evenLevels", handleOf(stream));
    if (nLevels < 2 || lowerLevel > upperLevel)
        call.fail(
            Error::StsOutOfRange,
            cv::format("nLevels is %d, and they go from %d to %d; there must be at least 2, and "
                       "they may not fall",
                       nLevels, lowerLevel, upperLevel));
    Target target(call, levels, {nLevels, 1}, CV_32S);
    call.check(launchEvenLevels(lowerLevel, int64_t{upperLevel} - lowerLevel, nLevels,
                                target.device().data, call.stream()));
    target.commit();
}

void histEven(InputArray src, OutputArray hist, int histSize, int lowerLevel, int upperLevel,
              Stream& stream)
{
    Call call("warpcv::histEven", handleOf(stream));
    HistogramCall histogram(call, src, kShortIntegers, anyOf(1));
    if (histogram.source()->depth() == CV_8U)
        histogram.addRoundedUp(hist, histSize, lowerLevel, upperLevel);
    else
        histogram.addEven(hist, histSize, lowerLevel, upperLevel);
    histogram.finish();
}

// NOLINTNEXTLINE(readability-non-const-parameter): cv::cuda's signature
void histEven(InputArray src, GpuMat hist[4], int histSize[4], int lowerLevel[4], int upperLevel[4],
              Stream& stream)
{
    Call call("warpcv::histEven", handleOf(stream));
    requireArrays(call, hist, histSize, lowerLevel, upperLevel);
    HistogramCall histogram(call, src, kShortIntegers, kUpToFourChannels);
    for (int c = 0; c < histogram.source()->channels(); ++c)
        histogram.addEven(hist[c], histSize[c], lowerLevel[c], upperLevel[c]);
    histogram.finish();
}

void histRange(InputArray src, OutputArray hist, InputArray levels, Stream& stream)
{
    Call call("warpcv::histRange", handleOf(stream));
    HistogramCall histogram(call, src, kShortIntegers | anyOf(CV_16F, CV_32F), anyOf(1));
    histogram.addRange(hist, levels);
    histogram.finish();
}

void histRange(InputArray src, GpuMat hist[4], const GpuMat levels[4], Stream& stream)
{
    Call call("warpcv::histRange", handleOf(stream));
    requireArrays(call, hist, levels);
    HistogramCall histogram(call, src, kShortIntegers | anyOf(CV_16F, CV_32F), kUpToFourChannels);
    for (int c = 0; c < histogram.source()->channels(); ++c)
        histogram.addRange(hist[c], levels[c]);
    histogram.finish();
}

} // namespace cv::warpcv
