// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/blob_perf.hpp"

#include "inference/blob/chain.hpp"
#include "runtime/overrides.hpp"
#include "support/floor.hpp"

#include <memory>

namespace perf {
namespace {

using cv::cuda::Stream;
using cv::warpcv::detail::Overrides;
using SharedData = std::shared_ptr<const BlobData>;

std::string prefixOf(const Workload& work)
{
    return "blob/" + work.variant + "/" + work.name + "/";
}

/// Consecutive benchmarks of one workload share its buffers.
SharedData dataFor(const Workload& work)
{
    static SharedData latest;
    if (!latest || prefixOf(latest->workload()) != prefixOf(work))
        latest = std::make_shared<BlobData>(work);
    return latest;
}

Subject fused(const Workload& work, cv::Size blockSize = {}, const Overrides& overrides = {})
{
    cv::warpcv::Image2BlobParams params = work.params;
    params.blockSize = blockSize;
    cv::warpcv::detail::overrides() = overrides;
    return {[data = dataFor(work), params](size_t turn, Stream& stream) {
                cv::warpcv::blobFromImagesWithParams(data->images(turn), data->blob(turn), params,
                                                     stream);
            },
            cv::divUp(work.count, 64), true};
}

Subject chained(const Workload& work, Chain::Library library)
{
    const SharedData data = dataFor(work);
    const auto chain = std::make_shared<Chain>(*data, library);
    return {[data, chain](size_t turn, Stream& stream) { chain->run(turn, stream); },
            chain->launchesPerCall()};
}

Subject floor(const Workload& work)
{
    return floorFor([data = dataFor(work)](size_t turn) { return data->minimumTraffic(turn); });
}

} // namespace

void registerBlobBenchmarks()
{
    for (const Workload& work : blobWorkloads()) {
        const std::string prefix = prefixOf(work);
        registerBenchmark(prefix + "warpcv", [work] { return fused(work); });
        if (work.againstStock)
            registerBenchmark(prefix + "stock",
                              [work] { return chained(work, Chain::Library::Stock); });
        if (work.variant == "fp32")
            registerBenchmark(prefix + "swapped",
                              [work] { return chained(work, Chain::Library::WarpCV); });
        registerBenchmark(prefix + "floor", [work] { return floor(work); });
    }
}

void registerBlobShapeSweep()
{
    const cv::Size blocks[] = {{32, 2}, {32, 4}, {32, 8}, {64, 2}, {64, 4}, {128, 1}, {128, 2}};
    const Overrides walks[] = {{1, false}, {2, false}, {4, false}, {2, true},
                               {4, true},  {8, true},  {16, true}};
    for (const Workload& work : blobWorkloads()) {
        for (const cv::Size block : blocks) {
            for (const Overrides& walk : walks) {
                registerQuickBenchmark(prefixOf(work) +
                                           shapeName(block, walk.rowsPerThread, *walk.staged),
                                       [=] { return fused(work, block, walk); });
            }
        }
    }
}

} // namespace perf
