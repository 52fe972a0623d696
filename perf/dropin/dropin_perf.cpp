// SPDX-License-Identifier: Apache-2.0
#include "dropin/dropin_perf.hpp"

#include "dropin/instances.hpp"

namespace perf {
namespace {

using cv::Size;
using cv::warpcv::detail::Overrides;

Subject ownOf(const Instance& one)
{
    Subject subject = one.subject(one.work.warpcv);
    subject.weighsScratch = one.work.isHeadline() && one.size.width == 3840;
    return subject;
}

void registerBesideStock(const Instance& one)
{
    registerBenchmark(one.prefix() + "warpcv", [one] { return ownOf(one); });
    if (one.work.stock)
        registerBenchmark(one.prefix() + "stock", [one] { return one.subject(one.work.stock); });
}

std::pair<Subject, Subject> bothOf(const Instance& one)
{
    return {one.subject(one.work.warpcv), one.subject(one.work.stock)};
}

/// cv::cuda's demosaicing and some of its reductions fault on unaligned ROIs, which is fatal.
bool stockTakesUnalignedRois(const DropinCase& work)
{
    return work.stock && work.family != "reductions" && work.name != "demosaicing";
}

void registerConditions(const Instance& one)
{
    if (one.work.stock)
        registerDefaultStreamBenchmark(one.prefix() + "default_stream", [one] {
            auto both = bothOf(one);
            // A few cv::cuda calls return before their work is done. The others have already waited
            // for the device, so this wait costs them nothing.
            both.second.call = [call = both.second.call](size_t turn, cv::cuda::Stream& stream) {
                call(turn, stream);
                check(cudaStreamSynchronize(nullptr));
            };
            return both;
        });
    if (one.size.width != 3840)
        return;
    const Instance rois{one.work, one.type, one.size, Layout::Unaligned};
    registerBenchmark(one.prefix() + "unaligned", [rois] { return ownOf(rois); });
    if (stockTakesUnalignedRois(one.work))
        registerBenchmark(one.prefix() + "stock_unaligned",
                          [rois] { return rois.subject(rois.work.stock); });
    const Instance tenfold{one.work, one.type, one.size, Layout::Tenfold};
    registerBenchmark(one.prefix() + "tenfold", [tenfold] { return ownOf(tenfold); });
}

void registerGpuTimes(const Instance& one)
{
    registerBesideStock(one);
    registerBenchmark(one.prefix() + "floor", [one] { return one.floor(); });
    if (one.work.isHeadline())
        registerConditions(one);
}

void registerFilterShapeSweep()
{
    for (const Instance& one : instances(filtersCases())) {
        if (one.size.width == 64)
            continue;
        for (const int width : {32, 64, 96, 128, 192}) {
            for (const int height : {1, 2, 4, 8})
                registerQuickBenchmark(one.prefix() + shapeName({width, height}, 0, true), [=] {
                    return one.subject(one.work.warpcv, {0, true, false, {}, width, height});
                });
        }
    }
}

} // namespace

void registerDropinBenchmarks()
{
    for (const auto& cases : {warpingCases(), colorCases(), filtersCases()}) {
        for (const Instance& one : instances(cases))
            registerGpuTimes(one);
    }
    // Many detectors have no output image, and so no floor.
    for (const Instance& one : instances(detectorCases()))
        registerBesideStock(one);
    for (const Instance& one : instances(arithmCases())) {
        if (one.work.stock)
            registerHostBenchmark(one.prefix() + "host", [one] { return bothOf(one); });
        registerGpuTimes(one);
    }
}

void registerDropinShapeSweep()
{
    registerFilterShapeSweep();
    for (const Instance& one : instances(warpingCases())) {
        if (one.size.width == 64)
            continue;
        const bool gathers = one.work.extra == Extra::Maps || one.work.name.rfind("warp", 0) == 0 ||
                             one.work.name == "rotate";
        const std::vector<Size> blocks =
            gathers ? std::vector<Size>{{32, 2}, {32, 4}}
                    : std::vector<Size>{{32, 2}, {32, 4}, {32, 8}, {64, 2}};
        const Overrides walks[] = {{1, false}, {2, false}, {4, false}, {8, false}, {1, true},
                                   {2, true},  {4, true},  {8, true},  {16, true}};
        for (const Size block : blocks) {
            for (Overrides walk : walks) {
                walk.blockWidth = block.width;
                walk.blockHeight = block.height;
                registerQuickBenchmark(one.prefix() +
                                           shapeName(block, walk.rowsPerThread, *walk.staged),
                                       [=] { return one.subject(one.work.warpcv, walk); });
            }
        }
    }
}

} // namespace perf
