// SPDX-License-Identifier: Apache-2.0
// The front end of CLAHE (contrast-limited adaptive histogram equalisation).
#include "arguments/element_images.hpp"
#include "arithm/histograms/histograms_launch.hpp"
#include "opencv2/warpcv/histograms.hpp"
#include "opencv2/warpcv/older_opencv.hpp"
#include "runtime/scratch.hpp"

#include <climits>

// cv::CLAHE has had a bit shift since OpenCV 4.13.
#if WARPCV_OPENCV_VERSION >= 413
#define WARPCV_CLAHE_HAS_BIT_SHIFT
#endif

namespace cv::warpcv {
namespace {

using namespace detail;

double checkedClipLimit(const Caller& caller, double clipLimit)
{
    requireFinite(caller, clipLimit, "clipLimit");
    return clipLimit;
}

Size checkedGrid(const Caller& caller, Size grid)
{
    if (grid.empty())
        caller.fail(Error::StsBadSize,
                    cv::format("tileGridSize is %dx%d; both sides must be positive", grid.width,
                               grid.height));
    return grid;
}

class AdaptiveEqualizer : public cuda::CLAHE {
public:
    AdaptiveEqualizer(double clipLimit, Size grid) : clipLimit_(clipLimit), grid_(grid) {}

    void apply(InputArray src, OutputArray dst) override { apply(src, dst, Stream::Null()); }

    void apply(InputArray src, OutputArray dst, Stream& stream) override
    {
        Call call("warpcv::CLAHE::apply", handleOf(stream));
        Source source(call, src);
        source.requireType(anyOf(CV_8U, CV_16U), anyOf(1));
        ClaheJob job = jobFor(call, *source);
        Target target(call, dst, source->size(), source->type());
        source.keepSameOrApart(target.device());
        const size_t tiles = grid_.area();
        const size_t entries =
            tiles * (job.hasSortedLists() ? job.tileCols * job.tileRows : job.levels);
        const size_t counts = job.hasSortedLists() ? tiles : entries;
        const size_t countBytes = job.depth == CV_8U ? 0 : counts * sizeof(uint32_t);
        const Scratch scratch(call, countBytes + entries * source->elemSize());
        job.src = viewOf(*source);
        job.dst = viewOf(target.device());
        job.counts = scratch.data();
        job.tables = scratch.data() + countBytes;
        call.check(launchClaheTables(job, call.stream()));
        call.check(launchClaheBlend(job, call.stream()));
        target.commit();
    }

    void setClipLimit(double clipLimit) override
    {
        clipLimit_ = checkedClipLimit(Caller("warpcv::CLAHE::setClipLimit"), clipLimit);
    }

    double getClipLimit() const override { return clipLimit_; }

    void setTilesGridSize(Size tileGridSize) override
    {
        grid_ = checkedGrid(Caller("warpcv::CLAHE::setTilesGridSize"), tileGridSize);
    }

    Size getTilesGridSize() const override { return grid_; }

#ifdef WARPCV_CLAHE_HAS_BIT_SHIFT
    void setBitShift(int bitShift) override
    {
        bitShift_ = bitShift;
    }
    int getBitShift() const override
    {
        return bitShift_;
    }
#endif

    /// There is nothing to free: no memory is kept between calls.
    void collectGarbage() override {}

private:
    ClaheJob jobFor(const Caller& caller, const GpuMat& src) const
    {
        const int bits = static_cast<int>(8 * src.elemSize());
        if (bitShift_ < 0 || bitShift_ >= bits)
            caller.fail(
                Error::StsOutOfRange,
                cv::format("the bit shift is %d; it must be from 0 to %d", bitShift_, bits - 1));
        const int levels = 1 << (bits - bitShift_);
        // As on the CPU, both axes are padded if either is not a multiple of the grid.
        const int padding = src.cols % grid_.width == 0 && src.rows % grid_.height == 0 ? 0 : 1;
        const Size tile(src.cols / grid_.width + padding, src.rows / grid_.height + padding);
        const double area = Size2d(tile).area();
        if (area > INT_MAX || Size2d(grid_).area() * levels > INT_MAX)
            caller.fail(Error::StsOutOfRange,
                        cv::format("there would be %dx%d tiles of %dx%d; a tile's pixels and the "
                                   "entries of all the tables must each be fewer than 2^31",
                                   grid_.width, grid_.height, tile.width, tile.height));
        const double limit =
            clipLimit_ > 0 ? std::clamp(clipLimit_ * area / levels, 1.0, area) : area;
        return {{},         {},          src.depth(), grid_.width, grid_.height,
                tile.width, tile.height, bitShift_,   levels,      static_cast<uint32_t>(limit),
                nullptr,    nullptr};
    }

    double clipLimit_;
    Size grid_;
    int bitShift_ = 0;
};

} // namespace

Ptr<cuda::CLAHE> createCLAHE(double clipLimit, Size tileGridSize)
{
    const Caller caller("warpcv::createCLAHE");
    return makePtr<AdaptiveEqualizer>(checkedClipLimit(caller, clipLimit),
                                      checkedGrid(caller, tileGridSize));
}

} // namespace cv::warpcv
