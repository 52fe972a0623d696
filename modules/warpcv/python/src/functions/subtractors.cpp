// SPDX-License-Identifier: Apache-2.0
// cudabgsegm. The classes of bgsegm.hpp need a module of OpenCV that the package leaves out, so
// Python has its own over the same models.
#include "functions/algorithm_class.hpp"
#include "functions/functions.hpp"
#include "opencv2/warpcv/background_model.hpp"

namespace cv::warpcv::python {
namespace {

using detail::Mog2Settings;
using detail::MogSettings;

template <class Settings>
struct Subtractor : Algorithm {
    explicit Subtractor(const Settings& settings) : model(settings) {}

    void apply(Src image, Dst mask, double rate, OnStream stream)
    {
        model.apply(image, noArray(), mask, rate, stream);
    }
    void applyBeside(Src image, Src known, Dst mask, double rate, OnStream stream)
    {
        model.apply(image, known, mask, rate, stream);
    }
    void getBackgroundImage(Dst image, OnStream stream) const
    {
        model.getBackgroundImage(image, stream);
    }

    detail::BackgroundModel<Settings> model;
    Settings& param = model.settings;
};

Ptr<Subtractor<MogSettings>> createMog(int history, int modes, double ratio, double sigma)
{
    return makePtr<Subtractor<MogSettings>>(MogSettings::of(history, modes, ratio, sigma));
}

Ptr<Subtractor<Mog2Settings>> createMog2(int history, double threshold, bool findsShadows)
{
    return makePtr<Subtractor<Mog2Settings>>(Mog2Settings::of(history, threshold, findsShadows));
}

/// Each call has cv2.cuda's form, whose stream is required, and then the CPU's.
template <class Settings>
auto subtractorClass(nb::module_& module, const char* name)
{
    using Class = Subtractor<Settings>;
    auto type = classFor<Class>(module, name);
    define(type, "apply", &Class::apply, "image"_a, "fgmask"_a, "learningRate"_a, "stream"_a);
    define(type, "apply", &Class::applyBeside, "image"_a, "knownForegroundMask"_a, "fgmask"_a,
           "learningRate"_a, "stream"_a);
    define(type, "apply", &Class::apply, "image"_a, "fgmask"_a, "learningRate"_a = -1.0);
    define(type, "apply", &Class::applyBeside, "image"_a, "knownForegroundMask"_a, "fgmask"_a,
           "learningRate"_a = -1.0);
    define(type, "getBackgroundImage", &Class::getBackgroundImage, "backgroundImage"_a, "stream"_a);
    define(type, "getBackgroundImage", &Class::getBackgroundImage, "backgroundImage"_a);
    defineField(type, "History", &Settings::history, "history");
    defineField(type, "NMixtures", &Settings::nmixtures, "nmixtures");
    defineField(type, "BackgroundRatio", &Settings::backgroundRatio, "backgroundRatio");
    return type;
}

} // namespace

void bindSubtractors(nb::module_& module)
{
    auto first = subtractorClass<MogSettings>(module, "BackgroundSubtractorMOG");
    defineField(first, "NoiseSigma", &MogSettings::noiseSigma, "noiseSigma");
    define(module, "createBackgroundSubtractorMOG", createMog, "history"_a = 200, "nmixtures"_a = 5,
           "backgroundRatio"_a = 0.7, "noiseSigma"_a = 0.0);

    auto second = subtractorClass<Mog2Settings>(module, "BackgroundSubtractorMOG2");
    defineField(second, "VarThreshold", &Mog2Settings::varThreshold, "varThreshold");
    defineField(second, "VarThresholdGen", &Mog2Settings::varThresholdGen, "varThresholdGen");
    defineField(second, "VarInit", &Mog2Settings::varInit, "varInit");
    using Second = Subtractor<Mog2Settings>;
    second.def("getVarMin", [](const Second& self) { return self.param.varMin; });
    second.def("getVarMax", [](const Second& self) { return self.param.varMax; });
    second.def(
        "setVarMin", [](Second& self, double value) { self.param.setVarMin(value); }, "varMin"_a);
    second.def(
        "setVarMax", [](Second& self, double value) { self.param.setVarMax(value); }, "varMax"_a);
    defineField(second, "ComplexityReductionThreshold", &Mog2Settings::complexityReductionThreshold,
                "ct");
    defineField(second, "DetectShadows", &Mog2Settings::detectShadows, "detectShadows");
    defineField(second, "ShadowValue", &Mog2Settings::shadowValue, "value");
    defineField(second, "ShadowThreshold", &Mog2Settings::shadowThreshold, "threshold");
    define(module, "createBackgroundSubtractorMOG2", createMog2, "history"_a = 500,
           "varThreshold"_a = 16.0, "detectShadows"_a = true);
}

} // namespace cv::warpcv::python
