// SPDX-License-Identifier: Apache-2.0
#include "training/batch/overlap.hpp"

#include "arguments/images.hpp"

#include <algorithm>

namespace cv::warpcv::detail {
namespace {

struct Use {
    MemorySpan region;
    bool written;
};

bool areSame(const MemorySpan& a, const MemorySpan& b)
{
    return a.data == b.data && a.rowBytes == b.rowBytes && a.end() == b.end();
}

} // namespace

std::vector<MemorySpan> regionsOf(const std::vector<cuda::GpuMat>& images)
{
    std::vector<MemorySpan> regions(images.size());
    std::transform(images.begin(), images.end(), regions.begin(),
                   [](const cuda::GpuMat& image) { return memorySpanOf(image); });
    return regions;
}

bool anyOverlap(const std::vector<MemorySpan>& outputs, const std::vector<MemorySpan>& inputs,
                InPlace inPlace)
{
    std::vector<Use> uses;
    uses.reserve(outputs.size() + inputs.size());
    for (size_t i = 0; i < outputs.size(); ++i) {
        if (outputs[i].data != nullptr)
            uses.push_back({outputs[i], true});
        if (i < inputs.size() && !(inPlace == InPlace::Works && areSame(inputs[i], outputs[i])))
            uses.push_back({inputs[i], false});
    }
    // Once they are sorted by address, a span can overlap only the later ones that start inside it.
    std::sort(uses.begin(), uses.end(),
              [](const Use& a, const Use& b) { return a.region.begin() < b.region.begin(); });
    for (auto use = uses.begin(); use != uses.end(); ++use) {
        for (auto next = use + 1; next != uses.end() && next->region.begin() < use->region.end();
             ++next) {
            if ((use->written || next->written) && mayOverlap(use->region, next->region))
                return true;
        }
    }
    return false;
}

void requireOutputsApart(const Caller& caller, const std::vector<MemorySpan>& outputs)
{
    if (anyOverlap(outputs, {}, InPlace::Works))
        refuseOverlappingOutputs(caller);
}

} // namespace cv::warpcv::detail
