// SPDX-License-Identifier: Apache-2.0
// Copies, fills, and conversions by a formula or a table.
#include "opencv2/warpcv/arithm.hpp"

#include "arithm/element_call.hpp"
#include "runtime/scratch.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

constexpr int kTableEntries = 256;

class Table : public LookUpTable {
public:
    explicit Table(const GpuMat& entries, std::shared_ptr<uint8_t> memory = {})
        : entries_(entries), memory_(std::move(memory))
    {
    }

    void transform(InputArray src, OutputArray dst, Stream& stream) override
    {
        Call call("warpcv::LookUpTable::transform", handleOf(stream));
        const Source source(call, src);
        const int channels = entries_.channels();
        if (channels == 1)
            source.requireDepth(anyOf(CV_8U, CV_8S));
        else
            source.requireType(anyOf(CV_8U, CV_8S), anyOf(channels));
        Target target(call, dst, source->size(), CV_MAKETYPE(entries_.depth(), source->channels()));
        source.requireSameOrApart(target.device());
        Source(call, entries_, "lut").requireApartFrom(target.device());
        PixelLaunch launch = pixelLaunch(call, *source, target.device());
        launch.src.cols *= source->channels() / channels;
        launch.depth = entries_.depth();
        launch.channels = channels;
        call.check(launchLookUp(launch, entries_.data));
        target.commit();
    }

private:
    GpuMat entries_;                  ///< One row.
    std::shared_ptr<uint8_t> memory_; ///< Theirs, unless they are the caller's.
};

} // namespace

void convertTo(InputArray src, OutputArray dst, int rtype, double alpha, double beta,
               Stream& stream)
{
    Call call("warpcv::convertTo", handleOf(stream));
    requireFinite(call, alpha, "alpha");
    requireFinite(call, beta, "beta");
    // Only the negative zero leaves every number as it is.
    const Operands operands(call, src, beta == 0 ? -0.0 : beta);
    const int depth = chosenDepth(call, rtype, operands.image->depth(), "rtype");
    ElementCall elements(operands, dst, depth);
    if (depth == operands.image->depth() && alpha == 1 && beta == 0)
        return elements.finish(ByteOperation::Copy);
    elements.finish(launchScaledSum(elements.launch(), alpha));
}

void convertTo(InputArray src, OutputArray dst, int rtype, double alpha, Stream& stream)
{
    warpcv::convertTo(src, dst, rtype, alpha, 0, stream);
}

void convertTo(InputArray src, OutputArray dst, int rtype, Stream& stream)
{
    warpcv::convertTo(src, dst, rtype, 1, 0, stream);
}

void setTo(InputOutputArray image, Scalar value, InputArray mask, Stream& stream)
{
    Call call("warpcv::setTo", handleOf(stream));
    Operands operands(call, image, 0, "image");
    operands.setConstant(value);
    ElementCall(operands, image, operands.image->depth(), mask).finish(ByteOperation::Fill);
}

void setTo(InputOutputArray image, Scalar value, Stream& stream)
{
    warpcv::setTo(image, value, noArray(), stream);
}

void copyTo(InputArray src, OutputArray dst, InputArray mask, Stream& stream)
{
    Call call("warpcv::copyTo", handleOf(stream));
    const Operands operands(call, src);
    ElementCall(operands, dst, operands.image->depth(), mask).finish(ByteOperation::Copy);
}

void copyTo(InputArray src, OutputArray dst, Stream& stream)
{
    warpcv::copyTo(src, dst, noArray(), stream);
}

Ptr<LookUpTable> createLookUpTable(InputArray lut)
{
    Call call("warpcv::createLookUpTable", nullptr);
    const Source table(call, lut, "lut");
    table.requireType(kEveryDepth, kUpToFourChannels);
    if (table->size().area() != kTableEntries)
        call.fail(Error::StsBadSize,
                  cv::format("lut is %dx%d; it must have 256 entries", table->cols, table->rows));
    if (lut.isGpuMat() && table->rows == 1) {
        call.finish();
        return makePtr<Table>(*table);
    }
    const size_t rowBytes = table->cols * table->elemSize();
    const auto memory = allocateLasting(call, rowBytes * table->rows);
    call.check(cudaMemcpy2DAsync(memory.get(), rowBytes, table->data, table->step, rowBytes,
                                 table->rows, cudaMemcpyDeviceToDevice, call.stream()));
    call.finish();
    return makePtr<Table>(GpuMat(1, kTableEntries, table->type(), memory.get()), memory);
}

} // namespace cv::warpcv
