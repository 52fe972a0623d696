// SPDX-License-Identifier: Apache-2.0
// NVRTC compiles device/ as it is. It has no standard headers, and no CUDA runtime API.
#include <gtest/gtest.h>
#include <nvrtc.h>

#include <filesystem>
#include <string>

namespace {

namespace fs = std::filesystem;

testing::AssertionResult compiles(const std::string& source, size_t* cubinBytes = nullptr)
{
    // Without the second option, NVRTC takes a generic lambda for a host function.
    const char* options[] = {
        "--std=c++17",          "--device-as-default-execution-space", "--gpu-architecture=sm_75",
        "-I" SOURCE_DIR,        "-I" SOURCE_DIR "/../include",         "-I" TOOLKIT_HEADERS,
        "-I" LIBCUDACXX_HEADERS};
    nvrtcProgram program = nullptr;
    nvrtcCreateProgram(&program, source.c_str(), "test.cu", 0, nullptr, nullptr);
    const nvrtcResult result = nvrtcCompileProgram(program, std::size(options), options);
    size_t logBytes = 0;
    nvrtcGetProgramLogSize(program, &logBytes);
    std::string log(logBytes, '\0');
    nvrtcGetProgramLog(program, log.data());
    if (cubinBytes != nullptr)
        nvrtcGetCUBINSize(program, cubinBytes);
    nvrtcDestroyProgram(&program);
    return testing::AssertionResult(result == NVRTC_SUCCESS) << log;
}

std::string includeOf(const fs::path& header)
{
    return "#include \"" + header.lexically_relative(SOURCE_DIR).string() + "\"\n";
}

TEST(Nvrtc, CompilesEveryDeviceHeader)
{
    std::string all;
    for (const auto& entry : fs::recursive_directory_iterator(SOURCE_DIR "/device")) {
        if (entry.is_regular_file())
            all += includeOf(entry);
    }
    ASSERT_FALSE(all.empty());
    EXPECT_TRUE(compiles(all));
}

TEST(Nvrtc, RefusesWhatOnlyTheHostHas)
{
    EXPECT_FALSE(compiles("#include <optional>\n"));
}

TEST(Nvrtc, CompilesKernelsOfTwoFunctors)
{
    const std::string functors = R"(
        #include "device/pointwise/arithmetic.cuh"
        #include "device/pointwise/channels.cuh"
        #include "device/pointwise/maths.cuh"
        #include "device/pointwise/ordering.cuh"
        #include "device/skeletons/map.cuh"
        #include "device/skeletons/map_elements.cuh"

        using namespace cv::warpcv::device;

        struct GrayThenThreshold {
            ToGray<uint8_t, 3> gray;
            Threshold<float> threshold;
            float level;

            __device__ void operator()(const Array<uint8_t, 3>& in, Array<uint8_t, 1>& out) const
            {
                gray(in, out);
                out[0] = roundTo<uint8_t>(threshold(out[0], level));
            }
        };

        struct ProductThenRoot {
            using Number = float;
            Product<float> product;
            Root<float> root;

            __device__ float operator()(float a, float b) const { return root(product(a, b), 0); }
        };

        using OnElements = ElementMap<uint8_t, float, false, ProductThenRoot, Elements>;
    )";
    size_t withoutKernels = 0;
    ASSERT_TRUE(compiles(functors, &withoutKernels));
    for (const char* kernel :
         {"__global__ void fused(const __grid_constant__ MapJob<GrayThenThreshold, Plane, 2> job)"
          "{ Map<GrayThenThreshold>::run(job); }",
          "__global__ void fused(const __grid_constant__ OnElements::Job job)"
          "{ OnElements::run(job); }"}) {
        size_t withKernel = 0;
        EXPECT_TRUE(compiles(functors + kernel, &withKernel));
        EXPECT_GT(withKernel, withoutKernels);
    }
}

} // namespace
