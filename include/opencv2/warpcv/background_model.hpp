// SPDX-License-Identifier: Apache-2.0
/** @file
 * What the classes of bgsegm.hpp are built on. It is not part of the API.
 *
 * Those classes derive from interfaces in OpenCV's video module, which WarpCV's library must build
 * without.
 */
#ifndef OPENCV_WARPCV_BACKGROUND_MODEL_HPP
#define OPENCV_WARPCV_BACKGROUND_MODEL_HPP

#include "opencv2/warpcv/core.hpp"

#include <algorithm>
#include <memory>

namespace cv {
namespace warpcv {
namespace detail {

struct CV_EXPORTS MogSettings {
    int history = 200;
    int nmixtures = 5;
    float backgroundRatio = 0.7F;
    float noiseSigma = 15;

    /// From the factory's arguments, of which one that is not positive stands for its default.
    static MogSettings of(int history, int nmixtures, double backgroundRatio, double noiseSigma)
    {
        MogSettings made;
        made.history = history > 0 ? history : made.history;
        made.nmixtures = nmixtures > 0 ? std::min(nmixtures, 8) : made.nmixtures;
        if (backgroundRatio > 0)
            made.backgroundRatio = static_cast<float>(backgroundRatio);
        if (noiseSigma > 0)
            made.noiseSigma = static_cast<float>(noiseSigma);
        return made;
    }
};

struct CV_EXPORTS Mog2Settings {
    int history = 500;
    int nmixtures = 5;
    float backgroundRatio = 0.9F;
    float varThreshold = 16;
    float varThresholdGen = 9;
    float varInit = 15;
    float varMin = 4;
    float varMax = 75;
    float complexityReductionThreshold = 0.05F;
    bool detectShadows = true;
    int shadowValue = 127;
    float shadowThreshold = 0.5F;

    /// As in cv::cuda, neither bound passes the other.
    void setVarMin(double value) { varMin = std::min(static_cast<float>(value), varMax); }
    void setVarMax(double value) { varMax = std::max(static_cast<float>(value), varMin); }

    /// As MogSettings::of.
    static Mog2Settings of(int history, double varThreshold, bool detectShadows)
    {
        Mog2Settings made;
        made.history = history > 0 ? history : made.history;
        if (varThreshold > 0)
            made.varThreshold = static_cast<float>(varThreshold);
        made.detectShadows = detectShadows;
        return made;
    }
};

class MixtureMemory;

/// A mixture of Gaussians for each pixel of a video, in device memory.
template <class Settings>
class CV_EXPORTS BackgroundModel {
public:
    explicit BackgroundModel(const Settings& initial = Settings());
    ~BackgroundModel();
    BackgroundModel(const BackgroundModel&) = delete;
    BackgroundModel& operator=(const BackgroundModel&) = delete;

    void apply(InputArray image, InputArray knownForegroundMask, OutputArray fgmask,
               double learningRate, Stream& stream);

    void getBackgroundImage(OutputArray backgroundImage, Stream& stream) const;

    Settings settings; ///< They are checked where they are used.

private:
    std::unique_ptr<MixtureMemory> memory_;
};

extern template class BackgroundModel<MogSettings>;
extern template class BackgroundModel<Mog2Settings>;

} // namespace detail
} // namespace warpcv
} // namespace cv

#endif
