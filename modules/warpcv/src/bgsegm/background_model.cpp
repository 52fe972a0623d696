// SPDX-License-Identifier: Apache-2.0
#include "opencv2/warpcv/background_model.hpp"

#include "arguments/element_images.hpp"
#include "bgsegm/mixture_memory.hpp"

namespace cv::warpcv::detail {
namespace {

template <class Settings>
struct Method;

template <>
struct Method<MogSettings> {
    static constexpr auto kApply = "warpcv::BackgroundSubtractorMOG::apply";
    static constexpr auto kGetImage = "warpcv::BackgroundSubtractorMOG::getBackgroundImage";
    static constexpr auto kLayout = device::mogLayout;

    static device::MogRules checkedRules(const Caller& caller, const MogSettings& settings,
                                         double /*rate*/)
    {
        requireWithin(caller, settings.noiseSigma, 0, 1e18, "noiseSigma");
        return {settings.noiseSigma * settings.noiseSigma};
    }
};

template <>
struct Method<Mog2Settings> {
    static constexpr auto kApply = "warpcv::BackgroundSubtractorMOG2::apply";
    static constexpr auto kGetImage = "warpcv::BackgroundSubtractorMOG2::getBackgroundImage";
    static constexpr auto kLayout = device::mog2Layout;

    static device::Mog2Rules checkedRules(const Caller& caller, const Mog2Settings& settings,
                                          double rate)
    {
        const std::pair<float, const char*> sizes[] = {
            {settings.varThreshold, "varThreshold"},
            {settings.varThresholdGen, "varThresholdGen"},
            {settings.varInit, "varInit"},
            {settings.varMin, "varMin"},
            {settings.varMax, "varMax"},
            {settings.complexityReductionThreshold, "complexityReductionThreshold"},
            {settings.shadowThreshold, "shadowThreshold"}};
        for (const auto& [value, name] : sizes)
            requireWithin(caller, value, 0, FLT_MAX, name);

        return {settings.varThreshold,
                settings.varThresholdGen,
                settings.varInit,
                settings.varMin,
                settings.varMax,
                settings.complexityReductionThreshold,
                static_cast<float>(rate * settings.complexityReductionThreshold),
                settings.detectShadows,
                static_cast<uint8_t>(settings.shadowValue),
                settings.shadowThreshold};
    }
};

template <class Settings>
void checkMixtures(const Caller& caller, const Settings& settings)
{
    requireWithin(caller, settings.history, 1, INT_MAX, "history");
    requireWithin(caller, settings.nmixtures, 1, device::kMaxModes, "nmixtures");
    requireFinite(caller, settings.backgroundRatio, "backgroundRatio");
}

} // namespace

template <class Settings>
BackgroundModel<Settings>::BackgroundModel(const Settings& initial)
    : settings(initial), memory_(std::make_unique<MixtureMemory>())
{
}

template <class Settings>
BackgroundModel<Settings>::~BackgroundModel() = default;

template <class Settings>
void BackgroundModel<Settings>::apply(InputArray image, InputArray knownForegroundMask,
                                      OutputArray fgmask, double learningRate, Stream& stream)
{
    Call call(Method<Settings>::kApply, handleOf(stream));
    checkMixtures(call, settings);
    requireFinite(call, learningRate, "learningRate");
    const double rate = std::clamp(learningRate, -1.0, 1.0);
    const auto rules = Method<Settings>::checkedRules(call, settings, rate);
    Source frame(call, image, "image");
    frame.requireType(anyOf(CV_8U, CV_16U, CV_32F), kUpToFourChannels);
    frame.requireAtMost(1 << 30);
    std::optional<Source> known;
    if (!knownForegroundMask.empty()) {
        known.emplace(call, knownForegroundMask, "knownForegroundMask")
            .requireType(anyOf(CV_8U), anyOf(1));
        known->requireSizeOf(frame);
    }
    Target mask(call, fgmask, frame->size(), CV_8UC1);
    frame.keepSameOrApart(mask.device());
    if (known)
        known->keepSameOrApart(mask.device());

    const auto queue = [&](const device::Mixtures& mixtures) {
        const device::MixtureFrame job{mixtures,
                                       elementsOf(*frame),
                                       frame->cols,
                                       frame->rows,
                                       known ? viewOf(**known) : device::Image{},
                                       viewOf(mask.device()),
                                       rate >= 1,
                                       memory_->nextDirection(),
                                       static_cast<float>(rate),
                                       settings.history,
                                       settings.backgroundRatio};
        call.check(launchMixtures(job, rules, frame->channels(), call.stream()));
    };
    memory_->update(call, frame->size(), frame->type(),
                    Method<Settings>::kLayout(frame->channels()), settings.nmixtures,
                    std::cref(queue));
    mask.commit();
}

template <class Settings>
void BackgroundModel<Settings>::getBackgroundImage(OutputArray backgroundImage,
                                                   Stream& stream) const
{
    Call call(Method<Settings>::kGetImage, handleOf(stream));
    checkMixtures(call, settings);
    if (!memory_->hasModel(call))
        call.fail(Error::StsError, "there is no background yet; apply a frame first");
    Target image(call, backgroundImage, memory_->size(), memory_->type());
    const int channels = image.device().channels();
    call.check(launchBackgroundImage({memory_->mixtures(settings.nmixtures),
                                      Method<Settings>::kLayout(channels), settings.backgroundRatio,
                                      elementsOf(image.device()), image.device().cols,
                                      image.device().rows, channels},
                                     call.stream()));
    image.commit();
}

template class BackgroundModel<MogSettings>;
template class BackgroundModel<Mog2Settings>;

} // namespace cv::warpcv::detail
