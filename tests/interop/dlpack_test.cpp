// SPDX-License-Identifier: Apache-2.0
#include "support/checks.hpp"
#include "support/images.hpp"

#include <dlpack/dlpack.h>
#include <gtest/gtest.h>
#include <opencv2/warpcv.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;
using cuda::GpuMatND;
using Numbers = std::vector<int64_t>;

/// Another library's tensor, which counts the calls of its deleter.
struct ForeignTensor {
    ForeignTensor(Numbers sizes, Numbers steps = {}, DLDataType type = {kDLUInt, 8, 1})
        : shape(std::move(sizes)), strides(std::move(steps))
    {
        tensor.dl_tensor = {memory.data,
                            {kDLCUDA, cuda::getDevice()},
                            static_cast<int>(shape.size()),
                            type,
                            shape.data(),
                            strides.empty() ? nullptr : strides.data(),
                            0};
        tensor.manager_ctx = &releases;
        tensor.deleter = [](DLManagedTensor* self) { ++*static_cast<int*>(self->manager_ctx); };
    }

    GpuMat memory{randomImage(theRNG(), {4096, 1}, CV_8U)};
    Numbers shape, strides;
    int releases = 0;
    DLManagedTensor tensor{};
};

Numbers shapeOf(const DLManagedTensor* tensor)
{
    return {tensor->dl_tensor.shape, tensor->dl_tensor.shape + tensor->dl_tensor.ndim};
}

Numbers stridesOf(const DLManagedTensor* tensor)
{
    return {tensor->dl_tensor.strides, tensor->dl_tensor.strides + tensor->dl_tensor.ndim};
}

TEST(Dlpack, AnExportedRoiHasStridesInElementsAndKeepsItsMemory)
{
    const GpuMat whole(9, 20, CV_32FC3);
    DLManagedTensor* tensor = warpcv::toDLPack(whole({2, 1, 5, 4}));
    EXPECT_EQ(*whole.refcount, 2);
    EXPECT_EQ(tensor->dl_tensor.data, whole.ptr<Vec3f>(1) + 2);
    EXPECT_EQ(tensor->dl_tensor.device.device_type, kDLCUDA);
    EXPECT_EQ(tensor->dl_tensor.dtype.code, kDLFloat);
    EXPECT_EQ(tensor->dl_tensor.dtype.bits, 32);
    EXPECT_EQ(shapeOf(tensor), (Numbers{4, 5, 3}));
    EXPECT_EQ(stridesOf(tensor), (Numbers{static_cast<int64_t>(whole.step / 4), 3, 1}));
    tensor->deleter(tensor);
    EXPECT_EQ(*whole.refcount, 1);
}

TEST(Dlpack, EveryTypeOfImageComesBackAfterItsOwnerHasGone)
{
    for (int depth = CV_8U; depth <= CV_16F; ++depth) {
        for (const int channels : {1, 3, 7}) {
            const Mat pixels =
                randomImage(theRNG(), randomSize(theRNG(), 9), CV_MAKETYPE(depth, channels));
            DLManagedTensor* tensor = warpcv::toDLPack(GpuMat(pixels));
            EXPECT_TRUE(identical(Mat(warpcv::imageFromDLPack(tensor)), pixels));
        }
    }
}

TEST(Dlpack, ABlobComesBackAfterItsOwnerHasGone)
{
    const Mat values = blobOf({randomImage(theRNG(), {5, 4}, CV_16UC3)});
    DLManagedTensor* tensor = warpcv::toDLPack(uploadBlob(values), warpcv::DEPTH_16BF);
    EXPECT_EQ(tensor->dl_tensor.dtype.code, kDLBfloat);
    EXPECT_EQ(shapeOf(tensor), (Numbers{1, 3, 4, 5}));
    EXPECT_EQ(stridesOf(tensor), (Numbers{60, 20, 5, 1}));
    int depth = -1;
    EXPECT_TRUE(identical(download(*warpcv::blobFromDLPack(tensor, &depth)), values));
    EXPECT_EQ(depth, warpcv::DEPTH_16BF);
}

TEST(Dlpack, TheLastHeaderOfAnImportReleasesItOnce)
{
    ForeignTensor foreign({4, 5, 3}, {20, 3, 1});
    foreign.tensor.dl_tensor.byte_offset = 7;
    GpuMat image = warpcv::imageFromDLPack(&foreign.tensor);
    EXPECT_EQ(image.data, foreign.memory.data + 7);
    EXPECT_EQ(image.step, 20U);
    EXPECT_EQ(image.type(), CV_8UC3);
    GpuMat row = image.row(1);
    image.release();
    EXPECT_EQ(foreign.releases, 0);
    row.create(2, 2, CV_32F);
    EXPECT_EQ(foreign.releases, 1);
    row.release();
    EXPECT_EQ(foreign.releases, 1);
}

