// SPDX-License-Identifier: Apache-2.0
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/scenes.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/warpcv/optflow.hpp>

namespace {

using namespace cv;
using namespace support;
using warpcv::BroxOpticalFlow;
using warpcv::DenseOpticalFlow;
using warpcv::DensePyrLKOpticalFlow;
using warpcv::FarnebackOpticalFlow;
using warpcv::OpticalFlowDual_TVL1;

Mat flowOf(DenseOpticalFlow& method, const MovingPair& pair, const Mat& guess = {})
{
    cuda::GpuMat flow;
    if (!guess.empty())
        flow.upload(guess);
    method.calc(pair.first, pair.second, flow);
    return Mat(flow);
}

struct FlowMethod {
    const char* name;
    std::function<Ptr<DenseOpticalFlow>()> create;
};

std::ostream& operator<<(std::ostream& out, const FlowMethod& method)
{
    return out << method.name;
}

class DenseFlow : public testing::TestWithParam<FlowMethod> {
protected:
    RNG random{8};
    const Ptr<DenseOpticalFlow> method = GetParam().create();
};

TEST_P(DenseFlow, FindsAKnownMotion)
{
    const MovingPair pair(randomTexture(random, {131, 97}), {2.3F, -1.4F}, 0.005F);
    EXPECT_LT(pair.errorOf(flowOf(*method, pair)), 0.12);
}

TEST_P(DenseFlow, TinyAndFlatImagesHaveAFiniteFlow)
{
    for (const Size size : {Size(1, 1), Size(2, 9), Size(70, 1), Size(17, 16)}) {
        const MovingPair pair(randomImage(random, size, CV_8U), {1, 0});
        EXPECT_TRUE(checkRange(flowOf(*method, pair))) << size;
    }
    EXPECT_LT(norm(flowOf(*method, MovingPair(Mat1b(30, 40, 77), {})), NORM_INF), 1e-3);
}

TEST_P(DenseFlow, RefusesFramesThatDiffer)
{
    Mat flow;
    EXPECT_TRUE(refuses([&] { method->calc(Mat1b(8, 8), Mat1b(8, 9), flow); }, "I1"));
    EXPECT_TRUE(refuses([&] { method->calc(Mat1b(8, 8), Mat1f(8, 8), flow); }, "I1"));
    EXPECT_TRUE(flow.empty());
}

const FlowMethod kFlowMethods[] = {
    {"LucasKanade",
     [] {
         return DensePyrLKOpticalFlow::create({13, 13}, 2, 10);
     }},
    {"LucasKanadeOblong",
     [] {
         return DensePyrLKOpticalFlow::create({22, 9}, 1, 10);
     }},
    {"Farneback", [] { return FarnebackOpticalFlow::create(); }},
    {"FarnebackFast",
     [] { return FarnebackOpticalFlow::create(2, 0.5, true, 21, 3, 7, 1.5, 256); }},
    {"FarnebackWide", [] { return FarnebackOpticalFlow::create(3, 0.8, false, 33, 3); }},
    {"Tvl1", [] { return OpticalFlowDual_TVL1::create(0.25, 0.15, 0.3, 4, 3, 0.01, 30, 0.6); }},
    {"Tvl1Lighting",
     [] { return OpticalFlowDual_TVL1::create(0.25, 0.15, 0.3, 4, 3, 0, 25, 0.6, 0.1); }},
    {"Brox", [] { return BroxOpticalFlow::create(0.197, 50, 0.7, 3, 150, 7); }}};
INSTANTIATE_TEST_SUITE_P(Methods, DenseFlow, testing::ValuesIn(kFlowMethods),
                         testing::PrintToStringParamName());

TEST(DenseFlows, StartFromAGuess)
{
    RNG random(9);
    const MovingPair pair(randomTexture(random, {150, 100}), {30, 0});
    const Ptr<DenseOpticalFlow> methods[] = {
        DensePyrLKOpticalFlow::create({13, 13}, 0, 10, true),
        OpticalFlowDual_TVL1::create(0.25, 0.15, 0.3, 1, 2, 0.01, 10, 0.8, 0, true),
        FarnebackOpticalFlow::create(0, 0.5, false, 13, 3, 5, 1.1, 4)};
    for (const auto& method : methods) {
        EXPECT_LT(pair.errorOf(flowOf(*method, pair, pair.flow), 45), 0.05);
        EXPECT_TRUE(refuses([&] { flowOf(*method, pair); }, "first guess"));

        // A wild guess may spoil the flow, but the call must stay inside its memory.
        Mat2f wild = pair.flow.clone();
        wild(5, 5) = {NAN, 1e30F};
        wild(50, 70) = {-INFINITY, -3e9F};
        EXPECT_EQ(flowOf(*method, pair, wild).size(), wild.size());
    }
}

TEST(DenseFlows, Tvl1KeepsItsScalesAfterASmallPair)
{
    RNG random(10);
    const auto method = OpticalFlowDual_TVL1::create();
    flowOf(*method, MovingPair(randomTexture(random, {20, 20}), {1, 0}));
    EXPECT_EQ(method->getNumScales(), 5);
}

TEST(DenseFlows, LucasKanadesSumsDoNotOverflow)
{
    RNG random(11);
    Mat blocks;
    resize(randomSpeckles(random, {30, 25}, 0.5) != 0, blocks, {}, 4, 4, INTER_NEAREST);
    const MovingPair pair(blocks, {1, 0});
    EXPECT_LT(pair.errorOf(flowOf(*DensePyrLKOpticalFlow::create({31, 31}, 0), pair)), 0.05);
}

TEST(DenseFlows, FloatFramesGiveTheFlowOfBytes)
{
    RNG random(12);
    const MovingPair pair(randomTexture(random, {64, 48}), {1, 0.5F});
    const std::pair<Ptr<DenseOpticalFlow>, double> methods[] = {
        {FarnebackOpticalFlow::create(), 1},
        {OpticalFlowDual_TVL1::create(0.25, 0.15, 0.3, 2, 2, 0, 10), 1.0 / 255},
        {BroxOpticalFlow::create(0.197, 50, 0.5, 2, 150, 5), 1.0 / 255}};
    for (const auto& [method, scale] : methods) {
        MovingPair floats = pair;
        pair.first.convertTo(floats.first, CV_32F, scale);
        pair.second.convertTo(floats.second, CV_32F, scale);
        EXPECT_TRUE(within(flowOf(*method, floats), flowOf(*method, pair), 0.02));
    }
}

TEST(DenseFlows, RefuseBadSettings)
{
    const MovingPair pair(Mat1b(20, 20, 1), {});
    const auto refusing = [&](const Ptr<DenseOpticalFlow>& method, const char* cause) {
        return refuses([&] { flowOf(*method, pair); }, cause);
    };
    EXPECT_TRUE(refusing(DensePyrLKOpticalFlow::create({53, 13}), "winSize"));
    EXPECT_TRUE(refusing(FarnebackOpticalFlow::create(3, 0.8, true), "fastPyramids"));
    EXPECT_TRUE(refusing(OpticalFlowDual_TVL1::create(NAN), "tau"));
    EXPECT_TRUE(refusing(BroxOpticalFlow::create(0.2, 50, 1), "scale_factor"));
}

} // namespace
