// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/reference.hpp"
#include "inference/postprocess/reference.hpp"
#include "support/blob_reference.hpp"
#include "support/checks.hpp"

namespace {

using cv::Mat;
using cv::cuda::GpuMat;
using namespace cv::warpcv;
using namespace support;

using Lists = std::vector<std::vector<Detection>>;

struct Cropped {
    Cropped(const Frames& frames, const Lists& lists, const Image2BlobParams& params,
            const CropParams& which)
    {
        Detections detections;
        detections.upload(lists);
        cv::cuda::GpuMatND tensor;
        cropDetections(frames, detections, tensor, crops, params, which);
        blob = download(tensor);
        origins = crops.download();
        counts = Mat(GpuMat(1, 2, CV_32S, const_cast<int*>(crops.counts())));
    }

    Crops crops;
    Mat blob;
    std::vector<Crop> origins;
    cv::Vec2i counts;
};

Mat slotOf(const Mat& blob, int slot)
{
    return blob.reshape(1, {blob.size[0], static_cast<int>(blob.total()) / blob.size[0]}).row(slot);
}

TEST(CropDetections, KeepsABoxThatGrowsFarBeyondItsFrame)
{
    const GpuMat frame(Mat(180, 320, CV_8UC1, cv::Scalar(200)));
    const Cropped cropped(frame, {{{0, 0, 320, 180, 1, 0, 0}}}, {1, {16, 64}}, {1, {}, 0.5F, true});
    EXPECT_EQ(cropped.blob.reshape(1, {64, 16}).at<float>(32, 8), 200);
}

TEST(CropDetections, PacksTheWantedBoxesOfEveryFrameAsRegionsWouldBeCut)
{
    cv::RNG random(1);
    for (const int interpolation : {int{cv::INTER_LINEAR}, cv::INTER_CUBIC | INTER_ANTIALIAS}) {
        // More frames than one launch takes.
        std::deque<YuvFrame> frames;
        std::vector<ImageView> views;
        Lists lists(43);
        std::vector<cv::Point> wanted;
        for (std::vector<Detection>& list : lists) {
            views.push_back(
                frames.emplace_back(random, PIXEL_NV12, randomSize(random, 50) + cv::Size(30, 30))
                    .view());
            list.resize(views.size() == 5 ? 70 : random.uniform(0, 4));
            for (Detection& box : list) {
                box = {random.uniform(0.F, 25.F),
                       random.uniform(0.F, 25.F),
                       random.uniform(1.F, 25.F),
                       random.uniform(0.F, 25.F),
                       1,
                       random.uniform(0, 3),
                       0};
                if (box.classId != 1 && box.height >= 1)
                    wanted.emplace_back(static_cast<int>(views.size()) - 1,
                                        static_cast<int>(&box - list.data()));
            }
        }
        Image2BlobParams params = imageNetParams({12, 20}, DNN_PMODE_LETTERBOX);
        params.interpolation = interpolation;
        const int count = static_cast<int>(wanted.size());
        const Cropped cut(views, lists, params, {count + 2, {0, 2}, 0.25F});
        EXPECT_EQ(cut.counts, cv::Vec2i(count, count));
        ASSERT_EQ(cut.origins.size(), wanted.size());
        for (int slot = 0; slot < count; ++slot) {
            const Crop& crop = cut.origins[slot];
            ASSERT_EQ(cv::Point(crop.image, crop.detection), wanted[slot]);
            const Detection& box = lists[crop.image][crop.detection];
            EXPECT_NEAR(crop.x, box.x - box.width / 4, 1e-4);
            EXPECT_NEAR(crop.height, box.height * 1.5, 1e-4);
            cv::cuda::GpuMatND alone;
            blobFromRegions(views[crop.image],
                            std::vector{cv::Rect2f(crop.x, crop.y, crop.width, crop.height)}, alone,
                            params);
            ASSERT_TRUE(identical(slotOf(cut.blob, slot), slotOf(download(alone), 0))) << slot;
        }
        const Mat padding =
            referenceBlob({Mat(20, 12, CV_8UC3, params.borderValue)}, imageNetParams({12, 20}));
        EXPECT_TRUE(identical(slotOf(cut.blob, count + 1), slotOf(padding, 0)));
    }
}

TEST(CropDetections, SharesTooFewSlotsAmongTheFrames)
{
    const Detection box{1, 1, 4, 4, 1, 0, 0};
    const std::vector<GpuMat> frames(4, GpuMat(Mat::zeros(8, 8, CV_8U)));
    const Cropped cut(frames, {{50, box}, {1, box}, {}, {9, box}}, {1, {4, 4}}, {8});
    EXPECT_EQ(cut.counts, cv::Vec2i(8, 60));
    std::vector<int> images;
    for (const Crop& crop : cut.origins)
        images.push_back(crop.image);
    EXPECT_EQ(images, (std::vector{0, 0, 0, 0, 1, 3, 3, 3}));
    EXPECT_EQ(cut.origins.back().detection, 2);
}

TEST(CropDetections, TheTransformsTakeASecondModelsResultsToTheFrames)
{
    const GpuMat frame(Mat::zeros(200, 300, CV_8UC3));
    const Cropped cut(frame, {{{100, 60, 24, 64, 1, 0, 0}}}, {1, {24, 32}}, {2, {}, 0, true});
    const Crop& crop = cut.origins.at(0);
    EXPECT_EQ(cv::Rect2f(crop.x, crop.y, crop.width, crop.height), cv::Rect2f(88, 60, 48, 64));
    Mat maps({2, 1, 8, 6}, CV_32F, cv::Scalar(0));
    maps.ptr<float>()[3 * 6 + 2] = 1;
    cv::Mat3f keypoints;
    keypointsFromHeatMaps(Tensor(maps), cut.crops.transforms(), keypoints);
    EXPECT_EQ(keypoints(0), cv::Vec3f(88 + 2 * 8.5F - 0.5F, 60 + 2 * 12.5F - 0.5F, 1));
    EXPECT_EQ(keypoints(1), cv::Vec3f());
}

TEST(CropDetections, RefusesWhatDoesNotFit)
{
    const GpuMat frame(8, 8, CV_8UC3);
    const Image2BlobParams params(1, {4, 4});
    EXPECT_TRUE(refuses([&] { Cropped(frame, {{}, {}}, params, {}); }, "2 lists"));
    EXPECT_TRUE(refuses([&] { Cropped(frame, {{}}, params, {0}); }, "slots"));
    EXPECT_TRUE(refuses([&] { Cropped(frame, {{}}, params, {1, {}, -1}); }, "margin"));
    EXPECT_TRUE(
        refuses([&] { Cropped(frame, {{}}, presets::detr(), {}); }, "a size that is given"));
}

} // namespace
