// SPDX-License-Identifier: Apache-2.0
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

class Outputs : public ImageTest {};

CUDA_TEST_P(Outputs, AnImageComesBackFromItsBlob)
{
    const Mat image = noise({70, 33});
    warpcv::Image2BlobParams params = warpcv::presets::arcFace();
    params.size = {};
    params.dchannels = 0;
    params.datalayout = variant();
    cuda::GpuMat result;
    warpcv::imageFromBlob(warpcv::blobFromImageWithParams(onDevice(image), params), result, params);
    EXPECT_MAT_NEAR(image, result, 0);
}

CUDA_TEST_P(Outputs, TheWorseOfTwoOverlappingBoxesIsDropped)
{
    const Mat_<float> rows =
        Mat1f({1, 15}, {20, 20, 10, 10, 0.5, 21, 20, 10, 10, 0.9, 50, 20, 10, 10, 0.4});
    const cuda::GpuMat head(rows);
    warpcv::DetectionParams params;
    params.layout = warpcv::HEAD_ANCHORS_BY_VALUES;
    warpcv::Detections detections;
    warpcv::decodeDetections(warpcv::BlobView(head.data, {1, 3, 5}), {}, detections, params);
    const std::vector<warpcv::Detection> found = detections.download()[0];
    ASSERT_EQ(2U, found.size());
    EXPECT_EQ(1, found[0].anchor);
    EXPECT_EQ(45, found[1].x);
}

INSTANTIATE_IMAGE_TEST(Outputs, testing::Values(CV_8UC1, CV_8UC3),
                       testing::Values(int{warpcv::DNN_LAYOUT_NCHW}, int{warpcv::DNN_LAYOUT_NHWC}));

} // namespace
} // namespace opencv_test
