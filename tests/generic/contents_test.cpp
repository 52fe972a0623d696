// SPDX-License-Identifier: Apache-2.0
// Images that are not noise: flat, saturated, far from 0 with little contrast, or holding NaNs.
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/operations.hpp"

namespace {

using namespace support;
using cv::Mat;
using cv::cuda::GpuMat;

const cv::Size kSize(150, 45);

class Contents : public OperationTest {
protected:
    /// Makes a source by applying `change`, in double precision, to noise of that type.
    template <class Change>
    Mat sourceFrom(int type, Change change) const
    {
        cv::RNG random(4);
        return operation().sourceOf(kSize, [&](cv::Size size) {
            cv::Mat1d values = withDepth(randomImage(random, size, type), CV_64F).reshape(1);
            double lowest = 0;
            double highest = 0;
            cv::minMaxLoc(values, &lowest, &highest);
            for (double& value : values)
                value = change(value, lowest, highest);
            return withDepth(values, CV_MAT_DEPTH(type)).reshape(CV_MAT_CN(type));
        });
    }

    /// Checks the results of all the kernel choices, at the elements that `counts` selects.
    void check(const Mat& pixels, const Mat& expected, const Mat& counts = {}) const
    {
        const auto selected = [&](const Mat& result) {
            if (counts.empty())
                return result;
            Mat kept = Mat::zeros(counts.size(), result.depth());
            result.reshape(1).copyTo(kept, counts);
            return kept;
        };
        // A relative tolerance applies to the values that are summed. The result for noise shows
        // their magnitude, whereas a flat image's derivative, for example, does not.
        Operation tolerant = operation();
        if (tolerant.relativeTolerance != 0) {
            const Mat ofNoise = operation().reference(
                sourceFrom(pixels.type(), [](double value, double, double) { return value; }));
            tolerant.absoluteTolerance =
                tolerant.relativeTolerance * std::max(cv::norm(selected(expected), cv::NORM_INF),
                                                      cv::norm(ofNoise, cv::NORM_INF));
        }
        const GpuMat src(pixels);
        for (const auto& overrides : operation().kernelChoices) {
            const KernelChoice choice(overrides);
            const GpuMat dst(expected.size(), expected.type());
            operation().run(src, dst, cv::cuda::Stream::Null());
            ASSERT_TRUE(tolerant.agrees(selected(Mat(dst)), selected(expected)))
                << cv::typeToString(pixels.type()) << ", " << choice;
        }
    }

    template <class Change>
    void checkEveryType(Change change) const
    {
        for (const int type : operation().sourceTypes) {
            const Mat pixels = sourceFrom(type, change);
            check(pixels, operation().reference(pixels));
        }
    }
};

TEST_P(Contents, Flat)
{
    checkEveryType([](double, double, double) { return 0.0; });
    checkEveryType([](double, double, double) { return 77.0; });
}

TEST_P(Contents, Saturated)
{
    checkEveryType([](double, double, double highest) { return highest; });
    checkEveryType([](double, double lowest, double) { return lowest; });
    checkEveryType([](double value, double lowest, double highest) {
        return 2 * value > lowest + highest ? highest : lowest;
    });
}

TEST_P(Contents, FarFromZeroWithLittleContrast)
{
    checkEveryType([](double value, double lowest, double highest) {
        return highest - 8 * (value - lowest) / (highest - lowest);
    });
}

/// 255 for each element that is not NaN, and is the same in both.
Mat whereEqual(const Mat& a, const Mat& b)
{
    const cv::Mat1d first = withDepth(a, CV_64F).reshape(1);
    const cv::Mat1d second = withDepth(b, CV_64F).reshape(1);
    return first == second;
}

// A NaN spreads no further than in the reference, and changes no other result.
TEST_P(Contents, HoldingNans)
{
    if (operation().nans == Operation::Nans::AffectEveryResult)
        GTEST_SKIP() << "a NaN leaves no result to compare";
    bool takesFloats = false;
    for (const int type : operation().sourceTypes) {
        if (CV_MAT_DEPTH(type) < CV_32F)
            continue;
        takesFloats = true;
        const auto withHoles = [&](double hole) {
            return sourceFrom(type, [hole, index = 0](double value, double, double) mutable {
                return ++index % 1499 == 700 ? hole : value;
            });
        };
        const Mat pixels = withHoles(NAN);
        const Mat expected = operation().reference(pixels);
        Mat counts = whereEqual(expected, expected);
        if (operation().nans == Operation::Nans::LocallyUnspecified) {
            for (const double other : {-1000, 1000})
                counts &= whereEqual(expected, operation().reference(withHoles(other)));
        }
        check(pixels, expected, counts);
    }
    if (!takesFloats)
        GTEST_SKIP() << "it takes no floats";
}

INSTANTIATE_FOR_EVERY_OPERATION(Contents);

} // namespace
