// SPDX-License-Identifier: Apache-2.0
// What the element-wise front ends share: operands, output, mask, and the launch's shape.
#pragma once

#include "arguments/element_images.hpp"
#include "arithm/elementwise/elementwise_launch.hpp"
#include "arithm/steps.hpp"

namespace cv::warpcv::detail {

/// An image, and a second image or a constant.
struct Operands {
    /// Takes one image, with any number of channels. The constant is `everywhere` for all of them.
    Operands(Call& call, InputArray src, double everywhere = 0, const char* name = "src");

    /// Takes two images of the same size and channels, or an image and a scalar in either order.
    static Operands pair(Call& call, InputArray src1, InputArray src2);

    /// Returns the images' depth. Throws if their types differ.
    int commonDepth() const;

    /// The depth that `dtype` names or, if it is -1, the images' common depth.
    int outputDepth(int dtype) const;

    /// Gives each channel its own constant.
    void setConstant(const Scalar& values);

    /// Whether the byte kernels apply: the images and the output are 8U, and any constant is a
    /// byte.
    bool areBytes(int outputDepth) const;

    Call& call;
    Source image;
    std::optional<Source> other;
    Scalar constant;
    int period = 1;             ///< The constant repeats after this many elements.
    bool constantFirst = false; ///< The caller gave the constant as the first argument.
    bool bareNumber = false;    ///< The caller gave the constant as one number.
};

/// Creates the output, and describes the launch that fills it.
class ElementCall {
public:
    ElementCall(const Operands& operands, OutputArray dst, int depth, InputArray mask = noArray(),
                MaskSource::Channels maskChannels = MaskSource::Channels::OneOrEach);

    ElementLaunch launch() const { return launch_; }

    /// Like launch(), but with every image viewed as bytes.
    ElementLaunch byteLaunch() const;

    /// The constant as a pixel of the first image.
    device::BytePattern pixel() const;

    /// Checks the launch's status, and commits the output.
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

} // namespace cv::warpcv::detail
