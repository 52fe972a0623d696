// SPDX-License-Identifier: Apache-2.0
/** @file
 * Background subtraction, with the classes and conventions of cv::cuda's cudabgsegm module.
 *
 * A subtractor keeps its model in device memory, so it serves one video on one GPU, and its calls
 * must be in order. A setting takes effect at the next frame. A call that throws leaves the model
 * as it was. On an explicit stream, only a call that replaces a model or adds modes waits. A call
 * can be captured in a CUDA graph, and each replay then counts as a frame.
 *
 * The header needs OpenCV's video module, but a program need not link that.
 */
#ifndef OPENCV_WARPCV_BGSEGM_HPP
#define OPENCV_WARPCV_BGSEGM_HPP

#include "opencv2/warpcv/background_model.hpp"
#include "opencv2/warpcv/setting_macros.hpp"

#include <opencv2/video/background_segm.hpp>

// As in cuda_imgproc_header.hpp.
#if __has_include(<opencv2/cudabgsegm.hpp>)
#define OPENCV_WARPCV_SKIP_BGSEGM_DROPIN
#include <opencv2/cudabgsegm.hpp>
#undef OPENCV_WARPCV_SKIP_BGSEGM_DROPIN
#endif

namespace cv {

#ifndef OPENCV_CUDABGSEGM_HPP
namespace cuda {

/** The mixture of Gaussians of KaewTraKulPong and Bowden. */
class BackgroundSubtractorMOG : public cv::BackgroundSubtractor {
public:
    using cv::BackgroundSubtractor::apply;
    using cv::BackgroundSubtractor::getBackgroundImage;

    /** Classifies the pixels of a frame, and learns from it.
     *
     * @param image 8U, 16U or 32F, with 1 to 4 channels. The default thresholds suit values up to
     * 255. A fourth channel is learnt but not compared. Another size or type starts a new model.
     * @param fgmask The output: CV_8UC1, with 0 for background and 255 for foreground.
     * @param learningRate 0 leaves the model as it is, 1 starts a new one, and a negative rate is
     * chosen from the number of frames so far and the history.
     * @param stream On the default stream, the call returns when the work is done.
     */
    virtual void apply(InputArray image, OutputArray fgmask, double learningRate,
                       Stream& stream) = 0;

    /** As above. Where the CV_8UC1 mask is not 0, a pixel is foreground and is not learnt. */
    virtual void apply(InputArray image, InputArray knownForegroundMask, OutputArray fgmask,
                       double learningRate, Stream& stream) = 0;

    /** Writes the mean of each pixel's background modes, with the type of the frames. */
    virtual void getBackgroundImage(OutputArray backgroundImage, Stream& stream) const = 0;

    void getBackgroundImage(GpuMat& backgroundImage, Stream& stream) const
    {
        getBackgroundImage(_OutputArray(backgroundImage), stream);
    }

    virtual int getHistory() const = 0;
    virtual void setHistory(int nframes) = 0;
    virtual int getNMixtures() const = 0;
    virtual void setNMixtures(int nmix) = 0;
    virtual double getBackgroundRatio() const = 0;
    virtual void setBackgroundRatio(double backgroundRatio) = 0;
    virtual double getNoiseSigma() const = 0;
    virtual void setNoiseSigma(double noiseSigma) = 0;
};

/** Zivkovic's mixture of Gaussians, which also finds shadows. It has the CPU's settings. */
class BackgroundSubtractorMOG2 : public cv::BackgroundSubtractorMOG2 {
public:
    using cv::BackgroundSubtractorMOG2::apply;
    using cv::BackgroundSubtractorMOG2::getBackgroundImage;

    /** See BackgroundSubtractorMOG::apply. A shadow gets the shadow value, which is 127 at first.
     */
    virtual void apply(InputArray image, OutputArray fgmask, double learningRate,
                       Stream& stream) = 0;

    /** As above. Where the CV_8UC1 mask is not 0, a pixel is foreground and is not learnt. */
    virtual void apply(InputArray image, InputArray knownForegroundMask, OutputArray fgmask,
                       double learningRate, Stream& stream) = 0;

    /** Writes the mean of each pixel's background modes, with the type of the frames. */
    virtual void getBackgroundImage(OutputArray backgroundImage, Stream& stream) const = 0;

    void getBackgroundImage(GpuMat& backgroundImage, Stream& stream) const
    {
        getBackgroundImage(_OutputArray(backgroundImage), stream);
    }
};

} // namespace cuda
#endif

namespace warpcv {

// NOLINTBEGIN(misc-unused-using-decls)
using cuda::BackgroundSubtractorMOG;
using cuda::BackgroundSubtractorMOG2;
// NOLINTEND(misc-unused-using-decls)

namespace detail {

// The interfaces have the forms with a known foreground only from OpenCV 4.13 on, so those cannot
// be marked as overrides.
// NOLINTBEGIN(modernize-use-override)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsuggest-override"
#ifdef __clang__
#pragma clang diagnostic ignored "-Winconsistent-missing-override"
#endif

template <class Interface, class Settings>
class Subtractor : public Interface {
public:
    explicit Subtractor(const Settings& settings) : model_(settings) {}

