// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/reference.hpp"
#include "support/blob_reference.hpp"
#include "support/checks.hpp"

#include <opencv2/warpcv/functors.cuh>

#ifdef __CUDACC__
#include <opencv2/cudev/functional/functional.hpp>
#include <opencv2/cudev/ptr2d/gpumat.hpp>
#endif

namespace {

using cv::Mat;
using cv::cuda::GpuMat;
using namespace support;
namespace warpcv = cv::warpcv;

struct WeighBlueAndRed {
    float blue;

    __device__ float operator()(uchar3 pixel) const
    {
        return blue * static_cast<float>(pixel.x) + static_cast<float>(pixel.z);
    }
};

struct Larger {
    __device__ short operator()(short a, uchar b) const { return a > b ? a : short{b}; }
};

/// A functor whose result depends on the order of the channels.
struct Mix {
    float gain;

    __device__ float3 operator()(float3 rgb) const { return {rgb.x * gain, -rgb.y, rgb.z - rgb.x}; }
};

TEST(Functors, TransformMapsPixelsOfAnyAlignment)
{
    cv::RNG random(1);
    for (int trial = 0; trial < 20; ++trial) {
        const Mat image = randomImage(random, randomSize(random, 90), CV_8UC3);
        const GuardedImage result(image.size(), CV_32F, {trial % 2, trial % 4, 1});
        warpcv::transform<uchar3, float>(uploadAsRoi(random, image), result.view(),
                                         WeighBlueAndRed{0.5F});
        Mat expected;
        cv::transform(cv::Mat3f(image), expected, cv::Matx13f(0.5, 0, 1));
        ASSERT_TRUE(identical(Mat(result.view()), expected));
        ASSERT_TRUE(result.guardsIntact());
    }
}

TEST(Functors, TransformTakesTwoImagesInPlaceAndChecksThem)
{
    cv::RNG random(2);
    const Mat first = randomImage(random, {67, 9}, CV_16S);
    const GpuMat second(randomImage(random, first.size(), CV_8U));
    GpuMat image(first);
    const auto larger = [&](const GpuMat& other) {
        warpcv::transform<short, uchar, short>(image, other, image, Larger());
    };
    EXPECT_TRUE(refuses([&] { larger(image); }, "src2"));
    EXPECT_TRUE(refuses([&] { larger(second.colRange(0, 9)); }, "src2"));
    larger(second);
    EXPECT_TRUE(identical(Mat(image), cv::max(first, Mat(cv::Mat1s(Mat(second))))));
}

TEST(Functors, ALastStepEndsEveryKindOfBlobCallPaddingIncluded)
{
    cv::RNG random(3);
    const GpuMat bytes(randomImage(random, {50, 30}, CV_8UC3));
    const GpuMat floats(randomImage(random, {50, 30}, CV_32FC3));
    const YuvFrame nv12(random, warpcv::PIXEL_NV12, {50, 30});
    const YuvFrame p010(random, warpcv::PIXEL_P010, {50, 30});
    using Params = warpcv::Image2BlobParams;
    const auto regionsOf = [&](const warpcv::Regions& regions, const Params& params) {
        cv::cuda::GpuMatND blob;
        warpcv::blobFromRegions(bytes, regions, blob, params);
        return download(blob);
    };
    const std::function<Mat(const Params&)> calls[] = {
        [&](const Params& params) { return fusedBlob(std::vector(35, bytes), params); },
        [&](const Params& params) { return fusedBlob({floats}, params); },
        [&](const Params& params) { return fusedBlob({nv12.view()}, params); },
        [&](const Params& params) { return fusedBlob({p010.view()}, params); },
        [&](const Params& params) {
            return regionsOf(std::vector{cv::Rect(-3, 2, 30, 9)}, params);
        },
        [&](Params params) {
            params.interpolation &= ~warpcv::INTER_ANTIALIAS;
            return regionsOf(std::vector{cv::Matx23d(0.5, 0.1, 3, 0, 0.7, 1)}, params);
        },
        [&](Params params) {
            params.interpolation &= ~warpcv::INTER_ANTIALIAS;
            Mat blob;
            warpcv::blobFromWarps(bytes, {{{1.5, 0.1, -3, 0, 0.7, 1}, 2}}, blob, params);
            return blob;
        }};
    for (const auto& call : calls) {
        for (const int interpolation : {1, 2, 1 | warpcv::INTER_ANTIALIAS}) {
            Params params = imageNetParams({21, 20}, warpcv::DNN_PMODE_LETTERBOX);
            params.datalayout = warpcv::DNN_LAYOUT_NHWC;
            params.interpolation = interpolation;
            const Mat expected = call(params);
            for (auto* rgb = reinterpret_cast<cv::Vec3f*>(expected.data);
                 reinterpret_cast<uchar*>(rgb) < expected.dataend; ++rgb)
                *rgb = {(*rgb)[0] * 2, -(*rgb)[1], (*rgb)[2] - (*rgb)[0]};
            ASSERT_TRUE(identical(call(warpcv::setLastStep(params, Mix{2})), expected))
                << &call - calls << " " << interpolation;
        }
    }
    Params params;
    warpcv::setLastStep(params, Mix{2});
    EXPECT_TRUE(refuses([&] { fusedBlob({GpuMat(4, 4, CV_8UC1)}, params); }, "takes 3 channels"));
}

TEST(Functors, CudevsFunctorsAndMatricesAreAccepted)
{
#ifdef __CUDACC__
    cv::RNG random(4);
    const Mat image = randomImage(random, {70, 11}, CV_8UC3);
    const Mat a = randomImage(random, image.size(), CV_8UC1);
    const Mat b = randomImage(random, image.size(), CV_8UC1);
    cv::cudev::GpuMat_<uchar> result;
    warpcv::transform(cv::cudev::GpuMat_<uchar>(a), cv::cudev::GpuMat_<uchar>(b), result,
                      cv::cudev::maximum<uchar>());
    Mat expected = cv::max(a, b);
    EXPECT_TRUE(identical(Mat(result), expected));

    const cv::cudev::GpuMat_<uchar3> first(image);
    cv::cudev::GpuMat_<float> weighed;
    warpcv::transform(first, weighed, WeighBlueAndRed{0});
    cv::extractChannel(cv::Mat3f(image), expected, 2);
    EXPECT_TRUE(identical(Mat(weighed), expected));

    warpcv::Image2BlobParams params = imageNetParams({33, 7});
    expected = cv::min(referenceBlob({image}, params), 0.5);
    warpcv::setLastStep(params, cv::cudev::thresh_trunc_func(0.5F));
    EXPECT_TRUE(identical(download(warpcv::blobFromImageWithParams(first, params)), expected));
#else
    GTEST_SKIP() << "cudev needs a CUDA compiler";
#endif
}

} // namespace
