// SPDX-License-Identifier: Apache-2.0
// Compiles only if OpenCV's header names give WarpCV's functions.
#include <opencv2/cudaarithm.hpp>
#include <opencv2/cudafilters.hpp>
#include <opencv2/cudaimgproc.hpp>
#include <opencv2/cudaoptflow.hpp>
#include <opencv2/cudawarping.hpp>

// These need modules that an OpenCV may lack.
#ifdef HAVE_OPENCV_CUDASTEREO
#include <opencv2/cudastereo.hpp>
#endif
#ifdef HAVE_OPENCV_CUDABGSEGM
#include <opencv2/cudabgsegm.hpp>
#endif

#if defined(OPENCV_CUDAARITHM_HPP) || defined(OPENCV_CUDAFILTERS_HPP) ||                           \
    defined(OPENCV_CUDAIMGPROC_HPP) || defined(OPENCV_CUDAWARPING_HPP) ||                          \
    defined(OPENCV_CUDAOPTFLOW_HPP) || defined(OPENCV_CUDASTEREO_HPP) ||                           \
    defined(OPENCV_CUDABGSEGM_HPP)
#error "One of OpenCV's own headers is in use, so the names below need not be WarpCV's"
#endif

// NOLINTBEGIN(misc-unused-using-decls, readability-duplicate-include, bugprone-macro-parentheses)
namespace every_function {

#define FUNCTION(name)                                                                             \
    using cv::cuda::name;                                                                          \
    using cv::warpcv::name;
#include "stock_functions.inc"
#undef FUNCTION

#define FUNCTION(name) +1
static_assert(0
#include "stock_functions.inc"
                  == 126,
              "the list is whole");

} // namespace every_function
// NOLINTEND(misc-unused-using-decls, readability-duplicate-include, bugprone-macro-parentheses)

namespace {

template <class Function>
constexpr bool same(Function* a, Function* b)
{
    return a == b;
}

#define EXPECT_WARPCV(name) static_assert(same(cv::cuda::name, cv::warpcv::name), #name)

EXPECT_WARPCV(add);
EXPECT_WARPCV(calcSum);
EXPECT_WARPCV(gemm);
EXPECT_WARPCV(transpose);
EXPECT_WARPCV(alphaComp);
EXPECT_WARPCV(cvtColor);
EXPECT_WARPCV(demosaicing);
EXPECT_WARPCV(gammaCorrection);
EXPECT_WARPCV(swapChannels);
EXPECT_WARPCV(createCLAHE);
EXPECT_WARPCV(equalizeHist);
EXPECT_WARPCV(evenLevels);
EXPECT_WARPCV(createGaussianFilter);
EXPECT_WARPCV(createMedianFilter);
EXPECT_WARPCV(pyrDown);
EXPECT_WARPCV(pyrUp);
EXPECT_WARPCV(remap);
EXPECT_WARPCV(resize);
EXPECT_WARPCV(rotate);
#ifdef HAVE_OPENCV_CUDASTEREO
EXPECT_WARPCV(createStereoSGM);
EXPECT_WARPCV(drawColorDisp);
#endif
#ifdef HAVE_OPENCV_CUDABGSEGM
EXPECT_WARPCV(createBackgroundSubtractorMOG2);
#endif

static_assert(cv::cuda::ALPHA_PREMUL == 12 && cv::cuda::COLOR_BayerGR2GRAY_MHT == 263,
              "enumerations");

} // namespace

/// Unqualified calls and every overload must be unambiguous.
void callAsUsersDo(cv::cuda::GpuMat& a, cv::cuda::GpuMat& b, cv::cuda::Stream& stream)
{
    using namespace cv;
    using namespace cv::cuda;
    cuda::cvtColor(a, b, COLOR_BGR2GRAY);
    cvtColor(a, b, COLOR_BGR2GRAY, 0, stream);
    resize(a, b, Size(), 2, 2, INTER_LINEAR, stream);
    alphaComp(a, a, b, ALPHA_OVER);
#ifdef HAVE_OPENCV_CUDASTEREO
    reprojectImageTo3D(a, b, Mat());
#endif
    cuda::warpAffine(a, b, Mat(), a.size());
    cuda::warpAffine(a, b, UMat(), a.size());
    cuda::warpPerspective(a, b, Matx33d(), a.size());
    buildWarpAffineMaps(Mat(), false, a.size(), a, b);
    buildWarpPerspectiveMaps(Matx33f(), true, a.size(), a, b, stream);
    add(a, Scalar(1), b, noArray(), -1, stream);
    cuda::rshift(a, Scalar_<int>(1), b);
    cuda::meanStdDev(a, b, stream);
    const Ptr<LookUpTable> table = createLookUpTable(a);
    table->transform(a, b);
    const Ptr<Filter> filter = createBoxFilter(CV_8UC1, -1, Size(3, 3));
    filter->apply(a, b, stream);
    const Ptr<cuda::CLAHE> clahe = cuda::createCLAHE();
    clahe->apply(a, b);
    clahe->apply(a, b, stream);
    calcHist(a, b, stream);
    const Ptr<CannyEdgeDetector> canny = createCannyEdgeDetector(1, 2);
    canny->detect(a, b, stream);
    cuda::connectedComponents(a, b, 8, CV_32S, cuda::CCL_BKE);
    spatialMoments(a, b, false, MomentsOrder::FIRST_ORDER_MOMENTS, CV_32F, stream);
    // WarpCV's own free functions stay out of cv::cuda, where this one would be ambiguous.
    copyTo(a, b, a);
}
