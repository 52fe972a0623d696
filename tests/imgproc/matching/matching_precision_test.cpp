// SPDX-License-Identifier: Apache-2.0
// Scores where rounding is at its worst: far from 0, with little contrast, and beside holes
// and outliers.
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/kernel_choice.hpp"
#include "support/scenes.hpp"

#include <gtest/gtest.h>
#include <opencv2/warpcv.hpp>

namespace {

using namespace cv;
using namespace support;

/// Scores in double precision, with the means computed first. A normalised method gives NaN for a
/// window that is flat or holds a NaN.
Mat1d twoPassScores(const Mat& image, const Mat& templ, int method)
{
    const auto prepared = [&](const Mat& window) {
        Mat values = withDepth(window, CV_64F);
        if (method >= TM_CCOEFF)
            values -= cv::sum(values) / static_cast<double>(values.total());
        return values;
    };
    const Mat whole = withDepth(image, CV_64F);
    const Mat pattern = prepared(templ);
    const double patternSquares = pattern.dot(pattern);
    Mat1d scores(image.size() - templ.size() + Size(1, 1));
    for (int y = 0; y < scores.rows; ++y) {
        for (int x = 0; x < scores.cols; ++x) {
            const Mat window = prepared(whole(Rect({x, y}, templ.size())));
            const double score =
                method < TM_CCORR ? cv::norm(window, pattern, NORM_L2SQR) : window.dot(pattern);
            const double ratio = score / std::sqrt(window.dot(window) * patternSquares);
            scores(y, x) = method % 2 == 0 ? score : std::min(ratio, 1.0);
        }
    }
    return scores;
}

Mat1d scoresOf(const Mat& image, const Mat& templ, int method)
{
    Mat result;
    warpcv::createTemplateMatching(image.type(), method)->match(image, templ, result);
    return withDepth(result, CV_64F);
}

/// Where the reference is finite, a score must be within 0.02 of it. For a method that is not
/// normalised, the tolerance is a thousandth of the largest score.
testing::AssertionResult scoresAreRight(const Mat& image, const Mat& templ, int method)
{
    Mat1d expected = twoPassScores(image, templ, method);
    Mat1d actual = scoresOf(image, templ, method);
    const Mat undefined = ~(cv::abs(expected) <= DBL_MAX);
    if (method % 2 != 0 &&
        cv::countNonZero((actual > (method == TM_SQDIFF_NORMED ? 1 : 0)) & undefined) != 0)
        return testing::AssertionFailure() << "a flat window or a hole matches";
    expected.setTo(0, undefined);
    actual.setTo(0, undefined);
    return method % 2 != 0 ? within(actual, expected, 0.02) : withinShare(actual, expected, 1e-3);
}

/// The parameter chooses between summing tap by tap and using Fourier transforms.
class MatchingPrecision : public testing::TestWithParam<bool> {
protected:
    const KernelChoice choice{{0, GetParam()}};
    RNG random{5};
    const Rect piece{41, 22, 48, 45};
};

TEST_P(MatchingPrecision, FloatsAtAnyOffset)
{
    for (const int channels : {1, 3}) {
        const Mat scene = randomScene(random, {120, 80}, channels);
        for (const double offset : {0.0, 293.0, -4e4, 3e5}) {
            Mat image;
            scene.convertTo(image, CV_32F, 10 / 255.0, offset);
            for (int method = TM_SQDIFF; method <= TM_CCOEFF_NORMED; ++method)
                EXPECT_TRUE(scoresAreRight(image, image(piece), method))
                    << offset << ", method " << method;
            Point best;
            minMaxLoc(scoresOf(image, image(piece), TM_CCOEFF_NORMED), nullptr, nullptr, nullptr,
                      &best);
            EXPECT_EQ(best, piece.tl());
            // The template need not share the image's offset.
            EXPECT_TRUE(scoresAreRight(image, withDepth(scene(piece), CV_32F), TM_CCOEFF_NORMED));
        }
    }
}

TEST_P(MatchingPrecision, FloatsWithAStepAFlatPartAndHoles)
{
    Mat image;
    randomScene(random, {200, 80}).convertTo(image, CV_32F, 10 / 255.0);
    const Mat templ = image(piece).clone();
    image.colRange(100, 200) += 1e4;
    image(Rect(140, 0, 60, 50)) = 12345.678;
    image.at<float>(3, 5) = NAN;
    image.at<float>(78, 120) = INFINITY;
    for (const int method : {TM_SQDIFF_NORMED, TM_CCORR_NORMED, TM_CCOEFF, TM_CCOEFF_NORMED})
        EXPECT_TRUE(scoresAreRight(image, templ, method)) << method;
}

/// Each score is within a thousandth of the largest that its own window could have with this
/// template, so that an outlier elsewhere excuses nothing.
testing::AssertionResult eachScoreIsRight(const Mat& image, const Mat& templ, int method)
{
    if (method % 2 != 0)
        return scoresAreRight(image, templ, method);
    const Mat1d expected = twoPassScores(image, templ, method);
    const Mat1d actual = scoresOf(image, templ, method);
    const Mat1d ratios = twoPassScores(image, templ, method + 1);
    for (int y = 0; y < expected.rows; ++y) {
        for (int x = 0; x < expected.cols; ++x) {
            const double want = expected(y, x);
            const double got = actual(y, x);
            const double largest = want == 0 ? 0 : std::abs(want / ratios(y, x));
            const bool right = std::abs(want) <= FLT_MAX / 2
                                   ? std::abs(got - want) <= 1e-3 * largest
                                   : !(std::abs(got) <= FLT_MAX / 4);
            if (!right)
                return testing::AssertionFailure()
                       << got << " for " << want << " at " << Point(x, y);
        }
    }
    return testing::AssertionSuccess();
}

TEST_P(MatchingPrecision, AnOutlierAffectsOnlyTheWindowsThatHoldIt)
{
    const Rect small(41, 22, 24, 20);
    for (const int channels : {1, 3}) {
        Mat clean;
        randomScene(random, {100, 60}, channels).convertTo(clean, CV_32F, 10 / 255.0, 293);
        for (const float outlier : {1e6F, 2e8F, 1e9F, 1e20F, 9.97e36F, -FLT_MAX, NAN}) {
            Mat image = clean.clone();
            image.ptr<float>(0)[0] = outlier;
            image.ptr<float>(50)[80 * channels] = outlier;
            for (int method = TM_SQDIFF; method <= TM_CCOEFF_NORMED; ++method)
                EXPECT_TRUE(eachScoreIsRight(image, clean(small), method))
                    << outlier << ", method " << method << ", " << channels << " channels";
        }
    }
}

TEST_P(MatchingPrecision, FloatsBesideAnAreaOfNoData)
{
    for (const float noData : {0.F, -9999.F, 1e20F, -FLT_MAX}) {
        Mat image;
        randomScene(random, {160, 60}).convertTo(image, CV_32F, 1 / 255.0, 0.5);
        const Mat templ = image(Rect(125, 9, 20, 16)).clone();
        image.colRange(0, 110) = noData;
        for (const int method : {TM_SQDIFF_NORMED, TM_CCORR_NORMED, TM_CCOEFF, TM_CCOEFF_NORMED})
            EXPECT_TRUE(eachScoreIsRight(image, templ, method)) << noData << ", method " << method;
        EXPECT_TRUE(eachScoreIsRight(image, templ, TM_CCORR)) << noData;
    }
}

TEST_P(MatchingPrecision, FloatsOfAnyMagnitude)
{
    const Mat scene = randomScene(random, {70, 50});
    for (const double scale : {1e-30, 1e-12, 1e12, 1e30}) {
        Mat image;
        scene.convertTo(image, CV_32F, scale, scale);
        for (const int method : {TM_SQDIFF_NORMED, TM_CCORR_NORMED, TM_CCOEFF_NORMED})
            EXPECT_TRUE(scoresAreRight(image, image(Rect(9, 7, 20, 16)), method))
                << scale << ", method " << method;
    }
}

TEST_P(MatchingPrecision, BrightBytesWithLittleContrast)
{
    const Mat image = 250 + (randomSpeckles(random, {120, 80}, 0.01) & 1);
    for (int method = TM_SQDIFF; method <= TM_CCOEFF_NORMED; ++method)
        EXPECT_TRUE(scoresAreRight(image, image(piece), method)) << method;
}

INSTANTIATE_TEST_SUITE_P(, MatchingPrecision, testing::Bool());

} // namespace
