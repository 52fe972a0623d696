// SPDX-License-Identifier: Apache-2.0
// The front ends of colour conversion, demosaicing, gamma correction and blending.
#include "opencv2/warpcv/color.hpp"

#include "imgproc/color/codes.hpp"
#include "imgproc/steps.hpp"

namespace cv::warpcv {
namespace {

using detail::anyOf;
using detail::Sampling;

detail::ColorLaunch launchFor(const detail::Call& call, const cuda::GpuMat& src,
                              const cuda::GpuMat& dst, int variant, bool rgb = false)
{
    return {detail::viewOf(src),
            detail::viewOf(dst),
            src.depth(),
            src.channels(),
            dst.channels(),
            rgb,
            variant,
            call.stream()};
}

Size outputSize(const detail::Caller& caller, Size source, Sampling sampling)
{
    const int rowMultiple = sampling == Sampling::From420 ? 3 : 2;
    const bool fullHeight = sampling == Sampling::Full || sampling == Sampling::EvenWidth;
    if (sampling != Sampling::Full && source.width % 2 != 0)
        caller.fail(Error::StsBadSize,
                    cv::format("src is %d wide; subsampled YUV needs an even width", source.width));
    if (fullHeight)
        return source;
    if (source.height % rowMultiple != 0)
        caller.fail(Error::StsBadSize,
                    cv::format("src has %d rows; for YUV 4:2:0 that must be a multiple of %d",
                               source.height, rowMultiple));
    return {source.width, source.height / rowMultiple * (5 - rowMultiple)};
}

void queueConversion(const detail::Call& call, const GpuMat& src, const GpuMat& dst,
                     const detail::ColorCode& code)
{
    call.check(code.family->kernel(launchFor(call, src, dst, code.variant, code.rgb)));
}

void convert(detail::Call& call, InputArray src, OutputArray dst, const detail::ColorCode& code,
             int dcn)
{
    const detail::ColorFamily& family = *code.family;
    detail::Source source(call, src);
    source.requireType(family.depths, family.srcChannels);
    const bool chosen = dcn > 0 && family.dstChannels != 0;
    if (chosen && !detail::isAmong(dcn, family.dstChannels))
        call.fail(Error::BadNumChannels,
                  cv::format("dcn is %d; it must be 0, %s", dcn,
                             detail::describeChannels(family.dstChannels).c_str()));
    detail::Target target(call, dst, outputSize(call, source->size(), family.sampling),
                          CV_MAKETYPE(source->depth(), chosen ? dcn : code.dstChannels));
    if (family.inPlace)
        source.keepSameOrApart(target.device());
    else
        source.keepApartFrom(target.device());
    // Demosaicing clears an image that is this small with a plain memset.
    if (!family.inPlace && std::min(source->cols, source->rows) < 3) {
        const detail::DirectWork direct(call.recorder());
        queueConversion(call, *source, target.device(), code);
    } else {
        queueConversion(call, *source, target.device(), code);
    }
    target.commit();
}

[[noreturn]] void refuseCode(const detail::Caller& caller, int code, const char* accepted)
{
    caller.fail(Error::StsBadFlag, cv::format("code is %d; it must be %s", code, accepted));
}

} // namespace

void detail::queueCvtColor(const Call& call, const GpuMat& src, const GpuMat& dst, int code)
{
    queueConversion(call, src, dst, cvtColorCode(code));
}

void cvtColor(InputArray src, OutputArray dst, int code, int dcn, Stream& stream)
{
    detail::Call call("warpcv::cvtColor", detail::handleOf(stream), detail::Recordable::Yes);
    const detail::ColorCode meaning = detail::cvtColorCode(code);
    if (meaning.family == nullptr)
        refuseCode(call, code, "a colour conversion code other than the VNG and EA demosaicings");
    convert(call, src, dst, meaning, dcn);
}

void demosaicing(InputArray src, OutputArray dst, int code, int dcn, Stream& stream)
{
    detail::Call call("warpcv::demosaicing", detail::handleOf(stream), detail::Recordable::Yes);
    const detail::ColorCode meaning = detail::demosaicingCode(code);
    if (meaning.family == nullptr)
        refuseCode(call, code, "a bilinear or MHT Bayer code");
    convert(call, src, dst, meaning, dcn);
}

void cvtColorTwoPlane(InputArray src1, InputArray src2, OutputArray dst, int code, Stream& stream)
{
    detail::Call call("warpcv::cvtColorTwoPlane", detail::handleOf(stream),
                      detail::Recordable::Yes);
    if (code < COLOR_YUV2RGB_NV12 || code > COLOR_YUV2BGRA_NV21)
        refuseCode(call, code, "one from NV12 or NV21 to colour");
    const detail::ColorCode meaning = detail::cvtColorCode(code);
    detail::Source luma(call, src1, "src1");
    detail::Source chroma(call, src2, "src2");
    luma.requireType(anyOf(CV_8U), anyOf(1));
    chroma.requireType(anyOf(CV_8U), anyOf(1, 2));
    if (luma->cols % 2 != 0 || chroma->cols * chroma->channels() != luma->cols ||
        chroma->rows * 2 != luma->rows)
        call.fail(
            Error::StsUnmatchedSizes,
            cv::format("src1 is %dx%d and src2 %dx%d; src1's sides must be even, and src2 must "
                       "have two bytes for each of its 2x2 blocks",
                       luma->cols, luma->rows, chroma->cols, chroma->rows));
    detail::Target target(call, dst, luma->size(), CV_8UC(meaning.dstChannels));
    luma.keepApartFrom(target.device());
    chroma.keepApartFrom(target.device());
    call.check(detail::launchFromTwoPlanes(
        launchFor(call, *luma, target.device(), meaning.variant, meaning.rgb),
        detail::viewOf(*chroma)));
    target.commit();
}

void swapChannels(InputOutputArray image, const int dstOrder[4], Stream& stream)
{
    detail::Call call("warpcv::swapChannels", detail::handleOf(stream), detail::Recordable::Yes);
    if (dstOrder == nullptr)
        call.fail(Error::StsNullPtr, "dstOrder is null");
    int order = 0;
    for (int i = 0; i < 4; ++i) {
        if (!detail::isAmong(dstOrder[i], anyOf(0, 1, 2, 3)))
            call.fail(Error::StsOutOfRange,
                      cv::format("dstOrder[%d] is %d; it must be 0 to 3", i, dstOrder[i]));
        order |= dstOrder[i] << 4 * i;
    }
    constexpr detail::ColorFamily kFamily{detail::launchSwapChannels, anyOf(CV_8U), anyOf(4), 0};
    convert(call, image, image, {&kFamily, 4, order, false}, 0);
}

void gammaCorrection(InputArray src, OutputArray dst, bool forward, Stream& stream)
{
    detail::Call call("warpcv::gammaCorrection", detail::handleOf(stream), detail::Recordable::Yes);
    constexpr detail::ColorFamily kFamily{detail::launchGamma, anyOf(CV_8U), anyOf(3, 4), 0};
    convert(call, src, dst, {&kFamily, src.channels(), forward ? 1 : 0, false}, 0);
}

void alphaComp(InputArray img1, InputArray img2, OutputArray dst, int alpha_op, Stream& stream)
{
    detail::Call call("warpcv::alphaComp", detail::handleOf(stream), detail::Recordable::Yes);
    if (alpha_op < ALPHA_OVER || alpha_op > ALPHA_PREMUL)
        call.fail(Error::StsBadFlag,
                  cv::format("alpha_op is %d; it must be one of AlphaCompTypes", alpha_op));
    detail::Source upper(call, img1, "img1");
    detail::Source lower(call, img2, "img2");
    upper.requireType(anyOf(CV_8U, CV_16U, CV_32S, CV_32F), anyOf(4));
    lower.requireType(anyOf(upper->depth()), anyOf(4));
    lower.requireSizeOf(upper);
    detail::Target target(call, dst, upper->size(), upper->type());
    upper.keepSameOrApart(target.device());
    lower.keepSameOrApart(target.device());
    call.check(detail::launchAlphaComp(launchFor(call, *upper, target.device(), alpha_op),
                                       detail::viewOf(*lower)));
    target.commit();
}

void blendLinear(InputArray img1, InputArray img2, InputArray weights1, InputArray weights2,
                 OutputArray result, Stream& stream)
{
    detail::Call call("warpcv::blendLinear", detail::handleOf(stream), detail::Recordable::Yes);
    detail::Source inputs[] = {{call, img1, "img1"},
                               {call, img2, "img2"},
                               {call, weights1, "weights1"},
                               {call, weights2, "weights2"}};
    const auto& [first, second, firstWeights, secondWeights] = inputs;
    first.requireType(anyOf(CV_8U, CV_32F), anyOf(1, 2, 3, 4));
    second.requireTypeOf(first);
    firstWeights.requireType(anyOf(CV_32F), anyOf(1));
    secondWeights.requireTypeOf(firstWeights);
    for (const detail::Source& input : inputs)
        input.requireSizeOf(first);
    detail::Target target(call, result, first->size(), first->type());
    for (detail::Source& input : inputs)
        input.keepSameOrApart(target.device());
    call.check(detail::launchBlend(launchFor(call, *first, target.device(), 0),
                                   detail::viewOf(*second), detail::viewOf(*firstWeights),
                                   detail::viewOf(*secondWeights)));
    target.commit();
}

} // namespace cv::warpcv
