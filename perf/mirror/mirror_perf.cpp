// SPDX-License-Identifier: Apache-2.0
#include "mirror/mirror_perf.hpp"

#include "mirror/instances.hpp"

namespace perf {
namespace {

using cv::Size;
using cv::warpcv::detail::Overrides;

Subject ownOf(const Instance& one)
{
    Subject subject = one.subject(one.work.warpcv);
    subject.weighsScratch = one.work.hasTarget() && one.size.width == 3840;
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

/// Its demosaicing and some of its reductions fault on them, which would end the run.
bool stockTakesUnalignedRois(const MirrorCase& work)
{
    return work.stock && work.family != "reductions" && work.name != "demosaicing";
}

void registerConditions(const Instance& one)
{
    if (one.work.stock)
        registerDefaultStreamBenchmark(one.prefix() + "default_stream", [one] {
            auto both = bothOf(one);
            // A few of stock's calls return early. After the others' device-wide wait, this is
            // free.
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
    if (one.work.hasTarget())
        registerConditions(one);
}

void registerFilterShapeSweep()
{
    for (const Instance& one : instances(filterCases())) {
        if (one.size.width == 64)
            continue;
        for (const int width : {16, 24, 32, 48, 64}) {
            for (const int height : {3, 5, 8, 16})
                registerQuickBenchmark(one.prefix() + shapeName({width, height}, 0, true), [=] {
                    return one.subject(one.work.warpcv, {0, true, false, {}, width, height});
                });
        }
    }
}

} // namespace

void registerMirrorBenchmarks()
{
    for (const Instance& one : instances(imageCases()))
        registerGpuTimes(one);
    for (const Instance& one : instances(filterCases()))
        registerGpuTimes(one);
    // Many have no output image, and so no floor.
    for (const Instance& one : instances(detectorCases()))
        registerBesideStock(one);
    for (const Instance& one : instances(arithmCases())) {
        if (one.work.stock)
            registerHostBenchmark(one.prefix() + "host", [one] { return bothOf(one); });
        registerGpuTimes(one);
    }
}

void registerMirrorShapeSweep()
{
    registerFilterShapeSweep();
    for (const Instance& one : instances(imageCases())) {
        if (one.work.family == "color" || one.work.name.rfind("cvt", 0) == 0 ||
            one.size.width == 64)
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
