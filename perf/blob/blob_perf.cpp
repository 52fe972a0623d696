// SPDX-License-Identifier: Apache-2.0
#include "blob/blob_perf.hpp"

#include "blob/stock_chain.hpp"
#include "runtime/overrides.hpp"
#include "support/floor.hpp"

#include <memory>

namespace perf {
namespace {

using cv::cuda::Stream;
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

Subject fused(const Workload& work, cv::Size blockSize = {}, int rowsPerThread = 0)
{
    cv::warpcv::Image2BlobParams params = work.params;
    params.blockSize = blockSize;
    cv::warpcv::detail::overrides().rowsPerThread = rowsPerThread;
    return {[data = dataFor(work), params](size_t turn, Stream& stream) {
        cv::warpcv::blobFromImagesWithParams(data->images(turn), data->blob(turn), params, stream);
    }};
}

Subject stock(const Workload& work)
{
    const SharedData data = dataFor(work);
    const auto chain = std::make_shared<StockChain>(*data);
    return {[data, chain](size_t turn, Stream& stream) { chain->run(turn, stream); },
            chain->launchesPerCall()};
}

Subject floor(const Workload& work, bool overlapped)
{
    return floorFor([data = dataFor(work)](size_t turn) { return data->leastTraffic(turn); },
                    overlapped);
}

} // namespace

void registerBlobBenchmarks()
{
    for (const Workload& work : blobWorkloads()) {
        const std::string prefix = prefixOf(work);
        registerBenchmark(prefix + "warpcv", [work] { return fused(work); });
        if (work.againstStock)
            registerBenchmark(prefix + "stock", [work] { return stock(work); });
        registerBenchmark(prefix + "floor", [work] { return floor(work, false); });
        registerBenchmark(prefix + "overlapped_floor", [work] { return floor(work, true); });
    }
}

void registerBlobShapeSweep()
{
    const cv::Size blocks[] = {{16, 8}, {32, 2}, {32, 4},  {32, 8},  {64, 1},
                               {64, 2}, {64, 4}, {128, 1}, {128, 2}, {256, 1}};
    for (const Workload& work : blobWorkloads()) {
        for (const cv::Size block : blocks) {
            for (const int rows : {1, 2, 3, 4, 6, 8, 16}) {
                registerBenchmark(prefixOf(work) +
                                      cv::format("%dx%dx%d", block.width, block.height, rows),
                                  [=] { return fused(work, block, rows); });
            }
        }
    }
}

} // namespace perf
