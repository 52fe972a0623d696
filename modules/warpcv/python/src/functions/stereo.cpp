// SPDX-License-Identifier: Apache-2.0
// cudastereo. The classes of stereo.hpp need a module of OpenCV that the package leaves out, so
// Python has its own over the same methods.
#include "functions/algorithm_class.hpp"
#include "functions/functions.hpp"
#include "opencv2/warpcv/disparity.hpp"
#include "opencv2/warpcv/stereo_methods.hpp"

#include <nanobind/stl/tuple.h>

namespace cv::warpcv::python {
namespace {

using detail::BeliefSettings;
using detail::BlockSettings;
using detail::ConstantSpaceSettings;
using detail::SemiGlobalSettings;

template <class Settings>
struct Stereo : Algorithm {
    explicit Stereo(const Settings& settings) : param(settings) {}

    void compute(Src left, Src right, Dst disparity, OnStream stream) const
    {
        methods.compute(param, left, right, disparity, stream);
    }
    void computeFromCosts(Src data, Dst disparity, OnStream stream) const
    {
        methods.compute(param, data, disparity, stream);
    }

    Settings param;
    detail::StereoMethods methods;
};

Ptr<Stereo<BlockSettings>> createBlocks(int disparities, int blockSize)
{
    return makePtr<Stereo<BlockSettings>>(BlockSettings{disparities, blockSize});
}

Ptr<Stereo<SemiGlobalSettings>> createSemiGlobal(int least, int disparities, int p1, int p2,
                                                 int uniqueness, int mode)
{
    return makePtr<Stereo<SemiGlobalSettings>>(
        SemiGlobalSettings{least, disparities, p1, p2, uniqueness, mode});
}

Ptr<Stereo<BeliefSettings>> createBeliefs(int disparities, int iterations, int levels, int type)
{
    return makePtr<Stereo<BeliefSettings>>(BeliefSettings{disparities, iterations, levels, type});
}

Ptr<Stereo<ConstantSpaceSettings>> createConstantSpace(int disparities, int iterations, int levels,
                                                       int planes, int type)
{
    ConstantSpaceSettings settings;
    settings.numDisparities = disparities;
    settings.iterations = iterations;
    settings.levels = levels;
    settings.planes = planes;
    settings.messageType = type;
    return makePtr<Stereo<ConstantSpaceSettings>>(settings);
}

/// For settings of the CPU's interface that cv::cuda accepts and ignores, with what it returns.
template <class Type>
void defineIgnored(Type& type, std::initializer_list<std::pair<std::string, int>> settings)
{
    using Class = typename Type::Type;
    for (const auto& [name, constant] : settings) {
        type.def(("get" + name).c_str(),
                 [constant = constant](const Class& /*self*/) { return constant; });
        const std::string argument = static_cast<char>(std::tolower(name[0])) + name.substr(1);
        type.def(("set" + name).c_str(), [](Class& /*self*/, int /*value*/) {},
                 nb::arg(argument.c_str()));
    }
}

template <class Settings>
auto matcherClass(nb::module_& module, const char* name)
{
    auto type = classFor<Stereo<Settings>>(module, name);
    define(type, "compute", &Stereo<Settings>::compute, "left"_a, "right"_a, "disparity"_a,
           "stream"_a);
    if constexpr (std::is_same_v<BeliefSettings, Settings>)
        define(type, "compute", &Stereo<Settings>::computeFromCosts, "data"_a, "disparity"_a);
    define(type, "compute", &Stereo<Settings>::compute, "left"_a, "right"_a, "disparity"_a);
    defineField(type, "NumDisparities", &Settings::numDisparities, "numDisparities");
    defineIgnored(type, {{"SpeckleWindowSize", 0},
                         {"SpeckleRange", 0},
                         {"Disp12MaxDiff", std::is_same_v<Settings, SemiGlobalSettings> ? 1 : 0}});
    return type;
}

void bindBlocks(nb::module_& module)
{
    auto type = matcherClass<BlockSettings>(module, "StereoBM");
    defineField(type, "BlockSize", &BlockSettings::blockSize, "blockSize");
    defineField(type, "PreFilterType", &BlockSettings::preFilterType, "preFilterType");
    defineField(type, "PreFilterSize", &BlockSettings::preFilterSize, "preFilterSize");
    defineField(type, "PreFilterCap", &BlockSettings::preFilterCap, "preFilterCap");
    defineField(type, "TextureThreshold", &BlockSettings::textureThreshold, "textureThreshold");
    defineField(type, "UniquenessRatio", &BlockSettings::uniquenessRatio, "uniquenessRatio");
    defineIgnored(type, {{"MinDisparity", 0}, {"SmallerBlockSize", 0}});
    using Class = Stereo<BlockSettings>;
    for (const std::string number : {"1", "2"}) {
        type.def(("getROI" + number).c_str(), [](const Class& /*self*/) { return Rect(); });
        type.def(("setROI" + number).c_str(), [](Class& /*self*/, const Rect& /*region*/) {},
                 nb::arg(("roi" + number).c_str()));
    }
    define(module, "createStereoBM", createBlocks, "numDisparities"_a = 64, "blockSize"_a = 19);
}

void bindSemiGlobal(nb::module_& module)
{
    auto type = matcherClass<SemiGlobalSettings>(module, "StereoSGM");
    define(type, "compute_with_stream", &Stereo<SemiGlobalSettings>::compute, "left"_a, "right"_a,
           "disparity"_a, "stream"_a);
    defineField(type, "MinDisparity", &SemiGlobalSettings::minDisparity, "minDisparity");
    defineField(type, "P1", &SemiGlobalSettings::P1, "P1");
    defineField(type, "P2", &SemiGlobalSettings::P2, "P2");
    defineField(type, "UniquenessRatio", &SemiGlobalSettings::uniquenessRatio, "uniquenessRatio");
    defineField(type, "Mode", &SemiGlobalSettings::mode, "mode");
    defineIgnored(type, {{"BlockSize", -1}, {"PreFilterCap", -1}});
    define(module, "createStereoSGM", createSemiGlobal, "minDisparity"_a = 0,
           "numDisparities"_a = 128, "P1"_a = 10, "P2"_a = 120, "uniquenessRatio"_a = 5,
           "mode"_a = int{SemiGlobalSettings::kFourPaths});
}

template <class Settings>
auto beliefClass(nb::module_& module, const char* name)
{
    auto type = matcherClass<Settings>(module, name);
    defineField(type, "NumIters", &Settings::iterations, "iters");
    defineField(type, "NumLevels", &Settings::levels, "levels");
    defineField(type, "MaxDataTerm", &Settings::maxDataTerm, "max_data_term");
    defineField(type, "DataWeight", &Settings::dataWeight, "data_weight");
    defineField(type, "MaxDiscTerm", &Settings::maxDiscTerm, "max_disc_term");
    defineField(type, "DiscSingleJump", &Settings::discSingleJump, "disc_single_jump");
    defineField(type, "MsgType", &Settings::messageType, "msg_type");
    defineIgnored(type, {{"BlockSize", 0}});
    return type;
}

void bindBeliefs(nb::module_& module)
{
    auto full = beliefClass<BeliefSettings>(module, "StereoBeliefPropagation");
    defineIgnored(full, {{"MinDisparity", 0}});
    StaticMethods(module, full)
        .def(
            "estimateRecommendedParams",
            [](int width, int height) {
                const auto made = detail::recommendedForBeliefs(width, height);
                return std::tuple(made.numDisparities, made.iterations, made.levels);
            },
            "width"_a, "height"_a, "Returns ndisp, iters and levels for images of this size.");
    define(module, "createStereoBeliefPropagation", createBeliefs, "ndisp"_a = 64, "iters"_a = 5,
           "levels"_a = 5, "msg_type"_a = CV_32F);

    auto sparse = beliefClass<ConstantSpaceSettings>(module, "StereoConstantSpaceBP");
    defineField(sparse, "MinDisparity", &ConstantSpaceSettings::minDisparity, "minDisparity");
    defineField(sparse, "NrPlane", &ConstantSpaceSettings::planes, "nr_plane");
    defineField(sparse, "UseLocalInitDataCost", &ConstantSpaceSettings::prefersLocalMinima,
                "use_local_init_data_cost");
    StaticMethods(module, sparse)
        .def(
            "estimateRecommendedParams",
            [](int width, int height) {
                const auto made = detail::recommendedForConstantSpace(width, height);
                return std::tuple(made.numDisparities, made.iterations, made.levels, made.planes);
            },
            "width"_a, "height"_a,
            "Returns ndisp, iters, levels and nr_plane for images of this size.");
    define(module, "createStereoConstantSpaceBP", createConstantSpace, "ndisp"_a = 128,
           "iters"_a = 8, "levels"_a = 4, "nr_plane"_a = 4, "msg_type"_a = CV_32F);
}

void bindDisparityMaps(nb::module_& module)
{
    auto filter = classFor<DisparityBilateralFilter>(module, "DisparityBilateralFilter");
    define(filter, "apply", &DisparityBilateralFilter::apply, "disparity"_a, "image"_a, "dst"_a);
    WARPCV_BIND_SETTING(filter, NumDisparities, "numDisparities");
    WARPCV_BIND_SETTING(filter, Radius, "radius");
    WARPCV_BIND_SETTING(filter, NumIters, "iters");
    WARPCV_BIND_SETTING(filter, EdgeThreshold, "edge_threshold");
    WARPCV_BIND_SETTING(filter, MaxDiscThreshold, "max_disc_threshold");
    WARPCV_BIND_SETTING(filter, SigmaRange, "sigma_range");
    define(module, "createDisparityBilateralFilter", createDisparityBilateralFilter, "ndisp"_a = 64,
           "radius"_a = 3, "iters"_a = 1);
    define(module, "reprojectImageTo3D", with<Src, Dst, Src, int, OnStream>(reprojectImageTo3D),
           "disp"_a, "xyzw"_a, AsMatrix{"Q"_a}, "dst_cn"_a = 4);
    define(module, "drawColorDisp", drawColorDisp, "src_disp"_a, "dst_disp"_a, "ndisp"_a);
}

} // namespace

void bindStereo(nb::module_& module)
{
    for (const auto bind : {bindBlocks, bindSemiGlobal, bindBeliefs, bindDisparityMaps})
        bind(module);
}

} // namespace cv::warpcv::python
