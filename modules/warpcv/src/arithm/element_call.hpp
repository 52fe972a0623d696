// SPDX-License-Identifier: Apache-2.0
// The steps that the element-wise functions share: operands, output, mask, and the launch's shape.
#pragma once

#include "arithm/kernels.hpp"
#include "runtime/element_images.hpp"

namespace cv::warpcv::detail {

/// An image, and a second image or a constant.
struct Operands {
    /// One image. The constant is the same for every channel, of which there may be any number.
    Operands(Call& call, InputArray src, double everywhere = 0, const char* name = "src");

    /// Two images of one size and number of channels, or an image and a scalar in either order.
    static Operands pair(Call& call, InputArray src1, InputArray src2);

    /// Throws unless the images have one depth, and returns it.
    int commonDepth() const;

    /// The depth that `dtype` names, or for -1 the common one.
    int outputDepth(int dtype) const;

    /// Gives each channel its own constant.
    void setConstant(const Scalar& values);

    /// Whether they and an output of that depth are all bytes, the constant included.
    bool areBytes(int outputDepth) const;

    Call& call;
    Source image;
    std::optional<Source> other;
    Scalar constant;
    int period = 1;             ///< Of the constant.
    bool constantFirst = false; ///< Among the caller's arguments.
    bool bareNumber = false;    ///< The caller gave the constant as one number.
};

/// Creates the output, and describes the launch that fills it.
class ElementCall {
public:
    ElementCall(const Operands& operands, OutputArray dst, int depth, InputArray mask = noArray(),
                MaskSource::Channels maskChannels = MaskSource::Channels::OneOrEach);

    ElementLaunch launch() const { return launch_; }

    /// The same work, with every image seen as bytes.
    ElementLaunch byteLaunch() const;

    /// The constant as a pixel of the first image.
    device::BytePattern pixel() const;

    /// Checks the launch's status, and hands the output over.
    void finish(cudaError_t status);

    void finish(ByteOperation operation) { finish(launchBytes(byteLaunch(), pixel(), operation)); }

    /// The first image, or the copy of it that the launch reads.
    const Source& image() const { return operands_.image; }
    const MaskSource& mask() const { return mask_; }

    /// Whether the output is, or overlaps, the first image.
    bool overwritesInput() const { return overwritesInput_; }

private:
    Operands operands_;
    MaskSource mask_;
    Target target_;
    bool overwritesInput_;
    ElementLaunch launch_{};
};

/// Floats hold every element of up to 16 bits exactly, but not 32S.
constexpr bool needsDouble(int depth)
{
    return depth == CV_32S || depth == CV_64F;
}

/// Between checked images of one size and number of channels, as a step of another function.
void queueCopy(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst,
               double scale = 1);

/// Likewise, of one depth, and saturating. `dst` may be either of the others.
void queueDifference(const Call& call, const cuda::GpuMat& minuend, const cuda::GpuMat& subtrahend,
                     const cuda::GpuMat& dst);

} // namespace cv::warpcv::detail
