// SPDX-License-Identifier: Apache-2.0
/** @file
 * Optical flow, with the classes and conventions of cv::cuda's cudaoptflow module.
 *
 * The objects hold no device memory, so they are cheap to make, and one may serve several threads
 * and streams at once. Settings are checked by calc(). On an explicit stream it does not wait, and
 * can be captured in a CUDA graph.
 */
#ifndef OPENCV_WARPCV_OPTFLOW_HPP
#define OPENCV_WARPCV_OPTFLOW_HPP

#include "opencv2/warpcv/core.hpp"

// As in cuda_imgproc_header.hpp.
#if __has_include(<opencv2/cudaoptflow.hpp>)
#define OPENCV_WARPCV_SKIP_OPTFLOW_DROPIN
#include <opencv2/cudaoptflow.hpp>
#undef OPENCV_WARPCV_SKIP_OPTFLOW_DROPIN
#endif

#include "opencv2/warpcv/optflow_engine.hpp"

namespace cv {

#ifndef OPENCV_CUDAOPTFLOW_HPP
namespace cuda {

/** Finds the motion of every pixel. */
class CV_EXPORTS DenseOpticalFlow : public Algorithm {
public:
    /** Writes a CV_32FC2 flow, by which each pixel of `I0` moves to its place in `I1`. */
    virtual void calc(InputArray I0, InputArray I1, InputOutputArray flow,
                      Stream& stream = Stream::Null()) = 0;
};

/** Finds the motion of given points. */
class CV_EXPORTS SparseOpticalFlow : public Algorithm {
public:
    /** Tracks points from one image to the next.
     *
     * @param prevImg An image. In C++, it may also be a pyramid, as a vector of GpuMats.
     * @param nextImg The same for the next image.
     * @param prevPts A row or a column of CV_32FC2, or two columns of CV_32FC1. If it is empty, so
     * are the outputs.
     * @param nextPts The output, in the same shape. A lost point has its last estimate.
     * @param status The output: CV_8UC1, with 1 for a point that was tracked and 0 for a lost one.
     * @param err The optional output: CV_32FC1, the mean absolute difference over each window. It
     * is 0 for a lost point.
     * @param stream On the default stream, the call returns when the work is done.
     */
    virtual void calc(InputArray prevImg, InputArray nextImg, InputArray prevPts,
                      InputOutputArray nextPts, OutputArray status, OutputArray err = noArray(),
                      Stream& stream = Stream::Null()) = 0;
};

/** Brox's variational flow, for CV_32FC1 images from 0 to 1. CV_8UC1 images are scaled to that. */
class CV_EXPORTS BroxOpticalFlow : public DenseOpticalFlow {
public:
    virtual double getFlowSmoothness() const = 0;
    virtual void setFlowSmoothness(double alpha) = 0;
    virtual double getGradientConstancyImportance() const = 0;
    virtual void setGradientConstancyImportance(double gamma) = 0;
    virtual double getPyramidScaleFactor() const = 0;
    virtual void setPyramidScaleFactor(double scale_factor) = 0;
    virtual int getInnerIterations() const = 0;
    virtual void setInnerIterations(int inner_iterations) = 0;
    virtual int getOuterIterations() const = 0;
    virtual void setOuterIterations(int outer_iterations) = 0;
    virtual int getSolverIterations() const = 0;
    virtual void setSolverIterations(int solver_iterations) = 0;

    static inline Ptr<BroxOpticalFlow> create(double alpha = 0.197, double gamma = 50.0,
                                              double scale_factor = 0.8, int inner_iterations = 5,
                                              int outer_iterations = 150,
                                              int solver_iterations = 10);
};

/** The pyramidal Lucas-Kanade tracker, for 8U, 16U, 32S and 32F images with 1 to 4 channels. */
class CV_EXPORTS SparsePyrLKOpticalFlow : public SparseOpticalFlow {
public:
    virtual Size getWinSize() const = 0;
    virtual void setWinSize(Size winSize) = 0;
    virtual int getMaxLevel() const = 0;
    virtual void setMaxLevel(int maxLevel) = 0;
    virtual int getNumIters() const = 0;
    virtual void setNumIters(int iters) = 0;
    virtual bool getUseInitialFlow() const = 0;
    virtual void setUseInitialFlow(bool useInitialFlow) = 0;

    static inline Ptr<SparsePyrLKOpticalFlow> create(Size winSize = Size(21, 21), int maxLevel = 3,
                                                     int iters = 30, bool useInitialFlow = false);
};

/** The pyramidal Lucas-Kanade method at every pixel, for CV_8UC1 images. */
class CV_EXPORTS DensePyrLKOpticalFlow : public DenseOpticalFlow {
public:
    virtual Size getWinSize() const = 0;
    virtual void setWinSize(Size winSize) = 0;
    virtual int getMaxLevel() const = 0;
    virtual void setMaxLevel(int maxLevel) = 0;
    virtual int getNumIters() const = 0;
    virtual void setNumIters(int iters) = 0;
    virtual bool getUseInitialFlow() const = 0;
    virtual void setUseInitialFlow(bool useInitialFlow) = 0;

