// SPDX-License-Identifier: Apache-2.0
#include "inference/postprocess/reference.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"

#include <cfloat>

namespace {

using cv::Mat;
using cv::Size;
using cv::cuda::GpuMat;
using namespace cv::warpcv;
using namespace support;

using Lists = std::vector<std::vector<Detection>>;

/// A head with a row for each anchor. Boxes and scores are quantised, so that both have ties.
cv::Mat1f randomHead(cv::RNG& random, int anchors, int values, int field = 200, int scoreSteps = 64)
{
    cv::Mat1f head(anchors, values);
    for (int anchor = 0; anchor < anchors; ++anchor) {
        for (int i = 0; i < values; ++i) {
            const int steps = i < 2 ? field / 2 : 8;
            head(anchor, i) =
                i < 4 ? static_cast<float>(2 * random.uniform(0, steps) + (i < 2 ? 10 : 4))
                      : static_cast<float>(random.uniform(0, scoreSteps)) / scoreSteps;
        }
    }
    return head;
}

Mat stacked(const std::vector<cv::Mat1f>& heads, int layout, int depth = CV_32F)
{
    Mat rows;
    for (const Mat& head : heads)
        rows.push_back(layout == HEAD_ANCHORS_BY_VALUES ? head : Mat(head.t()));
    rows.convertTo(rows, depth);
    const int count = static_cast<int>(heads.size());
    return rows.reshape(1, std::vector{count, rows.rows / count, rows.cols});
}

Lists decode(const Mat& head, const DetectionParams& params, const Transforms& transforms = {})
{
    Detections detections;
    decodeDetections(Tensor(head), transforms, detections, params);
    return detections.download();
}

Mat asWords(const std::vector<Detection>& list)
{
    Mat words(static_cast<int>(list.size()) + 1, sizeof(Detection) / 4, CV_32S, cv::Scalar());
    std::copy(list.begin(), list.end(), words.ptr<Detection>());
    return words;
}

testing::AssertionResult keepsWhatDnnKeeps(const std::vector<cv::Mat1f>& heads,
                                           const DetectionParams& params, int depth = CV_32F)
{
    const Lists lists = decode(stacked(heads, params.layout, depth), params);
    for (size_t i = 0; i < heads.size(); ++i) {
        auto same = identical(asWords(lists.at(i)), asWords(referenceDetections(heads[i], params)));
        if (!same)
            return same << " in image " << i;
    }
    return testing::AssertionSuccess();
}

TEST(Detections, AreDnnsInEveryLayoutAndDepthTiesIncluded)
{
    cv::RNG random(1);
    for (int trial = 0; trial < 32; ++trial) {
        DetectionParams params;
        params.layout = trial % 2;
        params.objectness = trial / 2 % 2 != 0;
        params.acrossClasses = trial / 4 % 2 != 0;
        params.classes = pick(random, {0, 0, 2});
        params.scoreThreshold = pick(random, {0.F, 0.25F, 0.75F});
        params.nmsThreshold = pick(random, {0.F, 0.25F, 1 / 3.F, 0.45F, 0.5F, 1.F});
        params.maxDetections = pick(random, {1, 20, 300});
        const int anchors = pick(random, {1, 31, 33, 200, 700});
        const int values = pick(random, {7, 8, 20, 97});
        const std::vector heads{randomHead(random, anchors, values, 60),
                                randomHead(random, anchors, values)};
        ASSERT_TRUE(keepsWhatDnnKeeps(heads, params, trial < 16 ? CV_32F : CV_16F)) << trial;
    }
}

struct Crowd {
    int scoreSteps, maxCandidates, maxDetections, field;
};

// Each crowd is a separate test, so that a slow check can run them in parallel.
using CrowdedDetections = testing::TestWithParam<Crowd>;

TEST_P(CrowdedDetections, AreDnnsWhenTheCandidatesOverflow)
{
    cv::RNG random(2);
    const Crowd& crowd = GetParam();
    DetectionParams params;
    params.maxCandidates = crowd.maxCandidates;
    params.maxDetections = crowd.maxDetections;
    params.acrossClasses = crowd.maxDetections != 3000;
    EXPECT_TRUE(
        keepsWhatDnnKeeps({randomHead(random, 10000, 6, crowd.field, crowd.scoreSteps)}, params));
}

INSTANTIATE_TEST_SUITE_P(, CrowdedDetections,
                         testing::Values(Crowd{1 << 20, 30000, 3000, 500}, Crowd{4, 30000, 300, 60},
                                         Crowd{2, 1025, 2000, 300}, Crowd{64, 1500, 300, 100},
                                         Crowd{64, 7, 300, 100}));

TEST(Detections, ASuppressedBoxSuppressesNothing)
{
    // Each box overlaps only its neighbours, so every other one stays.
    cv::Mat1f head;
    for (int i = 0; i < 100; ++i)
        head.push_back(Mat(cv::Matx<float, 1, 5>(3.F * i, 0, 10, 10, 1 - i / 200.F)));
    DetectionParams params;
    params.acrossClasses = true;
    params.nmsThreshold = 0.45F;
    EXPECT_EQ(referenceDetections(head, params).size(), 50U);
    EXPECT_TRUE(keepsWhatDnnKeeps({head}, params));
}

TEST(Detections, BadBoxesAreNoCandidatesAndEmptyOrHugeOnesAreAsInDnn)
{
    const cv::Mat1f bad =
        cv::Mat1f({6, 5}, {NAN, 1,         2, 2, 0.9, 1, 1, -2, 2, 0.9, 1, 1, 2, INFINITY, 0.9,
                           1,   -INFINITY, 2, 2, 0.9, 1, 1, 2,  2, NAN, 1, 1, 2, 2,        0.5});
    DetectionParams params;
    params.acrossClasses = true;
    const Lists lists = decode(stacked({bad}, params.layout), params);
    ASSERT_EQ(lists[0].size(), 1U);
    EXPECT_EQ(lists[0][0].anchor, 5);

    const cv::Mat1f odd = cv::Mat1f(
        {6, 5}, {5, 5, 0,    0,    0.9, 70, 70, 0, 3, 0.8, 0,    0, FLT_MAX, FLT_MAX, 0.7,
                 9, 9, 3e38, 3e38, 0.6, 5,  5,  4, 4, 1,   1e20, 0, 1e15,    4,       0.4});
    EXPECT_TRUE(keepsWhatDnnKeeps({odd}, params));
}

TEST(Detections, AreMappedAndClippedByEachImagesTransform)
{
    cv::RNG random(3);
    const std::vector heads(35, randomHead(random, 20, 6, 64));
    std::vector<BlobTransform> transforms;
    transforms.reserve(heads.size());
    while (transforms.size() < heads.size())
        transforms.push_back(
            getBlobTransform(randomSize(random, 500), presets::ultralyticsYolo({64, 64})));
    const GpuMat onDevice(Mat(1, 35 * sizeof(BlobTransform), CV_8U, transforms.data()));
    DetectionParams params;
    const std::vector<Detection> inBlob = referenceDetections(heads[0], params);
    for (const Transforms& given :
         {Transforms(transforms), Transforms(transforms[0]),
          Transforms::inDeviceMemory(onDevice.ptr<BlobTransform>(), 35)}) {
        params.clip = given.count > 1;
        const Lists lists = decode(stacked(heads, params.layout), params, given);
        for (const size_t image : {0, 31, 34}) {
            ASSERT_EQ(lists[image].size(), inBlob.size());
            const BlobTransform& transform = transforms[image % given.count];
            const auto clipped = [&](cv::Point2f at) {
                return params.clip ? cv::Point2f(std::clamp<float>(at.x, 0, transform.imageWidth),
                                                 std::clamp<float>(at.y, 0, transform.imageHeight))
                                   : at;
            };
            for (size_t i = 0; i < inBlob.size(); ++i) {
                const auto boxOf = [](const Detection& d) {
                    return cv::Rect2f(d.x, d.y, d.width, d.height);
                };
                const cv::Rect2f expected = blobToImage(transform, boxOf(inBlob[i]));
                const cv::Rect2f box = boxOf(lists[image][i]);
                ASSERT_LT(cv::norm(box.tl() - clipped(expected.tl())) +
                              cv::norm(box.br() - clipped(expected.br())),
                          1e-3);
            }
        }
    }
}

TEST(Detections, AnEmptyTransformIsRefusedOrOnTheDeviceGivesNone)
{
    cv::RNG random(6);
    const Mat head = stacked(std::vector(2, randomHead(random, 20, 6)), HEAD_VALUES_BY_ANCHORS);
    std::vector transforms{BlobTransform{}, getBlobTransform({90, 70}, presets::yolox())};
    EXPECT_TRUE(refuses([&] { decode(head, {}, transforms); }, "empty"));
    const GpuMat onDevice(Mat(1, 2 * sizeof(BlobTransform), CV_8U, transforms.data()));
    const Lists lists =
        decode(head, {}, Transforms::inDeviceMemory(onDevice.ptr<BlobTransform>(), 2));
    EXPECT_TRUE(lists[0].empty());
    EXPECT_FALSE(lists[1].empty());
}

TEST(Detections, ASmallerBatchKeepsTheMemory)
{
    cv::RNG random(7);
    const cv::Mat1f head = randomHead(random, 20, 6);
    Detections detections;
    detections.create(BlobView(nullptr, {3, 6, 20}), {});
    const Detection* slots = detections.data();
    const int* count = detections.count();
    for (const size_t images : {1, 3, 2}) {
        decodeDetections(Tensor(stacked(std::vector(images, head), HEAD_VALUES_BY_ANCHORS)), {},
                         detections);
        EXPECT_EQ(detections.data(), slots);
        EXPECT_EQ(detections.count(), count);
        const Lists lists = detections.download();
        ASSERT_EQ(lists.size(), images);
        EXPECT_TRUE(identical(asWords(lists.back()), asWords(referenceDetections(head, {}))));
    }
}

TEST(Detections, TheRawCallFillsEverySlotAndNothingElse)
{
    cv::RNG random(4);
    const cv::Mat1f head = randomHead(random, 9, 6);
    DetectionParams params;
    params.maxDetections = 12;
    const Tensor tensor(stacked({head}, params.layout));
    const BlobInput view = tensor;
    const GuardedImage slots({7, 12}, CV_32S, {1, 0, 1});
    const GuardedImage count({1, 1}, CV_32S, {1, 0, 1});
    const GuardedImage workspace({static_cast<int>(raw::detectionWorkspaceBytes(view, params)), 1},
                                 CV_8U, {4, 0, 4});
    const DetectionBuffers buffers{reinterpret_cast<Detection*>(slots.view().data),
                                   reinterpret_cast<int*>(count.view().data), 1,
                                   workspace.view().data, 72};
    const auto expectRefused = [&](auto field, auto value, const char* cause) {
        DetectionBuffers spoilt = buffers;
        spoilt.*field = value;
        EXPECT_TRUE(
            refuses([&] { raw::decodeDetections(view, {}, spoilt, params, nullptr); }, cause));
    };
    expectRefused(&DetectionBuffers::workspaceBytes, 71, "need 1 and 72");
    expectRefused(&DetectionBuffers::counts, nullptr, "null");
    expectRefused(&DetectionBuffers::workspace, slots.view().data, "overlaps");
    EXPECT_TRUE(slots.untouched() && count.untouched());

    raw::decodeDetections(view, {}, buffers, params, nullptr);
    std::vector<Detection> expected = referenceDetections(head, params);
    EXPECT_EQ(Mat(count.view()).at<int>(0), static_cast<int>(expected.size()));
    expected.resize(12, {0, 0, 0, 0, 0, -1, -1});
    EXPECT_TRUE(identical(Mat(slots.view()), asWords(expected).rowRange(0, 12)));
    EXPECT_TRUE(slots.guardsIntact() && count.guardsIntact() && workspace.guardsIntact());
}

TEST(Detections, BadArgumentsAreRefusedAndTheOutputIsKept)
{
    const Tensor head(Mat::zeros(3, std::vector{2, 6, 10}.data(), CV_32F));
    Detections detections;
    const auto expectRefused = [&](auto field, auto value, const char* cause) {
        DetectionParams params;
        params.*field = value;
        EXPECT_TRUE(refuses([&] { decodeDetections(head, {}, detections, params); }, cause));
    };
    expectRefused(&DetectionParams::layout, 2, "layout is 2");
    expectRefused(&DetectionParams::classes, 3, "classes is 3");
    expectRefused(&DetectionParams::scoreThreshold, -1, "scoreThreshold is -1");
    expectRefused(&DetectionParams::nmsThreshold, NAN, "nmsThreshold nan");
    expectRefused(&DetectionParams::maxDetections, 0, "maxDetections 0");
    EXPECT_TRUE(refuses([&] { decodeDetections(head, std::vector<BlobTransform>(3), detections); },
                        "3 transforms"));
    EXPECT_TRUE(refuses(
        [&] {
            decodeDetections(BlobView(nullptr, {1, 6, 9}), {}, detections);
        },
        "null"));
    EXPECT_TRUE(refuses(
        [&] {
            decodeDetections(BlobView(nullptr, {6, 9}), {}, detections);
        },
        "2 dimensions"));
    EXPECT_TRUE(refuses(
        [&] {
            decodeDetections(BlobView(nullptr, {1, 6, 9}, CV_8U), {}, detections);
        },
        "depth 0"));
    EXPECT_TRUE(refuses([&] { detections.data(); }, "image is 0"));
    EXPECT_EQ(detections.images(), 0);
}

TEST(Detections, FeedCropsWithNoWaitOrAllocation)
{
    cv::RNG random(5);
    const GpuMat image(randomImage(random, {120, 90}, CV_8UC3));
    const Tensor head(stacked({randomHead(random, 6, 5, 30)}, HEAD_VALUES_BY_ANCHORS));
    const BlobTransform transform = getBlobTransform(image.size(), presets::yolox({64, 64}));
    const Image2BlobParams params = presets::torchvision(10, 8);
    Detections detections;
    detections.create(head, {});
    const GpuMat crops(1, 8 * 3 * 8 * 8, CV_32F);
    cv::cuda::Stream stream;
    const auto pipeline = [&] {
        decodeDetections(head, transform, detections, {}, stream);
        blobFromRegions(image, detections.regions(0, 8), crops, params, stream);
    };
    if (backend::isEmulator()) {
        const backend::Activity seen = backend::observe(pipeline).value_or(backend::Activity{});
        EXPECT_EQ(seen.launches, 3);
        EXPECT_EQ(seen.allocations + seen.copies + seen.streamWaits + seen.deviceWaits, 0);
    } else if (const auto graph = backend::capture(stream, pipeline)) {
        EXPECT_EQ(graph->nodes, 3);
        graph->replay();
    }
    const Lists lists = detections.download(stream);
    std::vector<cv::Rect2f> boxes;
    for (const Detection& found : lists[0])
        boxes.emplace_back(found.x, found.y, found.width, found.height);
    GpuMat expected;
    blobFromRegions(image, boxes, expected, params);
    EXPECT_TRUE(
        identical(Mat(crops).reshape(1, 8 * 3 * 8).rowRange(0, expected.rows), Mat(expected)));
}

} // namespace
