// SPDX-License-Identifier: Apache-2.0
// Offsets beyond 32 bits, and more rows than a grid has blocks.
#include "support/backend.hpp"
#include "support/blob_reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

namespace {

using namespace support;
using cv::Mat;
using cv::cuda::GpuMat;
using cv::cuda::GpuMatND;
namespace warpcv = cv::warpcv;

class LargeImages : public testing::Test {
protected:
    static constexpr size_t kGiB = size_t{1} << 30;

    void SetUp() override
    {
        if (!backend::isEmulator() && cv::cuda::DeviceInfo().freeMemory() < 6 * kGiB)
            GTEST_SKIP() << "needs 6 GiB of free GPU memory";
        memory.create({5, 1 << 30}, CV_8U);
    }

    GpuMatND memory;
    cv::RNG random{18};
};

TEST_F(LargeImages, RowsSpreadOverMoreThan4GiB)
{
    for (const auto& [rows, step] : {std::pair{19, kGiB / 4}, {2, 4 * kGiB + 512}}) {
        for (const int type : {CV_8UC3, CV_32FC1}) {
            const Mat image = randomImage(random, {50, rows}, type);
            const GpuMat spread(image.size(), type, memory.getDevicePtr(), step);
            for (int y = 0; y < rows; ++y)
                GpuMat(1, image.cols, type, spread.data + y * step).upload(image.row(y));
            const auto params = imageNetParams({32, 24});
            EXPECT_TRUE(identical(fusedBlob({spread}, params), dnnBlob({image}, params))) << step;
        }
    }
}

TEST_F(LargeImages, ASlotBeyond4GiB)
{
    const Mat image = randomImage(random, {50, 40}, CV_8UC3);
    const auto params = imageNetParams({32, 32});
    constexpr int kSlot = 400000;
    constexpr size_t kImageBytes = sizeof(float) * 3 * 32 * 32;
    warpcv::blobFromImageWithParams(
        GpuMat(image), warpcv::BlobBuffer(memory.getDevicePtr(), 5 * kGiB, kSlot), params);
    const GpuMatND slot({1, 3, 32, 32}, CV_32F, memory.getDevicePtr() + kSlot * kImageBytes);
    EXPECT_TRUE(identical(download(slot), dnnBlob({image}, params)));
}

TEST_F(LargeImages, PlanesMoreThan2GiBApart)
{
    const Mat image = randomImage(random, {50, 40}, CV_8UC3);
    const auto params = imageNetParams({32, 32});
    const size_t planeStep = 2 * kGiB + 4096;
    warpcv::blobFromImageWithParams(
        GpuMat(image),
        GpuMatND({1, 3, 32, 32}, CV_32F, memory.getDevicePtr(), {3 * planeStep, planeStep, 128}),
        params);
    Mat expected = dnnBlob({image}, params);
    for (int c = 0; c < 3; ++c) {
        const GpuMat plane(32, 32, CV_32F, memory.getDevicePtr() + c * planeStep);
        EXPECT_TRUE(identical(Mat(plane), Mat(32, 32, CV_32F, expected.ptr(0, c))));
    }
}

TEST(TallImages, OverAMillionRowsInOneLaunch)
{
    cv::RNG random(19);
    const Mat image = randomImage(random, {3, 1300001}, CV_8UC3);
    const GuardedImage packed(image);
    auto params = imageNetParams({2, 1100003});
    const Mat expected = dnnBlob({image}, params);
    EXPECT_TRUE(identical(fusedBlob({packed.view()}, params), expected));
    params.blockSize = {1, 1};
    EXPECT_TRUE(identical(fusedBlob({packed.view()}, params), expected));
}

} // namespace
