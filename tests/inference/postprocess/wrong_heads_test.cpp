// SPDX-License-Identifier: Apache-2.0
// A network's output that is not what the parameters say gives an error, and never boxes.
#include "inference/postprocess/reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

namespace {

using cv::Mat;
using cv::cuda::GpuMat;
using namespace cv::warpcv;
using namespace support;

constexpr int kAnchors = 8400;

DetectionParams paramsOf(int layout, bool objectness = false, int classes = 0)
{
    DetectionParams params;
    params.layout = layout;
    params.objectness = objectness;
    params.classes = classes;
    return params;
}

/// A [1, values, anchors] head with one confident box of class 0, centred on `at`. After the scores
/// come `extra` random values, whose standard deviation is `size`.
Mat headWith(int classes, int extra, float size, cv::Point2f at = {300, 300})
{
    cv::Mat1f rows(4 + classes + extra, kAnchors, 0.F);
    rows.rowRange(0, 4) = 20;
    if (extra != 0)
        cv::theRNG().fill(rows.rowRange(4 + classes, rows.rows), cv::RNG::NORMAL, 0, size);
    rows(0, 5) = at.x;
    rows(1, 5) = at.y;
    rows(4, 5) = 0.9F;
    return rows.reshape(1, {1, rows.rows, kAnchors});
}

TEST(WrongHeads, AreNamedAtTheCallWhereTheShapeTells)
{
    const DetectionParams byValues = paramsOf(HEAD_ANCHORS_BY_VALUES);
    const struct {
        BlobView head;
        DetectionParams params;
        const char* cause;
    } cases[] = {
        {{nullptr, {1, 8400, 84}}, {}, "HEAD_ANCHORS_BY_VALUES"},
        {{nullptr, {1, 8400, 84}},
         paramsOf(HEAD_VALUES_BY_ANCHORS, false, 80),
         "HEAD_ANCHORS_BY_VALUES"},
        {{nullptr, {4, 25200, 85}}, {}, "YOLOv5"},
        {{nullptr, {1, 3549, 6}}, {}, "HEAD_ANCHORS_BY_VALUES"},
        {{nullptr, {1, 84, 8400}}, byValues, "HEAD_VALUES_BY_ANCHORS"},
        {{nullptr, {1, 300, 6}}, {}, "nms=True"},
        {{nullptr, {1, 300, 6}}, paramsOf(HEAD_VALUES_BY_ANCHORS, false, 80), "nms=True"},
        {{nullptr, {1, 300, 6}}, byValues, "nms=True"},
        {{nullptr, {1, 100, 6}}, byValues, "nms=True"},
        {{nullptr, {1, 1000, 6}}, byValues, "nms=True"},
        {{nullptr, {1, 100, 38}}, {}, "nms=True"},
        {{nullptr, {1, 300, 84}}, {}, "RT-DETR"},
        {{nullptr, {1, 25200, 85}}, byValues, "set objectness"},
        {{nullptr, {1, 84, 8400}}, paramsOf(HEAD_VALUES_BY_ANCHORS, true), "clear objectness"}};
    for (const auto& one : cases) {
        Detections detections;
        EXPECT_TRUE(
            refuses([&] { decodeDetections(one.head, {}, detections, one.params); }, one.cause));
        EXPECT_EQ(detections.images(), 0);
    }
}

TEST(WrongHeads, UnusualButRightOnesAreTaken)
{
    const std::pair<BlobView, DetectionParams> cases[] = {
        {{nullptr, {1, 1207, 525}}, {}}, // LVIS on a small input has more values than anchors.
        {{nullptr, {1, 4589, 2100}}, {}},
        {{nullptr, {1, 100, 8400}}, {}},
        {{nullptr, {1, 5, 8400}}, {}},
        {{nullptr, {1, 25200, 6}}, paramsOf(HEAD_ANCHORS_BY_VALUES, true)},
        {{nullptr, {1, 8400, 85}}, paramsOf(HEAD_ANCHORS_BY_VALUES, false, 81)},
        {{nullptr, {1, 300, 84}}, paramsOf(HEAD_ANCHORS_BY_VALUES, false, 80)}};
    for (const auto& [head, params] : cases)
        EXPECT_GT(raw::detectionWorkspaceBytes(head, params), 0U);
}

TEST(WrongHeads, GiveNoBoxAndAnErrorWhereOnlyTheScoresTell)
{
    const struct {
        int classes, extra;
        float size;
        const char* cause;
    } cases[] = {{80, 32, 1, "set classes to 80"}, {1, 51, 300, "pose"}, {15, 1, 1, "an angle"}};
    for (const auto& one : cases) {
        const Tensor head(headWith(one.classes, one.extra, one.size));
        Detections detections;
        decodeDetections(head, {}, detections);
        EXPECT_TRUE(refuses([&] { detections.download(); }, one.cause));
        EXPECT_TRUE(refuses([&] { detections.download(0); }, "scores outside 0 to 1"));
        const Mat count(GpuMat(1, 1, CV_32S, const_cast<int*>(detections.count())));
        EXPECT_EQ(count.at<int>(), DETECTIONS_INVALID);
        const Mat slots(
            GpuMat(detections.capacity(), 7, CV_32S, const_cast<Detection*>(detections.data())));
        EXPECT_EQ(cv::countNonZero(slots.col(5) != -1), 0);

        decodeDetections(head, {}, detections,
                         paramsOf(HEAD_VALUES_BY_ANCHORS, false, one.classes));
        EXPECT_EQ(detections.download(0).size(), 1U);
    }
}

TEST(WrongHeads, GiveNoBoxIfTheirBoxesAreNotInPixels)
{
    // YOLOX without its decoding gives offsets and logarithms, and some exports give fractions.
    for (const auto& [least, most] : {std::pair{-1.0, 3.0}, {0.0, 1.0}}) {
        Mat head = headWith(3, 0, 0);
        cv::Mat1f rows = head.reshape(1, {7, kAnchors});
        cv::theRNG().fill(rows.rowRange(0, 4), cv::RNG::UNIFORM, least, most);
        Detections detections;
        decodeDetections(Tensor(head), {}, detections);
        EXPECT_TRUE(refuses([&] { detections.download(); }, "not in pixels"));
    }
    // A tiny object in the corner must not be mistaken for such a head.
    Mat head = headWith(3, 0, 0, {2, 2});
    head.reshape(1, {7, kAnchors})(cv::Rect(5, 2, 1, 2)) = 3;
    Detections detections;
    decodeDetections(Tensor(head), {}, detections);
    EXPECT_EQ(detections.download(0).size(), 1U);
}

TEST(WrongHeads, GiveNoMasks)
{
    const Tensor head(headWith(80, 32, 1));
    const Tensor prototypes(Mat({1, 32, 8, 8}, CV_32F, cv::Scalar(1)));
    const BlobTransform transform = getBlobTransform({64, 64}, presets::ultralyticsYolo());
    Detections detections;
    decodeDetections(head, transform, detections);
    Mat masks;
    masksFromBlob(prototypes, head, detections, 0, 5, transform, masks);
    EXPECT_EQ(cv::countNonZero(masks), 0);
    const DetectionParams tooMany = paramsOf(HEAD_VALUES_BY_ANCHORS, false, 100);
    EXPECT_TRUE(refuses(
        [&] { masksFromBlob(prototypes, head, detections, 0, 5, transform, masks, tooMany); },
        "a weight for each"));
    const Tensor shorter(Mat({1, 4 + 80 + 32, 2100}, CV_32F, cv::Scalar(0)));
    EXPECT_TRUE(
        refuses([&] { masksFromBlob(prototypes, shorter, detections, 0, 5, transform, masks); },
                "came from one with 8400"));
}

TEST(WrongHeads, OnePlaneIsNoClassMap)
{
    Mat map;
    for (const Mat& logits :
         {Mat({1, 1, 8, 8}, CV_32F, cv::Scalar(1)), Mat({1, 8, 8}, CV_32F, cv::Scalar(1))})
        EXPECT_TRUE(refuses([&] { classMapsFromBlob(Tensor(logits), {}, map); }, "mapsFromBlob"));
    EXPECT_TRUE(map.empty());
}

TEST(Cascades, TakeADetectionThatLiesInThePadding)
{
    const GpuMat frame(Mat(90, 160, CV_8UC3, cv::Scalar::all(9)));
    Detections detections;
    decodeDetections(Tensor(headWith(2, 0, 0, {300, 40})),
                     getBlobTransform(frame.size(), presets::ultralyticsYolo()), detections);
    std::vector<cv::Rect2f> boxes;
    for (const Detection& found : detections.download(0))
        boxes.emplace_back(found.x, found.y, found.width, found.height);
    ASSERT_EQ(boxes.size(), 1U);
    ASSERT_EQ(boxes[0].height, 0);

    const Image2BlobParams params(1, {8, 8}, {}, false, CV_32F, DNN_LAYOUT_NCHW, DNN_PMODE_NULL, 3);
    cv::cuda::GpuMatND crops;
    blobFromRegions(frame, boxes, crops, params);
    EXPECT_TRUE(identical(download(crops), Mat({1, 3, 8, 8}, CV_32F, cv::Scalar(3))));

    // The second stage also accepts the empty box's transform.
    const std::vector<BlobTransform> transforms = getRegionTransforms(frame.size(), boxes, params);
    decodeDetections(Tensor(headWith(2, 0, 0)), transforms, detections);
    EXPECT_TRUE(detections.download(0).empty());
    MapParams outside;
    outside.outside = 7;
    Mat map;
    classMapsFromBlob(crops, transforms, map, outside);
    EXPECT_TRUE(identical(map, Mat(frame.size(), CV_8U, cv::Scalar(7))));
}

TEST(Cascades, TakeAFrameWithNoDetections)
{
    const Tensor head(headWith(1, 2, 1));
    const BlobTransform transform = getBlobTransform({64, 64}, presets::ultralyticsYolo());
    Detections detections;
    decodeDetections(head, transform, detections, paramsOf(HEAD_VALUES_BY_ANCHORS, false, 1));
    GpuMat masks;
    masksFromBlob(Tensor(Mat({1, 2, 8, 8}, CV_32F, cv::Scalar(1))), head, detections, 0, 0,
                  transform, masks);
    EXPECT_TRUE(masks.empty());

    decodeDetections(BlobView(nullptr, {0, 84, kAnchors}), {}, detections);
    EXPECT_TRUE(detections.download().empty());
    std::vector<GpuMat> maps(2);
    mapsFromBlob(BlobView(nullptr, {0, 17, 64, 48}), {}, maps);
    EXPECT_TRUE(maps.empty());
}

TEST(Detections, OneImageIsDownloadedByItself)
{
    Mat batch = headWith(2, 0, 0, {100, 100});
    batch.push_back(headWith(2, 0, 0, {200, 100}));
    Detections detections;
    decodeDetections(Tensor(batch), {}, detections);
    EXPECT_EQ(detections.download(1).at(0).x, 190);
    EXPECT_TRUE(refuses([&] { detections.download(2); }, "image is 2"));
}

TEST(Detections, TheDefaultsKeepWhatUltralyticsPredicts)
{
    // Two boxes whose IoU is 0.6.
    Mat head = headWith(1, 0, 0);
    cv::Mat1f rows = head.reshape(1, {5, kAnchors});
    rows.col(5).copyTo(rows.col(6));
    rows(0, 6) += 5;
    Detections detections;
    decodeDetections(Tensor(head), {}, detections);
    EXPECT_EQ(detections.download(0).size(), 2U);
}

} // namespace
