// SPDX-License-Identifier: Apache-2.0
// The steps that the reductions of a whole image share: inputs, workspace, and small results.
#pragma once

#include "reduce/kernels.hpp"
#include "runtime/element_images.hpp"
#include "runtime/scratch.hpp"

#include <array>

namespace cv::warpcv::detail {

/// Checked inputs, and the launch that reads them. It starts with one channel and an empty report.
class Reduction {
public:
    static constexpr int kMaxResults = 12;

    Reduction(Call& call, const Source& image, const MaskSource& mask);
    Reduction(Call& call, const Source& image, InputArray mask);

    /// Of the distances between two images.
    Reduction(Call& call, const Source& image, const Source& other);

    Call& call() const { return call_; }
    const Source& image() const { return image_; }
    ReduceLaunch& launch() { return launch_; }

    /// Device memory for kMaxResults doubles. There are two such slots.
    uint8_t* resultRoom(int slot = 0);

    /// Has `kernel` make the launch, with the values going to `dst`.
    template <class Kernel>
    void into(OutputArray dst, Size size, int type, Kernel kernel);

    /// Has `kernel` make the launch, and waits for `count` doubles from the first slot.
    template <class Kernel>
    std::array<double, kMaxResults> compute(int count, Kernel kernel)
    {
        launch_.report.values = {{resultRoom(), sizeof(double)}, CV_64F};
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
/// only when all has been read.
class SmallTarget {
public:
    SmallTarget(Reduction& reduction, OutputArray array, Size size, int type, int slot = 0);

    /// One element after another, a step apart.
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

/// The depth in which cv::cuda gives an image's extremes.
int extremeDepth(int depth);

} // namespace cv::warpcv::detail
