// SPDX-License-Identifier: Apache-2.0
#include "inference/postprocess/reference.hpp"
#include "support/blob_reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/kernel_choice.hpp"

namespace {

using cv::Mat;
using cv::Size;
using cv::cuda::GpuMat;
using namespace cv::warpcv;
using namespace support;

/// Random values that fp16 holds exactly.
Mat randomBlob(cv::RNG& random, const std::vector<int>& shape)
{
    Mat steps(shape, CV_32S);
    random.fill(steps, cv::RNG::UNIFORM, -1000, 1000);
    Mat blob;
    steps.convertTo(blob, CV_32F, 1 / 128.0);
    return blob;
}

Mat planeOf(const Mat& blob, int image, int plane)
{
    return Mat(blob.size[2], blob.size[3], CV_32F, const_cast<uchar*>(blob.ptr(image, plane)))
        .clone();
}

/// Letterboxes whose padding is a whole number of cells at a stride of 4.
std::vector<BlobTransform> letterboxes()
{
    const Image2BlobParams params = presets::ultralyticsYolo({64, 64});
    return {getBlobTransform({200, 100}, params), getBlobTransform({30, 40}, params)};
}

TEST(ImagesFromBlob, UndoTheBlobCall)
{
    cv::RNG random(1);
    for (int trial = 0; trial < 32; ++trial) {
        const int type = CV_MAKETYPE(trial < 24 ? CV_8U : CV_16U, trial % 4 + 1);
        const Size size = randomSize(random, 80);
        const std::vector<Mat> images{randomImage(random, size, type),
                                      randomImage(random, size, type)};
        Image2BlobParams params = imageNetParams(size);
        params.datalayout = pick(random, {DNN_LAYOUT_NCHW, DNN_LAYOUT_NHWC});
        params.ddepth = trial < 8 ? CV_16F : CV_32F;
        const GuardedImage view(size, type, {1, 2, 1});
        std::vector<GpuMat> results{view.view()};
        imagesFromBlob(blobFromImagesWithParams(upload(images), params), results, params,
                       CV_MAT_DEPTH(type));
        ASSERT_EQ(results.size(), 2U);
        ASSERT_TRUE(identical(Mat(view.view()), images[0]));
        ASSERT_TRUE(identical(Mat(results[1]), images[1]));
        ASSERT_TRUE(view.guardsIntact());
    }
}

TEST(ImagesFromBlob, ClampAndRoundAndReadBfloats)
{
    const Mat values = cv::Mat1f({1, 6}, {-3, 0.5, 1.5, 300, NAN, INFINITY});
    const Mat expected = cv::Mat1b({1, 6}, {0, 0, 2, 255, 0, 255});
    Mat bfloats;
    cv::extractChannel(Mat(1, 6, CV_16UC2, values.data), bfloats, 1);
    for (const Mat& row : {values, bfloats}) {
        Mat image;
        imageFromBlob(Tensor(row.reshape(1, std::vector{1, 1, 1, 6})), image);
        EXPECT_TRUE(identical(image, expected));
    }
}

TEST(ImagesFromBlob, PutAWarpedOrCroppedRegionBackAndLeaveTheRestBlack)
{
    cv::RNG random(2);
    const Mat image = randomImage(random, {50, 40}, CV_8UC3);
    const Image2BlobParams params = imageNetParams({20, 20});
    const cv::Rect box(7, 9, 20, 20);
    Mat expected = Mat::zeros(image.size(), image.type());
    image(box).copyTo(expected(box));
    for (const Regions& regions :
         {Regions(std::vector{box}), Regions(std::vector{cv::Matx23d(0, -1, 28, 1, 0, -7)})}) {
        cv::cuda::GpuMatND blob;
        blobFromRegions(GpuMat(image), regions, blob, params);
        GpuMat result;
        imagesFromBlob(blob, getRegionTransforms(image.size(), regions, params), result, params);
        EXPECT_TRUE(identical(Mat(result), expected));
    }
}

TEST(MapsFromBlob, AreThePlanesWithoutPaddingAtEachImagesSize)
{
    cv::RNG random(3);
    const std::vector<BlobTransform> transforms = letterboxes();
    for (int trial = 0; trial < 8; ++trial) {
        const int side = trial % 2 == 0 ? 64 : 16;
        const Mat blob = randomBlob(random, {2, 3, side, side});
        MapParams params;
        params.alignCorners = trial / 2 % 2 != 0;
        std::vector<GpuMat> maps;
        mapsFromBlob(Tensor(withDepth(blob, trial < 4 ? CV_32F : CV_16F)), transforms, maps,
                     params);
        for (int image = 0; image < 2; ++image) {
            Mat expected;
            for (int plane = 0; plane < 3; ++plane)
                expected.push_back(referenceMap(planeOf(blob, image, plane), transforms[image],
                                                params.alignCorners));
            ASSERT_TRUE(within(Mat(maps.at(image)), expected, 2e-4)) << trial;
        }
    }
}

TEST(MapsFromBlob, TakeThreeDimensionsLongBatchesAndMarkWhatWasCroppedOff)
{
    cv::RNG random(4);
    const Mat blob = randomBlob(random, {35, 8, 8});
    const BlobTransform transform =
        getBlobTransform({12, 8}, imageNetParams({8, 8}, DNN_PMODE_CROP_CENTER));
    MapParams params;
    params.outside = -1;
    for (const bool alignCorners : {false, true}) {
        params.alignCorners = alignCorners;
        std::vector<GpuMat> maps;
        mapsFromBlob(Tensor(blob), transform, maps, params);
        Mat expected;
        cv::copyMakeBorder(blob.row(34).clone().reshape(1, std::vector{8, 8}), expected, 0, 0, 2, 2,
                           cv::BORDER_CONSTANT, -1);
        EXPECT_TRUE(identical(Mat(maps.at(34)), expected));
    }
}

TEST(ClassMaps, HoldABestClassOfTheResizedScores)
{
    cv::RNG random(5);
    const std::vector<BlobTransform> transforms = letterboxes();
    for (const int classes : {2, 21, 300}) {
        const Mat blob = randomBlob(random, {2, classes, 16, 16});
        Mat interleaved;
        cv::transposeND(blob, {0, 2, 3, 1}, interleaved);
        MapParams params;
        params.datalayout = classes == 21 ? DNN_LAYOUT_NHWC : DNN_LAYOUT_NCHW;
        std::vector<GpuMat> maps;
        classMapsFromBlob(Tensor(classes == 21 ? interleaved : blob), transforms, maps, params);
        ASSERT_EQ(maps.at(1).type(), classes > 256 ? CV_16UC1 : CV_8UC1);
        const Mat chosen(maps[1]);
        Mat best(chosen.size(), CV_32F, cv::Scalar(-100));
        Mat ofChosen = best.clone();
        for (int c = 0; c < classes; ++c) {
            const Mat scores = referenceMap(planeOf(blob, 1, c), transforms[1]);
            best = cv::max(best, scores);
            scores.copyTo(ofChosen, chosen == c);
        }
        EXPECT_TRUE(within(ofChosen, best, 2e-4));
    }
}

TEST(ClassMaps, TakeTheFirstOfEqualScoresAndCanBeNearest)
{
    const Mat scores = cv::Mat1f({3, 2}, {NAN, 0, 4, 1, 4, 2});
    MapParams params;
    params.interpolation = cv::INTER_NEAREST;
    Mat map;
    classMapsFromBlob(Tensor(scores.reshape(1, std::vector{1, 3, 1, 2})),
                      getBlobTransform({6, 1}, imageNetParams({2, 1})), map, params);
    EXPECT_TRUE(identical(map, cv::Mat1b({1, 6}, {1, 1, 1, 2, 2, 2})));
}

TEST(UprightMaps, EqualThoseOfTheKernelForAnyProjection)
{
    cv::RNG random(9);
    for (int trial = 0; trial < 40; ++trial) {
        const Size cells = randomSize(random, trial % 4 == 0 ? 70 : 20);
        // Few values make many ties.
        Mat blob({2, pick(random, {2, 3, 4, 5, 8, 24, 25, 50}), cells.height, cells.width}, CV_32F);
        for (float& value : cv::Mat_<float>(blob))
            value = random.uniform(0, 50) == 0 ? pick<float>(random, {INFINITY, -INFINITY, NAN})
                                               : 0.3F * random.uniform(-8, 4);
        const Tensor tensor(withDepth(blob, trial % 3 == 0 ? CV_16F : CV_32F));
        const Image2BlobParams fitting = imageNetParams(cells * 4, random.uniform(0, 3));
        const auto enlarged = [&](double most) {
            const Size size(cvCeil(cells.width * random.uniform(1.1, most)),
                            cvCeil(cells.height * random.uniform(1.1, most)));
            return getBlobTransform(size, fitting);
        };
        const std::vector transforms{enlarged(trial % 4 == 0 ? 1.3 : 15),
                                     trial % 5 == 0 ? getBlobTransform(cells * 3, fitting)
                                                    : enlarged(3)};
        const MapParams params{pick(random, {0, 1, 1}), trial % 2 == 0, DNN_LAYOUT_NCHW, 77};
        const auto bothKinds = [&](const KernelChoice::Overrides& overrides) {
            const KernelChoice choice(overrides);
            std::vector<Mat> maps;
            std::vector<GpuMat> classes;
            std::vector<GpuMat> planes;
            classMapsFromBlob(tensor, transforms, classes, params);
            mapsFromBlob(tensor, transforms, planes, params);
            for (int i = 0; i < 2; ++i) {
                maps.emplace_back(classes[i]);
                cv::patchNaNs(maps.emplace_back(planes[i]), 1234);
            }
            return maps;
        };
        const std::vector<Mat> expected = bothKinds({0, false, true});
        const std::vector<Mat> maps = bothKinds({pick(random, {0, 5, 17, 32})});
        for (size_t i = 0; i < maps.size(); ++i)
            ASSERT_TRUE(identical(maps[i], expected[i])) << trial << ", " << i;
    }
}

TEST(Masks, AreTheWeightedPrototypesAboveZeroInsideEachBox)
{
    cv::RNG random(6);
    const Mat head = randomBlob(random, {2, 3, 5 + 4});
    for (int i = 0; i < 6; ++i) {
        const std::vector<float> box{16.F + 7 * i, 32, 18.5F + 9 * i, 9.F + 6 * i,
                                     0.9F - 0.125F * i};
        std::copy(box.begin(), box.end(), reinterpret_cast<float*>(head.data) + 9 * i);
    }
    DetectionParams params;
    params.layout = HEAD_ANCHORS_BY_VALUES;
    params.classes = 1;
    params.nmsThreshold = 1;
    params.scoreThreshold = 0.3;
    // The last case has more cells under a tile than shared memory holds.
    for (const auto& [size, side] :
         {std::pair{Size(320, 160), 16}, {Size(75, 100), 16}, {Size(33, 33), 64}}) {
        const Mat prototypes = randomBlob(random, {2, 4, side, side});
        const BlobTransform transform = getBlobTransform(size, presets::ultralyticsYolo({64, 64}));
        Detections detections;
        decodeDetections(Tensor(head), transform, detections, params);
        const GuardedImage masks({size.width, 3 * size.height}, CV_8U, {16, 16, 16});
        masksFromBlob(Tensor(withDepth(prototypes, CV_16F)), Tensor(head), detections, 1, 3,
                      transform, masks.view(), params);
        const std::vector<Detection> found = detections.download()[1];
        ASSERT_EQ(found.size(), 2U);
        Mat logits = Mat(3 * size.height, size.width, CV_32F, cv::Scalar(-1));
        for (int slot = 0; slot < 2; ++slot) {
            const Detection& one = found[slot];
            Mat cells = Mat::zeros(side, side, CV_32F);
            for (int k = 0; k < 4; ++k)
                cells += planeOf(prototypes, 1, k) * head.at<float>(1, one.anchor, 5 + k);
            const cv::Rect box(cv::Point(cvCeil(one.x), cvCeil(one.y)),
                               cv::Point(cvCeil(one.x + one.width), cvCeil(one.y + one.height)));
            referenceMap(cells, transform)(box).copyTo(
                logits(box + cv::Point(0, slot * size.height)));
        }
        EXPECT_GT(cv::countNonZero(logits > 0), 50);
        EXPECT_EQ(cv::countNonZero((Mat(masks.view()) != (logits > 0)) & (cv::abs(logits) > 1e-3)),
                  0);
        EXPECT_TRUE(masks.guardsIntact());
    }
}

TEST(MapsFromBlob, BadArgumentsAreRefusedAndNothingIsWritten)
{
    cv::RNG random(7);
    const Tensor blob(randomBlob(random, {1, 5, 4, 4}));
    const GuardedImage map({4, 4}, CV_8U);
    const auto expectRefused = [&](const Transforms& transforms, const MapParams& params,
                                   const char* cause) {
        EXPECT_TRUE(
            refuses([&] { classMapsFromBlob(blob, transforms, map.view(), params); }, cause));
    };
    const BlobTransform turned = getRegionTransforms(
        {4, 4}, std::vector{cv::Matx23d(0, -1, 3, 1, 0, 0)}, imageNetParams({4, 4}))[0];
    expectRefused(BlobTransform{}, {}, "malformed");
    expectRefused(letterboxes(), {}, "2 transforms");
    expectRefused(letterboxes()[0], {}, "does not fit");
    expectRefused(Transforms::inDeviceMemory(&turned, 1), {}, "device memory");
    expectRefused(turned, {cv::INTER_LINEAR, true}, "rotates");
    expectRefused({}, {cv::INTER_CUBIC}, "interpolation is 2");
    expectRefused({}, {cv::INTER_LINEAR, false, DNN_LAYOUT_NCHW, 256}, "outside is 256");
    EXPECT_TRUE(refuses([&] { imageFromBlob(blob, map.view()); }, "5 channels"));
    const BlobView inMap(map.view().data, {1, 2, 2});
    EXPECT_TRUE(
        refuses([&] { imageFromBlob(inMap, map.view(), {cv::Scalar()}); }, "scalefactor 0"));
    EXPECT_TRUE(
        refuses([&] { imageFromBlob(inMap, map.view()(cv::Rect(0, 0, 2, 2))); }, "overlaps"));
    EXPECT_TRUE(refuses(
        [&] {
            imageFromBlob(BlobView(inMap.data, {2, 1, 1}), map.view());
        },
        "2 images"));
    EXPECT_TRUE(refuses([&] { imageFromBlob(cv::cuda::GpuMatND(), map.view()); }, "empty"));
    EXPECT_TRUE(
        refuses([&] { masksFromBlob(blob, blob, {}, 0, 1, turned, map.view()); }, "0 images"));
    EXPECT_TRUE(map.untouched());
}

TEST(MapsFromBlob, EachIsOneLaunch)
{
    cv::RNG random(8);
    const Tensor blob(randomBlob(random, {2, 3, 16, 16}));
    const Tensor head(randomBlob(random, {2, 8, 5}));
    const std::vector<BlobTransform> transforms = letterboxes();
    Detections detections;
    decodeDetections(head, transforms, detections);
    cv::cuda::Stream stream;
    std::vector<GpuMat> outputs;
    GpuMat masks;
    const std::function<void()> calls[] = {
        [&] { imagesFromBlob(blob, transforms, outputs, {}, CV_8U, stream); },
        [&] { classMapsFromBlob(blob, transforms, outputs, {}, stream); },
        [&] { mapsFromBlob(blob, transforms, outputs, {}, stream); },
        [&] { masksFromBlob(blob, head, detections, 0, 2, transforms[0], masks, {}, stream); }};
    for (const auto& call : calls) {
        call();
        EXPECT_TRUE(onlyLaunchesOnce(stream, call));
    }
}

} // namespace
