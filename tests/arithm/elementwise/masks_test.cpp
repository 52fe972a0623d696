// SPDX-License-Identifier: Apache-2.0
// Outside a mask, an output keeps its values, or is 0 if it is new.
#include "arithm/elementwise/reference.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <opencv2/warpcv.hpp>

namespace {

using namespace support;
using cv::InputArray;
using cv::InputOutputArray;
using cv::Mat;
using cv::Scalar;
using cv::cuda::GpuMat;
namespace warpcv = cv::warpcv;

using Masked =
    std::function<void(InputArray a, InputArray b, InputOutputArray dst, InputArray mask)>;

#define MASKED(function, ...)                                                                      \
    []([[maybe_unused]] InputArray a, [[maybe_unused]] InputArray b, InputOutputArray dst,         \
       InputArray mask) { warpcv::function(__VA_ARGS__, mask); }

std::vector<Masked> callsThatCreate()
{
    return {MASKED(add, a, b, dst),
            MASKED(subtract, Scalar(9, 8, 7, 6), a, dst),
            MASKED(bitwise_not, a, dst),
            MASKED(bitwise_and, a, b, dst),
            MASKED(bitwise_or, a, Scalar(1, 2, 4, 8), dst),
            MASKED(copyTo, a, dst)};
}

class Masks : public testing::TestWithParam<int> {
protected:
    Mat noise(cv::Size size) { return randomImage(random, size, GetParam()); }

    /// The unmasked call's result inside `mask`, and `outside` elsewhere.
    static Mat expected(const Masked& call, const Mat& a, const Mat& b, const Mat& mask,
                        const Mat& outside)
    {
        GpuMat whole(a);
        call(GpuMat(a), GpuMat(b), whole, cv::noArray());
        Mat blended = outside.clone();
        Mat(whole).copyTo(blended, mask);
        return blended;
    }

    cv::RNG random{5};
};

TEST_P(Masks, AnyWidthOffsetAndPitch)
{
    std::vector<Masked> calls = callsThatCreate();
    calls.emplace_back(MASKED(setTo, dst, Scalar(1, -2, 3.5, 400)));
    for (int width = 1; width <= 130 && !HasFailure(); width += width < 36 ? 1 : 7) {
        const cv::Size size(width, 3);
        const Mat a = noise(size);
        const Mat b = noise(size);
        const Mat before = noise(size);
        const Mat mask = randomMask(random, size, width % 5 == 0 ? a.channels() : 1);
        const auto margins = [&] {
            return width % 3 == 0 ? Margins()
                                  : Margins{random.uniform(0, 17), random.uniform(0, 5), 0};
        };
        const GuardedImage first(a, margins());
        const GuardedImage second(b, margins());
        const GuardedImage selection(mask, margins());
        for (const Masked& call : calls) {
            const GuardedImage dst(before, margins());
            call(first.view(), second.view(), dst.view(), selection.view());
            EXPECT_TRUE(identical(Mat(dst.view()), expected(call, a, b, mask, before)))
                << "call " << &call - calls.data() << ", width " << width;
            EXPECT_TRUE(dst.guardsIntact());
        }
    }
}

TEST_P(Masks, ANewOutputIsZeroOutside)
{
    const Mat a = noise({70, 4});
    const Mat mask = randomMask(random, a.size());
    for (const Masked& call : callsThatCreate()) {
        GpuMat dst;
        call(GpuMat(a), GpuMat(a), dst, GpuMat(mask));
        EXPECT_TRUE(
            identical(Mat(dst), expected(call, a, a, mask, Mat::zeros(a.size(), a.type()))));
    }
}

TEST_P(Masks, AHostOutputKeepsItsValuesOutside)
{
    const Mat a = noise({70, 4});
    const Mat before = noise(a.size());
    const Mat mask = randomMask(random, a.size());
    for (const Masked& call : callsThatCreate()) {
        Mat dst = before.clone();
        call(a, a, dst, mask);
        EXPECT_TRUE(identical(dst, expected(call, a, a, mask, before)));
    }
}

// Writing an element's own value back would undo what another stream writes there. The emulator
// faults any access outside the mask, and the load tests try two streams.
TEST_P(Masks, NoOtherElementIsTouched)
{
    if (!backend::isEmulator())
        GTEST_SKIP() << "only the emulator sees each access";
    const Mat pixels = randomImage(cv::theRNG(), {100, 3}, GetParam());
    for (const cv::Range columns : {cv::Range(1, 2), cv::Range(3, 41), cv::Range(17, 99)}) {
        Mat mask = Mat::zeros(pixels.size(), CV_8U);
        mask.colRange(columns) = 1;
        const GpuMat dst(pixels.size(), GetParam());
        backend::confineAccess(dst.colRange(columns));
        warpcv::copyTo(pixels, dst, mask);
        EXPECT_TRUE(identical(Mat(dst.colRange(columns)), pixels.colRange(columns)));
        warpcv::subtract(pixels, pixels, dst, mask);
        EXPECT_EQ(cv::norm(Mat(dst.colRange(columns))), 0);
    }
}

TEST_P(Masks, InPlace)
{
    const Mat a = noise({70, 4});
    const Mat mask = randomMask(random, a.size());
    for (const Masked& call : callsThatCreate()) {
        GpuMat image(a);
        call(image, image, image, GpuMat(mask));
        EXPECT_TRUE(identical(Mat(image), expected(call, a, a, mask, a)));
    }
}

INSTANTIATE_TEST_SUITE_P(Types, Masks,
                         testing::Values(CV_8UC1, CV_8UC3, CV_8SC2, CV_16UC3, CV_16FC1, CV_32FC1,
                                         CV_32SC4, CV_64FC3));

} // namespace
