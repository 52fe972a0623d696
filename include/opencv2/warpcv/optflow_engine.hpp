// SPDX-License-Identifier: Apache-2.0
/** @file
 * Declares the classes that wrap NVIDIA's optical flow hardware, so that programs compile.
 *
 * WarpCV does not provide them, and their `create` throws. Include optflow.hpp, not this file.
 */
#ifndef OPENCV_WARPCV_OPTFLOW_ENGINE_HPP
#define OPENCV_WARPCV_OPTFLOW_ENGINE_HPP

#include "opencv2/warpcv/core.hpp"

namespace cv {

//! @cond
#ifndef OPENCV_CUDAOPTFLOW_HPP
namespace cuda {

class NvidiaHWOpticalFlow : public Algorithm {
public:
    virtual void calc(InputArray inputImage, InputArray referenceImage, InputOutputArray flow,
                      Stream& stream = Stream::Null(), InputArray hint = noArray(),
                      OutputArray cost = noArray()) = 0;
    virtual void collectGarbage() = 0;
    virtual int getGridSize() const = 0;

protected:
    [[noreturn]] static void refuse()
    {
        CV_Error(
            Error::StsNotImplemented,
            "WarpCV does not provide NVIDIA's hardware optical flow. Use FarnebackOpticalFlow or "
            "another dense flow, or OpenCV's own cudaoptflow module");
    }
};

class NvidiaOpticalFlow_1_0 : public NvidiaHWOpticalFlow {
public:
    enum NVIDIA_OF_PERF_LEVEL {
        NV_OF_PERF_LEVEL_UNDEFINED,
        NV_OF_PERF_LEVEL_SLOW = 5,
        NV_OF_PERF_LEVEL_MEDIUM = 10,
        NV_OF_PERF_LEVEL_FAST = 20,
        NV_OF_PERF_LEVEL_MAX
    };

    virtual void upSampler(InputArray flow, Size imageSize, int gridSize,
                           InputOutputArray upsampledFlow) = 0;

    /** Throws, whatever the arguments are. */
    template <class... Arguments>
    static Ptr<NvidiaOpticalFlow_1_0> create(Size /*imageSize*/, Arguments&&... /*arguments*/)
    {
        refuse();
    }
};

class NvidiaOpticalFlow_2_0 : public NvidiaHWOpticalFlow {
public:
    enum NVIDIA_OF_PERF_LEVEL {
        NV_OF_PERF_LEVEL_UNDEFINED,
        NV_OF_PERF_LEVEL_SLOW = 5,
        NV_OF_PERF_LEVEL_MEDIUM = 10,
        NV_OF_PERF_LEVEL_FAST = 20,
        NV_OF_PERF_LEVEL_MAX
    };

    enum NVIDIA_OF_OUTPUT_VECTOR_GRID_SIZE {
        NV_OF_OUTPUT_VECTOR_GRID_SIZE_UNDEFINED,
        NV_OF_OUTPUT_VECTOR_GRID_SIZE_1 = 1,
        NV_OF_OUTPUT_VECTOR_GRID_SIZE_2 = 2,
        NV_OF_OUTPUT_VECTOR_GRID_SIZE_4 = 4,
        NV_OF_OUTPUT_VECTOR_GRID_SIZE_MAX
    };

    enum NVIDIA_OF_HINT_VECTOR_GRID_SIZE {
        NV_OF_HINT_VECTOR_GRID_SIZE_UNDEFINED,
        NV_OF_HINT_VECTOR_GRID_SIZE_1 = 1,
        NV_OF_HINT_VECTOR_GRID_SIZE_2 = 2,
        NV_OF_HINT_VECTOR_GRID_SIZE_4 = 4,
        NV_OF_HINT_VECTOR_GRID_SIZE_8 = 8,
        NV_OF_HINT_VECTOR_GRID_SIZE_MAX
    };

    virtual void convertToFloat(InputArray flow, InputOutputArray floatFlow) = 0;

    /** Throws, whatever the arguments are. */
    template <class... Arguments>
    static Ptr<NvidiaOpticalFlow_2_0> create(Size /*imageSize*/, Arguments&&... /*arguments*/)
    {
        refuse();
    }
};

} // namespace cuda
#endif
//! @endcond

namespace warpcv {

// NOLINTBEGIN(misc-unused-using-decls)
using cuda::NvidiaHWOpticalFlow;
using cuda::NvidiaOpticalFlow_1_0;
using cuda::NvidiaOpticalFlow_2_0;
// NOLINTEND(misc-unused-using-decls)

} // namespace warpcv
} // namespace cv

#endif
