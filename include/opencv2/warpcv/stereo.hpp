// SPDX-License-Identifier: Apache-2.0
/** @file
 * The stereo matchers, with the classes and conventions of cv::cuda's cudastereo module.
 *
 * They take a rectified pair of one size and type, and give the disparity of each pixel of the left
 * image. Settings are checked by compute(). On an explicit stream it does not wait, and can be
 * captured in a CUDA graph. One matcher may serve several threads and streams at once. Keep it from
 * frame to frame, because the GPU keeps its scratch memory only while it lives.
 *
 * The header needs OpenCV's calib3d module, but a program need not link that.
 */
#ifndef OPENCV_WARPCV_STEREO_HPP
#define OPENCV_WARPCV_STEREO_HPP

#include "opencv2/warpcv/disparity.hpp"
#include "opencv2/warpcv/setting_macros.hpp"
#include "opencv2/warpcv/stereo_methods.hpp"

#include <opencv2/calib3d.hpp>

namespace cv {

#ifndef OPENCV_CUDASTEREO_HPP
namespace cuda {

/** Block matching by sums of squared differences, for CV_8UC1 images.
 *
 * The settings for the least disparity, speckles, the left-right check and regions are ignored.
 */
class StereoBM : public cv::StereoBM {
public:
    using cv::StereoBM::compute;

    /** Writes CV_8UC1 disparities in whole pixels, with 0 where there is no answer. */
    virtual void compute(InputArray left, InputArray right, OutputArray disparity,
                         Stream& stream) = 0;
};

/** Semi-global matching of 9x7 census transforms, for CV_8UC1 and CV_16UC1 images.
 *
 * A 3x3 median and a left-right check follow. The settings for blocks, speckles, the prefilter and
 * that check are ignored.
 */
class StereoSGM : public cv::StereoSGBM {
public:
    void compute(InputArray left, InputArray right, OutputArray disparity) override = 0;

    /** Writes CV_16SC1 disparities in sixteenths of a pixel.
     *
     * Where there is no answer, or the left pixel is 0, it writes `16 * (minDisparity - 1)`.
     */
    virtual void compute(InputArray left, InputArray right, OutputArray disparity,
                         Stream& stream) = 0;
};

/** The belief propagation of Felzenszwalb and Huttenlocher, for 8U images of 1, 3 or 4 channels.
 *
 * A pixel's cost is `dataWeight * min(difference, maxDataTerm)`, and that of a step between two
 * neighbours is `min(discSingleJump * step, maxDiscTerm)`.
 */
class StereoBeliefPropagation : public cv::StereoMatcher {
public:
    using cv::StereoMatcher::compute;

    /** Writes disparities in whole pixels, with 0 on the image's rim.
     *
     * They are CV_16SC1, unless the output's type is fixed, as that of a Mat1b is.
     */
    virtual void compute(InputArray left, InputArray right, OutputArray disparity,
                         Stream& stream) = 0;

    /** The same, from the caller's costs: a plane of the messages' type for each disparity, stacked
     * vertically. StereoConstantSpaceBP refuses this form.
     */
    virtual void compute(InputArray data, OutputArray disparity,
                         Stream& stream = Stream::Null()) = 0;

    virtual int getNumIters() const = 0;
    virtual void setNumIters(int iters) = 0;
    virtual int getNumLevels() const = 0;
    virtual void setNumLevels(int levels) = 0;
    virtual double getMaxDataTerm() const = 0;
    virtual void setMaxDataTerm(double max_data_term) = 0;
    virtual double getDataWeight() const = 0;
    virtual void setDataWeight(double data_weight) = 0;
    virtual double getMaxDiscTerm() const = 0;
    virtual void setMaxDiscTerm(double max_disc_term) = 0;
    virtual double getDiscSingleJump() const = 0;
    virtual void setDiscSingleJump(double disc_single_jump) = 0;
    virtual int getMsgType() const = 0;
    virtual void setMsgType(int msg_type) = 0;

    /** Suggests settings for images of this size. */
    static void estimateRecommendedParams(int width, int height, int& ndisp, int& iters,
                                          int& levels);
};

/** The belief propagation of Yang, Wang and Ahuja, which keeps only a few candidates for each
 * pixel. */
class StereoConstantSpaceBP : public cuda::StereoBeliefPropagation {
public:
    virtual int getNrPlane() const = 0;
    virtual void setNrPlane(int nr_plane) = 0;
    virtual bool getUseLocalInitDataCost() const = 0;
    virtual void setUseLocalInitDataCost(bool use_local_init_data_cost) = 0;

