// SPDX-License-Identifier: Apache-2.0
// The classes of cudaoptflow.
#include "functions/algorithm_class.hpp"
#include "functions/functions.hpp"
#include "opencv2/warpcv/optflow.hpp"

namespace cv::warpcv::python {
namespace {

template <class Class, class Base>
void bindLucasKanade(nb::module_& module, const char* name, int side)
{
    auto type = classFor<Class, Base>(module, name);
    WARPCV_BIND_SETTING(type, WinSize, "winSize");
    WARPCV_BIND_SETTING(type, MaxLevel, "maxLevel");
    WARPCV_BIND_SETTING(type, NumIters, "iters");
    WARPCV_BIND_SETTING(type, UseInitialFlow, "useInitialFlow");
    defineStatic(module, type, "create", Class::create, "winSize"_a = Size(side, side),
                 "maxLevel"_a = 3, "iters"_a = 30, "useInitialFlow"_a = false);
}

void bindFarneback(nb::module_& module)
{
    auto type = classFor<FarnebackOpticalFlow, DenseOpticalFlow>(module, "FarnebackOpticalFlow");
    WARPCV_BIND_SETTING(type, NumLevels, "numLevels");
    WARPCV_BIND_SETTING(type, PyrScale, "pyrScale");
    WARPCV_BIND_SETTING(type, FastPyramids, "fastPyramids");
    WARPCV_BIND_SETTING(type, WinSize, "winSize");
    WARPCV_BIND_SETTING(type, NumIters, "numIters");
    WARPCV_BIND_SETTING(type, PolyN, "polyN");
    WARPCV_BIND_SETTING(type, PolySigma, "polySigma");
    WARPCV_BIND_SETTING(type, Flags, "flags");
    defineStatic(module, type, "create", FarnebackOpticalFlow::create, "numLevels"_a = 5,
                 "pyrScale"_a = 0.5, "fastPyramids"_a = false, "winSize"_a = 13, "numIters"_a = 10,
                 "polyN"_a = 5, "polySigma"_a = 1.1, "flags"_a = 0);
}

void bindTvl1(nb::module_& module)
{
    auto type = classFor<OpticalFlowDual_TVL1, DenseOpticalFlow>(module, "OpticalFlowDual_TVL1");
    WARPCV_BIND_SETTING(type, Tau, "tau");
    WARPCV_BIND_SETTING(type, Lambda, "lambda_");
    WARPCV_BIND_SETTING(type, Gamma, "gamma");
    WARPCV_BIND_SETTING(type, Theta, "theta");
    WARPCV_BIND_SETTING(type, NumScales, "nscales");
    WARPCV_BIND_SETTING(type, NumWarps, "warps");
    WARPCV_BIND_SETTING(type, Epsilon, "epsilon");
    WARPCV_BIND_SETTING(type, NumIterations, "iterations");
    WARPCV_BIND_SETTING(type, ScaleStep, "scaleStep");
    WARPCV_BIND_SETTING(type, UseInitialFlow, "useInitialFlow");
    defineStatic(module, type, "create", OpticalFlowDual_TVL1::create, "tau"_a = 0.25,
                 "lambda_"_a = 0.15, "theta"_a = 0.3, "nscales"_a = 5, "warps"_a = 5,
                 "epsilon"_a = 0.01, "iterations"_a = 300, "scaleStep"_a = 0.8, "gamma"_a = 0.0,
                 "useInitialFlow"_a = false);
}

void bindBrox(nb::module_& module)
{
    auto type = classFor<BroxOpticalFlow, DenseOpticalFlow>(module, "BroxOpticalFlow");
    WARPCV_BIND_SETTING(type, FlowSmoothness, "alpha");
    WARPCV_BIND_SETTING(type, GradientConstancyImportance, "gamma");
    WARPCV_BIND_SETTING(type, PyramidScaleFactor, "scale_factor");
    WARPCV_BIND_SETTING(type, InnerIterations, "inner_iterations");
    WARPCV_BIND_SETTING(type, OuterIterations, "outer_iterations");
    WARPCV_BIND_SETTING(type, SolverIterations, "solver_iterations");
    defineStatic(module, type, "create", BroxOpticalFlow::create, "alpha"_a = 0.197,
                 "gamma"_a = 50.0, "scale_factor"_a = 0.8, "inner_iterations"_a = 5,
                 "outer_iterations"_a = 150, "solver_iterations"_a = 10);
}

} // namespace

void bindOpticalFlow(nb::module_& module)
{
    auto sparse = classFor<SparseOpticalFlow>(module, "SparseOpticalFlow");
    define(sparse, "calc", &SparseOpticalFlow::calc, "prevImg"_a, "nextImg"_a, "prevPts"_a,
           "nextPts"_a.none(), "status"_a, "err"_a);
    auto dense = classFor<DenseOpticalFlow>(module, "DenseOpticalFlow");
    define(dense, "calc", &DenseOpticalFlow::calc, "I0"_a, "I1"_a, "flow"_a.none());

    bindLucasKanade<SparsePyrLKOpticalFlow, SparseOpticalFlow>(module, "SparsePyrLKOpticalFlow",
                                                               21);
    bindLucasKanade<DensePyrLKOpticalFlow, DenseOpticalFlow>(module, "DensePyrLKOpticalFlow", 13);
    for (const auto bind : {bindFarneback, bindTvl1, bindBrox})
        bind(module);
}

} // namespace cv::warpcv::python
