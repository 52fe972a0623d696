// SPDX-License-Identifier: Apache-2.0
#include "filters/reference.hpp"
#include "support/operation_rows.hpp"

#include <opencv2/warpcv.hpp>

#include <map>

// The arguments may use `type`, the source's type.
#define CREATE(factory, ...) [=](int type) { return cv::warpcv::factory(__VA_ARGS__); }

namespace support {
namespace {

using namespace cv;

/// One object for each type serves every test and thread.
Row filter(const char* name, const std::vector<int>& types,
           const std::function<Ptr<cuda::Filter>(int type)>& create, Operation::Reference reference)
{
    std::map<int, Ptr<cuda::Filter>> filters;
    for (const int type : types)
        filters[type] = create(type);
    const auto run = [filters](const cuda::GpuMat& src, const cuda::GpuMat& dst,
                               cuda::Stream& stream) {
        const auto found = filters.find(src.type());
        (found == filters.end() ? filters.begin() : found)->second->apply(src, dst, stream);
    };
    return Row(name, types, run, std::move(reference))
        .refusing({CV_64FC3, CV_8UC(5)})
        .set(&Operation::kernelChoices,
             decltype(Operation::kernelChoices){
                 {}, KernelChoice::kNotLight, KernelChoice::kEvery[3], KernelChoice::kEvery[0]});
}

Mat derivative(int dx, int dy, int ksize)
{
    Mat across;
    Mat down;
    getDerivKernels(across, down, dx, dy, ksize, false, CV_64F);
    return product(across, down);
}

std::vector<Operation> sums()
{
    const Mat bell = getGaussianKernel(5, 1.2);
    const Mat across(Matx<float, 1, 7>(0.1, -0.2, 0.3, 0.4, 0.25, 0.1, 0.05));
    const Mat down(Matx21f(0.75, 0.125));
    const Mat square = product(across.colRange(0, 5), bell);
    const Scalar value(9, 80, 200, 31);
    const Point middle(-1, -1);
    return {
        filter("gaussian", {CV_8UC1, CV_8UC3}, CREATE(createGaussianFilter, type, -1, {5, 5}, 1.2),
               REFERENCE(correlated(src, -1, product(bell, bell))))
            .approximate(),
        filter("separable", {CV_8UC3, CV_32FC1},
               CREATE(createSeparableLinearFilter, type, -1, across, down, {5, 0}, BORDER_WRAP,
                      BORDER_CONSTANT),
               REFERENCE(correlated(src, -1, product(across, down),
                                    {{5, 0}, BORDER_WRAP, BORDER_CONSTANT})))
            .approximate(),
        filter("sobel", {CV_8UC1}, CREATE(createSobelFilter, type, CV_16S, 1, 0),
               REFERENCE(correlated(src, CV_16S, derivative(1, 0, 3)))),
        filter("scharr", {CV_8UC4}, CREATE(createScharrFilter, type, CV_32F, 0, 1),
               REFERENCE(correlated(src, CV_32F, derivative(0, 1, FILTER_SCHARR)))),
        filter("deriv", {CV_16SC2}, CREATE(createDerivFilter, type, CV_32S, 2, 1, 5),
               REFERENCE(correlated(src, CV_32S, derivative(2, 1, 5)))),
        filter("linear", {CV_8UC3},
               CREATE(createLinearFilter, type, -1, square, middle, BORDER_CONSTANT, value),
               REFERENCE(
                   correlated(src, -1, square, {middle, BORDER_CONSTANT, BORDER_CONSTANT, value})))
            .approximate(),
        filter("laplacian", {CV_8UC1}, CREATE(createLaplacianFilter, type, -1, 3),
               ON_CPU(Laplacian, src, dst, -1, 3)),
        filter("box", {CV_8UC4}, CREATE(createBoxFilter, type, -1, {15, 9}),
               REFERENCE(correlated(src, -1, flat({15, 9}, 1.0 / 135)))),
        filter("rowSum", {CV_8UC1}, CREATE(createRowSumFilter, type, CV_32F, 6, 1),
               REFERENCE(correlated(src, CV_32F, flat({6, 1}), {{1, 0}}))),
        filter("columnSum", {CV_8UC1}, CREATE(createColumnSumFilter, type, CV_32F, 6, 1),
               REFERENCE(correlated(src, CV_32F, flat({1, 6}), {{0, 1}}))),
    };
}

std::vector<Operation> ranks()
{
    const Mat ellipse = getStructuringElement(MORPH_ELLIPSE, {5, 5});
    return {
        filter("erode", {CV_8UC3, CV_16UC1},
               CREATE(createMorphologyFilter, MORPH_ERODE, type, ellipse),
               ON_CPU(erode, src, dst, ellipse)),
        filter("topHat", {CV_8UC1}, CREATE(createMorphologyFilter, MORPH_TOPHAT, type, Mat()),
               ON_CPU(morphologyEx, src, dst, MORPH_TOPHAT, Mat()))
            .set(&Operation::launches, 3)
            .set(&Operation::takesScratch, true),
        filter("boxMax", {CV_8UC1}, CREATE(createBoxMaxFilter, type, {5, 5}),
               ON_CPU(dilate, src, dst, Mat::ones(5, 5, CV_8U))),
        filter("largeBoxMax", {CV_8UC3}, CREATE(createBoxMaxFilter, type, {17, 3}),
               ON_CPU(dilate, src, dst, Mat::ones(3, 17, CV_8U))),
        filter("boxMin", {CV_32FC3},
               CREATE(createBoxMinFilter, type, {2, 8}, {0, 7}, BORDER_REFLECT),
               REFERENCE(ranked(src, 0, flat({2, 8}), {{0, 7}, BORDER_REFLECT})))
            .set(&Operation::nans, Operation::Nans::LocallyUnspecified),
        filter("median3", {CV_8UC3, CV_32FC1}, CREATE(createMedianFilter, type, 3),
               REFERENCE(medianOf(src, 3)))
            .set(&Operation::nans, Operation::Nans::LocallyUnspecified),
        filter("median7", {CV_8UC1}, CREATE(createMedianFilter, type, 7),
               REFERENCE(medianOf(src, 7)))
            .withOneKernel(),
    };
}

} // namespace

std::vector<Operation> filterOperations()
{
    return joined({sums(), ranks()});
}

} // namespace support
