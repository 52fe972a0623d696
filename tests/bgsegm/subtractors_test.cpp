// SPDX-License-Identifier: Apache-2.0
#include "bgsegm/reference.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/scenes.hpp"

#include <cuda_runtime_api.h>
#include <opencv2/warpcv/bgsegm.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

Mat maskOf(BackgroundSubtractor& subtractor, const Mat& frame, double rate = -1)
{
    Mat mask;
    subtractor.apply(frame, mask, rate);
    return mask;
}

Mat backgroundOf(const BackgroundSubtractor& subtractor)
{
    Mat image;
    subtractor.getBackgroundImage(image);
    return image;
}

struct FirstMethod {
    using Settings = warpcv::detail::MogSettings;
    static auto create() { return warpcv::createBackgroundSubtractorMOG(); }
    static Settings& settingsOf(ReferenceSubtractor& reference) { return reference.mog; }
};

struct SecondMethod {
    using Settings = warpcv::detail::Mog2Settings;
    static auto create() { return warpcv::createBackgroundSubtractorMOG2(); }
    static Settings& settingsOf(ReferenceSubtractor& reference) { return reference.mog2; }
};

template <class Method>
class Subtractors : public testing::Test {
protected:
    std::vector<Mat> videoWith(int channels, int frames)
    {
        return videoOf(random, randomScene(random, {45, 31}, channels), frames);
    }

    /// Shows the frames to both.
    void expectTheSame(const std::vector<Mat>& video, double rate = -1)
    {
        for (const Mat& frame : video)
            ASSERT_TRUE(identical(maskOf(*subtractor, frame, rate), reference.apply(frame, rate)));
        EXPECT_TRUE(identical(backgroundOf(*subtractor), reference.background()));
    }

    void forgetReference() { reference = ReferenceSubtractor(Method::settingsOf(reference)); }

    RNG random{26};
    decltype(Method::create()) subtractor = Method::create();
    ReferenceSubtractor reference{typename Method::Settings()};
};

using BothMethods = testing::Types<FirstMethod, SecondMethod>;
TYPED_TEST_SUITE(Subtractors, BothMethods);

TYPED_TEST(Subtractors, EachTypeOfRandomVideoStartsAModelThatEqualsTheReference)
{
    for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4, CV_8UC2, CV_16UC1, CV_32FC3}) {
        std::vector<Mat> video = this->videoWith(CV_MAT_CN(type), 30);
        for (Mat& frame : video)
            frame.convertTo(frame, type, 1.01);
        this->forgetReference();
        this->expectTheSame(video);
        this->expectTheSame(video, 0.2);
    }
}

TYPED_TEST(Subtractors, PixelsThatJumpAmongManyColoursEqualTheReference)
{
    // The modes keep changing places, fading and being replaced.
    std::vector<Mat> video(150);
    for (Mat& frame : video)
        frame = randomImage(this->random, {48, 8}, CV_8U).reshape(3) > 180;
    for (const double rate : {-1.0, 0.05, 0.6, 0.99})
        this->expectTheSame(video, rate);
}

TYPED_TEST(Subtractors, FindAnObjectAndTheSceneBehindIt)
{
    const Mat3b scene(20, 30, {40, 90, 20});
    for (int i = 0; i < 30; ++i)
        maskOf(*this->subtractor, scene);
    Mat3b frame = scene.clone();
    Mat1b expected(scene.size(), 0);
    frame({4, 5, 9, 7}) = Vec3b(250, 240, 255);
    expected({4, 5, 9, 7}) = 255;
    EXPECT_TRUE(identical(maskOf(*this->subtractor, frame), expected));
    EXPECT_TRUE(identical(backgroundOf(*this->subtractor), scene));
}

TYPED_TEST(Subtractors, SettingsApplyFromTheNextFrame)
{
    const std::vector<Mat> video = this->videoWith(3, 15);
    auto& settings = TypeParam::settingsOf(this->reference);
    for (const int modes : {2, 7, 1, 32, 3}) {
        this->subtractor->setNMixtures(settings.nmixtures = modes);
        this->subtractor->setHistory(settings.history = 4 + 3 * modes);
        this->subtractor->setBackgroundRatio(settings.backgroundRatio =
                                                 0.5F + 0.01F * static_cast<float>(modes));
        this->expectTheSame(video);
    }
}

TYPED_TEST(Subtractors, ARateOfZeroLearnsNothing)
{
    const std::vector<Mat> video = this->videoWith(3, 20);
    this->expectTheSame(video, 0.1);
    const Mat other = 255 - video[0];
    const Mat mask = maskOf(*this->subtractor, other, 0);
    EXPECT_GT(countNonZero(mask), 0);
    EXPECT_TRUE(identical(maskOf(*this->subtractor, other, 0), mask));
    // The last frame's still parts are background, as they were when it was learnt.
    const Mat still = ReferenceSubtractor(this->reference).apply(video.back(), 1e-9) == 0;
    EXPECT_GT(mean(maskOf(*this->subtractor, video.back(), 0) == 0, still)[0], 250);
    this->expectTheSame(video, 0.1);
}

