// SPDX-License-Identifier: Apache-2.0
// The steps that the Hough detectors share.
#pragma once

#include "hough/kernels.hpp"
#include "peaks/ranking.hpp"
#include "runtime/scratch_images.hpp"

namespace cv::warpcv::detail {

/// A checked CV_8UC1 image, small enough for PackedPoints.
Source houghSource(Call& call, InputArray image, const char* name);

/// For a cell's side in pixels, which a place is multiplied by.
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

/// The pixels of a checked image that are not 0.
class PointList : public ScratchList {
public:
    PointList(const Call& call, const cuda::GpuMat& image);
};

/// Edge pixels with their gradients. The images must outlive it.
class Edges {
public:
    /// By Canny's method, as cv::cuda's detectors use it.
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

/// Cells that start as 0.
class Votes {
public:
    /// Throws unless there is a sensible number of cells. `cause` names the settings that decide
    /// it.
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
