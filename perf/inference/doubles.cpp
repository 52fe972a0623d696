// SPDX-License-Identifier: Apache-2.0
#include "inference/doubles.hpp"

#include "inference/cases.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

#include <cstdio>

namespace perf {

void runCallsToCountDoubles()
{
    cv::cuda::Stream stream;
    for (const InferenceCase& test : presetCases()) {
        const Prepared prepared = test.prepare();
        const Traffic traffic = prepared.minimumTraffic(0);
        std::printf("case %s %zu\n", test.name.c_str(), traffic.readBytes + traffic.writtenBytes);
        prepared.subject.call(0, stream);
        check(launchEmpty(cv::cuda::StreamAccessor::getStream(stream)));
        stream.waitForCompletion();
    }
}

} // namespace perf
