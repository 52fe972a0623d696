// SPDX-License-Identifier: Apache-2.0
// resize, pyrDown and pyrUp.
#include "opencv2/warpcv/warping.hpp"
#include "runtime/images.hpp"
#include "runtime/overrides.hpp"
#include "warping/resize_kernels.hpp"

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

Resampling stockResampling(int interpolation, const ResizeAxis& across, const ResizeAxis& down)
{
    switch (interpolation) {
    case INTER_NEAREST:
        return Resampling::Nearest;
    case INTER_CUBIC:
        return Resampling::Cubic;
    case INTER_LANCZOS4:
        return Resampling::Lanczos;
    case INTER_AREA:
        return across.step > 1 && down.step > 1 ? Resampling::Area : Resampling::Linear;
    default:
        return Resampling::Linear;
    }
}

Resampling cpuResampling(int interpolation, const ResizeAxis& across, const ResizeAxis& down,
                         const cuda::GpuMat& src)
{
    const bool blocks = isWhole(across) && isWhole(down);
    const bool halving = blocks && across.step == 2 && down.step == 2;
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
    const int64_t step = ((int64_t{axis.length} << 16) + axis.outputs / 2) / axis.outputs;
    axis.scale = std::ldexp(static_cast<double>(step), -16);
}

bool blockSumsOutgrowFloats(const detail::ResizeLaunch& launch)
{
    const double largest = launch.depth == CV_8U ? UINT8_MAX : UINT16_MAX;
    return launch.depth < CV_32F &&
           launch.job.across.scale * launch.job.down.scale * largest > (1 << FLT_MANT_DIG);
}

cudaError_t launchResize(detail::ResizeLaunch launch)
{
    const bool specialised = !detail::overrides().genericKernels;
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
        return detail::launchStockResize(launch);
    case Resampling::Area:
        if (specialised && launch.depth == CV_8U &&
            std::max(launch.job.across.step, launch.job.down.step) <= 4)
            return detail::launchSmallByteArea(launch);
        return detail::launchStockArea(launch);
    case Resampling::PyramidDown:
        if (specialised && (launch.depth == CV_8U || launch.depth == CV_32F))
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

void resample(detail::Call& call, detail::Source& source, OutputArray dst, const ResizeAxis& across,
              const ResizeAxis& down, Resampling resampling)
{
    detail::Target target(call, dst, {across.outputs, down.outputs}, source->type());
    source.keepApartFrom(target.device());
    const device::SeparableJob job{detail::viewOf(*source),
                                   detail::viewOf(target.device()),
                                   across,
                                   down,
                                   source->channels(),
                                   0,
                                   0,
                                   false};
    call.check(launchResize({job, resampling, source->depth(), call.stream()}));
    target.commit();
}

void copy(detail::Call& call, detail::Source& source, OutputArray dst)
{
    detail::Target target(call, dst, source->size(), source->type());
    const cuda::GpuMat& output = target.device();
    source.keepSameOrApart(output);
    if (output.data != source->data)
        detail::queueMemoryCopy(call, *source, output);
    target.commit();
}

} // namespace

void resize(InputArray src, OutputArray dst, Size dsize, double fx, double fy, int interpolation,
            Stream& stream)
{
    detail::Call call("warpcv::resize", detail::handleOf(stream));
    detail::Source source(call, src);
    const int mode = interpolation & ~INTER_MATCH_CPU;
    if (mode < INTER_NEAREST || mode > INTER_NEAREST_EXACT)
        call.fail(Error::StsBadFlag,
                  cv::format("interpolation is %d; it must be INTER_NEAREST, LINEAR, CUBIC, AREA, "
                             "LANCZOS4, LINEAR_EXACT or NEAREST_EXACT, with or without "
                             "INTER_MATCH_CPU",
                             interpolation));
    if (dsize.empty()) {
        if (!(fx > 0 && fy > 0))
            call.fail(Error::StsBadSize, "dsize is empty, so fx and fy must be positive");
        const Size2d scaled(std::nearbyint(source->cols * fx), std::nearbyint(source->rows * fy));
        // Before the conversion to int.
        detail::checkOutputSize(call, scaled, source->type());
        dsize = scaled;
    } else {
        fx = static_cast<double>(dsize.width) / source->cols;
        fy = static_cast<double>(dsize.height) / source->rows;
    }
    if (dsize == source->size())
        return copy(call, source, dst);

    const bool onlyMoves = mode == INTER_NEAREST || mode == INTER_NEAREST_EXACT;
    source.requireType(kInterpolatedDepths | (onlyMoves ? anyOf(CV_8S, CV_32S, CV_64F) : 0),
                       kChannels);
    const ResizeAxis across = axisOf(source->cols, dsize.width, fx);
    const ResizeAxis down = axisOf(source->rows, dsize.height, fy);
    const bool asCpu = mode != interpolation || mode >= INTER_LINEAR_EXACT;
    resample(call, source, dst, across, down,
             asCpu ? cpuResampling(mode, across, down, *source)
                   : stockResampling(mode, across, down));
}

void pyrDown(InputArray src, OutputArray dst, Stream& stream)
{
    detail::Call call("warpcv::pyrDown", detail::handleOf(stream));
    detail::Source source(call, src);
    source.requireType(kInterpolatedDepths | anyOf(CV_32S), kChannels);
    const auto halved = [](int length) { return axisOf(length, (length + 1) / 2, 0.5); };
    resample(call, source, dst, halved(source->cols), halved(source->rows),
             Resampling::PyramidDown);
}

void pyrUp(InputArray src, OutputArray dst, Stream& stream)
{
    detail::Call call("warpcv::pyrUp", detail::handleOf(stream));
    detail::Source source(call, src);
    source.requireType(kInterpolatedDepths | anyOf(CV_32S), kChannels);
    const auto doubled = [](int length) { return axisOf(length, 2 * length, 2); };
    resample(call, source, dst, doubled(source->cols), doubled(source->rows),
             Resampling::PyramidUp);
}

} // namespace cv::warpcv
