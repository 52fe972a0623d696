// SPDX-License-Identifier: Apache-2.0
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/kernel_choice.hpp"
#include "warping/reference.hpp"

#include <opencv2/warpcv.hpp>

namespace {

using namespace support;
using cv::Mat;
using cv::Size;
using cv::cuda::GpuMat;
namespace warpcv = cv::warpcv;

constexpr int kCpu = warpcv::INTER_MATCH_CPU;
constexpr int kStockModes[] = {cv::INTER_NEAREST, cv::INTER_LINEAR, cv::INTER_CUBIC, cv::INTER_AREA,
                               cv::INTER_LANCZOS4};

Mat resized(const Mat& src, Size size, int flags, double fx = 0, double fy = 0)
{
    GpuMat dst;
    warpcv::resize(GpuMat(src), dst, size, fx, fy, flags);
    return Mat(dst);
}

class Resize : public testing::TestWithParam<int> {
protected:
    struct Case {
        Mat src;
        Size size; ///< If empty, it is computed from the factors.
        double fx, fy;
    };

    /// Half the cases have scale factors, among them the ratios that the CPU treats specially.
    Case randomCase(int round, int depth)
    {
        const Mat src = randomImage(random, randomSize(random, 90) + Size(3, 3),
                                    CV_MAKETYPE(depth, round % 4 + 1));
        if (round / 4 % 2 == 0)
            return {src, randomSize(random, 110), 0, 0};
        const double fx = pick(random, {0.5, 0.5, 0.25, 1 / 3.0, 0.33, 1.0, 2.0, 1.7});
        return {src, {}, fx, pick(random, {fx, fx, 0.5, 1.25})};
    }

    static std::string describe(const Case& c)
    {
        return cv::format("%dx%d %s to %dx%d, by %g and %g", c.src.cols, c.src.rows,
                          cv::typeToString(c.src.type()).c_str(), c.size.width, c.size.height, c.fx,
                          c.fy);
    }

