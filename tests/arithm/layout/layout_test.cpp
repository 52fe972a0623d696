// SPDX-License-Identifier: Apache-2.0
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <opencv2/warpcv.hpp>

#include <climits>

namespace {

using namespace support;
using cv::Mat;
using cv::Size;
using cv::cuda::GpuMat;
namespace warpcv = cv::warpcv;

/// The parameters are a depth, one for each element size, and a number of channels.
class Layout : public testing::TestWithParam<std::tuple<int, int>> {
protected:
    Mat noise(Size size)
    {
        return randomImage(random, size,
                           CV_MAKETYPE(std::get<0>(GetParam()), std::get<1>(GetParam())));
    }

    /// Checks that `call` makes `expected` from `image`, with ordinary images and unaligned views.
    template <class Call>
    void expect(const Mat& image, const Mat& expected, Call call)
    {
        GpuMat created;
        call(GpuMat(image), created);
        EXPECT_TRUE(identical(Mat(created), expected)) << image.size();
        const GuardedImage src(image, {random.uniform(0, 9), random.uniform(0, 9), 0});
        const GuardedImage dst(expected.size(), expected.type(),
                               {random.uniform(0, 9), random.uniform(0, 9), 0});
        call(src.view(), dst.view());
        EXPECT_TRUE(identical(Mat(dst.view()), expected)) << image.size();
        EXPECT_TRUE(dst.guardsIntact());
    }

