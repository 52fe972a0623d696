// SPDX-License-Identifier: Apache-2.0
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

class Blob : public ImageTest {
protected:
    /// One image's planes, one below the other.
    static Mat planesOf(const Mat& image)
    {
        Mat resized;
        cv::resize(image, resized, kSize);
        resized.convertTo(resized, CV_32F);
        std::vector<Mat> planes;
        cv::split((resized - Scalar::all(kMean)) * kScale, planes);
        if (planes.size() > 2)
            std::swap(planes[0], planes[2]);
        Mat stacked;
        cv::vconcat(planes, stacked);
        return stacked;
    }

    static inline const Size kSize{48, 40};
    static constexpr double kMean = 100;
    static constexpr double kScale = 0.25;
};

CUDA_TEST_P(Blob, IsTheCpusResizeAndArithmetic)
{
    std::vector<cuda::GpuMat> images;
    Mat expected;
    for (int i = 0; i < variant(); ++i) {
        const Mat image = noise({30 + 3 * i, 90 - i});
        images.push_back(onDevice(image));
        expected.push_back(planesOf(image));
    }
    cuda::GpuMat blob = cuda::createContinuous(expected.size(), CV_32F);
    warpcv::blobFromImages(images, blob, kScale, kSize, Scalar::all(kMean), true);
    EXPECT_MAT_NEAR(expected, blob, 1e-5);
}

INSTANTIATE_IMAGE_TEST(Blob, testing::Values(CV_8UC1, CV_8UC3, CV_32FC3),
                       testing::Values(1, 5, 70));

class BlobSources : public Blob {};

CUDA_TEST_P(BlobSources, ARegionOfAnNv12FrameIsTheCpusCrop)
{
    const Mat nv12 = noise({64, 90});
    Mat bgr;
    cv::cvtColor(nv12, bgr, COLOR_YUV2BGR_NV12);
    const std::vector<Rect> boxes{{variant(), 3, 41, 50}};
    const cuda::GpuMat frame = onDevice(nv12);
    cuda::GpuMat blob;
    warpcv::blobFromRegions(warpcv::yuvView(warpcv::PIXEL_NV12, frame), boxes, blob,
                            {Scalar::all(kScale), kSize, Scalar::all(kMean), true});
    EXPECT_MAT_NEAR(planesOf(bgr(boxes[0])), blob, 1e-5);
}

INSTANTIATE_IMAGE_TEST(BlobSources, testing::Values(CV_8UC1), testing::Values(0, 7));

} // namespace
} // namespace opencv_test
