// SPDX-License-Identifier: Apache-2.0
#include "filters/pass.hpp"

#include "arguments/element_images.hpp"
#include "filters/tuning.hpp"
#include "runtime/fusion/stage.hpp"
#include "runtime/overrides.hpp"
#include "runtime/scratch.hpp"

namespace cv::warpcv::detail {
namespace {

using device::ByteStencilJob;
using device::StencilOp;

/// In clocks of an SM for each element.
constexpr double kDirectTapCost = 0.3;
constexpr double kIntermediateByteCost = 0.05;

/// Passes are chosen for an image that fills any GPU, so that every GPU chooses the same.
constexpr DeviceFacts kAnyGpu{1, 2048, 228 << 10};
constexpr int kLargeSide = 3 << 12;

bool isOrdering(StencilOp op)
{
    return op == StencilOp::Minimum || op == StencilOp::Maximum;
}

bool isByteBox(const Stencil& stencil, const device::Neighbourhood& around, int dstDepth)
{
    if (!stencil.isSeparable() || dstDepth != CV_8U)
        return false;
    if (isOrdering(stencil.op))
        return fitsByteExtreme(around);
    return stencil.op == StencilOp::Sum && stencil.scale == 1.0 / stencil.size.area() &&
           fitsByteMean(around);
}

/// Weighted sums of 32S use float, as in cv::cuda. Other operations on 32S use double, and so does
/// a sum that a float would round although the output could hold it.
bool computesInDouble(const Stencil& stencil, int srcDepth, int dstDepth)
{
    if (srcDepth == CV_64F || dstDepth == CV_64F)
        return true;
    if (stencil.op == StencilOp::Weighted || !isAmong(srcDepth, kIntegerDepths))
        return false;
    const int exactTaps = CV_ELEM_SIZE1(srcDepth) == 1 ? 1 << 16 : 1 << 8;
    return srcDepth == CV_32S || (stencil.op == StencilOp::Sum && stencil.scale == 1 &&
                                  dstDepth == CV_32S && stencil.size.area() > exactTaps);
}

device::StencilTile::Form formOf(const Stencil& stencil)
{
    using Form = device::StencilTile::Form;
    if (stencil.layers == 1)
        return Form::Across;
    return stencil.size.width == 1 ? Form::Down : Form::BothAxes;
}

int tileChannelsOf(const Stencil& stencil, int channels)
{
    const double* constants = stencil.borders.constant.val;
    const bool alike = stencil.borders.down != device::Border::Constant ||
                       std::count(constants, constants + channels, constants[0]) == channels;
    return stencil.size.width == 1 && alike ? 1 : channels;
}

/// Whether the source's depth can represent the border constant, as a staged copy requires.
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

/// Whether the byte kernels' subnormal arithmetic rounds normally with this weight.
bool scalesExactly(double weight)
{
    const double magnitude = std::abs(weight);
    return magnitude == 0 || (magnitude <= ByteStencilJob::kWeightRange &&
                              magnitude >= 1 / ByteStencilJob::kWeightRange);
}

std::optional<ByteRule> byteRuleOf(const Stencil& stencil, int srcType, int dstDepth)
{
    const int side = stencil.size.width;
    if (!hasByteKernels(CV_MAT_DEPTH(srcType), CV_MAT_CN(srcType), side) ||
        stencil.size.height != side || stencil.anchor != Point(side / 2, side / 2) ||
        !std::all_of(stencil.weights.begin(), stencil.weights.end(), scalesExactly))
        return std::nullopt;
    if (isOrdering(stencil.op))
        return stencil.isSeparable() ? ByteRule::Rectangle : ByteRule::Mask;
    if (stencil.isSeparable() && isAmong(dstDepth, anyOf(CV_8U, CV_16S, CV_32F)))
        return ByteRule::Separable;
    return dstDepth == CV_8U ? std::optional(ByteRule::Square) : std::nullopt;
}

ByteStencilJob byteJobOf(const Stencil& stencil)
{
    const int side = stencil.size.width;
    ByteStencilJob job{};
    const int scaledCount = stencil.isSeparable() ? side : side * side;
    for (int i = 0; i < std::max(scaledCount, 2 * side); ++i) {
        const float weight = stencil.weights.empty() ? 1 : static_cast<float>(stencil.weights[i]);
        job.weights[i] = i < scaledCount ? weight * device::kSubnormalWeightScale : weight;
    }
    job.scale = static_cast<float>(stencil.scale) * device::kSubnormalSumScale;
    for (const device::TapSpan& span : stencil.spans)
        std::fill_n(job.taken + span.row * side + span.first, span.length, 1);
    job.flip = stencil.op == StencilOp::Minimum ? UINT32_MAX : 0;
    return job;
}

device::LightStencilJob lightJobOf(const Stencil& stencil, const device::Neighbourhood& around)
{
    device::LightStencilJob job{around, {static_cast<float>(stencil.scale), {}}, {}, 0, {}, {}};
    std::copy_n(stencil.borders.constant.val, device::kMaxChannels, job.floats.constant);
    const auto weightAt = [&](int i) {
        return stencil.weights.empty() ? 1 : static_cast<float>(stencil.weights[i]);
    };
    for (int layer = 0; layer < stencil.layers; ++layer) {
        int tap = 0;
        for (const device::TapSpan& span : stencil.spans) {
            for (int x = span.first; x < span.first + span.length; ++x) {
                job.taken[layer + span.row] |= 1U << x;
                job.across[layer + span.row][x] = weightAt(tap++);
            }
        }
        const int lastRow = layer + stencil.size.height - stencil.layers;
        job.layerEnds |= 1U << lastRow;
        job.down[lastRow] = weightAt(tap + layer);
    }
    return job;
}

/// Splits a separable stencil into a horizontal and a vertical one.
std::pair<Stencil, Stencil> axesOf(const Stencil& whole)
{
    const int width = whole.size.width;
    Stencil across = Stencil::separable(whole.op, {width, 1}, {whole.anchor.x, 0}, whole.borders);
    Stencil down =
        Stencil::separable(whole.op, {1, whole.size.height}, {0, whole.anchor.y}, whole.borders);
    down.scale = whole.scale;
    if (whole.op == StencilOp::Sum)
        down.borders.constant *= width;
    if (whole.op == StencilOp::Weighted) {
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
      isByteBox_(staged_ && isByteBox(stencil, around_, dstDepth)),
      tileChannels_(tileChannelsOf(stencil, CV_MAT_CN(srcType)))
{
    if (inDouble_)
        appendBytes(table_, stencil.weights);
    else
        appendBytes(table_, std::vector<float>(stencil.weights.begin(), stencil.weights.end()));
    spansOffset_ = tableBytes();
    appendBytes(table_, stencil.spans);
    if (byteRule_)
        byteJob_ = byteJobOf(stencil);
    if (!inDouble_ &&
        std::max(stencil.size.width, stencil.size.height) <= device::LightStencilJob::kMaxSide)
        lightJob_ = lightJobOf(stencil, around_);
    if (staged_ && isOrdering(stencil.op) && !stencil.isSeparable())
        shape_.emplace(stencil, srcType);
}

void Pass::offerAsStage(const cuda::GpuMat& src, const cuda::GpuMat& dst) const
{
    const Size size = stencil_.size;
    if (!staged_ || std::max(size.width, size.height) > device::StencilStage::kMaxSide ||
        !isWorthFusing(size.area(), static_cast<size_t>(dst.cols) * dst.rows * dst.channels()))
        return;
    device::StencilStage state{
        between(around_, src, dst), {}, static_cast<float>(stencil_.scale), 0};
    std::copy(stencil_.weights.begin(), stencil_.weights.end(), state.weights);
    for (const device::TapSpan& span : stencil_.spans)
        state.taken |= ((1U << span.length) - 1) << (span.row * size.width + span.first);
    // A lone tap would keep the bits of a NaN, which the other kernels do not.
    if (stencil_.layers == 1 && (state.taken & (state.taken - 1)) == 0)
        return;
    Stage stage(StageKind::Stencil, {static_cast<int>(stencil_.op), src.depth(), dstDepth_,
                                     size.width, size.height, stencil_.isSeparable() ? 1 : 0});
    stage.addOutput(elementsOf(dst), dst.cols * dst.channels(), dst.rows);
    offer(stage, state);
}

void Pass::queue(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst) const
{
    if (isRecording())
        offerAsStage(src, dst);
    const double elements = 1.0 * src.cols * src.rows * src.channels();
    if (lightJob_ && viewOf(src).hasShortStep() &&
        suitsLightKernel(elements, tuning::lightStencilWaves(lightJob_->side()))) {
        device::LightStencilJob job = *lightJob_;
        job.around = between(around_, src, dst);
        return call.check(launchLightStencil(job, stencil_.op, call.stream()));
    }
    if (byteRule_ && mayUseByteKernels()) {
        ByteStencilJob job = byteJob_;
        job.around = between(around_, src, dst);
        return queueByteStencil(call, job, *byteRule_);
    }
    // The general tiles are smaller, and so suit a small image better.
    const bool prefersTiles = isByteBox_ && stencil_.size.area() <= tuning::kLargestLightBox &&
                              suitsLightKernel(elements, tuning::kLightBoxWaves);
    if (isByteBox_ && mayUseByteKernels() && !prefersTiles) {
        const device::Neighbourhood around = between(around_, src, dst);
        return call.check(
            stencil_.op == StencilOp::Sum
                ? launchByteMean(around, static_cast<float>(stencil_.scale), call.stream())
                : launchByteExtreme(around, stencil_.op, call.stream()));
    }
    if (shape_ && overrides().staged != false)
        return shape_->queue(call, between(around_, src, dst));
    queueWithTable(call, src, dst);
}

void Pass::queueWithTable(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst) const
{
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
    const Size size(job.around.rowElements() / tileChannels_, src.rows);
    const bool mayStage = overrides().staged != false && job.around.src.hasShortStep() &&
                          job.around.dst.hasShortStep();
    const auto planned = mayStage ? planFor(size, deviceFacts(), overrides()) : std::nullopt;
    if (!planned)
        return call.check(launchDirectStencil(job, stencil_.op, inDouble_, call.stream()));
    job.around.src.cols = size.width;
    job.around.channels = tileChannels_;
    call.check(launchTiledStencil(job, stencil_.op, planned->tile, call.stream()));
}

std::optional<PlannedTile> Pass::planFor(Size image, const DeviceFacts& gpu,
                                         const Overrides& forced) const
{
    if (inDouble_ || (isOrdering(stencil_.op) && !stencil_.isSeparable()))
        return std::nullopt;
    return planTile(stencil_, formOf(stencil_), CV_32FC(tileChannels_), image, gpu, forced);
}

double Pass::cost() const
{
    const auto planned = planFor({kLargeSide / tileChannels_, kLargeSide}, kAnyGpu, {});
    return planned ? planned->cost / kLargeSide / kLargeSide
                   : kDirectTapCost * stencil_.size.area();
}

std::vector<Pass> Pass::fastest(const Stencil& stencil, int srcType, int dstDepth)
{
    const Pass whole(stencil, srcType, dstDepth);
    if (!stencil.isSeparable() || whole.byteRule_ || whole.isByteBox_ || stencil.size.width == 1 ||
        stencil.layers == 1)
        return {whole};
    const int sums = whole.inDouble_ ? CV_64F : CV_32F;
    const int depth = isOrdering(stencil.op) ? dstDepth : sums;
    const auto [across, down] = axesOf(stencil);
    const Pass first(across, srcType, depth);
    const Pass second(down, first.dstType(), dstDepth);
    const double twoPassCost =
        first.cost() + second.cost() + kIntermediateByteCost * CV_ELEM_SIZE1(depth);
    return twoPassCost < whole.cost() ? std::vector{first, second} : std::vector{whole};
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
    const int blockHeight = overrides().blockHeight != 0 ? std::min(overrides().blockHeight, 8)
                                                         : tuning::kByteStencilBlockHeight;
    const bool weighs = rule == ByteRule::Separable || rule == ByteRule::Square;
    call.check(weighs ? launchWeightedBytes(job, rule, blockHeight, call.stream())
                      : launchOrderedBytes(job, rule, blockHeight, call.stream()));
}

} // namespace cv::warpcv::detail