    static inline Ptr<DensePyrLKOpticalFlow> create(Size winSize = Size(13, 13), int maxLevel = 3,
                                                    int iters = 30, bool useInitialFlow = false);
};

/** Farneback's flow by polynomial expansion, for images of one channel. */
class CV_EXPORTS FarnebackOpticalFlow : public DenseOpticalFlow {
public:
    virtual int getNumLevels() const = 0;
    virtual void setNumLevels(int numLevels) = 0;
    virtual double getPyrScale() const = 0;
    virtual void setPyrScale(double pyrScale) = 0;
    virtual bool getFastPyramids() const = 0;
    virtual void setFastPyramids(bool fastPyramids) = 0;
    virtual int getWinSize() const = 0;
    virtual void setWinSize(int winSize) = 0;
    virtual int getNumIters() const = 0;
    virtual void setNumIters(int numIters) = 0;
    virtual int getPolyN() const = 0;
    virtual void setPolyN(int polyN) = 0;
    virtual double getPolySigma() const = 0;
    virtual void setPolySigma(double polySigma) = 0;
    virtual int getFlags() const = 0;
    virtual void setFlags(int flags) = 0;

    static inline Ptr<FarnebackOpticalFlow> create(int numLevels = 5, double pyrScale = 0.5,
                                                   bool fastPyramids = false, int winSize = 13,
                                                   int numIters = 10, int polyN = 5,
                                                   double polySigma = 1.1, int flags = 0);
};

/** The TV-L1 flow of Zach, Pock and Bischof, for CV_8UC1 images, or CV_32FC1 ones from 0 to 1. */
class CV_EXPORTS OpticalFlowDual_TVL1 : public DenseOpticalFlow {
public:
    virtual double getTau() const = 0;
    virtual void setTau(double tau) = 0;
    virtual double getLambda() const = 0;
    virtual void setLambda(double lambda) = 0;
    virtual double getGamma() const = 0;
    virtual void setGamma(double gamma) = 0;
    virtual double getTheta() const = 0;
    virtual void setTheta(double theta) = 0;
    virtual int getNumScales() const = 0;
    virtual void setNumScales(int nscales) = 0;
    virtual int getNumWarps() const = 0;
    virtual void setNumWarps(int warps) = 0;
    virtual double getEpsilon() const = 0;
    virtual void setEpsilon(double epsilon) = 0;
    virtual int getNumIterations() const = 0;
    virtual void setNumIterations(int iterations) = 0;
    virtual double getScaleStep() const = 0;
    virtual void setScaleStep(double scaleStep) = 0;
    virtual bool getUseInitialFlow() const = 0;
    virtual void setUseInitialFlow(bool useInitialFlow) = 0;

