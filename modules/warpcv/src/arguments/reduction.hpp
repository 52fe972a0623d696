// SPDX-License-Identifier: Apache-2.0
// The host code that whole-image reductions share: inputs, workspace and small outputs.
#pragma once

#include "arguments/element_images.hpp"
#include "runtime/reduce_launch.hpp"
#include "runtime/scratch.hpp"

#include <array>

namespace cv::warpcv::detail {

/// Checked inputs, and the launch that reads them. At first it has one channel and no outputs.
class Reduction {
public:
    static constexpr int kMaxResults = 12;

    Reduction(Call& call, const Source& image, const MaskSource& mask);
    Reduction(Call& call, const Source& image, InputArray mask);

    /// Reduces the absolute differences between two images.
    Reduction(Call& call, const Source& image, const Source& other);

    Call& call() const { return call_; }
    const Source& image() const { return image_; }
    ReduceLaunch& launch() { return launch_; }

    /// Device memory for kMaxResults doubles. There are two such slots.
    uint8_t* resultMemory(int slot = 0);

    /// Calls `kernel(launch())`, with the values going to `dst`.
    template <class Kernel>
    void into(OutputArray dst, Size size, int type, Kernel kernel);

    /// Calls `kernel(launch())`, waits, and returns `count` doubles from the first slot.
    template <class Kernel>
    std::array<double, kMaxResults> compute(int count, Kernel kernel)
    {
        launch_.report.values = {{resultMemory(), sizeof(double)}, CV_64F};
        call_.check(kernel(launch_));
        return download(count);
    }

private:
    Reduction(Call& call, const Source& image, const std::optional<Source>& extra);
    uint8_t* workspace();
    std::array<double, kMaxResults> download(int count);

    Call& call_;
    Source image_;
    std::optional<Source> extra_; ///< The mask or the second image.
    std::optional<Workspace> workspace_;
    ReduceLaunch launch_{};
};

/// An output of one short row or column. Unlike a Target, it fills a host array with no device
/// allocation, and a HostMem with no wait. It may overlap an input, since a reduction writes it
/// only after reading everything.
class SmallTarget {
public:
    SmallTarget(Reduction& reduction, OutputArray array, Size size, int type, int slot = 0);

    /// A view with one element in each row, whether the output is a row or a column.
    device::Elements elements() const { return elements_; }

    void requireApartFrom(const SmallTarget& other) const;

    void commit();

private:
    Call& call_;
    const _OutputArray& array_;
    Size size_;
    int type_;
    std::optional<Target> onDevice_;
    device::Elements elements_{};
};

template <class Kernel>
void Reduction::into(OutputArray dst, Size size, int type, Kernel kernel)
{
    SmallTarget target(*this, dst, size, type);
    launch_.report.values = target.elements();
    call_.check(kernel(launch_));
    target.commit();
}

/// The depth in which cv::cuda returns the minimum and maximum of an image of `depth`.
int extremeDepth(int depth);

} // namespace cv::warpcv::detail
