// SPDX-License-Identifier: Apache-2.0
#include "filters/pass.hpp"

#include "filters/tiling.hpp"
#include "runtime/element_images.hpp"
#include "runtime/overrides.hpp"
#include "runtime/scratch.hpp"

namespace cv::warpcv::detail {
namespace {

using device::ByteStencilJob;
using device::Fold;

/// In the units of PlannedTile::cost.
constexpr double kDirectTapCost = 40;
constexpr double kIntermediateByteCost = 12;

bool isOrdering(Fold fold)
{
    return fold == Fold::Least || fold == Fold::Greatest;
}

bool isByteBox(const Stencil& stencil, const device::Neighbourhood& around, int dstDepth)
{
    if (!stencil.isSeparable() || dstDepth != CV_8U)
        return false;
    if (isOrdering(stencil.fold))
        return fitsByteExtreme(around);
    return stencil.fold == Fold::Sum && stencil.scale == 1.0 / stencil.size.area() &&
           fitsByteMean(around);
}

/// As in cv::cuda, 32S is weighed in float. A plain sum of integers is exact, and a mean along each
/// axis.
bool computesInDouble(const Stencil& stencil, int srcDepth, int dstDepth)
{
    if (srcDepth == CV_64F || dstDepth == CV_64F)
        return true;
    if (stencil.fold == Fold::Weighted || !isAmong(srcDepth, kIntegerDepths))
        return false;
    const int taps = stencil.scale == 1 ? stencil.size.area()
                                        : std::max(stencil.size.width, stencil.size.height);
    const int exactTaps = CV_ELEM_SIZE1(srcDepth) == 1 ? 1 << 16 : 1 << 8;
    return srcDepth == CV_32S || (stencil.fold == Fold::Sum && taps > exactTaps);
}

/// Whether a staged copy can hold the border.
bool hasBorderOfPixels(const Borders& borders, int srcType)
{
    for (int c = 0; c < CV_MAT_CN(srcType) && borders.across == device::Border::Constant; ++c) {
        const double constant = borders.constant[c];
        if (static_cast<float>(nearestElement(constant, CV_MAT_DEPTH(srcType))) !=
            static_cast<float>(constant))
            return false;
    }
    return true;
}

template <class T>
void appendBytes(std::vector<uint8_t>& bytes, const std::vector<T>& values)
{
    const auto* first = reinterpret_cast<const uint8_t*>(values.data());
    bytes.insert(bytes.end(), first, first + values.size() * sizeof(T));
}

bool liftsExactly(double weight)
{
    const double size = std::abs(weight);
    return size == 0 ||
           (size <= ByteStencilJob::kWeightRange && size >= 1 / ByteStencilJob::kWeightRange);
}

std::optional<ByteRule> byteRuleOf(const Stencil& stencil, int srcType, int dstDepth)
{
    const int side = stencil.size.width;
    if (!hasByteKernels(CV_MAT_DEPTH(srcType), CV_MAT_CN(srcType), side) ||
        stencil.size.height != side || stencil.anchor != Point(side / 2, side / 2) ||
        !std::all_of(stencil.weights.begin(), stencil.weights.end(), liftsExactly))
        return std::nullopt;
    if (isOrdering(stencil.fold))
        return stencil.isSeparable() ? ByteRule::Rectangle : ByteRule::Mask;
    if (stencil.isSeparable() && isAmong(dstDepth, anyOf(CV_8U, CV_16S, CV_32F)))
        return ByteRule::Separable;
    return dstDepth == CV_8U ? std::optional(ByteRule::Square) : std::nullopt;
}

ByteStencilJob byteJobOf(const Stencil& stencil)
{
    const int side = stencil.size.width;
    ByteStencilJob job{};
    const int lifted = stencil.isSeparable() ? side : side * side;
    for (int i = 0; i < std::max(lifted, 2 * side); ++i) {
        const float weight = stencil.weights.empty() ? 1 : static_cast<float>(stencil.weights[i]);
        job.weights[i] = i < lifted ? weight * ByteStencilJob::kLift : weight;
    }
    job.scale = static_cast<float>(stencil.scale) * ByteStencilJob::kFinalLift;
    for (const device::Span& span : stencil.spans)
        std::fill_n(job.taken + span.row * side + span.first, span.length, 1);
    job.flip = stencil.fold == Fold::Least ? UINT32_MAX : 0;
    return job;
}

std::pair<Stencil, Stencil> axesOf(const Stencil& whole)
{
    const int width = whole.size.width;
    Stencil across = Stencil::separable(whole.fold, {width, 1}, {whole.anchor.x, 0}, whole.borders);
    Stencil down =
        Stencil::separable(whole.fold, {1, whole.size.height}, {0, whole.anchor.y}, whole.borders);
    down.scale = whole.scale;
    if (whole.fold == Fold::Sum)
        down.borders.constant *= width;
    if (whole.fold == Fold::Weighted) {
        across.weights.assign(whole.weights.begin(), whole.weights.begin() + width);
        across.weights.push_back(1);
        down.weights.assign(whole.weights.begin() + width - 1, whole.weights.end());
        down.weights[0] = 1;
    }
    return {across, down};
}

} // namespace

Pass::Pass(const Stencil& stencil, int srcType, int dstDepth)
    : stencil_(stencil), srcType_(srcType), dstDepth_(dstDepth),
      inDouble_(computesInDouble(stencil, CV_MAT_DEPTH(srcType), dstDepth)),
      staged_(!inDouble_ && hasBorderOfPixels(stencil.borders, srcType)),
      around_(neighbourhoodOf(srcType, stencil.size, stencil.anchor, stencil.borders)),
      byteRule_(staged_ ? byteRuleOf(stencil, srcType, dstDepth) : std::nullopt),
      isByteBox_(staged_ && isByteBox(stencil, around_, dstDepth))
{
    if (inDouble_)
        appendBytes(table_, stencil.weights);
    else
        appendBytes(table_, std::vector<float>(stencil.weights.begin(), stencil.weights.end()));
    spansOffset_ = tableBytes();
    appendBytes(table_, stencil.spans);
    if (byteRule_)
        byteJob_ = byteJobOf(stencil);
}

void Pass::queue(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst) const
{
    if (byteRule_ && mayUseByteKernels()) {
        ByteStencilJob job = byteJob_;
        job.around = between(around_, src, dst);
        return queueByteStencil(call, job, *byteRule_);
    }
    if (isByteBox_ && mayUseByteKernels()) {
        const device::Neighbourhood around = between(around_, src, dst);
        return call.check(
            stencil_.fold == Fold::Sum
                ? launchByteMean(around, static_cast<float>(stencil_.scale), call.stream())
                : launchByteExtreme(around, stencil_.fold, call.stream()));
    }
    const bool isFar = tableBytes() > device::StencilJob::kNearBytes;
    const Scratch farTable(call, isFar ? table_.size() : 0);
    device::StencilJob job{between(around_, src, dst),
                           static_cast<int>(stencil_.spans.size()),
                           stencil_.layers,
                           stencil_.scale,
                           {},
                           spansOffset_,
                           tableBytes(),
                           farTable.data(),
                           {}};
    std::copy_n(stencil_.borders.constant.val, device::kMaxChannels, job.constant);
    if (isFar)
        call.check(launchUpload(table_.data(), tableBytes(), farTable.data(), call.stream()));
    else
        std::copy(table_.begin(), table_.end(), job.nearTable);
    const auto planned = !staged_ || overrides().staged == false
                             ? std::nullopt
                             : planTile(stencil_, srcType_, tableBytes(), src.size(), overrides());
    call.check(planned ? launchTiledStencil(job, stencil_.fold, planned->tile, call.stream())
                       : launchDirectStencil(job, stencil_.fold, inDouble_, call.stream()));
}

double Pass::cost() const
{
    const auto planned = !staged_
                             ? std::nullopt
                             : planTile(stencil_, srcType_, tableBytes(), {1 << 20, 1 << 20}, {});
    return planned ? planned->cost : kDirectTapCost * stencil_.size.area();
}

std::vector<Pass> Pass::fastest(const Stencil& stencil, int srcType, int dstDepth)
{
    const Pass whole(stencil, srcType, dstDepth);
    if (!stencil.isSeparable() || whole.byteRule_ || whole.isByteBox_ || stencil.size.width == 1 ||
        stencil.layers == 1)
        return {whole};
    const int sums = whole.inDouble_ ? CV_64F : CV_32F;
    const int depth = isOrdering(stencil.fold) ? dstDepth : sums;
    const auto [across, down] = axesOf(stencil);
    const Pass first(across, srcType, depth);
    const Pass second(down, first.dstType(), dstDepth);
    const double inTurn =
        first.cost() + second.cost() + kIntermediateByteCost * CV_ELEM_SIZE1(depth);
    return inTurn < whole.cost() ? std::vector{first, second} : std::vector{whole};
}

device::Neighbourhood neighbourhoodOf(int srcType, Size size, Point anchor, const Borders& borders)
{
    return {{},
            {},
            CV_MAT_DEPTH(srcType),
            CV_MAT_CN(srcType),
            size.width,
            size.height,
            anchor.x,
            anchor.y,
            borders.across,
            borders.down,
            PixelBytes(borders.constant, srcType).repeated()};
}

device::Neighbourhood between(device::Neighbourhood around, const cuda::GpuMat& src,
                              const cuda::GpuMat& dst)
{
    around.src = viewOf(src);
    around.dst = elementsOf(dst);
    return around;
}

bool mayUseByteKernels()
{
    return !overrides().genericKernels && overrides().staged != false;
}

void queueByteStencil(const Call& call, const ByteStencilJob& job, ByteRule rule)
{
    const int blockHeight = overrides().blockHeight != 0 ? std::min(overrides().blockHeight, 8) : 4;
    const bool weighs = rule == ByteRule::Separable || rule == ByteRule::Square;
    call.check(weighs ? launchWeightedBytes(job, rule, blockHeight, call.stream())
                      : launchOrderedBytes(job, rule, blockHeight, call.stream()));
}

} // namespace cv::warpcv::detail
