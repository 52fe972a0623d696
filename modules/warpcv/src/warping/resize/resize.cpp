// SPDX-License-Identifier: Apache-2.0
// resize, pyrDown and pyrUp.
#include "arguments/images.hpp"
#include "arithm/steps.hpp"
#include "opencv2/warpcv/warping.hpp"
#include "runtime/overrides.hpp"
#include "runtime/scratch.hpp"
#include "warping/resize/resize_launch.hpp"
#include "warping/steps.hpp"

#include <cfloat>
#include <cmath>

namespace cv::warpcv {
namespace {

using detail::anyOf;
using detail::Resampling;
using device::ResizeAxis;

constexpr detail::Choices kInterpolatedDepths = anyOf(CV_8U, CV_16U, CV_16S, CV_16F, CV_32F);
constexpr detail::Choices kChannels = anyOf(1, 2, 3, 4);

ResizeAxis axisOf(int length, int outputs, double factor)
{
    const double scale = 1 / factor;
    return {scale, factor, static_cast<float>(scale), length, outputs};
}

bool isWhole(const ResizeAxis& axis)
{
    return std::abs(axis.scale - std::nearbyint(axis.scale)) < DBL_EPSILON;
}

Resampling cudaResampling(int interpolation, const ResizeAxis& across, const ResizeAxis& down)
{
    switch (interpolation) {
    case INTER_NEAREST:
        return Resampling::Nearest;
    case INTER_CUBIC:
        return Resampling::Cubic;
    case INTER_LANCZOS4:
        return Resampling::Lanczos;
    case INTER_AREA:
        return across.floatScale > 1 && down.floatScale > 1 ? Resampling::Area : Resampling::Linear;
    default:
        return Resampling::Linear;
    }
}

Resampling cpuResampling(int interpolation, const ResizeAxis& across, const ResizeAxis& down,
                         const cuda::GpuMat& src)
{
    const bool blocks = isWhole(across) && isWhole(down);
    const bool halving = blocks && across.floatScale == 2 && down.floatScale == 2;
    switch (interpolation) {
    case INTER_NEAREST:
        return Resampling::CpuNearest;
    case INTER_NEAREST_EXACT:
        return Resampling::ExactNearest;
    case INTER_CUBIC:
        return Resampling::CpuCubic;
    case INTER_LANCZOS4:
        return Resampling::CpuLanczos;
    case INTER_AREA:
        if (across.scale < 1 || down.scale < 1)
            return Resampling::CpuGrowingArea;
        return blocks ? Resampling::CpuBlockMean : Resampling::CpuArea;
    default:
        const bool exact = interpolation == INTER_LINEAR_EXACT && src.depth() < CV_32F;
        if (halving && !(exact && src.channels() == 2))
            return Resampling::CpuBlockMean;
        return exact ? Resampling::ExactLinear : Resampling::CpuLinear;
    }
}

/// INTER_NEAREST_EXACT takes its scale from the sizes alone, in 16-bit fixed point.
void roundToFixedPoint(ResizeAxis& axis)
{
    const int64_t fixedScale = ((int64_t{axis.length} << 16) + axis.outputs / 2) / axis.outputs;
    axis.scale = std::ldexp(static_cast<double>(fixedScale), -16);
}

bool blockSumsOutgrowFloats(const detail::ResizeLaunch& launch)
{
    const double largest = launch.depth == CV_8U ? UINT8_MAX : UINT16_MAX;
    return launch.depth < CV_32F &&
           launch.job.across.scale * launch.job.down.scale * largest > (1 << FLT_MANT_DIG);
}

void queueStrongShrink(const detail::Call& call, const detail::ResizeLaunch& launch)
{
    const device::ResizeJob& job = launch.job;
    const device::AreaTile tile =
        detail::planArea(job, CV_ELEM_SIZE1(launch.depth), detail::deviceFacts());
    const detail::Scratch rowSums(
        call, tile.isSplit ? sizeof(float) * job.dst.cols * job.channels * job.src.rows : 0);
    call.check(detail::launchStrongShrink(launch, tile, rowSums.data()));
}

bool needsAreaTile(const detail::ResizeLaunch& launch)
{
    if (launch.resampling == Resampling::CpuBlockMean && blockSumsOutgrowFloats(launch))
        return launch.depth == CV_8U;
    const bool isArea = launch.resampling == Resampling::Area ||
                        launch.resampling == Resampling::CpuArea ||
                        launch.resampling == Resampling::CpuBlockMean;
    return isArea && detail::isStrongShrink(launch.job);
}

cudaError_t launchResize(detail::ResizeLaunch launch)
{
    switch (launch.resampling) {
    case Resampling::ExactNearest:
        roundToFixedPoint(launch.job.across);
        roundToFixedPoint(launch.job.down);
        [[fallthrough]];
    case Resampling::Nearest:
    case Resampling::CpuNearest:
        return detail::launchNearest(launch, CV_ELEM_SIZE1(launch.depth));
    case Resampling::Linear:
    case Resampling::Cubic:
    case Resampling::Lanczos:
        return detail::launchCudaResize(launch);
    case Resampling::Area:
        return detail::launchCudaArea(launch);
    case Resampling::PyramidDown:
        if (!launch.generic && (launch.depth == CV_8U || launch.depth == CV_32F) &&
            detail::rowsOfPixelKernel(launch.job, 5, CV_ELEM_SIZE1(launch.depth)) == 0)
            return detail::launchHalving(launch);
        [[fallthrough]];
    case Resampling::PyramidUp:
        return detail::launchPyramid(launch);
    case Resampling::CpuBlockMean:
        if (blockSumsOutgrowFloats(launch))
            return detail::launchLargeBlockMean(launch);
        [[fallthrough]];
    case Resampling::CpuArea:
        return detail::launchCpuArea(launch);
    default:
        return detail::launchCpuInterpolation(launch);
    }
}

void resample(const detail::Call& call, const GpuMat& src, const GpuMat& dst, Point2d factors,
              Resampling resampling)
{
    const device::ResizeJob job{detail::viewOf(src),
                                detail::viewOf(dst),
                                axisOf(src.cols, dst.cols, factors.x),
                                axisOf(src.rows, dst.rows, factors.y),
                                src.channels(),
                                0,
                                0,
                                false};
    const detail::ResizeLaunch launch{job, resampling, src.depth(),
                                      detail::overrides().genericKernels, call.stream()};
    if (resampling == Resampling::Area &&
        detail::suitsAreaPixels(job, static_cast<int>(src.elemSize1())))
        call.check(detail::launchAreaPixels(launch));
    else if (needsAreaTile(launch))
        queueStrongShrink(call, launch);
    else
        call.check(launchResize(launch));
}

/// The factors need not be exactly the ratios of the sizes, which were rounded.
void resizeByFactors(const detail::Call& call, const GpuMat& src, const GpuMat& dst,
                     Point2d factors, int interpolation)
{
    if (dst.size() == src.size()) {
        if (dst.data == src.data)
            return;
        // Only a kernel can be fused.
        if (call.recorder().isRecording() && src.depth() <= CV_16F)
            return detail::queueCopy(call, src, dst);
        return detail::queueMemoryCopy(call, src, dst);
    }
    const int mode = interpolation & ~INTER_MATCH_CPU;
    const ResizeAxis across = axisOf(src.cols, dst.cols, factors.x);
    const ResizeAxis down = axisOf(src.rows, dst.rows, factors.y);
    const bool asCpu = mode != interpolation || mode >= INTER_LINEAR_EXACT;
    resample(call, src, dst, factors,
             asCpu ? cpuResampling(mode, across, down, src) : cudaResampling(mode, across, down));
}

Point2d factorsBetween(Size from, Size to)
{
    return {static_cast<double>(to.width) / from.width,
            static_cast<double>(to.height) / from.height};
}

} // namespace

void detail::queueResize(const Call& call, const GpuMat& src, const GpuMat& dst, int interpolation)
{
    resizeByFactors(call, src, dst, factorsBetween(src.size(), dst.size()), interpolation);
}

void detail::queuePyrDown(const Call& call, const GpuMat& src, const GpuMat& dst)
{
    resample(call, src, dst, {0.5, 0.5}, Resampling::PyramidDown);
}

void detail::queuePyrUp(const Call& call, const GpuMat& src, const GpuMat& dst)
{
    resample(call, src, dst, {2, 2}, Resampling::PyramidUp);
}

void resize(InputArray src, OutputArray dst, Size dsize, double fx, double fy, int interpolation,
            Stream& stream)
{
    detail::Call call("warpcv::resize", detail::handleOf(stream), detail::Recordable::Yes);
    detail::Source source(call, src);
    const int mode = interpolation & ~INTER_MATCH_CPU;
    if (mode < INTER_NEAREST || mode > INTER_NEAREST_EXACT)
        call.fail(Error::StsBadFlag,
                  cv::format("interpolation is %d; it must be INTER_NEAREST, LINEAR, CUBIC, AREA, "
                             "LANCZOS4, LINEAR_EXACT or NEAREST_EXACT, with or without "
                             "INTER_MATCH_CPU",
                             interpolation));
    const bool byFactors = dsize.empty();
    if (byFactors) {
        if (!(fx > 0 && fy > 0))
            call.fail(Error::StsBadSize, "dsize is empty, so fx and fy must be positive");
        const Size2d scaled(std::nearbyint(source->cols * fx), std::nearbyint(source->rows * fy));
        // The size is checked before it is converted to int, which could overflow.
        detail::checkOutputSize(call, scaled, source->type());
        dsize = scaled;
    }
    const bool copies = dsize == source->size();
    const bool onlyMoves = mode == INTER_NEAREST || mode == INTER_NEAREST_EXACT;
    if (!copies)
        source.requireType(kInterpolatedDepths | (onlyMoves ? anyOf(CV_8S, CV_32S, CV_64F) : 0),
                           kChannels);
    detail::Target target(call, dst, dsize, source->type());
    if (copies)
        source.keepSameOrApart(target.device());
    else
        source.keepApartFrom(target.device());
    if (byFactors)
        resizeByFactors(call, *source, target.device(), {fx, fy}, interpolation);
    else
        detail::queueResize(call, *source, target.device(), interpolation);
    target.commit();
}

void pyrDown(InputArray src, OutputArray dst, Stream& stream)
{
    detail::Call call("warpcv::pyrDown", detail::handleOf(stream), detail::Recordable::Yes);
    detail::Source source(call, src);
    source.requireType(kInterpolatedDepths | anyOf(CV_32S), kChannels);
    detail::Target target(call, dst, {(source->cols + 1) / 2, (source->rows + 1) / 2},
                          source->type());
    source.keepApartFrom(target.device());
    detail::queuePyrDown(call, *source, target.device());
    target.commit();
}

void pyrUp(InputArray src, OutputArray dst, Stream& stream)
{
    detail::Call call("warpcv::pyrUp", detail::handleOf(stream), detail::Recordable::Yes);
    detail::Source source(call, src);
    source.requireType(kInterpolatedDepths | anyOf(CV_32S), kChannels);
    detail::Target target(call, dst, source->size() * 2, source->type());
    source.keepApartFrom(target.device());
    detail::queuePyrUp(call, *source, target.device());
    target.commit();
}

} // namespace cv::warpcv
