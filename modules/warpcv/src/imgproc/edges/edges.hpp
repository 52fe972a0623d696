// SPDX-License-Identifier: Apache-2.0
// Gradients and Canny edge detection, in the form that the other detectors call.
#pragma once

#include "arguments/images.hpp"
#include "imgproc/edges/edges_launch.hpp"

namespace cv::warpcv::detail {

/// Sobel's kernels for a size of 1, 3, 5 or 7, or Scharr's for one that is not positive.
device::Aperture apertureOf(int size);

inline device::GradientSource gradientsOf(const cuda::GpuMat& image)
{
    return {viewOf(image), {}, image.depth()};
}

inline device::GradientSource gradientsOf(const cuda::GpuMat& dx, const cuda::GpuMat& dy)
{
    return {viewOf(dx), viewOf(dy), dx.depth()};
}

/// Throws unless `dx` and `dy` have one size and one type, which device::GradientSource supports.
void checkDerivatives(const Source& dx, const Source& dy);

struct CannySettings {
    static constexpr const char* kName = "Canny_CUDA";

    double low, high;
    int aperture = 3;
    bool euclidean = false;

    template <class Visit>
    void forEach(Visit visit)
    {
        visit("low_thresh", low);
        visit("high_thresh", high);
        visit("apperture_size", aperture);
        visit("L2gradient", euclidean);
    }
};

/// The arguments must have been checked. `edges` may overlap the source.
void queueCanny(const Call& call, const device::GradientSource& source,
                const CannySettings& settings, device::Border border, const cuda::GpuMat& edges);

} // namespace cv::warpcv::detail
