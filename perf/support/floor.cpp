// SPDX-License-Identifier: Apache-2.0
#include "support/floor.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

#include <limits>

namespace perf {

using cv::cuda::Stream;
using cv::cuda::StreamAccessor;

Subject floorFor(const std::function<Traffic(size_t)>& traffic, int callsPerSample)
{
    Subject fastest;
    double leastTime = std::numeric_limits<double>::infinity();
    for (const int accesses : {1, 2, 4, 8}) {
        for (const bool spread : {false, true}) {
            const CopyShape shape{accesses, spread};
            const Subject copy{[traffic, shape](size_t turn, Stream& stream) {
                check(launchCopy(traffic(turn), shape, StreamAccessor::getStream(stream)));
            }};
            const double time = gpuMicroseconds(copy, {3, callsPerSample});
            if (time < leastTime) {
                leastTime = time;
                fastest = copy;
            }
        }
    }
    return fastest;
}

} // namespace perf
