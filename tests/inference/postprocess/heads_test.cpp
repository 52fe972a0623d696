// SPDX-License-Identifier: Apache-2.0
// Heads other than a plain YOLO one. tests/parity compares them with their projects' own code.
#include "inference/postprocess/reference.hpp"
#include "support/checks.hpp"

namespace {

using cv::Mat;
using cv::Rect2f;
using namespace cv::warpcv;
using namespace support;

Mat asBatch(const Mat& rows, int images = 1)
{
    return cv::repeat(rows, images, 1).reshape(1, {images, rows.rows, rows.cols});
}

/// A row for each anchor: a box of whole numbers, and then values from 0 to 1.
cv::Mat1f randomRows(cv::RNG& random, int anchors, int values)
{
    cv::Mat1f rows(anchors, values);
    random.fill(rows, cv::RNG::UNIFORM, 0, 1);
    for (int i = 0; i < anchors * 4; ++i)
        rows(i / 4, i % 4) =
            static_cast<float>(2 * (i % 4 < 2 ? random.uniform(20, 300) : random.uniform(5, 60)));
    return rows;
}

DetectionParams byRows(DetectionParams params = {})
{
    params.layout = HEAD_ANCHORS_BY_VALUES;
    return params;
}

Detections decode(const Mat& head, const DetectionParams& params, const Transforms& transforms = {})
{
    Detections detections;
    decodeDetections(Tensor(head), transforms, detections, params);
    return detections;
}

testing::AssertionResult isBox(const Detection& found, const Rect2f& box)
{
    return within(Mat(cv::Vec4f(found.x, found.y, found.width, found.height)),
                  Mat(cv::Vec4f(box.x, box.y, box.width, box.height)), 1e-3);
}

std::vector<cv::Point> anchorsAndClasses(const std::vector<Detection>& list)
{
    std::vector<cv::Point> pairs(list.size());
    std::transform(list.begin(), list.end(), pairs.begin(),
                   [](const Detection& found) { return cv::Point(found.anchor, found.classId); });
    return pairs;
}

const BlobTransform& letterbox()
{
    static const BlobTransform transform =
        getBlobTransform({1920, 1080}, presets::ultralyticsYolo());
    return transform;
}

TEST(FinishedLists, AreThresholdedAndMappedButNotSuppressed)
{
    cv::Mat1f rows(300, 6, 0.F);
    cv::Mat1f({4, 6}, {100, 200, 150, 260, 0.9F, 3,  100, 200, 150, 260, 0.8F,  3,
                       600, 450, 700, 520, 0.5F, 79, 10,  150, 20,  160, 0.25F, 1})
        .copyTo(rows.rowRange(0, 4));
    DetectionParams params = presets::yoloEndToEndHead();
    const std::vector<Detection> found = decode(asBatch(rows), params, letterbox()).download(0);
    EXPECT_EQ(anchorsAndClasses(found), (std::vector<cv::Point>{{0, 3}, {1, 3}, {2, 79}}));
    EXPECT_TRUE(isBox(found.at(0), {300, 180, 150, 180}));
    EXPECT_TRUE(isBox(found.at(2), {1800, 930, 120, 150}));
    params.onlyClasses = {79};
    EXPECT_EQ(decode(asBatch(rows), params).download(0).size(), 1U);
    params.onlyClasses = {};
    params.suppression = NMS_IOU;
    EXPECT_EQ(decode(asBatch(rows), params).download(0).size(), 2U);
}

TEST(FinishedLists, OfAnotherKindGiveAnError)
{
    const cv::Mat1f fractions =
        cv::repeat(cv::Mat1f({1, 6}, {0.5F, 0.5F, 0.6F, 0.7F, 0.9F, 2}), 300, 1);
    const cv::Mat1f pixels = cv::repeat(cv::Mat1f({1, 6}, {50, 50, 60, 70, 0.9F, 2}), 300, 1);
    const cv::Mat1f noClass = cv::repeat(cv::Mat1f({1, 6}, {50, 50, 60, 70, 0.9F, 0.3F}), 300, 1);
    EXPECT_TRUE(refuses([&] { decode(asBatch(fractions), presets::yoloEndToEndHead()).download(); },
                        "RT-DETR"));
    EXPECT_TRUE(
        refuses([&] { decode(asBatch(pixels), presets::ultralyticsRtDetrHead()).download(); },
                "fractions"));
    EXPECT_TRUE(refuses([&] { decode(asBatch(noClass), presets::yoloEndToEndHead()).download(); },
                        "whole number"));
    EXPECT_TRUE(isBox(decode(asBatch(fractions), presets::ultralyticsRtDetrHead(),
                             getBlobTransform({200, 100}, presets::rtDetr()))
                          .download(0)
                          .at(0),
                      {40, 15, 120, 70}));
    const auto create = [](const BlobView& head, const DetectionParams& params) {
        return [=] { Detections().create(head, params); };
    };
    EXPECT_TRUE(refuses(create({nullptr, {1, 84, 8400}}, presets::yoloEndToEndHead()),
                        "a grid of anchors"));
    EXPECT_TRUE(refuses(create({nullptr, {1, 84, 8400}}, presets::yoloPoseHead()), "leaves 29"));
    EXPECT_TRUE(refuses(create({nullptr, {1, 84, 8400}}, presets::yoloObbHead()), "leaves 79"));
    EXPECT_TRUE(refuses(create({nullptr, {1, 300, 6}}, presets::yoloPoseHead(17, 1, true)),
                        "a score and a class"));
}

TEST(BoxesAndLogits, GoThroughASoftmaxOrASigmoid)
{
    cv::RNG random(1);
    constexpr int kQueries = 100;
    constexpr int kLogits = 92;
    cv::Mat1f boxes(kQueries, 4);
    cv::Mat1f logits(kQueries, kLogits);
    random.fill(boxes, cv::RNG::UNIFORM, 0.1, 0.9);
    random.fill(logits, cv::RNG::NORMAL, -8, 5);
    logits.col(kLogits - 1) += 14;
    logits(0, 0) = -INFINITY;
    for (const bool isSoftmax : {true, false}) {
        cv::Mat1d powers;
        cv::exp(cv::max(withDepth(logits, CV_64F), -700), powers);
        std::vector<Detection> expected;
        for (int i = 0; i < kQueries * kLogits; ++i) {
            const double score =
                powers(i) / (isSoftmax ? cv::sum(powers.row(i / kLogits))[0] : 1 + powers(i));
            if (score > 0.5 && !(isSoftmax && i % kLogits == kLogits - 1))
                expected.push_back(
                    {0, 0, 0, 0, static_cast<float>(score), i % kLogits, i / kLogits});
        }
        DetectionParams params = isSoftmax ? presets::detrHead() : presets::rtDetrHead();
        params.maxDetections = 2000;
        Detections detections;
        decodeDetections(Tensor(asBatch(boxes, 2)), Tensor(asBatch(logits, 2)),
                         getBlobTransform({640, 480}, presets::detr()), detections, params);
        std::vector<Detection> found = detections.download(1);
        EXPECT_TRUE(std::is_sorted(found.rbegin(), found.rend(),
                                   [](auto& a, auto& b) { return a.score < b.score; }));
        std::sort(found.begin(), found.end(), [](auto& a, auto& b) {
            return std::pair(a.anchor, a.classId) < std::pair(b.anchor, b.classId);
        });
        ASSERT_GT(expected.size(), 10U);
        ASSERT_EQ(anchorsAndClasses(found), anchorsAndClasses(expected));
        for (size_t i = 0; i < found.size(); ++i) {
            const float* box = boxes[found[i].anchor];
            EXPECT_NEAR(found[i].score, expected[i].score, 2e-6);
            EXPECT_TRUE(isBox(found[i], {(box[0] - box[2] / 2) * 640, (box[1] - box[3] / 2) * 480,
                                         box[2] * 640, box[3] * 480}));
        }
    }
    EXPECT_TRUE(refuses(
        [] {
            Detections().create(BlobView(nullptr, {1, 100, 92}), BlobView(nullptr, {1, 100, 4}),
                                presets::detrHead());
        },
        "a box 4 values"));
}

TEST(SeveralClasses, OfAnAnchorCompeteAsIfEachHadItsOwn)
{
    cv::RNG random(2);
    constexpr int kClasses = 11;
    const cv::Mat1f rows = randomRows(random, 700, 4 + kClasses);
    cv::Mat1f spread(rows.rows * kClasses, rows.cols, 0.F);
    for (int i = 0; i < spread.rows; ++i) {
        rows.row(i / kClasses).colRange(0, 4).copyTo(spread.row(i).colRange(0, 4));
        spread(i, 4 + i % kClasses) = i % kClasses == 2 ? 0 : rows(i / kClasses, 4 + i % kClasses);
    }
    DetectionParams params = byRows();
    params.nmsThreshold = 0.3F;
    params.maxDetections = 2500;
    std::vector<Detection> expected = referenceDetections(spread, params);
    for (Detection& found : expected)
        found.anchor /= kClasses;
    params.multiLabel = true;
    params.onlyClasses = {0, 1, 3, 4, 5, 6, 7, 8, 9, 10};
    EXPECT_EQ(anchorsAndClasses(decode(asBatch(rows, 2), params).download(1)),
              anchorsAndClasses(expected));
}

TEST(ClassFilter, DropsAnAnchorWhoseBestClassIsNotWanted)
{
    const cv::Mat1f rows({2, 6}, {50, 50, 20, 20, 0.9F, 0.8F, 51, 50, 20, 20, 0.1F, 0.7F});
    DetectionParams params = byRows();
    params.acrossClasses = true;
    params.onlyClasses = {1};
    EXPECT_EQ(anchorsAndClasses(decode(asBatch(rows), params).download(0)),
              std::vector<cv::Point>(1, {1, 1}));
    params.onlyClasses = {MAX_FILTERED_CLASSES};
    EXPECT_TRUE(refuses([&] { decode(asBatch(rows), params); }, "onlyClasses"));
}

TEST(Poses, AreMappedToEachImageAndClipped)
{
    cv::RNG random(3);
    for (const int values : {2, 3}) {
        cv::Mat1f rows = randomRows(random, 500, 5 + 17 * values);
        rows.colRange(5, rows.cols) *= 640;
        DetectionParams params = presets::yoloPoseHead();
        params.keypointValues = values;
        // More images than a launch has transforms for.
        std::vector<BlobTransform> transforms(
            33, getBlobTransform({100, 700}, presets::ultralyticsYolo()));
        transforms.back() = letterbox();
        const Detections detections = decode(asBatch(rows.t(), 33), params, transforms);
        const std::vector<Detection> found = detections.download(32);
        const std::vector<std::vector<Keypoint>> poses = detections.downloadKeypoints(32);
        ASSERT_EQ(poses.size(), 300U);
        for (int i = 0; i < 300 * 17; ++i) {
            const float* given = rows[found[i / 17].anchor] + 5 + i % 17 * values;
            const Keypoint& point = poses[i / 17].at(i % 17);
            ASSERT_NEAR(point.x, given[0] * 3, 1e-3);
            ASSERT_NEAR(point.y, std::clamp((given[1] - 140) * 3, 0.F, 1080.F), 1e-3);
            ASSERT_EQ(point.score, values == 3 ? given[2] : 1);
        }
        EXPECT_TRUE(refuses([&] { detections.downloadOrientedBoxes(0); }, "there are none"));
    }
}

/// One minus the Hellinger distance between the Gaussians of two rows, whose angles come last.
double probabilisticIou(const cv::Mat1f& a, const cv::Mat1f& b)
{
    const auto covarianceOf = [](const cv::Mat1f& row) {
        const double angle = row(row.cols - 1);
        const cv::Matx22d turn(std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle));
        return turn * cv::Matx22d::diag({row(2) * row(2) / 12.0, row(3) * row(3) / 12.0}) *
               turn.t();
    };
    const cv::Matx22d mean = (covarianceOf(a) + covarianceOf(b)) * 0.5;
    const cv::Vec2d apart(a(0) - b(0), a(1) - b(1));
    const double product = cv::determinant(covarianceOf(a)) * cv::determinant(covarianceOf(b));
    const double bhattacharyya = apart.dot(mean.inv() * apart) / 8 +
                                 std::log(cv::determinant(mean) / std::sqrt(product)) / 2;
    return 1 - std::sqrt(1 - std::exp(-bhattacharyya));
}

