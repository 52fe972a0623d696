// SPDX-License-Identifier: Apache-2.0
/** @file
 * The parts of cv::cuda's cudastereo module that work on a map of disparities. The matchers that
 * make such maps are in stereo.hpp.
 */
#ifndef OPENCV_WARPCV_DISPARITY_HPP
#define OPENCV_WARPCV_DISPARITY_HPP

#include "opencv2/warpcv/core.hpp"

// As in cuda_imgproc_header.hpp.
#if __has_include(<opencv2/cudastereo.hpp>)
#define OPENCV_WARPCV_SKIP_STEREO_DROPIN
#include <opencv2/cudastereo.hpp>
#undef OPENCV_WARPCV_SKIP_STEREO_DROPIN
#endif

namespace cv {

#ifndef OPENCV_CUDASTEREO_HPP
namespace cuda {

/** Moves the edges in a map of disparities to those of its image, by the method of Yang, Wang and
 * Ahuja.
 */
class CV_EXPORTS DisparityBilateralFilter : public Algorithm {
public:
    /** Gives each pixel at an edge the disparity, its own or a neighbour's, that best suits the
     * nearby pixels of a like colour.
     *
     * @param disparity CV_8UC1 or CV_16SC1.
     * @param image 8U, with 1, 3 or 4 channels. A fourth is ignored.
     * @param dst The output, with the type of `disparity`, which it may be.
     * @param stream On the default stream, the call returns when the work is done.
     */
    virtual void apply(InputArray disparity, InputArray image, OutputArray dst,
                       Stream& stream = Stream::Null()) = 0;

    virtual int getNumDisparities() const = 0;
    virtual void setNumDisparities(int numDisparities) = 0;
    virtual int getRadius() const = 0;
    virtual void setRadius(int radius) = 0;
    virtual int getNumIters() const = 0;
    virtual void setNumIters(int iters) = 0;
    virtual double getEdgeThreshold() const = 0;
    virtual void setEdgeThreshold(double edge_threshold) = 0;
    virtual double getMaxDiscThreshold() const = 0;
    virtual void setMaxDiscThreshold(double max_disc_threshold) = 0;
    virtual double getSigmaRange() const = 0;
    virtual void setSigmaRange(double sigma_range) = 0;
};

} // namespace cuda
#endif

namespace warpcv {

using cuda::DisparityBilateralFilter; // NOLINT(misc-unused-using-decls)

/** Creates the filter.
 *
 * @param ndisp The range of the disparities, in the map's units. A step of a tenth of it is an
 * edge.
 * @param radius Of the window, from 1 to 127.
 * @param iters How often every pixel is visited.
 */
CV_EXPORTS Ptr<DisparityBilateralFilter>
createDisparityBilateralFilter(int ndisp = 64, int radius = 3, int iters = 1);

/** Turns disparities into points in space.
 *
 * @param disp One channel of 8U, 16U, 16S, 16F, 32S or 32F, in pixels. StereoSGM's map is in
 * sixteenths, so convert it first.
 * @param xyzw The output: 32F, with x, y, z and, if there is a fourth channel, 1.
 * @param Q The 4x4 matrix that cv::stereoRectify gives, 32F or 64F, on the host.
 * @param dst_cn 3 or 4.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void reprojectImageTo3D(InputArray disp, OutputArray xyzw, InputArray Q, int dst_cn = 4,
                                   Stream& stream = Stream::Null());

/** The same. An unqualified call would otherwise be ambiguous with cv::reprojectImageTo3D. */
inline void reprojectImageTo3D(const GpuMat& disp, GpuMat& xyzw, const Mat& Q, int dst_cn = 4,
                               Stream& stream = Stream::Null())
{
    warpcv::reprojectImageTo3D(_InputArray(disp), _OutputArray(xyzw), _InputArray(Q), dst_cn,
                               stream);
}

/** Colours a map of disparities, from blue at 0 through green to red at `ndisp` and above. Below 0
 * the hue goes on, through magenta and round again.
 *
 * @param src_disp One channel of 8U, 16U, 16S, 16F, 32S or 32F.
 * @param dst_disp The output: CV_8UC4, as BGRA.
 * @param ndisp In the map's units, so 16 times the number of disparities for StereoSGM.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void drawColorDisp(InputArray src_disp, OutputArray dst_disp, int ndisp,
                              Stream& stream = Stream::Null());

} // namespace warpcv
} // namespace cv

#endif