TEST(Dlpack, AnExportOfAnImportedBlobKeepsIt)
{
    ForeignTensor foreign({1, 3, 4, 5});
    DLManagedTensor* again = warpcv::toDLPack(warpcv::blobFromDLPack(&foreign.tensor));
    EXPECT_EQ(again->dl_tensor.data, foreign.memory.data);
    EXPECT_EQ(foreign.releases, 0);
    again->deleter(again);
    EXPECT_EQ(foreign.releases, 1);
}

TEST(Dlpack, ImportsAreWrittenInPlaceOrRefused)
{
    ForeignTensor in({4, 5, 3});
    ForeignTensor out({1, 3, 4, 5}, {0, 32, 8, 1}, {kDLFloat, 32, 1});
    GpuMat image = warpcv::imageFromDLPack(&in.tensor);
    const Ptr<GpuMatND> blob = warpcv::blobFromDLPack(&out.tensor);
    warpcv::blobFromImage(image, *blob);
    Mat green;
    extractChannel(Mat(image), green, 1);
    EXPECT_TRUE(
        identical(Mat(GpuMat(4, 5, CV_32F, out.memory.data + 128, 32)), withDepth(green, CV_32F)));
    EXPECT_TRUE(refuses([&] { warpcv::blobFromImage(image, *blob, 1, {2, 2}); }, "does not fit"));
    EXPECT_TRUE(refuses([&] { warpcv::resizeConvert(Mat(image), image, {2, 2}); }, "does not fit"));
}

TEST(Dlpack, ARefusedTensorIsStillTheCallers)
{
    const auto refused = [](ForeignTensor&& foreign, const char* cause) {
        const auto result = refuses([&] { warpcv::imageFromDLPack(&foreign.tensor); }, cause);
        return foreign.releases == 0 ? result : testing::AssertionFailure() << "it was released";
    };
    EXPECT_TRUE(refused({{4, 5, 3}, {5, 1, 20}}, "strides"));
    EXPECT_TRUE(refused({{4, 5}, {-5, 1}}, "strides"));
    EXPECT_TRUE(refused({{4, 5}, {0, 1}}, "strides"));
    EXPECT_TRUE(refused({{4, 5, 3}, {20, 4, 1}}, "gaps"));
    EXPECT_TRUE(refused({{4, 0}}, "empty"));
    EXPECT_TRUE(refused({{1, 3, 4, 5}}, "height x width"));
    EXPECT_TRUE(refused({Numbers(4, INT_MAX)}, "overflows"));
    EXPECT_TRUE(refused({{4, 5}, {}, {kDLInt, 64, 1}}, "elements"));
    EXPECT_TRUE(refused({{4, 5}, {}, {kDLBfloat, 16, 1}}, "bfloat16"));
    EXPECT_TRUE(refuses([] { warpcv::imageFromDLPack(nullptr); }, "null"));

    ForeignTensor elsewhere({4, 5});
    ++elsewhere.tensor.dl_tensor.device.device_id;
    EXPECT_TRUE(refuses([&] { warpcv::blobFromDLPack(&elsewhere.tensor); }, "is current"));
    elsewhere.tensor.dl_tensor.device.device_type = kDLCPU;
    EXPECT_TRUE(refuses([&] { warpcv::blobFromDLPack(&elsewhere.tensor); }, "CUDA"));
    EXPECT_EQ(elsewhere.releases, 0);
}

TEST(Dlpack, BadExportsAreNamed)
{
    Mat host(2, 2, CV_8U);
    EXPECT_TRUE(refuses([] { warpcv::toDLPack(GpuMat()); }, "empty"));
    EXPECT_TRUE(refuses([] { warpcv::toDLPack(GpuMatND()); }, "empty"));
    EXPECT_TRUE(refuses([&] { warpcv::toDLPack(GpuMat(2, 2, CV_8U, host.data)); }, "GPU"));
    EXPECT_TRUE(refuses(
        [] {
            warpcv::toDLPack(GpuMatND({2, 2}, CV_8U), warpcv::DEPTH_16BF);
        },
        "depth"));
}

} // namespace