    /** Suggests settings for images of this size. */
    static void estimateRecommendedParams(int width, int height, int& ndisp, int& iters,
                                          int& levels, int& nr_plane);
};

inline void StereoBeliefPropagation::estimateRecommendedParams(int width, int height, int& ndisp,
                                                               int& iters, int& levels)
{
    const auto settings = warpcv::detail::recommendedForBeliefs(width, height);
    ndisp = settings.numDisparities;
    iters = settings.iterations;
    levels = settings.levels;
}

inline void StereoConstantSpaceBP::estimateRecommendedParams(int width, int height, int& ndisp,
                                                             int& iters, int& levels, int& nr_plane)
{
    const auto settings = warpcv::detail::recommendedForConstantSpace(width, height);
    ndisp = settings.numDisparities;
    iters = settings.iterations;
    levels = settings.levels;
    nr_plane = settings.planes;
}

} // namespace cuda
#endif

namespace warpcv {

// NOLINTBEGIN(misc-unused-using-decls)
using cuda::StereoBeliefPropagation;
using cuda::StereoBM;
using cuda::StereoConstantSpaceBP;
using cuda::StereoSGM;
// NOLINTEND(misc-unused-using-decls)

namespace detail {

template <class Interface, class Settings>
class Matcher : public Interface {
public:
    explicit Matcher(const Settings& settings) : settings_(settings) {}

    using Interface::compute;

    void compute(InputArray left, InputArray right, OutputArray disparity) override
    {
        methods_.compute(settings_, left, right, disparity, Stream::Null());
    }

    void compute(InputArray left, InputArray right, OutputArray disparity, Stream& stream) override
    {
        methods_.compute(settings_, left, right, disparity, stream);
    }

    WARPCV_STORED_SETTING(int, NumDisparities, settings_.numDisparities)
    WARPCV_IGNORED_SETTING(int, SpeckleWindowSize, 0)
    WARPCV_IGNORED_SETTING(int, SpeckleRange, 0)

protected:
    Settings settings_;
    StereoMethods methods_;
};

class BlockMatcher final : public Matcher<cuda::StereoBM, BlockSettings> {
public:
    using Matcher::Matcher;

    WARPCV_STORED_SETTING(int, BlockSize, settings_.blockSize)
    WARPCV_STORED_SETTING(int, PreFilterType, settings_.preFilterType)
    WARPCV_STORED_SETTING(int, PreFilterSize, settings_.preFilterSize)
    WARPCV_STORED_SETTING(int, PreFilterCap, settings_.preFilterCap)
    WARPCV_STORED_SETTING(int, TextureThreshold, settings_.textureThreshold)
    WARPCV_STORED_SETTING(int, UniquenessRatio, settings_.uniquenessRatio)
    WARPCV_IGNORED_SETTING(int, MinDisparity, 0)
    WARPCV_IGNORED_SETTING(int, Disp12MaxDiff, 0)
    WARPCV_IGNORED_SETTING(int, SmallerBlockSize, 0)
    WARPCV_IGNORED_SETTING(Rect, ROI1, {})
    WARPCV_IGNORED_SETTING(Rect, ROI2, {})
};

class SemiGlobalMatcher final : public Matcher<cuda::StereoSGM, SemiGlobalSettings> {
public:
    using Matcher::Matcher;

    WARPCV_STORED_SETTING(int, MinDisparity, settings_.minDisparity)
    WARPCV_STORED_SETTING(int, P1, settings_.P1)
    WARPCV_STORED_SETTING(int, P2, settings_.P2)
    WARPCV_STORED_SETTING(int, UniquenessRatio, settings_.uniquenessRatio)
    WARPCV_STORED_SETTING(int, Mode, settings_.mode)
    WARPCV_IGNORED_SETTING(int, BlockSize, -1)
    WARPCV_IGNORED_SETTING(int, Disp12MaxDiff, 1)
    WARPCV_IGNORED_SETTING(int, PreFilterCap, -1)
};

template <class Interface, class Settings>
class BeliefMatcher : public Matcher<Interface, Settings> {
public:
    using Matcher<Interface, Settings>::Matcher;
    using Matcher<Interface, Settings>::compute;

    void compute(InputArray data, OutputArray disparity, Stream& stream) override
    {
        this->methods_.compute(this->settings_, data, disparity, stream);
    }