    cv::RNG random{7};
};

TEST_P(Layout, Transpose)
{
    for (const Size size :
         {Size(1, 70), Size(300, 2), Size(40, 7), Size(128, 128), Size(141, 133)}) {
        const Mat image = noise(size);
        expect(image, image.t(),
               [](const GpuMat& src, cv::OutputArray dst) { warpcv::transpose(src, dst); });
    }
}

TEST_P(Layout, Flip)
{
    for (const int code : {-1, 0, 1}) {
        for (const Size size : {Size(1, 3), Size(96, 4), Size(101, 5), Size(38, 6)}) {
            const Mat image = noise(size);
            Mat expected;
            cv::flip(image, expected, code);
            expect(image, expected,
                   [&](const GpuMat& src, cv::OutputArray dst) { warpcv::flip(src, dst, code); });
            for (GpuMat both : {GpuMat(image), uploadAsRoi(random, image)}) {
                const auto inPlace = [&] { warpcv::flip(both, both, code); };
                if (size.width % 2 == 0)
                    inPlace();
                else
                    EXPECT_TRUE(refuses(inPlace, "even"));
                EXPECT_TRUE(identical(Mat(both), size.width % 2 == 0 ? expected : image));
            }
        }
    }
}

TEST_P(Layout, BordersOfAnyWidth)
{
    const cv::Scalar value(1, 200, 3, 40);
    for (int border = cv::BORDER_CONSTANT; border <= cv::BORDER_REFLECT_101; ++border) {
        for (const Size size : {Size(1, 1), Size(5, 3), Size(150, 4)}) {
            const Mat image = noise(size);
            const cv::Vec4i sides(pick(random, {0, 1, 9}), pick(random, {0, 2, 11}),
                                  pick(random, {0, 1, 16, 75}), pick(random, {0, 3, 70}));
            Mat expected;
            cv::copyMakeBorder(image, expected, sides[0], sides[1], sides[2], sides[3], border,
                               value);
            expect(image, expected, [&](const GpuMat& src, cv::OutputArray dst) {
                warpcv::copyMakeBorder(src, dst, sides[0], sides[1], sides[2], sides[3],
                                       border | cv::BORDER_ISOLATED, value);
            });
        }
    }
}

TEST_P(Layout, ABorderAroundItsOwnInterior)
{
    const Mat image = noise({100, 9});
    const cv::Rect interior(5, 2, 90, 4);
    for (const int border : {cv::BORDER_CONSTANT, cv::BORDER_REFLECT_101}) {
        Mat expected;
        cv::copyMakeBorder(image(interior), expected, 2, 3, 5, 5, border | cv::BORDER_ISOLATED);
        GpuMat whole(image);
        warpcv::copyMakeBorder(whole(interior), whole, 2, 3, 5, 5, border);
        EXPECT_TRUE(identical(Mat(whole), expected));
        // With other margins the interior moves.
        cv::copyMakeBorder(image(interior), expected, 2, 3, 4, 6, border | cv::BORDER_ISOLATED);
        warpcv::copyMakeBorder(whole(interior), whole, 2, 3, 4, 6, border);
        EXPECT_TRUE(identical(Mat(whole), expected));
    }
}

TEST_P(Layout, SplitAndMerge)
{
    const Mat image = noise({75, 5});
    std::vector<GpuMat> planes;
    warpcv::split(uploadAsRoi(random, image), planes);
    ASSERT_EQ(planes.size(), static_cast<size_t>(image.channels()));
    for (int c = 0; c < image.channels(); ++c) {
        Mat expected;
        cv::extractChannel(image, expected, c);
        EXPECT_TRUE(identical(Mat(planes[c]), expected));
    }
    GpuMat merged;
    warpcv::merge(planes, merged);
    EXPECT_TRUE(identical(Mat(merged), image));
}

INSTANTIATE_TEST_SUITE_P(Pixels, Layout,
                         testing::Combine(testing::Values(CV_8U, CV_16U, CV_32S, CV_64F),
                                          testing::Range(1, 5)));

TEST(Split, FillsTheCallersBufferOrRefusesIt)
{
    const Mat image = randomImage(cv::theRNG(), {5, 3}, CV_8UC3);
    const GuardedImage buffer({15, 3}, CV_8U, {1, 0, 7});
    std::vector<GpuMat> planes(3);
    for (int c = 0; c < 3; ++c)
        planes[c] = GpuMat(3, 5, CV_8U, buffer.view().data + 15 * c);
    EXPECT_TRUE(refuses([&] { warpcv::split(GpuMat(image.t()), planes); }, "does not fit"));
    std::vector<GpuMat> twice{planes[0], planes[1], planes[0]};
    EXPECT_TRUE(refuses([&] { warpcv::split(GpuMat(image), twice); }, "overlaps"));
    EXPECT_TRUE(buffer.untouched());

    warpcv::split(GpuMat(image), planes);
    EXPECT_TRUE(identical(Mat(buffer.view()), image.reshape(1, 15).t()));
    EXPECT_TRUE(buffer.guardsIntact());
}

TEST(Split, IntoItsOwnSource)
{
    std::vector<GpuMat> planes{GpuMat(Mat(2, 2, CV_8UC2, cv::Scalar(1, 2)))};
    warpcv::split(planes[0], planes);
    EXPECT_TRUE(identical(Mat(planes.at(1)), Mat(2, 2, CV_8U, cv::Scalar(2))));
}

TEST(Transpose, OfMoreRowsThanAGridHasBlocks)
{
    if (backend::isEmulator())
        GTEST_SKIP() << "too slow to emulate";
    const Mat column = randomImage(cv::theRNG(), {1, 1'048'600}, CV_64FC4);
    const GuardedImage src(column);
    GpuMat dst;
    warpcv::transpose(src.view(), dst);
    EXPECT_TRUE(identical(Mat(dst), column.reshape(0, 1)));
}

TEST(LayoutErrors, LeaveTheOutputAlone)
{
    const Mat before = randomImage(cv::theRNG(), {4, 4}, CV_8U);
    GpuMat dst(before);
    const GpuMat plane(before);
    const std::pair<std::function<void()>, const char*> cases[] = {
        {[&] { warpcv::merge(std::vector<GpuMat>(), dst); }, "0 planes"},
        {[&] { warpcv::merge(std::vector<GpuMat>(5, plane), dst); }, "5 planes"},
        {[&] {
             warpcv::merge({plane, plane.row(0)}, dst);
         },
         "src[1] is 4x1"},
        {[&] {
             warpcv::merge({plane, GpuMat(4, 4, CV_16U)}, dst);
         },
         "src[1] is CV_16UC1"},
        {[&] { warpcv::split(plane, nullptr); }, "null"},
        {[&] { warpcv::copyMakeBorder(plane, dst, 1, 1, -1, 1, cv::BORDER_WRAP); }, "negative"},
        {[&] { warpcv::copyMakeBorder(plane, dst, 1, 1, 1, 1, cv::BORDER_TRANSPARENT); },
         "borderType"},
        {[&] { warpcv::copyMakeBorder(plane, dst, INT_MAX, INT_MAX, 0, 0, cv::BORDER_WRAP); },
         "overflows"},
    };
    for (const auto& [call, cause] : cases)
        EXPECT_TRUE(refuses(call, cause));
    EXPECT_TRUE(identical(Mat(dst), before));
}

} // namespace
