// SPDX-License-Identifier: Apache-2.0
// Fourier transforms, and the products of their spectra.
#include "opencv2/warpcv/algebra.hpp"

#include "arguments/element_images.hpp"
#include "arguments/scratch_images.hpp"
#include "arithm/algebra/algebra_launch.hpp"
#include "arithm/algebra/fft.hpp"
#include "arithm/steps.hpp"

#include <climits>

namespace cv::warpcv {
namespace {

using namespace detail;

class Transform : public DFT {
public:
    Transform(const Caller& caller, Size size, int flags) : size_(size), flags_(flags)
    {
        if (size.empty() || int64_t{size.width} * size.height > INT_MAX)
            caller.fail(Error::StsBadSize,
                        cv::format("dft_size is %dx%d; its sides must be positive, and its area "
                                   "below 2^31",
                                   size.width, size.height));
        constexpr int kKnown = DFT_INVERSE | DFT_SCALE | DFT_ROWS | DFT_COMPLEX_OUTPUT |
                               DFT_REAL_OUTPUT | DFT_COMPLEX_INPUT;
        if ((flags & ~kKnown) != 0 ||
            (has(DFT_REAL_OUTPUT) && (has(DFT_COMPLEX_OUTPUT) || !has(DFT_COMPLEX_INPUT))))
            caller.fail(Error::StsBadFlag,
                        cv::format("flags is %d; it must be of DftFlags, with DFT_REAL_OUTPUT only "
                                   "for complex input and without DFT_COMPLEX_OUTPUT",
                                   flags));
    }

    void compute(InputArray image, OutputArray result, Stream& stream) override
    {
        Call call("warpcv::DFT::compute", handleOf(stream));
        run(call, Source(call, image, "image"), result);
    }

    void run(Call& call, Source source, OutputArray dst) const
    {
        const bool fromReal = !has(DFT_COMPLEX_INPUT);
        const bool toReal = has(DFT_REAL_OUTPUT);
        const bool toHalf = fromReal && !has(DFT_COMPLEX_OUTPUT);
        source.requireType(kFloatDepths, anyOf(fromReal ? 1 : 2));
        const Size inputSize = toReal ? halfSize() : size_;
        if (source->size() != inputSize && source->size() != size_)
            call.fail(Error::StsUnmatchedSizes,
                      cv::format("the input is %dx%d; for this dft_size it must be %dx%d",
                                 source->cols, source->rows, inputSize.width, inputSize.height));
        const int complexType = CV_MAKETYPE(source->depth(), 2);
        Target target(call, dst, toHalf ? halfSize() : size_,
                      toReal ? source->depth() : complexType, Rows::Continuous);
        source.keepSameOrApart(target.device());
        {
            GpuMat input = (*source)(Rect({}, inputSize));
            std::optional<ScratchImage> inputCopy;
            if (fromReal && !toHalf) {
                const GpuMat& complex =
                    *inputCopy.emplace(call, size_, complexType, Rows::Continuous);
                call.check(launchToComplex(pixelLaunch(call, input, complex)));
            } else if (toReal || !suitsFft(input)) {
                queueCopy(call, input,
                          *inputCopy.emplace(call, inputSize, input.type(), Rows::Continuous));
            }
            transformInto(call, inputCopy ? **inputCopy : input, target.device());
        }
        target.commit();
    }

private:
    bool has(int flag) const { return (flags_ & flag) != 0; }

    /// The size of the non-redundant half of a real signal's spectrum.
    Size halfSize() const
    {
        if (size_.width == 1 && !has(DFT_ROWS))
            return {1, size_.height / 2 + 1};
        return {size_.width / 2 + 1, size_.height};
    }

    void transformInto(const Call& call, const GpuMat& input, const GpuMat& dst) const
    {
        std::optional<ScratchImage> scratch;
        const GpuMat& output =
            suitsFft(dst) ? dst : *scratch.emplace(call, dst.size(), dst.type(), Rows::Continuous);
        queueFft(call, input, output,
                 {size_, has(DFT_ROWS), has(DFT_INVERSE) && has(DFT_COMPLEX_INPUT)});
        if (scratch || has(DFT_SCALE))
            queueCopy(call, output, dst, has(DFT_SCALE) ? 1.0 / size_.area() : 1);
    }

    Size size_;
    int flags_;
};

void multiplySpectra(Call& call, InputArray src1, InputArray src2, OutputArray dst, double scale,
                     bool conjB)
{
    requireFinite(call, scale, "scale");
    Source first(call, src1, "src1");
    Source second(call, src2, "src2");
    first.requireType(kFloatDepths, anyOf(2));
    second.requireTypeOf(first);
    second.requireSizeOf(first);
    Target target(call, dst, first->size(), first->type());
    first.keepSameOrApart(target.device());
    second.keepSameOrApart(target.device());
    call.check(launchSpectrumProduct(pixelLaunch(call, *first, target.device()), viewOf(*second),
                                     scale, conjB));
    target.commit();
}

} // namespace

void dft(InputArray src, OutputArray dst, Size dft_size, int flags, Stream& stream)
{
    Call call("warpcv::dft", handleOf(stream));
    const Source source(call, src);
    source.requireType(kFloatDepths, anyOf(1, 2));
    Transform(call, dft_size, flags | (source->channels() == 2 ? DFT_COMPLEX_INPUT : 0))
        .run(call, source, dst);
}

Ptr<DFT> createDFT(Size dft_size, int flags)
{
    return makePtr<Transform>(Caller("warpcv::createDFT"), dft_size, flags);
}

void mulSpectrums(InputArray src1, InputArray src2, OutputArray dst, int /*flags*/, bool conjB,
                  Stream& stream)
{
    Call call("warpcv::mulSpectrums", handleOf(stream), Recordable::Yes);
    multiplySpectra(call, src1, src2, dst, 1, conjB);
}

void mulAndScaleSpectrums(InputArray src1, InputArray src2, OutputArray dst, int /*flags*/,
                          float scale, bool conjB, Stream& stream)
{
    Call call("warpcv::mulAndScaleSpectrums", handleOf(stream), Recordable::Yes);
    multiplySpectra(call, src1, src2, dst, scale, conjB);
}

} // namespace cv::warpcv
