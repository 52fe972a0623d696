// SPDX-License-Identifier: Apache-2.0
// Sums, norms, extremes, histograms and moments.
#include "define.hpp"
#include "functions/functions.hpp"
#include "opencv2/warpcv/histograms.hpp"
#include "opencv2/warpcv/reduce.hpp"
#include "opencv2/warpcv/shapes.hpp"

#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

namespace cv::warpcv::python {
namespace {

constexpr int kChannelsOfHistograms = 4;

std::tuple<double, double, Point, Point> extremesAndPlaces(Src src, Src mask)
{
    std::tuple<double, double, Point, Point> result;
    auto& [least, greatest, ofLeast, ofGreatest] = result;
    warpcv::minMaxLoc(src, &least, &greatest, &ofLeast, &ofGreatest, mask);
    return result;
}

std::tuple<double, double> extremes(Src src, Src mask)
{
    double least = 0;
    double greatest = 0;
    minMax(src, &least, &greatest, mask);
    return {least, greatest};
}

void bindSums(nb::module_& module)
{
    const auto src = "src"_a;
    const auto src1 = "src1"_a;
    const auto dst = "dst"_a;
    const auto normType = "normType"_a;
    const auto mask = "mask"_a = nb::none();
    define(module, "sum", sum, src, mask);
    define(module, "calcSum", calcSum, src, dst, mask);
    define(module, "absSum", absSum, src, mask);
    define(module, "calcAbsSum", calcAbsSum, src, dst, mask);
    define(module, "sqrSum", sqrSum, src, mask);
    define(module, "calcSqrSum", calcSqrSum, src, dst, mask);
    define(module, "meanStdDev", with<Src, Dst, Src, OnStream>(meanStdDev), src, dst, "mask"_a);
    define(module, "meanStdDev", with<Src, Dst, OnStream>(meanStdDev), "mtx"_a, dst);
    define(module, "norm", with<Src, int, Src>(norm), src1, normType, mask);
    define(module, "norm", with<Src, Src, int>(norm), src1, "src2"_a, normType = int{NORM_L2});
    define(module, "calcNorm", calcNorm, src, dst, normType, mask);
    define(module, "calcNormDiff", calcNormDiff, src1, "src2"_a, dst, normType = int{NORM_L2});
    define(module, "normalize", normalize, src, dst, "alpha"_a, "beta"_a, "norm_type"_a,
           AsType{"dtype"_a}, mask);
    define(module, "minMax", extremes, src, mask);
    define(module, "findMinMax", findMinMax, src, dst, mask);
    define(module, "minMaxLoc", extremesAndPlaces, src, mask);
    define(module, "findMinMaxLoc", findMinMaxLoc, src, "minMaxVals"_a, "loc"_a, mask);
    define(module, "countNonZero", with<Src>(countNonZero), src);
    define(module, "countNonZero", with<Src, Dst, OnStream>(countNonZero), src, dst);
    define(module, "reduce", reduce, "mtx"_a, "vec"_a, "dim"_a, "reduceOp"_a,
           AsType{"dtype"_a = -1});
    define(module, "integral", integral, src, "sum"_a);
    define(module, "sqrIntegral", sqrIntegral, src, "sqsum"_a);
    define(module, "rectStdDev", rectStdDev, src, "sqr"_a, dst, "rect"_a);
}

void histogramOfAll(Src src, Dst hist, OnStream stream)
{
    // Such a second argument is the other overload's mask.
    if (!hist.empty() && hist.depth() == CV_8U && hist.size() == src.size())
        throw nb::next_overload();
    warpcv::calcHist(src, hist, stream);
}

ResultList evenHistograms(const ArrayArgument& src, Vec4i sizes, Vec4i lower, Vec4i upper,
                          const ListArgument& hist, const StreamArgument& stream)
{
    Call call(stream, {src.object, hist.object});
    const cuda::GpuMat image = InputImage(call, src.object).single();
    OutputList outputs(call, hist.object, std::vector<Form>(kChannelsOfHistograms));
    call.run([&](cuda::Stream& on) {
        histEven(image, outputs.images().data(), sizes.val, lower.val, upper.val, on);
    });
    return outputs.finish();
}

ResultList rangeHistograms(const ArrayArgument& src, const ListArgument& levels,
                           const ListArgument& hist, const StreamArgument& stream)
{
    Call call(stream, {src.object, levels.object, hist.object});
    const cuda::GpuMat image = InputImage(call, src.object).single();
    const std::vector<cuda::GpuMat> bounds = InputList(call, levels.object).gpuMats();
    if (bounds.size() != kChannelsOfHistograms)
        fail(Error::StsBadSize, "levels must hold an array for each of four channels");
    OutputList outputs(call, hist.object, std::vector<Form>(kChannelsOfHistograms));
    call.run(
        [&](cuda::Stream& on) { histRange(image, outputs.images().data(), bounds.data(), on); });
    return outputs.finish();
}

void bindHistograms(nb::module_& module)
{
    const auto src = "src"_a;
    const auto hist = "hist"_a;
    const auto lower = "lowerLevel"_a;
    const auto upper = "upperLevel"_a;
    const auto stream = "stream"_a = nb::none();
    define(module, "calcHist", histogramOfAll, src, hist);
    define(module, "calcHist", with<Src, Src, Dst, OnStream>(calcHist), src, "mask"_a, hist);
    define(module, "evenLevels", evenLevels, "levels"_a, "nLevels"_a, lower, upper);
    define(module, "histEven", with<Src, Dst, int, int, int, OnStream>(histEven), src, hist,
           "histSize"_a, lower, upper);
    module.def("histEven", evenHistograms, src, "histSize"_a, lower, upper, hist = nb::none(),
               stream);
    define(module, "histRange", with<Src, Dst, Src, OnStream>(histRange), src, hist, "levels"_a);
    module.def("histRange", rangeHistograms, src, "levels"_a, hist = nb::none(), stream);
}

std::map<std::string, double> byName(const Moments& of)
{
    return {{"m00", of.m00},   {"m10", of.m10},   {"m01", of.m01},   {"m20", of.m20},
            {"m11", of.m11},   {"m02", of.m02},   {"m30", of.m30},   {"m21", of.m21},
            {"m12", of.m12},   {"m03", of.m03},   {"mu20", of.mu20}, {"mu11", of.mu11},
            {"mu02", of.mu02}, {"mu30", of.mu30}, {"mu21", of.mu21}, {"mu12", of.mu12},
            {"mu03", of.mu03}, {"nu20", of.nu20}, {"nu11", of.nu11}, {"nu02", of.nu02},
            {"nu30", of.nu30}, {"nu21", of.nu21}, {"nu12", of.nu12}, {"nu03", of.nu03}};
}

void bindMoments(nb::module_& module)
{
    const auto binary = "binaryImage"_a = false;
    const auto order = "order"_a = int{THIRD_ORDER_MOMENTS};
    const auto depth = "momentsType"_a = CV_64F;
    define(module, "numMoments", numMoments, "order"_a);
    define(module, "spatialMoments", spatialMoments, "src"_a, "moments"_a, binary, order, depth);
    define(
        module, "convertSpatialMoments",
        +[](const Mat& spatial, MomentsOrder upTo, int type) {
            return byName(convertSpatialMoments(spatial, upTo, type));
        },
        "spatialMoments"_a, "order"_a, "momentsType"_a);
    define(
        module, "moments",
        +[](Src src, bool isBinary, MomentsOrder upTo, int type) {
            return byName(warpcv::moments(src, isBinary, upTo, type));
        },
        "src"_a, binary, order, depth);
}

} // namespace

void bindReductions(nb::module_& module)
{
    for (const auto bind : {bindSums, bindHistograms, bindMoments})
        bind(module);
}

} // namespace cv::warpcv::python
