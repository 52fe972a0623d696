// SPDX-License-Identifier: Apache-2.0
// Each kind of output: what is created, and what is written in place.
#include "support/blob_reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

namespace {

using namespace support;
using cv::Mat;
using cv::Range;
using cv::cuda::GpuMat;
using cv::cuda::GpuMatND;
namespace warpcv = cv::warpcv;

class Outputs : public testing::Test {
protected:
    void write(const warpcv::BlobOutput& blob) const
    {
        warpcv::blobFromImagesWithParams(onDevice, blob, params);
    }

    Mat expected() const { return dnnBlob(images, params); }

    static Mat filled(const std::vector<int>& sizes) { return {sizes, CV_32F, cv::Scalar(-7)}; }

    /// A batch of five in which only slots 2 and 3 were written.
    Mat expectedAtSlot2() const
    {
        Mat batch = filled({5, 3, 6, 9});
        expected().copyTo(batch({Range(2, 4), Range::all(), Range::all(), Range::all()}));
        return batch;
    }

    cv::RNG random{15};
    const std::vector<Mat> images = {randomImage(random, {13, 7}, CV_8UC3),
                                     randomImage(random, {7, 13}, CV_8UC3)};
    const std::vector<GpuMat> onDevice = upload(images);
    warpcv::Image2BlobParams params = imageNetParams({9, 6});
};

TEST_F(Outputs, AnOwnedTensorIsCreatedThenReused)
{
    GpuMatND tensor({4, 4}, CV_8U);
    write(tensor);
    const uchar* memory = tensor.getDevicePtr();
    write(tensor);
    EXPECT_EQ(tensor.getDevicePtr(), memory);
    EXPECT_TRUE(identical(download(tensor), expected()));
}

TEST_F(Outputs, AnExternalTensorIsWrittenInPlaceEvenThroughAnOutputArray)
{
    const GpuMatND binding = uploadBlob(filled({2, 3, 6, 9}));
    GpuMatND wrapper({2, 3, 6, 9}, CV_32F, binding.getDevicePtr());
    write(wrapper);
    EXPECT_EQ(wrapper.getDevicePtr(), binding.getDevicePtr());
    EXPECT_TRUE(identical(download(binding), expected()));

#if CV_VERSION_MAJOR > 4 || CV_VERSION_MINOR >= 13
    params.swapRB = false;
    write(cv::_OutputArray(wrapper));
    EXPECT_TRUE(identical(download(binding), expected()));
#endif
}

TEST_F(Outputs, ATensorAtASlot)
{
    const GpuMatND batch = uploadBlob(filled({5, 3, 6, 9}));
    write({batch, 2});
    EXPECT_TRUE(identical(download(batch), expectedAtSlot2()));
}

TEST_F(Outputs, ASliceOfEveryDimension)
{
    Mat whole = filled({4, 5, 8, 12});
    const GpuMatND tensor = uploadBlob(whole);
    const std::vector<Range> slice = {{1, 3}, {2, 5}, {1, 7}, {3, 12}};
    write(tensor(slice));
    expected().copyTo(whole(slice));
    EXPECT_TRUE(identical(download(tensor), whole));
}

TEST_F(Outputs, ASliceOfAnNhwcTensor)
{
    params.datalayout = warpcv::DNN_LAYOUT_NHWC;
    Mat whole = filled({3, 8, 12, 3});
    const GpuMatND tensor = uploadBlob(whole);
    const std::vector<Range> slice = {{1, 3}, {1, 7}, {2, 11}, Range::all()};
    write(tensor(slice));
    referenceBlob(images, params).copyTo(whole(slice));
    EXPECT_TRUE(identical(download(tensor), whole));
}

TEST_F(Outputs, AnEmptyGpuMatIsCreatedWithoutPadding)
{
    GpuMat planes;
    write(planes);
    EXPECT_TRUE(planes.isContinuous());
    EXPECT_TRUE(identical(Mat(planes), expected().reshape(1, {2 * 3 * 6, 9})));

    params.datalayout = warpcv::DNN_LAYOUT_NHWC;
    GpuMat pixels;
    write(cv::_OutputArray(pixels));
    EXPECT_TRUE(pixels.isContinuous());
    const Mat rows = referenceBlob(images, params).reshape(1, {2 * 6, 9 * 3});
    EXPECT_TRUE(identical(Mat(pixels), rows.reshape(3)));
}

TEST_F(Outputs, AReusedGpuMatCannotKeepPartOfAnOlderBlob)
{
    GpuMat planes;
    write(planes);
    const Mat before(planes);
    params.size = {4, 3};
    EXPECT_TRUE(refuses([&] { write(planes); }, "larger than the blob"));
    EXPECT_TRUE(identical(Mat(planes), before));
}

TEST_F(Outputs, TheCallersHostMemory)
{
    const Mat memory = filled({2, 3, 6, 9});
    write(Mat({2, 3, 6, 9}, CV_32F, memory.data));
    EXPECT_TRUE(identical(memory, expected()));
}

TEST_F(Outputs, AGpuMatAtASlot)
{
    const GpuMat row(filled({1, 5 * 3 * 6 * 9}));
    write({row, 2});
    EXPECT_TRUE(identical(Mat(row).reshape(1, {5, 3, 6, 9}), expectedAtSlot2()));
}

TEST_F(Outputs, TheCallersBufferAtASlot)
{
    const GpuMatND binding = uploadBlob(filled({5, 3, 6, 9}));
    const warpcv::BlobOutput kept =
        warpcv::BlobBuffer(binding.getDevicePtr(), binding.totalMemSize(), 2);
    write(kept);
    EXPECT_TRUE(identical(download(binding), expectedAtSlot2()));
}

TEST_F(Outputs, RawPointers)
{
    std::vector<warpcv::ImageView> views;
    for (const GpuMat& image : onDevice)
        views.push_back(warpcv::raw::imageView(image.data, image.step, image.size(), image.type()));

    const GpuMatND together = uploadBlob(filled({5, 3, 6, 9}));
    warpcv::raw::blobFromImages(views.data(), views.size(),
                                {together.getDevicePtr(), together.totalMemSize(), 2}, params,
                                nullptr);
    EXPECT_TRUE(identical(download(together), expectedAtSlot2()));

    const GpuMatND oneByOne = uploadBlob(filled({5, 3, 6, 9}));
    for (const int i : {0, 1})
        warpcv::raw::blobFromImage(
            views[i], {oneByOne.getDevicePtr(), oneByOne.totalMemSize(), 2 + i}, params, nullptr);
    EXPECT_TRUE(identical(download(oneByOne), expectedAtSlot2()));
}

TEST_F(Outputs, HostArraysInAndOutAreFinishedOnReturn)
{
    cv::cuda::Stream stream;
    Mat blob;
    warpcv::blobFromImagesWithParams(images, blob, params, stream);
    EXPECT_TRUE(identical(blob, expected()));

    cv::UMat image;
    images[0].copyTo(image);
    cv::UMat single;
    warpcv::blobFromImageWithParams(image, single, params, stream);
    EXPECT_TRUE(identical(single.getMat(cv::ACCESS_READ), dnnBlob({images[0]}, params)));
}

TEST_F(Outputs, WhatDoesNotFitIsRefusedAndLeftAlone)
{
    const GuardedImage memory({1000, 1}, CV_32F);
    void* data = memory.view().data;
    const auto refused = [&](const warpcv::BlobOutput& blob, const char* cause) {
        return refuses([&] { write(blob); }, cause);
    };
    const size_t bytes = sizeof(float) * 2 * 3 * 6 * 9;
    EXPECT_TRUE(refused(warpcv::BlobBuffer(data, bytes - 1), "has 1295 bytes and needs 1296"));
    EXPECT_TRUE(refused(warpcv::BlobBuffer(data, bytes, 1), "too small"));
    EXPECT_TRUE(refused(warpcv::BlobBuffer(data, bytes, -1), "slot is -1"));
    EXPECT_TRUE(refused(warpcv::BlobBuffer(nullptr, bytes), "empty"));
    EXPECT_TRUE(refused(warpcv::BlobBuffer(memory.view().data + 2, bytes), "aligned"));

    GpuMatND tooFew({1, 3, 6, 9}, CV_32F, data);
    EXPECT_TRUE(refused(tooFew, "1x3x6x9 CV_32FC1, which does not fit a blob of 2x3x6x9"));
    EXPECT_EQ(tooFew.getDevicePtr(), data);
    EXPECT_TRUE(refused(GpuMatND({2, 3, 9, 6}, CV_32F, data), "does not fit"));
    EXPECT_TRUE(refused(GpuMatND({2, 3, 6, 9}, CV_16F, data), "does not fit"));
    EXPECT_TRUE(refused(GpuMatND({1000}, CV_32F, data), "does not fit"));
    EXPECT_TRUE(refused({GpuMatND({3, 3, 6, 9}, CV_32F, data), 2}, "at slot 2"));
    EXPECT_TRUE(refused({GpuMatND({3, 3, 6, 9}, CV_32F, data), -1}, "at slot -1"));
    EXPECT_TRUE(refused(GpuMatND({2, 3, 6, 9}, CV_32F, data, {648, 36, 36}), "steps"));
    EXPECT_TRUE(refused({GpuMatND(), 0}, "empty"));

    EXPECT_TRUE(refused(GpuMat(36, 9, CV_32F, data, 40), "continuous"));
    EXPECT_TRUE(refused(GpuMat(1, 1000, CV_32S, data), "CV_32S"));
    EXPECT_TRUE(memory.untouched());

    GpuMat owned(filled({1, 323}));
    EXPECT_TRUE(refused(owned, "too small"));
    EXPECT_TRUE(identical(Mat(owned), filled({1, 323})));

    std::vector<float> host(323);
    Mat wrapper(1, 323, CV_32F, host.data());
    EXPECT_TRUE(refused(wrapper, "does not fit"));
}

} // namespace