    cv::RNG random{31};
};

class ResizeAsStock : public Resize {};
class ResizeAsCpu : public Resize {};

TEST_P(ResizeAsStock, EqualsTheReferenceOnEveryType)
{
    for (const int depth : {CV_8U, CV_16U, CV_16S, CV_16F, CV_32F}) {
        for (int round = 0; round < 16; ++round) {
            const Case c = randomCase(round, depth);
            const Mat result = resized(c.src, c.size, GetParam(), c.fx, c.fy);
            EXPECT_TRUE(withinRounding(
                result, referenceResize(c.src, result.size(), GetParam(), c.fx, c.fy)))
                << describe(c);
        }
    }
}

TEST_P(ResizeAsCpu, EqualsItExactlyOnBytes)
{
    for (int round = 0; round < 64; ++round) {
        const Case c = randomCase(round, CV_8U);
        const KernelChoice choice(
            KernelChoice::kEvery[round / 8 % std::size(KernelChoice::kEvery)]);
        EXPECT_TRUE(identical(resized(c.src, c.size, GetParam() | kCpu, c.fx, c.fy),
                              cpuResize(c.src, c.size, GetParam(), c.fx, c.fy)))
            << describe(c);
    }
}

TEST_P(ResizeAsCpu, EqualsItOnWiderElements)
{
    // The CPU sums the ends of a row in another order than the rest.
    const bool orderVaries = GetParam() == cv::INTER_CUBIC || GetParam() == cv::INTER_LANCZOS4;
    for (const int depth : {CV_16U, CV_16S, CV_16F, CV_32F}) {
        const auto agrees = orderVaries || depth >= CV_32F ? withinRounding : identical;
        for (int round = 0; round < 16; ++round) {
            const Case c = randomCase(round, depth);
            EXPECT_TRUE(agrees(resized(c.src, c.size, GetParam() | kCpu, c.fx, c.fy),
                               cpuResize(c.src, c.size, GetParam(), c.fx, c.fy)))
                << describe(c);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Modes, ResizeAsStock, testing::ValuesIn(kStockModes));
INSTANTIATE_TEST_SUITE_P(Modes, ResizeAsCpu, testing::Range(0, cv::INTER_NEAREST_EXACT + 1));

TEST(ResizeCall, TheExactModesNeedNoFlag)
{
    const Mat src = randomImage(cv::theRNG(), {37, 23}, CV_8UC3);
    for (const int mode : {cv::INTER_LINEAR_EXACT, cv::INTER_NEAREST_EXACT})
        EXPECT_TRUE(identical(resized(src, {16, 50}, mode), cpuResize(src, {16, 50}, mode)));
}

TEST(ResizeCall, TheSameSizeCopiesAnyTypeEvenOntoItself)
{
    const Mat src = randomImage(cv::theRNG(), {9, 5}, CV_8UC(7));
    EXPECT_TRUE(identical(resized(src, {}, cv::INTER_CUBIC, 1.01, 1.01), src));
    GpuMat both(src);
    warpcv::resize(both, both, both.size());
    EXPECT_TRUE(identical(Mat(both), src));
}

TEST(ResizeCall, NearestMovesDoubles)
{
    const Mat src = randomImage(cv::theRNG(), {19, 5}, CV_64FC3);
    EXPECT_TRUE(identical(resized(src, {7, 9}, cv::INTER_NEAREST | kCpu),
                          cpuResize(src, {7, 9}, cv::INTER_NEAREST)));
}

TEST(ResizeCall, AnAreaCutOffByTheEdgeIsNotDarkened)
{
    const Mat flat(7, 7, CV_8U, cv::Scalar(200));
    EXPECT_TRUE(
        identical(resized(flat, {}, cv::INTER_AREA, 0.5, 0.5), Mat(4, 4, CV_8U, cv::Scalar(200))));
}

TEST(ResizeCall, OutputsAreCreatedAsByStock)
{
    const Mat src = randomImage(cv::theRNG(), {20, 10}, CV_8UC3);
    const Mat expected = referenceResize(src, {5, 4}, cv::INTER_NEAREST);
    GpuMat both(src);
    warpcv::resize(both, both, {5, 4}, 0, 0, cv::INTER_NEAREST);
    EXPECT_TRUE(identical(Mat(both), expected));

    const GpuMat canvas(src);
    GpuMat view = canvas(cv::Rect(0, 0, 3, 3));
    warpcv::resize(canvas, view, {5, 4}, 0, 0, cv::INTER_NEAREST);
    EXPECT_TRUE(identical(Mat(view), expected));
    EXPECT_TRUE(identical(Mat(canvas), src));

    cv::cuda::Stream stream;
    Mat host;
    warpcv::resize(src, host, {5, 4}, 0, 0, cv::INTER_NEAREST, stream);
    EXPECT_TRUE(identical(host, expected));

    cv::cuda::HostMem pinned;
    warpcv::resize(cv::cuda::HostMem(src), pinned, {5, 4}, 0, 0, cv::INTER_NEAREST, stream);
    EXPECT_TRUE(identical(pinned.createMatHeader(), expected));
}

TEST(ResizeCall, BadArgumentsLeaveTheOutputAlone)
{
    const GpuMat src(8, 8, CV_8U);
    GpuMat dst(3, 3, CV_8U);
    const uchar* memory = dst.data;
    const auto refused = [&](Size size, double factor, int flags, const char* cause) {
        return refuses([&] { warpcv::resize(src, dst, size, factor, factor, flags); }, cause);
    };
    EXPECT_TRUE(refused({}, 0, cv::INTER_LINEAR, "fx and fy"));
    EXPECT_TRUE(refused({}, NAN, cv::INTER_LINEAR, "fx and fy"));
    EXPECT_TRUE(refused({}, 0.01, cv::INTER_LINEAR, "positive"));
    EXPECT_TRUE(refused({}, INFINITY, cv::INTER_LINEAR, "overflows"));
    EXPECT_TRUE(refused({INT_MAX, 1}, 0, cv::INTER_LINEAR, "overflows"));
    EXPECT_TRUE(refused({4, 4}, 0, 7, "interpolation"));
    EXPECT_EQ(dst.data, memory);
}

// Bugs that users have reported in other libraries.

TEST(ResizeFaults, TheHalfPixelShiftIsAChoice)
{
    const Mat row(cv::Matx<uchar, 1, 4>(0, 100, 200, 240));
    EXPECT_TRUE(
        identical(resized(row, {2, 1}, cv::INTER_LINEAR), Mat(cv::Matx<uchar, 1, 2>(0, 200))));
    EXPECT_TRUE(identical(resized(row, {2, 1}, cv::INTER_LINEAR | kCpu),
                          Mat(cv::Matx<uchar, 1, 2>(50, 220))));
}

TEST(ResizeFaults, NearestPicksTheCpusPixelForEveryPairOfWidths)
{
    const auto agrees = [](int from, int to) {
        cv::Mat_<ushort> ramp(1, from);
        for (int x = 0; x < from; ++x)
            ramp(x) = x;
        return identical(resized(ramp, {to, 1}, cv::INTER_NEAREST | kCpu),
                         cpuResize(ramp, {to, 1}, cv::INTER_NEAREST));
    };
    for (int pair = 0; pair < 64 * 64; ++pair)
        ASSERT_TRUE(agrees(pair / 64 + 1, pair % 64 + 1)) << pair;
    EXPECT_TRUE(agrees(500, 480));
}

TEST(ResizeFaults, EveryKernelGivesTheSameBytesAtStrongReductions)
{
    const Mat src = randomImage(cv::theRNG(), {128, 96}, CV_8UC3);
    for (const Size size : {Size(64, 48), Size(77, 50), Size(32, 24), Size(31, 24), Size(30, 22),
                            Size(8, 6), Size(1, 1)}) {
        for (const int mode : kStockModes) {
            const Mat planned = resized(src, size, mode);
            EXPECT_TRUE(withinRounding(planned, referenceResize(src, size, mode))) << size << mode;
            for (const auto& overrides : KernelChoice::kEvery) {
                const KernelChoice choice(overrides);
                EXPECT_TRUE(identical(resized(src, size, mode), planned)) << size << mode << choice;
            }
        }
    }
}

TEST(ResizeFaults, NoAntialiasingAndNoRoundedScale)
{
    cv::Mat_<uchar> board(64, 64);
    board.forEach([](uchar& value, const int* at) { value = (at[0] + at[1]) % 2 * 255; });
    EXPECT_TRUE(identical(resized(board, {21, 21}, cv::INTER_LINEAR | kCpu),
                          cpuResize(board, {21, 21}, cv::INTER_LINEAR)));
    const Mat src = randomImage(cv::theRNG(), {101, 75}, CV_8U);
    EXPECT_TRUE(identical(resized(src, {}, cv::INTER_LINEAR | kCpu, 0.33, 0.33),
                          cpuResize(src, {}, cv::INTER_LINEAR, 0.33, 0.33)));
    EXPECT_TRUE(withinRounding(resized(src, {}, cv::INTER_LINEAR, 0.33, 0.33),
                               referenceResize(src, {33, 25}, cv::INTER_LINEAR, 0.33, 0.33)));
}

TEST(ResizeFaults, APackedSourceEqualsAPitchedOneOnBothStreams)
{
    const Mat src = randomImage(cv::theRNG(), {10, 10}, CV_8U);
    GpuMat packed = cv::cuda::createContinuous(src.size(), src.type());
    packed.upload(src);
    for (cv::cuda::Stream stream : {cv::cuda::Stream::Null(), cv::cuda::Stream()}) {
        GpuMat dst;
        warpcv::resize(packed, dst, {20, 20}, 0, 0, cv::INTER_LINEAR, stream);
        stream.waitForCompletion();
        EXPECT_TRUE(identical(Mat(dst), resized(src, {20, 20}, cv::INTER_LINEAR)));
    }
}

TEST(ResizeByArea, StrongShrinksGiveWhatTheOtherKernelsDo)
{
    cv::RNG random(2);
    for (const int type : {CV_8UC1, CV_8UC3, CV_16UC2, CV_16SC1, CV_16FC3, CV_32FC4}) {
        const Mat src = support::randomImage(random, {701, 402}, type);
        for (const cv::Size size : {cv::Size(1, 1), cv::Size(2, 3), cv::Size(40, 31),
                                    cv::Size(600, 2), cv::Size(3, 300)}) {
            for (const int flags :
                 {int{cv::INTER_AREA}, cv::INTER_AREA | cv::warpcv::INTER_MATCH_CPU}) {
                const Mat planned = resized(src, size, flags);
                const KernelChoice choice(KernelChoice::kNotLight);
                EXPECT_TRUE(identical(planned, resized(src, size, flags)))
                    << cv::typeToString(type) << " to " << size << " with flags " << flags;
            }
        }
    }
}

TEST(ResizeByArea, AThreadForEachPixelGivesWhatTheTilesDo)
{
    cv::RNG random(3);
    for (const int depth : {CV_8U, CV_16U, CV_16S, CV_16F, CV_32F}) {
        for (int round = 0; round < 12; ++round) {
            const cv::Size size = support::randomSize(random, 40);
            const cv::Size from(size.width * random.uniform(11, 120) / 10 + 1,
                                size.height * random.uniform(11, 120) / 10 + 1);
            const int type = CV_MAKETYPE(depth, support::pick(random, {1, 3, 4}));
            const GpuMat src =
                support::uploadAsRoi(random, support::randomImage(random, from, type));
            const auto resizedWith = [&](bool staged) {
                const KernelChoice choice({0, staged});
                Mat result;
                cv::warpcv::resize(src, result, size, 0, 0, cv::INTER_AREA);
                return result;
            };
            EXPECT_TRUE(identical(resizedWith(false), resizedWith(true)))
                << cv::typeToString(type) << from << size;
        }
    }
}

// The blocks' sums are too large for a float to hold exactly, so the order of additions matters.
TEST(ResizeOfLargeBlocks, EqualsTheCpus)
{
    cv::RNG random(1);
    for (const int type : {CV_16UC1, CV_16SC3, CV_8UC3}) {
        const cv::Mat noise = support::randomImage(random, {1200, 965}, type);
        for (const cv::Mat& src :
             {noise, cv::Mat(cv::abs(noise) / 16 +
                             cv::Scalar::all(CV_MAT_DEPTH(type) == CV_8U ? 239 : 28000))}) {
            for (const double factor : {17, 20, 240, 300}) {
                cv::Mat actual;
                cv::Mat expected;
                cv::warpcv::resize(src, actual, {}, 1 / factor, 1 / factor,
                                   cv::INTER_AREA | cv::warpcv::INTER_MATCH_CPU);
                cv::resize(src, expected, {}, 1 / factor, 1 / factor, cv::INTER_AREA);
                EXPECT_TRUE(support::identical(actual, expected))
                    << cv::typeToString(type) << " by " << factor;
            }
        }
    }
}

} // namespace
