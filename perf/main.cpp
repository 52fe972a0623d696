// SPDX-License-Identifier: Apache-2.0
#include "doubles.hpp"
#include "dropin/dropin_perf.hpp"
#include "first_calls.hpp"
#include "inference/blob/blob_perf.hpp"
#include "inference/inference_perf.hpp"
#include "objects/objects_perf.hpp"
#include "support/timing.hpp"
#include "survey/survey.hpp"

#include <benchmark/benchmark.h>
#include <cuda_runtime_api.h>
#include <opencv2/core/cuda.hpp>

#include <cstdio>
#include <string>

namespace {

std::string versionText(int version)
{
    return cv::format("%d.%d", version / 1000, version % 1000 / 10);
}

int run(int argc, char** argv)
{
    if (argc >= 2 && std::string(argv[1]) == "survey")
        return perf::runSurvey(argc - 1, argv + 1);
    if (argc >= 2 && std::string(argv[1]) == "cliffs")
        return perf::runSweeps(argc > 2 ? argv[2] : "");
    if (argc >= 3 && std::string(argv[1]) == "tracking")
        return perf::runTracking(argv[2], argc > 3 ? argv[3] : "");
    if (argc >= 4 && std::string(argv[1]) == "stereo")
        return perf::runStereo(argv[2], argv[3], argc > 4 ? argv[4] : "");
    benchmark::Initialize(&argc, argv);
    const bool sweep = argc == 2 && std::string(argv[1]) == "--shapes";
    const bool firstCall = argc == 3 && std::string(argv[1]) == perf::kFirstCallFlag;
    const bool doubles = argc == 2 && std::string(argv[1]) == perf::kDoublesFlag;
    if (!sweep && !firstCall && !doubles && benchmark::ReportUnrecognizedArguments(argc, argv))
        return 2;
    perf::prepareGpu();
    if (doubles) {
        perf::runCallsToCountDoubles();
        return 0;
    }
    if (firstCall) {
        perf::printFirstCall(argv[2]);
        return 0;
    }
    benchmark::AddCustomContext("gpu", cv::cuda::DeviceInfo().name());
    benchmark::AddCustomContext("cuda", versionText(CUDART_VERSION));
    benchmark::AddCustomContext("opencv", CV_VERSION);

    if (sweep) {
        perf::registerBlobShapeSweep();
        perf::registerInferenceShapeSweep();
        perf::registerDropinShapeSweep();
    } else {
        perf::registerBlobBenchmarks();
        perf::registerInferenceBenchmarks();
        perf::registerDropinBenchmarks();
        perf::registerFirstCallBenchmarks();
    }
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return 0;
}

} // namespace

int main(int argc, char** argv)
{
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
