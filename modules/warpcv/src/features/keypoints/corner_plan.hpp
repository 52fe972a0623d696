// SPDX-License-Identifier: Apache-2.0
// What the FAST and ORB calls share: their inputs, the search for corners, and their outputs.
#pragma once

#include "arguments/element_images.hpp"
#include "arguments/host_count.hpp"
#include "arguments/trimmed_target.hpp"
#include "features/keypoints/corners_args.hpp"

namespace cv::warpcv::detail {

/// Coordinates are stored as shorts.
constexpr int kMaxKeypointSide = SHRT_MAX;

constexpr int kMaxKeypoints = 1 << 26;

class CornerPlan {
public:
    CornerPlan(int threshold, bool suppresses);

    /// `mask` may be empty.
    void addLevel(const cuda::GpuMat& image, const cuda::GpuMat& mask, int margin, int wanted);

    /// The caller sets the fields of the selection.
    CornerSearch& search() { return search_; }

    /// The corners that all the levels want.
    int places() const { return places_; }

    size_t scratchBytes() const;
    void queue(const Call& call, uint8_t* scratch);

private:
    size_t histogramBytes() const;
    size_t tallyBytes() const;

    CornerSearch search_{};
    int places_ = 0;
};

/// A detector's image and mask, which are empty if the image is.
class DetectorInputs {
public:
    DetectorInputs(Call& call, InputArray image, InputArray mask);

    cuda::GpuMat image() const { return image_ ? **image_ : cuda::GpuMat(); }
    cuda::GpuMat mask() const
    {
        return mask_ && mask_->source() ? **mask_->source() : cuda::GpuMat();
    }

    /// Makes the inputs safe from a kernel that writes `output`.
    void keepApartFrom(const cuda::GpuMat& output);

private:
    std::optional<Source> image_;
    std::optional<MaskSource> mask_;
};

/// A detector's lists. With a count on the device they keep their capacity, and otherwise they are
/// cut to the points that were found.
class DetectorOutputs {
public:
    /// `descriptors` and `count` may be noArray().
    DetectorOutputs(Call& call, OutputArray keypoints, OutputArray descriptors, OutputArray count,
                    int rows, int capacity);

    bool keepsCapacity() const { return count_.has_value(); }
    const cuda::GpuMat& keypoints() const { return memory_[0]; }
    const cuda::GpuMat& descriptors() const { return memory_[1]; }

    /// Where a kernel must write the count.
    uint8_t* count() const { return count_ ? count_->device().data : found_->address(); }

    void commit();

private:
    std::optional<HostCount> found_;
    std::optional<Target> count_, whole_[2];
    std::optional<TrimmedTarget> trimmed_[2];
    cuda::GpuMat memory_[2];
};

} // namespace cv::warpcv::detail
