// SPDX-License-Identifier: Apache-2.0
#include "dropin/cases.hpp"

#include <opencv2/cudafilters.hpp>
#include <opencv2/cudaimgproc.hpp>
#include <opencv2/warpcv.hpp>

#include <memory>

namespace perf {
namespace {

using namespace cv;

Mat square(int side)
{
    return Mat::ones(side, side, CV_8U);
}

std::vector<DropinCase> headlineFilters()
{
    const std::vector<int> every{CV_8UC1, CV_8UC3, CV_32FC3};
    const std::vector<int> grey{CV_8UC1};
    return {
        {"filters", "gaussian_5", every, APPLY_BOTH(createGaussianFilter, type, -1, {5, 5}, 0)},
        {"filters", "gaussian_21", every, APPLY_BOTH(createGaussianFilter, type, -1, {21, 21}, 0)},
        {"filters", "box_9", grey, APPLY_BOTH(createBoxFilter, type, -1, {9, 9})},
        {"filters",
         "box_9",
         {CV_8UC3, CV_32FC3},
         APPLY(warpcv::createBoxFilter, type, -1, {9, 9}),
         {}},
        {"filters", "sobel_3_to_16S", grey, APPLY_BOTH(createSobelFilter, type, CV_16S, 1, 0)},
        {"filters", "dilate_5", grey,
         APPLY_BOTH(createMorphologyFilter, MORPH_DILATE, type, square(5))},
        {"filters", "median_3", grey, APPLY_BOTH(createMedianFilter, type, 3)},
        {"filters",
         "bilateral_9",
         {CV_8UC3},
         BOTH(bilateralFilter, in.src, in.dst, 9, 75, 75, BORDER_DEFAULT)},
        {"filters", "CLAHE", grey, APPLY_BOTH(createCLAHE, 40.0)},
        {"reductions", "calcHist", grey, BOTH(calcHist, in.src, in.dst)},
        {"reductions", "equalizeHist", grey, BOTH(equalizeHist, in.src, in.dst)},
    };
}

std::vector<DropinCase> otherFilters()
{
    const char* const family = "more_filters";
    const std::vector<int> grey{CV_8UC1};
    const auto ellipse = [](int side) {
        return getStructuringElement(MORPH_ELLIPSE, {side, side});
    };
    const auto even = [](int side) { return Mat(side, side, CV_32F, 1.0 / (side * side)); };
    const auto levels = std::make_shared<cuda::GpuMat>();
    const auto tenLevels = [levels]() -> const cuda::GpuMat& {
        if (levels->empty())
            levels->upload(Matx<float, 1, 10>(0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1));
        return *levels;
    };
    return {
        {family,
         "gaussian_3",
         {CV_8UC1, CV_16UC1},
         APPLY_BOTH(createGaussianFilter, type, -1, {3, 3}, 0)},
        {family, "gaussian_7", grey, APPLY_BOTH(createGaussianFilter, type, -1, {7, 7}, 0)},
        {family,
         "gaussian_101",
         grey,
         APPLY(warpcv::createGaussianFilter, type, -1, {101, 101}, 0),
         {}},
        {family, "separable_9", grey,
         APPLY_BOTH(createSeparableLinearFilter, type, -1, even(9).row(0), even(9).row(0))},
        {family, "second_derivative_5_to_16S", grey,
         APPLY_BOTH(createDerivFilter, type, CV_16S, 2, 0, 5)},
        {family, "scharr_to_32F", grey, APPLY_BOTH(createScharrFilter, type, CV_32F, 1, 0)},
        {family,
         "laplacian_3",
         {CV_8UC1, CV_32FC1},
         APPLY_BOTH(createLaplacianFilter, type, -1, 3)},
        {family,
         "linear_5",
         {CV_8UC1, CV_32FC1},
         APPLY_BOTH(createLinearFilter, type, -1, even(5))},
        {family, "linear_15", grey, APPLY_BOTH(createLinearFilter, type, -1, even(15))},
        {family, "box_3", {CV_8UC1, CV_32FC1}, APPLY_BOTH(createBoxFilter, type, -1, {3, 3})},
        {family, "box_21", grey, APPLY_BOTH(createBoxFilter, type, -1, {21, 21})},
        {family, "box_43", grey, APPLY_BOTH(createBoxFilter, type, -1, {43, 43})},
        {family, "row_sum_9", grey, APPLY_BOTH(createRowSumFilter, type, CV_32F, 9)},
        {family, "column_sum_9", grey, APPLY_BOTH(createColumnSumFilter, type, CV_32F, 9)},
        {family, "box_max_9", grey, APPLY_BOTH(createBoxMaxFilter, type, {9, 9})},
        {family, "box_min_9", grey, APPLY_BOTH(createBoxMinFilter, type, {9, 9})},
        {family, "dilate_15", grey,
         APPLY_BOTH(createMorphologyFilter, MORPH_DILATE, type, square(15))},
        {family, "dilate_43", grey,
         APPLY_BOTH(createMorphologyFilter, MORPH_DILATE, type, square(43))},
        {family, "erode_ellipse_5", grey,
         APPLY_BOTH(createMorphologyFilter, MORPH_ERODE, type, ellipse(5))},
        {family, "erode_ellipse_15", grey,
         APPLY_BOTH(createMorphologyFilter, MORPH_ERODE, type, ellipse(15))},
        {family, "open_3", grey, APPLY_BOTH(createMorphologyFilter, MORPH_OPEN, type, square(3))},
        {family, "median_5", {CV_8UC1, CV_32FC1}, APPLY_BOTH(createMedianFilter, type, 5)},
        {family, "median_15", {CV_8UC1, CV_16UC1}, APPLY_BOTH(createMedianFilter, type, 15)},
        {family,
         "bilateral_5",
         {CV_8UC1, CV_8UC3, CV_16UC1, CV_32FC3},
         BOTH(bilateralFilter, in.src, in.dst, 5, 75, 75, BORDER_DEFAULT)},
        {family, "bilateral_21", grey,
         BOTH(bilateralFilter, in.src, in.dst, 21, 75, 75, BORDER_DEFAULT)},
        {family, "CLAHE", {CV_16UC1}, APPLY_BOTH(createCLAHE, 40.0)},
        {family,
         "histEven",
         {CV_8UC1, CV_16UC1},
         BOTH(histEven, in.src, in.dst, 64, 0, in.src.depth() == CV_8U ? 256 : 65536)},
        {family, "histRange", {CV_32FC1}, BOTH(histRange, in.src, in.dst, tenLevels())},
    };
}

} // namespace

std::vector<DropinCase> filtersCases()
{
    std::vector<DropinCase> cases = headlineFilters();
    for (const DropinCase& each : otherFilters())
        cases.push_back(each);
    return cases;
}

} // namespace perf