    static inline Ptr<OpticalFlowDual_TVL1> create(double tau = 0.25, double lambda = 0.15,
                                                   double theta = 0.3, int nscales = 5,
                                                   int warps = 5, double epsilon = 0.01,
                                                   int iterations = 300, double scaleStep = 0.8,
                                                   double gamma = 0.0, bool useInitialFlow = false);
};

} // namespace cuda
#endif

namespace warpcv {

// NOLINTBEGIN(misc-unused-using-decls)
using cuda::DenseOpticalFlow;
using cuda::SparseOpticalFlow;
// NOLINTEND(misc-unused-using-decls)

/** WarpCV's form of cuda::BroxOpticalFlow. */
class CV_EXPORTS BroxOpticalFlow : public cuda::BroxOpticalFlow {
public:
    /** Creates the object.
     *
     * @param alpha The weight of smoothness.
     * @param gamma The weight of the gradient's constancy.
     * @param scale_factor From one level of the pyramid to the next, which is smaller.
     * @param inner_iterations How often the weights are updated on each level.
     * @param outer_iterations The most levels.
     * @param solver_iterations The sweeps of over-relaxation after each update.
     */
    static Ptr<BroxOpticalFlow> create(double alpha = 0.197, double gamma = 50.0,
                                       double scale_factor = 0.8, int inner_iterations = 5,
                                       int outer_iterations = 150, int solver_iterations = 10);
};

/** WarpCV's form of cuda::SparsePyrLKOpticalFlow. */
class CV_EXPORTS SparsePyrLKOpticalFlow : public cuda::SparsePyrLKOpticalFlow {
public:
    /** Creates the object.
     *
     * @param winSize Sides from 3 to 255.
     * @param maxLevel How often the images are halved.
     * @param iters The most steps on each level. They stop at a step of 0.01 pixels.
     * @param useInitialFlow Whether `nextPts` holds a first guess.
     */
    static Ptr<SparsePyrLKOpticalFlow> create(Size winSize = Size(21, 21), int maxLevel = 3,
                                              int iters = 30, bool useInitialFlow = false);
};

/** WarpCV's form of cuda::DensePyrLKOpticalFlow. */
class CV_EXPORTS DensePyrLKOpticalFlow : public cuda::DensePyrLKOpticalFlow {
public:
    /** Creates the object.
     *
     * The arguments are those of SparsePyrLKOpticalFlow::create, with sides up to 51.
     */
    static Ptr<DensePyrLKOpticalFlow> create(Size winSize = Size(13, 13), int maxLevel = 3,
                                             int iters = 30, bool useInitialFlow = false);
};

/** WarpCV's form of cuda::FarnebackOpticalFlow. */
class CV_EXPORTS FarnebackOpticalFlow : public cuda::FarnebackOpticalFlow {
public:
    /** Creates the object.
     *
     * The arguments are those of cv::calcOpticalFlowFarneback, with `winSize` up to 225 and `polyN`
     * up to 7. `fastPyramids` builds the pyramid by pyrDown, and needs a `pyrScale` of 0.5.
     */
    static Ptr<FarnebackOpticalFlow> create(int numLevels = 5, double pyrScale = 0.5,
                                            bool fastPyramids = false, int winSize = 13,
                                            int numIters = 10, int polyN = 5,
                                            double polySigma = 1.1, int flags = 0);
};

/** WarpCV's form of cuda::OpticalFlowDual_TVL1. */
class CV_EXPORTS OpticalFlowDual_TVL1 : public cuda::OpticalFlowDual_TVL1 {
public:
    /** Creates the object.
     *
     * @param tau The time step.
     * @param lambda The weight of the data. A smaller one gives a smoother flow.
     * @param theta How tightly the two halves of the problem are coupled.
     * @param nscales The most levels of the pyramid.
     * @param warps How often the second image is warped on each level.
     * @param epsilon Iterations stop when the flow changes by less than this, as a root mean
     * square.
     * @param iterations The most iterations for each warp.
     * @param scaleStep From one level to the next, which is smaller.
     * @param gamma The weight of a change in lighting.
     * @param useInitialFlow Whether `flow` holds a first guess.
     */
    static Ptr<OpticalFlowDual_TVL1> create(double tau = 0.25, double lambda = 0.15,
                                            double theta = 0.3, int nscales = 5, int warps = 5,
                                            double epsilon = 0.01, int iterations = 300,
                                            double scaleStep = 0.8, double gamma = 0.0,
                                            bool useInitialFlow = false);
};

} // namespace warpcv

#ifndef OPENCV_CUDAOPTFLOW_HPP
inline Ptr<cuda::BroxOpticalFlow>
cuda::BroxOpticalFlow::create(double alpha, double gamma, double scale_factor, int inner_iterations,
                              int outer_iterations, int solver_iterations)
{
    return warpcv::BroxOpticalFlow::create(alpha, gamma, scale_factor, inner_iterations,
                                           outer_iterations, solver_iterations);
}

inline Ptr<cuda::SparsePyrLKOpticalFlow>
cuda::SparsePyrLKOpticalFlow::create(Size winSize, int maxLevel, int iters, bool useInitialFlow)
{
    return warpcv::SparsePyrLKOpticalFlow::create(winSize, maxLevel, iters, useInitialFlow);
}

inline Ptr<cuda::DensePyrLKOpticalFlow>
cuda::DensePyrLKOpticalFlow::create(Size winSize, int maxLevel, int iters, bool useInitialFlow)
{
    return warpcv::DensePyrLKOpticalFlow::create(winSize, maxLevel, iters, useInitialFlow);
}

inline Ptr<cuda::FarnebackOpticalFlow>
cuda::FarnebackOpticalFlow::create(int numLevels, double pyrScale, bool fastPyramids, int winSize,
                                   int numIters, int polyN, double polySigma, int flags)
{
    return warpcv::FarnebackOpticalFlow::create(numLevels, pyrScale, fastPyramids, winSize,
                                                numIters, polyN, polySigma, flags);
}

inline Ptr<cuda::OpticalFlowDual_TVL1>
cuda::OpticalFlowDual_TVL1::create(double tau, double lambda, double theta, int nscales, int warps,
                                   double epsilon, int iterations, double scaleStep, double gamma,
                                   bool useInitialFlow)
{
    return warpcv::OpticalFlowDual_TVL1::create(tau, lambda, theta, nscales, warps, epsilon,
                                                iterations, scaleStep, gamma, useInitialFlow);
}
#endif

} // namespace cv

#endif