TYPED_TEST(Subtractors, ARateOfOneStartsAgain)
{
    this->expectTheSame(this->videoWith(1, 10));
    const std::vector<Mat> video = this->videoWith(1, 10);
    this->forgetReference();
    EXPECT_TRUE(identical(maskOf(*this->subtractor, video[0], 1), this->reference.apply(video[0])));
    this->expectTheSame(video);
}

TEST(Subtractors, AKnownForegroundIsMarkedAndNotLearnt)
{
    warpcv::detail::BackgroundModel<warpcv::detail::Mog2Settings> model;
    const Mat1b scene(9, 40, 50);
    Mat1b known(scene.size(), 0);
    known.colRange(0, 13) = 1;
    Mat mask;
    model.apply(scene, noArray(), mask, -1, cuda::Stream::Null());
    for (int i = 0; i < 30; ++i)
        model.apply(scene + 100, known, mask, 0.3, cuda::Stream::Null());
    EXPECT_TRUE(identical(mask, known * 255));
    Mat background;
    model.getBackgroundImage(background, cuda::Stream::Null());
    EXPECT_TRUE(identical(background, scene + (1 - known) * 100));
    EXPECT_TRUE(refuses([&] { model.apply(scene, known.t(), mask, -1, cuda::Stream::Null()); },
                        "knownForegroundMask"));
}

TYPED_TEST(Subtractors, ErrorsLeaveTheModelAsItWas)
{
    auto& subtractor = *this->subtractor;
    EXPECT_TRUE(refuses([&] { backgroundOf(subtractor); }, "no background yet"));
    const std::vector<Mat> video = this->videoWith(3, 8);
    this->expectTheSame(video);
    EXPECT_TRUE(refuses([&] { maskOf(subtractor, Mat()); }, "image"));
    EXPECT_TRUE(refuses([&] { maskOf(subtractor, Mat1d(5, 5), 1); }, "image"));
    EXPECT_TRUE(refuses([&] { maskOf(subtractor, video[0], NAN); }, "learningRate"));
    const GpuMat misfit(3, 3, CV_8U);
    EXPECT_ANY_THROW(subtractor.apply(Mat1b(5, 5), misfit, 1));
    subtractor.setNMixtures(33);
    EXPECT_TRUE(refuses([&] { maskOf(subtractor, video[0]); }, "nmixtures"));
    subtractor.setNMixtures(5);
    this->expectTheSame(video);
}

TYPED_TEST(Subtractors, EachReplayOfAGraphIsAFrame)
{
    const std::vector<Mat> video = this->videoWith(3, 12);
    GpuMat frame(video[0].size(), video[0].type());
    GpuMat mask(frame.size(), CV_8U);
    cuda::Stream stream(cudaStreamNonBlocking);
    const auto graph =
        backend::capture(stream, [&] { this->subtractor->apply(frame, mask, -1, stream); });
    if (!graph)
        GTEST_SKIP() << "graphs need a GPU";
    EXPECT_EQ(graph->nodes, 1);
    for (const Mat& next : video) {
        frame.upload(next, stream);
        graph->replay();
        stream.waitForCompletion();
        ASSERT_TRUE(identical(Mat(mask), this->reference.apply(next)));
    }
}

TEST(Subtractors, Mog2sVariancesAreRightFromTheStartAndCanChange)
{
    const auto subtractor = warpcv::createBackgroundSubtractorMOG2();
    EXPECT_EQ(subtractor->getVarMin(), 4);
    EXPECT_EQ(subtractor->getVarMax(), 75);
    const Mat1b scene(4, 4, 100);
    for (int i = 0; i < 30; ++i)
        maskOf(*subtractor, scene);
    // The variance has fallen to 4, so this is 25 variances away.
    EXPECT_EQ(countNonZero(maskOf(*subtractor, scene + 10, 0)), 16);
    subtractor->setVarThreshold(26);
    EXPECT_EQ(countNonZero(maskOf(*subtractor, scene + 10, 0)), 0);
    subtractor->setVarMax(2);
    EXPECT_EQ(subtractor->getVarMax(), 4);
}

TEST(Subtractors, Mog2MarksShadows)
{
    const auto subtractor = warpcv::createBackgroundSubtractorMOG2();
    const Mat3b scene(3, 5, {200, 100, 150});
    for (int i = 0; i < 10; ++i)
        maskOf(*subtractor, scene);
    EXPECT_TRUE(identical(maskOf(*subtractor, scene * 0.7, 0), Mat1b(3, 5, 127)));
    subtractor->setShadowValue(9);
    EXPECT_TRUE(identical(maskOf(*subtractor, scene * 0.7, 0), Mat1b(3, 5, 9)));
    subtractor->setDetectShadows(false);
    EXPECT_TRUE(identical(maskOf(*subtractor, scene * 0.7, 0), Mat1b(3, 5, 255)));
}

} // namespace