TEST(OrientedBoxes, AreDroppedIfAnyBetterCandidateOverlapsThem)
{
    cv::RNG random(4);
    cv::Mat1f rows = randomRows(random, 700, 4 + 2 + 1);
    rows.col(6) *= CV_PI;
    DetectionParams params = byRows(presets::yoloObbHead(2));
    params.nmsThreshold = 0.4F;
    params.maxDetections = 700;
    params.maxCandidates = 600;
    DetectionParams unsuppressed = params;
    unsuppressed.nmsThreshold = 1;
    const std::vector<Detection> candidates = referenceDetections(rows, unsuppressed);
    std::vector<Detection> expected;
    for (auto own = candidates.begin(); own != candidates.end(); ++own) {
        if (std::none_of(candidates.begin(), own, [&](const Detection& better) {
                return better.classId == own->classId &&
                       probabilisticIou(rows.row(better.anchor), rows.row(own->anchor)) > 0.4;
            }))
            expected.push_back(*own);
    }
    ASSERT_LT(expected.size(), 500U);
    EXPECT_EQ(anchorsAndClasses(decode(asBatch(rows, 2), params).download(1)),
              anchorsAndClasses(expected));
}

TEST(OrientedBoxes, FollowATransformThatScalesOrTurns)
{
    const Mat head = asBatch(cv::Mat1f({1, 7}, {300, 300, 80, 20, 0.9F, 4, 0.5F}));
    const DetectionParams params = presets::yoloObbHead(15, true);
    const auto mappedBy = [&](const BlobTransform& transform) {
        const OrientedBox box = decode(head, params, transform).downloadOrientedBoxes(0).at(0);
        return Mat(cv::Vec<float, 5>(box.centerX, box.centerY, box.width, box.height, box.angle));
    };
    EXPECT_TRUE(
        within(mappedBy(letterbox()), Mat(cv::Vec<float, 5>(900, 480, 240, 60, 0.5F)), 1e-4));
    const cv::RotatedRect turned({900, 480}, {240, 60}, static_cast<float>(0.5 * 180 / CV_PI));
    EXPECT_TRUE(
        isBox(decode(head, params, letterbox()).download(0).at(0), turned.boundingRect2f()));
    const std::vector<cv::Matx23d> quarter{{0, 1, 0, -1, 0, 639}};
    EXPECT_TRUE(within(
        mappedBy(getRegionTransforms({640, 640}, quarter, {1, {640, 640}})[0]),
        Mat(cv::Vec<float, 5>(340, 300, 80, 20, static_cast<float>(0.5 + CV_PI / 2))), 1e-4));
}

