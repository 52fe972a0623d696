// SPDX-License-Identifier: Apache-2.0
#include "dropin/rotation.hpp"

#include "support/timing.hpp"

#include <opencv2/warpcv.hpp>

namespace perf {
namespace {

using cv::cuda::GpuMat;

/// The row alignment that cudaMallocPitch gives.
constexpr int kPitchAlignment = 512;

/// A narrow image takes far more memory than its pixels do, so its padding is counted too.
int copiesFor(const Operands& first, size_t readBytes)
{
    const size_t padded = size_t{kPitchAlignment} * std::max(first.src.rows, first.dst.rows) / 8;
    return static_cast<int>(kRotationBytes / std::max(readBytes + bytesOf(first.dst), padded)) + 2;
}

const GpuMat& noise()
{
    static const GpuMat bytes = [] {
        cv::Mat piece(1, 1 << 20, CV_8U);
        cv::randu(piece, 0, 256);
        GpuMat all;
        cv::warpcv::copyMakeBorder(piece, all, 0, 0, 0, 3 * kRotationBytes - piece.cols,
                                   cv::BORDER_WRAP);
        return all;
    }();
    return bytes;
}

} // namespace

size_t bytesOf(const GpuMat& image)
{
    return image.size().area() * image.elemSize();
}

Rotation::Copies::Copies(const GpuMat& image, int count, int margin) : rows_(image.rows)
{
    if (image.empty())
        return;
    // GpuMat would not pad the rows of a single column.
    all_ = GpuMat(rows_ * count, std::max(margin + image.cols, 2), image.type())
               .colRange(margin, margin + image.cols);
    CV_Assert(all_.step % kPitchAlignment == 0);
    image.copyTo(all_.rowRange(0, rows_));
    for (int done = rows_; done < all_.rows; done *= 2) {
        const int more = std::min(done, all_.rows - done);
        all_.rowRange(0, more).copyTo(all_.rowRange(done, done + more));
    }
}

GpuMat Rotation::Copies::operator[](size_t turn) const
{
    if (all_.empty())
        return all_;
    return {rows_, all_.cols, all_.type(), all_.data + turn * rows_ % all_.rows * all_.step,
            all_.step};
}

Rotation::Rotation(const Operands& first, int margin)
    : readBytes_(bytesOf(first.src) + bytesOf(first.src2) + bytesOf(first.mask) +
                 bytesOf(first.xmap) + bytesOf(first.ymap)),
      count_(copiesFor(first, readBytes_)), src_(first.src, count_, margin),
      dst_(first.dst, count_, margin), src2_(first.src2, count_, margin),
      mask_(first.mask, count_, margin), xmap_(first.xmap, count_, margin),
      ymap_(first.ymap, count_, margin)
{
}

Operands Rotation::operands(size_t turn) const
{
    return {src_[turn], dst_[turn], src2_[turn], mask_[turn], xmap_[turn], ymap_[turn]};
}

Traffic Rotation::traffic(size_t turn, size_t readBytes) const
{
    const size_t stride = cv::alignSize(readBytes, kPitchAlignment);
    const GpuMat dst = dst_[turn];
    const size_t misalignment = reinterpret_cast<uintptr_t>(dst.data) % kPitchAlignment;
    return {noise().data + turn % (noise().cols / stride) * stride, readBytes,
            dst.data - misalignment, bytesOf(dst)};
}

} // namespace perf
