// SPDX-License-Identifier: Apache-2.0
// FFT convolution by overlap-save: each tile of the result is cut from one circular convolution.

#include "arguments/element_images.hpp"
#include "arguments/scratch_images.hpp"
#include "arithm/algebra/algebra_launch.hpp"
#include "arithm/algebra/fft.hpp"
#include "arithm/layout/layout_launch.hpp"
#include "arithm/steps.hpp"
#include "opencv2/warpcv/algebra.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

/// The fastest size of those tried on 4K images, where two tiles share the template's FFT.
const Size kDefaultTile(4096, 1152);

/// Smaller tiles would spend their time on launches.
constexpr int kMinTileSide = 480;

/// cuFFT takes hundreds of times as long to plan a new size as to transform it, so there are few
/// sizes. They lie further apart where a transform is so small that padding costs next to nothing.
int fftSideFor(int length)
{
    for (const int side : {1, 64, 256, 512, 768, 1024}) {
        if (length <= side)
            return side;
    }
    for (int64_t eighth = 128;; eighth *= 2) {
        for (const int count : {9, 10, 12, 15, 16}) {
            if (length <= count * eighth)
                return static_cast<int>(count * eighth);
        }
    }
}

/// The buffers of one call, and the template's spectrum.
class TileConvolver {
public:
    TileConvolver(const Call& call, const GpuMat& templ, Size tile, bool correlates)
        : call_(call), halo_(templ.cols - 1, templ.rows - 1), correlates_(correlates),
          size_(std::max(fftSideFor(tile.width + halo_.width), 2),
                fftSideFor(tile.height + halo_.height)),
          signal_(call, size_, templ.type(), Rows::Continuous),
          spectrum_(call, {size_.width / 2 + 1, size_.height}, CV_MAKETYPE(templ.depth(), 2),
                    Rows::Continuous),
          templateSpectrum_(call, spectrum_->size(), spectrum_->type(), Rows::Continuous)
    {
        transform(templ, {}, *templateSpectrum_);
    }

    void makeTile(const GpuMat& image, const GpuMat& result, Rect tile) const
    {
        // A convolution looks up and to the left, and a correlation down and to the right.
        const Point haloBefore = correlates_ ? Point() : Point(halo_);
        const Rect window(tile.tl() - haloBefore, tile.size() + halo_);
        const Rect inside = window & Rect({}, image.size());
        transform(image(inside), inside.tl() - window.tl(), *spectrum_);
        call_.check(launchSpectrumProduct(pixelLaunch(call_, *spectrum_, *spectrum_),
                                          viewOf(*templateSpectrum_),
                                          1.0 / size_.width / size_.height, correlates_));
        queueFft(call_, *spectrum_, *signal_, {size_, false, true});
        queueCopy(call_, (*signal_)(Rect(haloBefore, tile.size())), result(tile));
    }

private:
    /// Computes the spectrum of a tile of zeros that has `part` at `place`.
    void transform(const GpuMat& part, Point place, const GpuMat& spectrum) const
    {
        call_.check(launchBorder(pixelLaunch(call_, part, *signal_),
                                 {place.y, place.x, device::Border::Constant, {}}));
        queueFft(call_, *signal_, spectrum, {size_, false, false});
    }

    const Call& call_;
    Size halo_;
    bool correlates_;
    Size size_;
    ScratchImage signal_, spectrum_, templateSpectrum_;
};

class FourierConvolution : public Convolution {
public:
    explicit FourierConvolution(Size tile) : tile_(tile) {}

    void convolve(InputArray image, InputArray templ, OutputArray result, bool ccorr,
                  Stream& stream) override
    {
        Call call("warpcv::Convolution::convolve", handleOf(stream));
        Source source(call, image, "image");
        Source kernel(call, templ, "templ");
        source.requireType(anyOf(CV_32F), anyOf(1));
        kernel.requireTypeOf(source);
        Target target(call, result, templatePositions(call, kernel->size(), source->size()),
                      CV_32FC1);
        source.keepApartFrom(target.device());
        kernel.keepApartFrom(target.device());
        queueConvolution(call, *source, *kernel, target.device(), tile_, ccorr);
        target.commit();
    }

private:
    Size tile_;
};

} // namespace

Size detail::checkedConvolutionTile(const Caller& caller, Size wish)
{
    if (wish.width < 0 || wish.height < 0)
        caller.fail(Error::StsBadSize,
                    cv::format("user_block_size is %dx%d; no side may be negative", wish.width,
                               wish.height));
    if (wish.empty())
        return kDefaultTile;
    return {std::max(wish.width, kMinTileSide), std::max(wish.height, kMinTileSide)};
}

void detail::queueConvolution(const Call& call, const GpuMat& image, const GpuMat& templ,
                              const GpuMat& result, Size largestTile, bool correlates)
{
    const Rect whole({}, result.size());
    const auto evenly = [](int length, int wished, int templLength) {
        // Tiles overlap by the template's size, so a short tile would be mostly overlap.
        const int longest = std::max(wished, std::min(templLength, length / 2) * 2);
        return divUp(length, divUp(length, longest));
    };
    const Size tile(evenly(whole.width, largestTile.width, templ.cols),
                    evenly(whole.height, largestTile.height, templ.rows));
    const TileConvolver convolver(call, templ, tile, correlates);
    for (int y = 0; y < whole.height; y += tile.height) {
        for (int x = 0; x < whole.width; x += tile.width)
            convolver.makeTile(image, result, Rect({x, y}, tile) & whole);
    }
}

Size detail::templatePositions(const Caller& caller, Size templ, Size image)
{
    const Size places = image - templ + Size(1, 1);
    if (places.empty())
        caller.fail(Error::StsUnmatchedSizes,
                    cv::format("templ is %dx%d; it must fit in the %dx%d image", templ.width,
                               templ.height, image.width, image.height));
    return places;
}

Ptr<Convolution> createConvolution(Size user_block_size)
{
    return makePtr<FourierConvolution>(
        checkedConvolutionTile(Caller("warpcv::createConvolution"), user_block_size));
}

} // namespace cv::warpcv
