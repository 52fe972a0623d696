// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "opencv2/ts.hpp"
#include "opencv2/ts/cuda_test.hpp"
#include "opencv2/warpcv.hpp"

namespace opencv_test {

/// Runs on each GPU, with whole images and with ROIs. `type()` and `variant()` are the suite's own.
class ImageTest : public testing::TestWithParam<tuple<cuda::DeviceInfo, UseRoi, MatType, int>> {
protected:
    void SetUp() override { cuda::setDevice(get<0>(GetParam()).deviceID()); }

    int type() const { return get<2>(GetParam()); }
    int variant() const { return get<3>(GetParam()); }

    Mat noise(Size size = {132, 78}) const
    {
        return randomMat(size, type(), 0, CV_MAT_DEPTH(type()) == CV_32F ? 1 : 255);
    }

    cuda::GpuMat onDevice(const Mat& image) const { return loadMat(image, get<1>(GetParam())); }

    /// A tolerance: one level of an integer image, or a float's rounding error.
    double rounding() const { return CV_MAT_DEPTH(type()) == CV_32F ? 1e-4 : 1; }

    /// Both calls take two images of noise and an output.
    template <class Ours, class Cpus>
    void expectAsOnTheCpu(Ours ours, Cpus cpus, double tolerance) const
    {
        const Mat a = noise();
        const Mat b = noise();
        cuda::GpuMat result;
        ours(onDevice(a), onDevice(b), result);
        Mat expected;
        cpus(a, b, expected);
        EXPECT_MAT_NEAR(expected, result, tolerance);
    }
};

} // namespace opencv_test

#define INSTANTIATE_IMAGE_TEST(Suite, types, variants)                                             \
    INSTANTIATE_TEST_CASE_P(WarpCV, Suite,                                                         \
                            testing::Combine(ALL_DEVICES, WHOLE_SUBMAT, types, variants))