/// Two maps of 48x64 with a Gaussian bump at `peak`, whose sigma is 2.
Mat bumpsAt(cv::Point2f peak)
{
    cv::Mat1f map(64, 48);
    map.forEach([&](float& value, const int* at) {
        const cv::Point2f apart = cv::Point2f(cv::Point(at[1], at[0])) - peak;
        value = std::exp(-apart.dot(apart) / 8);
    });
    return cv::repeat(map, 2, 1).reshape(1, {1, 2, 64, 48});
}

TEST(HeatMaps, GiveTheirPeaksAsFinelyAsAsked)
{
    const Tensor maps(bumpsAt({20.3F, 40.6F}));
    const auto found = [&](const HeatMapParams& params, const Transforms& transforms) {
        cv::Mat3f keypoints;
        keypointsFromHeatMaps(maps, transforms, keypoints, params);
        return Mat(cv::Vec2f(keypoints(1)[0], keypoints(1)[1]));
    };
    const BlobTransform same = getBlobTransform({192, 256}, {});
    EXPECT_TRUE(identical(found({PEAK_CELL}, {}), Mat(cv::Vec2f(20, 41))));
    EXPECT_TRUE(identical(found({}, same), Mat(cv::Vec2f(20.25F * 4, 40.75F * 4))));
    EXPECT_TRUE(within(found(presets::vitPoseHead(), same),
                       Mat(cv::Vec2f(20.3F * 191 / 47, 40.6F * 255 / 63)), 0.01));
}

TEST(HeatMaps, ThatAreFlatOrNanGiveTheFirstCell)
{
    for (const float value : {0.F, NAN}) {
        cv::Mat3f keypoints;
        keypointsFromHeatMaps(Tensor(Mat({1, 1, 3, 2}, CV_32F, cv::Scalar(value))), {}, keypoints,
                              {PEAK_DARK});
        EXPECT_EQ(cv::Vec2f(keypoints(0)[0], keypoints(0)[1]), cv::Vec2f());
        EXPECT_LE(keypoints(0)[2], 0);
    }
}

} // namespace