    void apply(InputArray image, OutputArray fgmask, double learningRate) override
    {
        model_.apply(image, noArray(), fgmask, learningRate, Stream::Null());
    }

    void apply(InputArray image, OutputArray fgmask, double learningRate, Stream& stream) override
    {
        model_.apply(image, noArray(), fgmask, learningRate, stream);
    }

    void apply(InputArray image, InputArray known, OutputArray fgmask, double learningRate)
    {
        model_.apply(image, known, fgmask, learningRate, Stream::Null());
    }

    void apply(InputArray image, InputArray known, OutputArray fgmask, double learningRate,
               Stream& stream)
    {
        model_.apply(image, known, fgmask, learningRate, stream);
    }

    void getBackgroundImage(OutputArray backgroundImage) const override
    {
        model_.getBackgroundImage(backgroundImage, Stream::Null());
    }

    void getBackgroundImage(OutputArray backgroundImage, Stream& stream) const override
    {
        model_.getBackgroundImage(backgroundImage, stream);
    }

    WARPCV_STORED_SETTING(int, History, model_.settings.history)
    WARPCV_STORED_SETTING(int, NMixtures, model_.settings.nmixtures)
    WARPCV_STORED_SETTING(double, BackgroundRatio, model_.settings.backgroundRatio)

protected:
    BackgroundModel<Settings> model_;
};

#pragma GCC diagnostic pop
// NOLINTEND(modernize-use-override)

class Mog final : public Subtractor<cuda::BackgroundSubtractorMOG, MogSettings> {
public:
    using Subtractor::Subtractor;

    WARPCV_STORED_SETTING(double, NoiseSigma, model_.settings.noiseSigma)
};

class Mog2 final : public Subtractor<cuda::BackgroundSubtractorMOG2, Mog2Settings> {
public:
    using Subtractor::Subtractor;

    WARPCV_STORED_SETTING(double, VarThreshold, model_.settings.varThreshold)
    WARPCV_STORED_SETTING(double, VarThresholdGen, model_.settings.varThresholdGen)
    WARPCV_STORED_SETTING(double, VarInit, model_.settings.varInit)
    WARPCV_STORED_SETTING(double, ComplexityReductionThreshold,
                          model_.settings.complexityReductionThreshold)
    WARPCV_STORED_SETTING(bool, DetectShadows, model_.settings.detectShadows)
    WARPCV_STORED_SETTING(int, ShadowValue, model_.settings.shadowValue)
    WARPCV_STORED_SETTING(double, ShadowThreshold, model_.settings.shadowThreshold)

    double getVarMin() const override { return model_.settings.varMin; }
    void setVarMin(double value) override { model_.settings.setVarMin(value); }
    double getVarMax() const override { return model_.settings.varMax; }
    void setVarMax(double value) override { model_.settings.setVarMax(value); }
};

} // namespace detail

/** Creates a subtractor. An argument that is not positive stands for its default.
 *
 * @param history The number of frames over which the automatic learning rate averages.
 * @param nmixtures The most Gaussians for a pixel, up to 8. The setter takes up to 32.
 * @param backgroundRatio The strongest Gaussians that reach this share of the weight are
 * background.
 * @param noiseSigma The least standard deviation of a Gaussian. The default is 15.
 */
inline Ptr<cuda::BackgroundSubtractorMOG>
createBackgroundSubtractorMOG(int history = 200, int nmixtures = 5, double backgroundRatio = 0.7,
                              double noiseSigma = 0)
{
    return makePtr<detail::Mog>(
        detail::MogSettings::of(history, nmixtures, backgroundRatio, noiseSigma));
}

/** Creates a subtractor. An argument that is not positive stands for its default.
 *
 * @param history The number of frames over which the automatic learning rate averages.
 * @param varThreshold A pixel belongs to a Gaussian if its squared distance is under this many
 * variances.
 * @param detectShadows Whether to mark the pixels that are a darker shade of the background.
 */
inline Ptr<cuda::BackgroundSubtractorMOG2> createBackgroundSubtractorMOG2(int history = 500,
                                                                          double varThreshold = 16,
                                                                          bool detectShadows = true)
{
    return makePtr<detail::Mog2>(detail::Mog2Settings::of(history, varThreshold, detectShadows));
}

} // namespace warpcv
} // namespace cv

#endif
