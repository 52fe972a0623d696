// SPDX-License-Identifier: Apache-2.0
// The host code that the Hough detectors share: lists of points, edges and accumulators.
#pragma once

#include "arguments/scratch_images.hpp"
#include "imgproc/hough/hough_launch.hpp"
#include "ranking/ranking.hpp"

namespace cv::warpcv::detail {

/// A checked CV_8UC1 image, small enough for PackedPoints.
Source houghSource(Call& call, InputArray image, const char* name);

/// Checks `dp`, the side of an accumulator's cell in pixels.
void checkCellSide(const Caller& caller, double dp);

/// An empty list in scratch.
class ScratchList {
public:
    ScratchList(const Call& call, int capacity, size_t itemBytes);

    device::List operator*() const { return {memory_.data(), capacity_}; }

private:
    Scratch memory_;
    unsigned capacity_;
};

/// A list of the non-zero pixels of a checked image.
class PointList : public ScratchList {
public:
    PointList(const Call& call, const cuda::GpuMat& image);
};

/// Edge pixels with their gradients. The images must outlive this object.
class Edges {
public:
    /// Finds the edges by Canny's method, set up as in cv::cuda's Hough detectors.
    Edges(const Call& call, const cuda::GpuMat& image, double low, double high);

    Edges(const Call& call, const cuda::GpuMat& edges, const cuda::GpuMat& dx,
          const cuda::GpuMat& dy);

    const EdgePoints& operator*() const { return view_; }

    Size size() const { return {view_.edges.cols, view_.edges.rows}; }

private:
    std::optional<ScratchImage> traced_;
    std::optional<PointList> points_;
    EdgePoints view_{};
};

/// A Hough accumulator in scratch, whose cells start at 0.
class Votes {
public:
    /// Throws unless there are 1 to kMaxHoughCells cells. `cause` names the settings that decide
    /// the size, for the error message.
    Votes(const Call& call, Size2d cells, const char* cause);

    device::Image operator*() const { return viewOf(*cells_); }

    const ScratchImage& cells() const { return cells_; }

    PeakSearch peaks(PeakRule rule, int threshold) const
    {
        return {**this, rule, threshold, nullptr, 0, {}};
    }

private:
    ScratchImage cells_;
};

} // namespace cv::warpcv::detail