    WARPCV_STORED_SETTING(int, NumIters, this->settings_.iterations)
    WARPCV_STORED_SETTING(int, NumLevels, this->settings_.levels)
    WARPCV_STORED_SETTING(double, MaxDataTerm, this->settings_.maxDataTerm)
    WARPCV_STORED_SETTING(double, DataWeight, this->settings_.dataWeight)
    WARPCV_STORED_SETTING(double, MaxDiscTerm, this->settings_.maxDiscTerm)
    WARPCV_STORED_SETTING(double, DiscSingleJump, this->settings_.discSingleJump)
    WARPCV_STORED_SETTING(int, MsgType, this->settings_.messageType)
    WARPCV_IGNORED_SETTING(int, BlockSize, 0)
    WARPCV_IGNORED_SETTING(int, Disp12MaxDiff, 0)
};

class FullBeliefMatcher final
    : public BeliefMatcher<cuda::StereoBeliefPropagation, BeliefSettings> {
public:
    using BeliefMatcher::BeliefMatcher;

    WARPCV_IGNORED_SETTING(int, MinDisparity, 0)
};

class ConstantSpaceMatcher final
    : public BeliefMatcher<cuda::StereoConstantSpaceBP, ConstantSpaceSettings> {
public:
    using BeliefMatcher::BeliefMatcher;

    WARPCV_STORED_SETTING(int, MinDisparity, settings_.minDisparity)
    WARPCV_STORED_SETTING(int, NrPlane, settings_.planes)
    WARPCV_STORED_SETTING(bool, UseLocalInitDataCost, settings_.prefersLocalMinima)
};

} // namespace detail

/** Creates a block matcher.
 *
 * @param numDisparities A multiple of 8, up to 256. As many columns on the left have no answer.
 * @param blockSize Odd, from 3 to 51.
 */
inline Ptr<cuda::StereoBM> createStereoBM(int numDisparities = 64, int blockSize = 19)
{
    detail::BlockSettings settings;
    settings.numDisparities = numDisparities;
    settings.blockSize = blockSize;
    return makePtr<detail::BlockMatcher>(settings);
}

/** Creates a semi-global matcher.
 *
 * @param minDisparity The least disparity, which may be negative.
 * @param numDisparities A multiple of 16, up to 1024.
 * @param P1 The penalty for a step of one pixel between neighbours. A pixel's own cost is up to 31.
 * @param P2 The penalty for a larger step, up to 8000. Above 224 it doubles the memory.
 * @param uniquenessRatio The margin, in percent, by which the best disparity must beat all but its
 * two neighbours.
 * @param mode MODE_HH4 for four paths, or MODE_HH for eight. Each path but one takes a byte for
 * each pixel and disparity.
 */
inline Ptr<cuda::StereoSGM> createStereoSGM(int minDisparity = 0, int numDisparities = 128,
                                            int P1 = 10, int P2 = 120, int uniquenessRatio = 5,
                                            int mode = cv::StereoSGBM::MODE_HH4)
{
    detail::SemiGlobalSettings settings;
    settings.minDisparity = minDisparity;
    settings.numDisparities = numDisparities;
    settings.P1 = P1;
    settings.P2 = P2;
    settings.uniquenessRatio = uniquenessRatio;
    settings.mode = mode;
    return makePtr<detail::SemiGlobalMatcher>(settings);
}

/** Creates a matcher, which takes under four messages' memory for each pixel and disparity.
 *
 * @param ndisp The number of disparities, up to 2048.
 * @param iters The passes on each level. Each updates half of the pixels.
 * @param levels Of the pyramid, up to 16.
 * @param msg_type CV_32F, or CV_16S for half the memory. Then the costs are counted in tenths.
 */
inline Ptr<cuda::StereoBeliefPropagation>
createStereoBeliefPropagation(int ndisp = 64, int iters = 5, int levels = 5, int msg_type = CV_32F)
{
    detail::BeliefSettings settings;
    settings.numDisparities = ndisp;
    settings.iterations = iters;
    settings.levels = levels;
    settings.messageType = msg_type;
    return makePtr<detail::FullBeliefMatcher>(settings);
}

/** Creates a matcher, whose memory does not grow with the number of disparities.
 *
 * @param ndisp The number of disparities, up to 4096.
 * @param iters The passes on each level. Each updates half of the pixels.
 * @param levels Of the pyramid, up to 8. No more than log2(ndisp) are used.
 * @param nr_plane The candidates for a pixel. Each coarser level has twice as many, up to 1024.
 * @param msg_type CV_32F, or CV_16S to round the costs to whole numbers.
 */
inline Ptr<cuda::StereoConstantSpaceBP> createStereoConstantSpaceBP(int ndisp = 128, int iters = 8,
                                                                    int levels = 4,
                                                                    int nr_plane = 4,
                                                                    int msg_type = CV_32F)
{
    detail::ConstantSpaceSettings settings;
    settings.numDisparities = ndisp;
    settings.iterations = iters;
    settings.levels = levels;
    settings.planes = nr_plane;
    settings.messageType = msg_type;
    return makePtr<detail::ConstantSpaceMatcher>(settings);
}

} // namespace warpcv
} // namespace cv

#endif
