// SPDX-License-Identifier: Apache-2.0
#include "filters/filter.hpp"

#include "arguments/scratch_images.hpp"
#include "arithm/steps.hpp"
#include "runtime/fusion/stage.hpp"

#include <memory>

namespace cv::warpcv::detail {
namespace {

class ChainFilter : public CheckedFilter {
public:
    ChainFilter(const Chain& chain, int srcType, int dstDepth)
        : CheckedFilter(srcType, dstDepth), chain_(chain)
    {
    }

private:
    void queue(const Call& call, const GpuMat& src, const GpuMat& dst) const override
    {
        chain_.queue(call, src, dst);
    }

    bool readsAllBeforeWriting() const override { return chain_.passes() > 1; }

    Chain chain_;
};

class DifferenceFilter : public CheckedFilter {
public:
    DifferenceFilter(const Chain& minuend, const Chain& subtrahend, int type)
        : CheckedFilter(type, CV_MAT_DEPTH(type)), minuend_(minuend), subtrahend_(subtrahend)
    {
    }

private:
    void queue(const Call& call, const GpuMat& src, const GpuMat& dst) const override
    {
        if (subtrahend_.empty()) {
            minuend_.queue(call, src, dst);
            return queueDifference(call, dst, src, dst);
        }
        const ScratchImage subtracted(call, src.size(), src.type());
        subtrahend_.queue(call, src, *subtracted);
        if (!minuend_.empty())
            minuend_.queue(call, src, dst);
        queueDifference(call, minuend_.empty() ? src : dst, *subtracted, dst);
    }

    Chain minuend_, subtrahend_;
};

} // namespace

void CheckedFilter::apply(InputArray src, OutputArray dst, Stream& stream)
{
    Call call("warpcv::Filter::apply", handleOf(stream), Recordable::Yes);
    Source source(call, src);
    source.requireCreatedType(srcType_);
    Target target(call, dst, source->size(), CV_MAKETYPE(dstDepth_, source->channels()));
    // A Fusion scope can fuse only a call with one kernel, so it gets a memory copy.
    if (isRecording() && !readsAllBeforeWriting())
        source.keepApartFrom(target.device());
    if (mayOverlap(*source, target.device()) && !readsAllBeforeWriting()) {
        // A kernel copies a small image in half the time that a memory copy takes.
        const ScratchImage copy(call, source->size(), source->type());
        queueCopy(call, *source, *copy);
        queue(call, *copy, target.device());
    } else {
        queue(call, *source, target.device());
    }
    target.commit();
}

Chain& Chain::then(const std::vector<Pass>& passes, int times)
{
    stages_.push_back({passes, times});
    return *this;
}

Chain& Chain::then(const Chain& other)
{
    stages_.insert(stages_.end(), other.stages_.begin(), other.stages_.end());
    return *this;
}

int64_t Chain::passes() const
{
    int64_t count = 0;
    for (const Stage& stage : stages_)
        count += static_cast<int64_t>(stage.passes.size()) * stage.times;
    return count;
}

void Chain::queue(const Call& call, const GpuMat& src, const GpuMat& dst) const
{
    int64_t left = passes();
    std::unique_ptr<ScratchImage> input;
    const auto run = [&](const Pass& pass) {
        auto output = --left == 0
                          ? nullptr
                          : std::make_unique<ScratchImage>(call, src.size(), pass.dstType());
        pass.queue(call, input ? **input : src, output ? **output : dst);
        input = std::move(output);
    };
    for (const Stage& stage : stages_) {
        for (int time = 0; time < stage.times; ++time)
            std::for_each(stage.passes.begin(), stage.passes.end(), run);
    }
}

Ptr<CheckedFilter> filterOf(const Stencil& stencil, int srcType, int dstDepth)
{
    return makePtr<ChainFilter>(Chain().then(Pass::fastest(stencil, srcType, dstDepth)), srcType,
                                dstDepth);
}

Ptr<Filter> filterOf(const Chain& chain, int type)
{
    return makePtr<ChainFilter>(chain, type, CV_MAT_DEPTH(type));
}

Ptr<Filter> differenceOf(const Chain& minuend, const Chain& subtrahend, int type)
{
    return makePtr<DifferenceFilter>(minuend, subtrahend, type);
}

} // namespace cv::warpcv::detail
