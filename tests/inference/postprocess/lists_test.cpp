// SPDX-License-Identifier: Apache-2.0
// NMS on any list of boxes, merging across tiles, and masks that are cut to their boxes.
#include "inference/postprocess/reference.hpp"
#include "support/checks.hpp"

#include <opencv2/dnn.hpp>

namespace {

using cv::Mat;
using cv::Rect2f;
using cv::cuda::GpuMat;
using namespace cv::warpcv;
using namespace support;

Rect2f boxOf(const Detection& found)
{
    return {found.x, found.y, found.width, found.height};
}

std::vector<int> anchorsIn(const Detections& detections, int image = 0)
{
    std::vector<int> anchors;
    for (const Detection& found : detections.download(image))
        anchors.push_back(found.anchor);
    return anchors;
}

TEST(NmsBoxes, KeepsWhatDnnKeepsWithScoresOfAnySize)
{
    cv::RNG random(1);
    std::vector<cv::Rect2d> boxes(3000);
    std::vector<float> scores;
    std::vector<int> classes;
    for (cv::Rect2d& box : boxes) {
        box = cv::Rect(cv::Point(randomSize(random, 500)), randomSize(random, 80));
        scores.push_back(random.uniform(-1.F, 40.F));
        classes.push_back(random.uniform(0, 3));
    }
    const std::vector<Rect2f> floats(boxes.begin(), boxes.end());
    NmsParams params;
    params.nmsThreshold = 0.3F;
    params.maxDetections = 3000;
    std::vector<int> expected;
    Detections kept;
    cv::dnn::NMSBoxesBatched(boxes, scores, classes, 0, 0.3F, expected);
    nmsBoxes(floats, scores, classes, kept, params);
    ASSERT_EQ(anchorsIn(kept), expected);
    EXPECT_EQ(boxOf(kept.download(0).back()), floats[expected.back()]);

    cv::Mat1f corners = Mat(floats, true).reshape(1);
    corners.colRange(2, 4) += corners.colRange(0, 2);
    params.boxes = BOXES_CORNERS;
    cv::dnn::NMSBoxes(boxes, scores, 0, 0.3F, expected);
    nmsBoxes(GpuMat(corners), GpuMat(Mat(scores)), cv::noArray(), kept, params);
    EXPECT_EQ(anchorsIn(kept), expected);
}

TEST(NmsBoxes, TakesOrientedBoxesAndEmptyListsAndRefusesMisfits)
{
    // The second lies across the first, and the third along it.
    const cv::Mat1f boxes({3, 5},
                          {50, 50, 90, 10, 0.7F, 50, 50, 90, 10, -0.7F, 51, 51, 90, 10, 0.72F});
    const std::vector<float> scores{3, 2, 1};
    Detections kept;
    nmsBoxes(boxes, scores, cv::noArray(), kept);
    EXPECT_EQ(anchorsIn(kept), (std::vector{0, 1}));
    EXPECT_EQ(kept.downloadOrientedBoxes(0).at(1).angle, -0.7F);
    EXPECT_TRUE(
        refuses([&] { nmsBoxes(boxes.colRange(0, 3), scores, cv::noArray(), kept); }, "3 numbers"));
    EXPECT_TRUE(
        refuses([&] { nmsBoxes(boxes.row(0), scores, cv::noArray(), kept); }, "one for each box"));
    EXPECT_EQ(kept.download(0).size(), 2U);
    nmsBoxes(GpuMat(), GpuMat(), cv::noArray(), kept);
    EXPECT_TRUE(kept.download(0).empty());
}

/// SAHI's greedy merging: the best box takes in every remaining one that it covers by over half.
std::vector<Detection> mergedOnCpu(std::vector<Detection> boxes)
{
    std::stable_sort(boxes.begin(), boxes.end(),
                     [](auto& a, auto& b) { return a.score > b.score; });
    for (size_t i = 0; i < boxes.size(); ++i) {
        const Detection best = boxes[i];
        Rect2f grown = boxOf(best);
        const auto isTaken = [&](const Detection& other) {
            const bool matches = other.classId == best.classId &&
                                 (boxOf(other) & boxOf(best)).area() >
                                     0.5 * std::min(boxOf(other).area(), boxOf(best).area());
            grown |= matches ? boxOf(other) : grown;
            return matches;
        };
        boxes.erase(std::remove_if(boxes.begin() + i + 1, boxes.end(), isTaken), boxes.end());
        boxes[i] = {grown.x,    grown.y,      grown.width, grown.height,
                    best.score, best.classId, best.anchor};
    }
    return boxes;
}

TEST(MergeDetections, JoinsThePartsOfEachImagesObjects)
{
    cv::RNG random(2);
    constexpr int kTiles = 3;
    constexpr int kSlots = 500;
    std::vector<std::vector<Detection>> lists(2 * kTiles);
    std::vector<Detection> ofSecondImage;
    for (int tile = 0; tile < 2 * kTiles; ++tile) {
        for (int slot = 0; slot < kSlots - 90 * (tile % kTiles); ++slot) {
            const Rect2f box = cv::Rect(cv::Point(randomSize(random, 900)) - cv::Point(99, 99),
                                        randomSize(random, 70));
            lists[tile].push_back({box.x, box.y, box.width, box.height, random.uniform(0.1F, 1.F),
                                   slot % 2, tile % kTiles * kSlots + slot});
        }
        if (tile >= kTiles)
            ofSecondImage.insert(ofSecondImage.end(), lists[tile].begin(), lists[tile].end());
    }
    Detections tiles;
    Detections merged;
    tiles.upload(lists);
    NmsParams params;
    params.maxDetections = kTiles * kSlots;
    mergeDetections(tiles, merged, kTiles, params);
    const std::vector<Detection> found = merged.download(1);
    const std::vector<Detection> expected = mergedOnCpu(ofSecondImage);
    ASSERT_EQ(found.size(), expected.size());
    ASSERT_TRUE(found.size() > 512 && found.size() < ofSecondImage.size() - 100);
    for (size_t i = 0; i < found.size(); ++i) {
        ASSERT_EQ(found[i].anchor, expected[i].anchor);
        ASSERT_EQ(boxOf(found[i]), boxOf(expected[i]));
    }
    EXPECT_TRUE(refuses([&] { mergeDetections(tiles, merged, 4); }, "divide"));
    EXPECT_TRUE(refuses([&] { mergeDetections(tiles, tiles); }, "overlaps"));
}

TEST(MergeDetections, KeepsKeypointsAndPassesOnAMisreadHead)
{
    cv::Mat1f rows({2, 9},
                   {10, 10, 50, 50, 0.5F, 0, 20, 21, 1, 10, 10, 40, 50, 0.9F, 0, 30, 31, 1});
    Detections tiles;
    Detections merged;
    const auto merge = [&] {
        decodeDetections(Tensor(rows.reshape(1, {2, 1, 9})), {}, tiles,
                         presets::yoloPoseHead(1, 1, true));
        mergeDetections(tiles, merged);
    };
    merge();
    EXPECT_EQ(boxOf(merged.download(0).at(0)), Rect2f(10, 10, 40, 40));
    EXPECT_EQ(merged.downloadKeypoints(0).at(0).at(0).y, 31);
    rows(1, 4) = 7;
    merge();
    EXPECT_TRUE(refuses([&] { merged.download(); }, "scores outside 0 to 1"));
}

TEST(BoxMasks, EqualTheWholeMasksWithinTheirBoxesAndAreSmall)
{
    cv::RNG random(3);
    constexpr int kImages = 2;
    constexpr int kRows = 40;
    cv::Mat1f rows(kImages * kRows, 6 + 8);
    random.fill(rows, cv::RNG::NORMAL, 0, 1);
    for (int i = 0; i < rows.rows; ++i) {
        const cv::Point2f corner(random.uniform(-10.F, 150.F), random.uniform(10.F, 130.F));
        cv::Mat1f({1, 6}, {corner.x, corner.y, corner.x + random.uniform(0.F, 90.F),
                           corner.y + random.uniform(0.F, 40.F),
                           i % kRows < 37 ? random.uniform(0.3F, 1.F) : 0, 0})
            .copyTo(rows.row(i).colRange(0, 6));
    }
    Mat planes({kImages, 8, 40, 40}, CV_32F);
    random.fill(planes, cv::RNG::NORMAL, 0, 1);
    const Tensor head(rows.reshape(1, {kImages, kRows, rows.cols}));
    const Tensor prototypes(planes);
    const Image2BlobParams fit = presets::ultralyticsYolo({160, 160});
    const std::vector transforms{getBlobTransform({100, 90}, fit),
                                 getBlobTransform({451, 250}, fit)};
    const DetectionParams params = presets::yoloSegmentHead(80, true);
    Detections detections;
    decodeDetections(head, transforms, detections, params);
    BoxMasks masks;
    boxMasksFromBlob(prototypes, head, detections, transforms, masks, kRows, params);
    for (int image = 0; image < kImages; ++image) {
        Mat whole;
        masksFromBlob(prototypes, head, detections, image, 37, transforms[image], whole, params);
        const std::vector<BoxMask> cut = masks.download(image);
        ASSERT_EQ(cut.size(), 37U);
        Mat pasted = Mat::zeros(whole.size(), CV_8U);
        for (int i = 0; i < 37; ++i) {
            if (!cut[i].box.empty())
                cut[i].mask.copyTo(
                    pasted(cut[i].box + cv::Point(0, i * transforms[image].imageHeight)));
        }
        EXPECT_GT(cv::countNonZero(whole), 1000);
        EXPECT_TRUE(identical(pasted, whole));
        const Mat last(GpuMat(1, 5, CV_32S, const_cast<MaskPlace*>(masks.places(image) + 37)));
        EXPECT_LT(2 * last.at<int>(4), whole.total() / 30);
    }
    EXPECT_TRUE(
        refuses([&] { boxMasksFromBlob(prototypes, head, detections, {}, masks, 0, params); },
                "transforms"));
    EXPECT_TRUE(refuses(
        [&] { boxMasksFromBlob(prototypes, head, detections, transforms, masks, 301, params); },
        "slots"));
}

TEST(BinaryMaps, AreTheThresholdedMapsAndEmptyOutsideACrop)
{
    Mat plane({1, 20, 20}, CV_32F);
    cv::theRNG().fill(plane, cv::RNG::NORMAL, 0, 1);
    const BlobTransform crop = getBlobTransform(
        {301, 170}, {1, {80, 80}, {}, false, CV_32F, DNN_LAYOUT_NCHW, DNN_PMODE_CROP_CENTER});
    MapParams params;
    params.outside = -9;
    Mat floats;
    Mat mask;
    mapsFromBlob(Tensor(plane), crop, floats, params);
    binaryMapsFromBlob(Tensor(plane), crop, mask, -0.25);
    EXPECT_TRUE(identical(mask, floats > -0.25));
}

} // namespace
