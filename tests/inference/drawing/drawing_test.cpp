// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/reference.hpp"
#include "inference/drawing/reference.hpp"
#include "support/checks.hpp"

#include <cfloat>

namespace {

using cv::Mat;
using cv::Rect;
using cv::Scalar;
using cv::cuda::GpuMat;
using namespace cv::warpcv;
using namespace support;

const Scalar kRed(0, 0, 255);
const Scalar kTeal(120, 130, 10);

DrawParams inTwoColours(int thickness = 2, float opacity = 1)
{
    DrawParams params;
    params.colors = {kRed, kTeal};
    params.thickness = thickness;
    params.opacity = opacity;
    return params;
}

template <class Draw>
Mat drawnOn(const Mat& image, Draw draw)
{
    const GuardedImage frame(image, {3, 1, 3});
    draw(frame.view());
    EXPECT_TRUE(frame.guardsIntact());
    return Mat(frame.view());
}

std::vector<Detection> randomBoxes(cv::RNG& random, int count, cv::Size frame)
{
    std::vector<Detection> boxes(count);
    const auto upTo = [&](double limit) { return static_cast<float>(random.uniform(0.0, limit)); };
    for (Detection& box : boxes)
        box = {upTo(frame.width) - 20,
               upTo(frame.height) - 20,
               upTo(150),
               upTo(90),
               upTo(1),
               random.uniform(0, 5),
               0};
    return boxes;
}

/// Paints the last box first.
Mat outlinedOnCpu(Mat image, const std::vector<Detection>& boxes, int thickness)
{
    image = image.clone();
    for (auto box = boxes.rbegin(); box != boxes.rend(); ++box) {
        const Rect edges(cv::Point(cvRound(box->x), cvRound(box->y)),
                         cv::Point(cvRound(box->x + box->width), cvRound(box->y + box->height)));
        const auto grown = [&](int by) {
            return Rect(edges.x - by, edges.y - by, edges.width + 2 * by, edges.height + 2 * by) &
                   Rect({}, image.size());
        };
        Mat mask = Mat::zeros(image.size(), CV_8U);
        mask(grown(std::max(thickness, 0) / 2)) = 1;
        if (thickness > 0)
            mask(grown(thickness / 2 - thickness)) = 0;
        image.setTo(box->classId % 2 == 0 ? kRed : kTeal, mask);
    }
    return image;
}

Mat lumaOf(const Mat& image)
{
    Mat gray;
    cv::cvtColor(image, gray, cv::COLOR_BGR2GRAY);
    return gray;
}

TEST(DrawBoxes, PaintExactOutlinesWithTheFirstOnTop)
{
    cv::RNG random(1);
    const Mat image = randomImage(random, {301, 203}, CV_8UC3);
    for (const int thickness : {1, 2, 5, -1}) {
        // The longer list is more than a block takes at once.
        for (const int count : {7, 600}) {
            const std::vector<Detection> boxes = randomBoxes(random, count, image.size());
            const auto draw = [&](const GpuMat& frame) {
                drawBoxes(frame, ListOnDevice(boxes), inTwoColours(thickness));
            };
            EXPECT_TRUE(identical(drawnOn(image, draw), outlinedOnCpu(image, boxes, thickness)))
                << thickness;
        }
    }
}

TEST(DrawBoxes, BlendAndKeepAlphaAndConvertForGrey)
{
    const std::vector<Detection> boxes{{2, 2, 5, 5, 1, 0, 0}};
    const auto draw = [&](const GpuMat& frame) {
        drawBoxes(frame, ListOnDevice(boxes), inTwoColours(-1, 0.25F));
    };
    EXPECT_EQ(drawnOn(Mat(9, 9, CV_8UC4, Scalar(100, 100, 99, 7)), draw).at<cv::Vec4b>(4, 4),
              cv::Vec4b(75, 75, 138, 7));
    EXPECT_EQ(drawnOn(Mat::zeros(9, 9, CV_8U), draw).at<uchar>(4, 4), 19);
}

TEST(DrawBoxes, TakeEachFramesOwnListAndOnlyTheClassesAsked)
{
    cv::RNG random(2);
    std::vector<Mat> images(35);
    std::vector<std::vector<Detection>> lists;
    for (Mat& image : images) {
        image = randomImage(random, randomSize(random, 90), CV_8UC3);
        lists.push_back(randomBoxes(random, random.uniform(0, 6), image.size()));
    }
    Detections detections;
    detections.upload(lists);
    DrawParams params = inTwoColours();
    params.onlyClasses = {0, 3, 4};
    const std::vector<GpuMat> frames = upload(images);
    drawBoxes(frames, detections, params);
    for (size_t i = 0; i < images.size(); ++i) {
        std::vector<Detection> shown;
        std::copy_if(lists[i].begin(), lists[i].end(), std::back_inserter(shown),
                     [](const Detection& box) { return box.classId == 0 || box.classId > 2; });
        EXPECT_TRUE(identical(Mat(frames[i]), outlinedOnCpu(images[i], shown, 2))) << i;
    }
}

TEST(DrawBoxes, FollowAnOrientedBox)
{
    const OrientedBox box{60, 50, 70, 30, 0.5F};
    const Mat drawn = lumaOf(drawnOn(Mat::zeros(100, 120, CV_8UC3), [&](const GpuMat& frame) {
        drawBoxes(frame, ListOnDevice({{0, 0, 9, 9, 1, 0, 0}}, {}, {box}), inTwoColours(-1));
    }));
    const cv::Moments moments = cv::moments(drawn);
    EXPECT_NEAR(moments.m00 / 76, 70 * 30, 15);
    EXPECT_NEAR(moments.m10 / moments.m00, 59.5, 0.05);
    EXPECT_NEAR(std::atan2(2 * moments.mu11, moments.mu20 - moments.mu02) / 2, 0.5, 0.005);
}

TEST(DrawBoxes, OnYuvGiveWhatDrawingOnBgrAndConvertingWould)
{
    cv::RNG random(3);
    const Mat image(75, 101, CV_8UC3, Scalar(200, 90, 40));
    const std::vector<Detection> boxes = randomBoxes(random, 9, image.size());
    for (const int format : {PIXEL_NV12, PIXEL_NV21, PIXEL_P010}) {
        const YuvFrame frame(random, format, image.size(), YUV_BT709);
        const YuvFrame expected(random, format, image.size(), YUV_BT709);
        convertToYuv(image, frame.view());
        drawBoxes(frame.view(), ListOnDevice(boxes), inTwoColours(3));
        convertToYuv(outlinedOnCpu(image, boxes, 3), expected.view());
        EXPECT_TRUE(identical(frame.plane(0), expected.plane(0)));
        EXPECT_TRUE(within(frame.plane(1), expected.plane(1), format == PIXEL_P010 ? 64 : 1));
    }
    const YuvFrame planar(random, PIXEL_I420, image.size());
    drawBoxes(planar.view(), ListOnDevice({{-5, -5, 200, 200, 1, 1, 0}}), inTwoColours(-1));
    EXPECT_TRUE(within(decoded(planar.view()), Mat(image.size(), CV_8UC3, kTeal), 1));
}

TEST(DrawLabels, ShowTheNameAndScoreAndStayInTheFrame)
{
    const Mat black = Mat::zeros(80, 300, CV_8UC3);
    const auto labelled = [&](const Detection& box, const Labels& labels) {
        return drawnOn(black, [&](const GpuMat& frame) {
            drawLabels(frame, ListOnDevice({box}), labels, inTwoColours());
        });
    };
    const Labels names({"cat", "a longer name"});
    const Mat cat = labelled({40, 50, 20, 20, 0.87F, 0, 0}, names);
    const Rect area = cv::boundingRect(lumaOf(cat));
    EXPECT_EQ(Rect(area.tl(), cv::Size(0, area.height)), Rect(40, 30, 0, 20));
    EXPECT_EQ(cat.at<cv::Vec3b>(30, 40), cv::Vec3b(0, 0, 255));
    EXPECT_GT(cv::countNonZero(lumaOf(cat) > 200), 60);
    EXPECT_FALSE(identical(labelled({40, 50, 20, 20, 0.78F, 0, 0}, names), cat));
    EXPECT_TRUE(identical(labelled({40, 50, 20, 20, 0.874F, 0, 0}, names), cat));

    const Rect inCorner = cv::boundingRect(lumaOf(labelled({295, 3, 20, 20, 0.87F, 0, 0}, names)));
    EXPECT_EQ(inCorner, Rect({300 - area.width, 0}, area.size()));
    const auto widthOf = [&](int classId, const Labels& labels) {
        return cv::boundingRect(lumaOf(labelled({0, 50, 20, 20, 1, classId, 0}, labels))).width;
    };
    EXPECT_GT(widthOf(1, names), widthOf(0, names) + 50);
    EXPECT_LT(widthOf(0, Labels({"cat"}, 20, false)), area.width);
    EXPECT_GT(widthOf(INT_MAX, names), widthOf(7, names) + 50);
    EXPECT_TRUE(identical(labelled({400, 50, 20, 20, 1, 0, 0}, names), black));
}

TEST(DrawKeypoints, AreDiscsAndLinesAboveTheThreshold)
{
    DrawParams params = inTwoColours(4);
    params.colors = {Scalar::all(255)};
    params.radius = 5;
    const ListOnDevice list({{0, 0, 9, 9, 1, 0, 0}},
                            {{20, 20, 0.9F}, {80, 65, 0.6F}, {90, 10, 0.4F}});
    const auto inkOf = [&] {
        const auto draw = [&](const GpuMat& frame) { drawKeypoints(frame, list, params); };
        return cv::sum(drawnOn(Mat::zeros(80, 100, CV_8U), draw))[0] / 255;
    };
    EXPECT_NEAR(inkOf(), 2 * CV_PI * 25, 2);
    params.skeleton = {{0, 1}, {1, 2}};
    EXPECT_NEAR(inkOf(), 2 * CV_PI * 25 + 4 * (75 - 2 * 4.87), 4);
    params.skeleton = {{0, 3}};
    EXPECT_TRUE(refuses(inkOf, "a keypoint in the skeleton"));
}

TEST(DrawKeypoints, OfCropsGoOnTheirOwnFrames)
{
    const std::vector<GpuMat> frames =
        upload({Mat::zeros(40, 40, CV_8U), Mat::zeros(40, 40, CV_8U)});
    Detections detections;
    detections.upload({{}, {{5, 5, 20, 20, 1, 0, 0}}});
    cv::cuda::GpuMatND blob;
    Crops crops;
    cropDetections(frames, detections, blob, crops, {1, {8, 8}}, {2});
    drawKeypoints(frames, crops, Mat(2, 1, CV_32FC3, Scalar(12, 17, 1)));
    EXPECT_EQ(cv::countNonZero(Mat(frames[0])), 0);
    const cv::Moments moments = cv::moments(Mat(frames[1]));
    EXPECT_NEAR(moments.m10 / moments.m00, 12, 1e-3);
    EXPECT_NEAR(moments.m01 / moments.m00, 17, 1e-3);
    EXPECT_TRUE(refuses([&] { drawKeypoints(frames, crops, GpuMat(3, 1, CV_32FC3)); },
                        "each of the 2 crops"));
}

TEST(DrawMasks, TintExactlyTheMasksPixels)
{
    const Mat image = randomImage(cv::theRNG(), {333, 190}, CV_8UC3);
    const StripedMasks model(image.size());
    BoxMasks masks;
    model.makeMasks(masks, cv::cuda::Stream::Null());
    const std::vector<BoxMask> cut = masks.download(0);
    ASSERT_EQ(cut.size(), 2U);
    Mat expected = withDepth(image, CV_64F);
    for (int i = 1; i >= 0; --i) {
        ASSERT_GT(cv::countNonZero(cut[i].mask), 1000);
        Mat((expected(cut[i].box) + (i == 0 ? kRed : kTeal)) / 2)
            .copyTo(expected(cut[i].box), cut[i].mask);
    }
    const auto draw = [&](const GpuMat& frame) {
        drawMasks(frame, model.detections, masks, inTwoColours());
    };
    EXPECT_TRUE(within(withDepth(drawnOn(image, draw), CV_64F), expected, 0.5));
}

TEST(HideBoxes, LeaveOnlyTheCellsMeans)
{
    cv::RNG random(4);
    const Mat image = randomImage(random, {211, 160}, CV_8UC3);
    GpuMat workspace;
    for (const int cells : {1, 5, 64}) {
        const std::vector<Detection> boxes = randomBoxes(random, 40, image.size());
        for (const auto hide : {pixelateBoxes, blurBoxes}) {
            const Mat hidden = drawnOn(image, [&](const GpuMat& frame) {
                hide(frame, ListOnDevice(boxes), workspace, {cells}, cv::cuda::Stream::Null());
            });
            EXPECT_TRUE(within(hidden, referenceHiding(image, boxes, cells, hide == blurBoxes), 1))
                << cells;
        }
    }
}

TEST(HideBoxes, WorkOnTheLumaAndChromaOfEachFrame)
{
    cv::RNG random(5);
    std::deque<YuvFrame> frames;
    std::vector<ImageView> views(34);
    for (ImageView& view : views)
        view = frames.emplace_back(random, PIXEL_NV12, cv::Size(50, 40)).view();
    const std::vector<Detection> boxes{{4, 8, 32, 16, 1, 0, 0}};
    Detections detections;
    detections.upload({views.size(), boxes});
    const Mat luma = frames.back().plane(0);
    const Mat chroma = frames.back().plane(1);
    GpuMat workspace;
    pixelateBoxes(views, detections, workspace, {4});
    EXPECT_TRUE(within(frames.back().plane(0), referenceHiding(luma, boxes, 4, false), 1));
    EXPECT_TRUE(within(frames.back().plane(1),
                       referenceHiding(chroma, {{2, 4, 16, 8, 1, 0, 0}}, 4, false), 1));
}

TEST(Drawing, SurvivesAnyValuesInTheLists)
{
    cv::RNG random(6);
    const auto wild = [&] {
        return pick<float>(random, {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 3e9F, -3e9F, 1e6F,
                                    0, -1, 7.5F, 30, 1e-40F});
    };
    std::vector<Detection> boxes(400);
    std::vector<Keypoint> keypoints(17 * boxes.size());
    std::vector<OrientedBox> oriented(boxes.size());
    for (Detection& box : boxes)
        box = {wild(), wild(), wild(), wild(), wild(), pick(random, {0, 1, -1, INT_MAX, INT_MIN}),
               -5};
    for (Keypoint& point : keypoints)
        point = {wild(), wild(), wild()};
    for (OrientedBox& box : oriented)
        box = {wild(), wild(), wild(), wild(), wild()};
    const ListOnDevice list(boxes, keypoints, oriented);
    for (const int count : {INT_MAX, INT_MIN, int{DETECTIONS_INVALID}}) {
        const GpuMat counts(Mat(1, 1, CV_32S, Scalar(count)));
        DeviceDetections lists = list;
        lists.counts = counts.ptr<int>();
        const Mat image = randomImage(random, {45, 33}, CV_8UC3);
        const Mat drawn = drawnOn(image, [&](const GpuMat& frame) {
            GpuMat workspace;
            drawBoxes(frame, lists);
            drawLabels(frame, lists, Labels({"a"}));
            drawKeypoints(frame, lists);
            blurBoxes(frame, lists, workspace);
            pixelateBoxes(frame, lists, workspace);
            Crops crops;
            cv::cuda::GpuMatND blob;
            cropDetections(frame, lists, blob, crops, {1, {8, 8}}, {400, {}, 0.5F, true});
            lists.orientedBoxes = nullptr;
            drawBoxes(frame, lists);
        });
        EXPECT_EQ(bool{identical(drawn, image)}, count < 0);
    }
}

TEST(Drawing, RefusesWhatDoesNotFitAndLeavesTheFrame)
{
    const GuardedImage frame({20, 20}, CV_8UC3);
    const ListOnDevice list({{1, 1, 9, 9, 1, 0, 0}});
    const auto with = [&](auto change) {
        return [&, change] {
            DrawParams params;
            change(params);
            drawBoxes(frame.view(), list, params);
        };
    };
    GpuMat workspace;
    Detections two;
    two.upload({{}, {}});
    const std::pair<std::function<void()>, const char*> cases[] = {
        {with([](DrawParams& params) { params.thickness = 0; }), "thickness"},
        {with([](DrawParams& params) { params.opacity = NAN; }), "opacity"},
        {with([](DrawParams& params) { params.colors.resize(65); }), "colors"},
        {with([](DrawParams& params) { params.colors = {Scalar(300)}; }), "colors"},
        {with([](DrawParams& params) { params.onlyClasses = {-1}; }), "onlyClasses"},
        {[&] { drawBoxes(frame.view(), two); }, "2 lists of detections for 1 frames"},
        {[&] {
             drawBoxes(std::vector{frame.view(), frame.view()}, two);
         },
         "overlaps"},
        {[&] { drawBoxes(GpuMat(), list); }, "empty"},
        {[&] { drawBoxes(GpuMat(9, 9, CV_32FC3), list); }, "CV_32FC3"},
        {[&] { drawBoxes(yuvView(PIXEL_YUY2, GpuMat(8, 8, CV_8UC2)), list); }, "4:2:2"},
        {[&] { drawKeypoints(frame.view(), list); }, "no keypoints"},
        {[&] { drawMasks(frame.view(), list, BoxMasks()); }, "masks of 0 images"},
        {[&] { blurBoxes(frame.view(), list, workspace, {0}); }, "cells"},
        {[] { Labels({"a"}, 2); }, "height"}};
    for (const auto& [call, cause] : cases)
        EXPECT_TRUE(refuses(call, cause));
    EXPECT_TRUE(frame.untouched());
}

} // namespace
