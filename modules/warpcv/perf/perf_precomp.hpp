// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "opencv2/ts.hpp"
#include "opencv2/ts/cuda_perf.hpp"
#include "opencv2/warpcv.hpp"

#if defined(HAVE_OPENCV_CUDAARITHM) && defined(HAVE_OPENCV_CUDAFILTERS) &&                         \
    defined(HAVE_OPENCV_CUDAIMGPROC) && defined(HAVE_OPENCV_CUDAWARPING)
#include "opencv2/cudaarithm.hpp"
#include "opencv2/cudafilters.hpp"
#include "opencv2/cudaimgproc.hpp"
#include "opencv2/cudawarping.hpp"
#define IF_STOCK(...) __VA_ARGS__
#else
#define IF_STOCK(...) throw SkipTestException("OpenCV's own CUDA modules are not built")
#endif

#include <functional>

namespace opencv_test {

/// Times one library's form of a call, in wall time on the default stream.
class SideBySide : public ::perf::TestBaseWithParam<tuple<Size, ::perf::MatType, std::string>> {
protected:
    using Call = std::function<void(InputArray src, OutputArray dst)>;

    Size size() const { return get<0>(GetParam()); }
    std::string library() const { return get<2>(GetParam()); }

    void measure(const Call& warpcv, const Call& stock, const Call& cpu)
    {
        Mat src(size(), get<1>(GetParam()));
        cv::randu(src, 0, 255);
        declare.in(src, WARMUP_READ);
        if (library() == "cpu")
            repeat(cpu, src, Mat());
        else
            repeat(library() == "warpcv" ? warpcv : stock, cuda::GpuMat(src), cuda::GpuMat());
        SANITY_CHECK_NOTHING();
    }

private:
    template <class Image>
    void repeat(const Call& call, const Image& src, Image dst)
    {
        call(src, dst);
        TEST_CYCLE() call(src, dst);
    }
};

} // namespace opencv_test

#define SIDE_BY_SIDE(Name, ...)                                                                    \
    using Name = SideBySide;                                                                       \
    PERF_TEST_P(Name, Time,                                                                        \
                testing::Combine(testing::Values(::perf::sz1080p, ::perf::sz2160p),                \
                                 testing::Values(__VA_ARGS__),                                     \
                                 testing::Values("warpcv", "stock", "cpu")))

/// Times a function that has the same name and arguments in cv::warpcv, cv::cuda and cv.
#define MEASURE_EACH(function, ...)                                                                \
    measure([&](InputArray src, OutputArray dst) { warpcv::function(__VA_ARGS__); },               \
            [&]([[maybe_unused]] InputArray src, [[maybe_unused]] OutputArray dst) {               \
                IF_STOCK(cuda::function(__VA_ARGS__));                                             \
            },                                                                                     \
            [&](InputArray src, OutputArray dst) { cv::function(__VA_ARGS__); })
