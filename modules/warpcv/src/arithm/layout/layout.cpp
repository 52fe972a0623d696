// SPDX-License-Identifier: Apache-2.0
// The front ends of merge, split, transpose, flip and copyMakeBorder.
#include "opencv2/warpcv/layout.hpp"

#include "arithm/layout/layout_launch.hpp"
#include "arithm/steps.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

Source checkedImage(Call& call, InputArray src, const char* name = "src")
{
    Source source(call, src, name);
    source.requireType(kEveryDepth, kUpToFourChannels);
    return source;
}

void splitInto(Call& call, Source source, GpuMat* dst)
{
    const int channels = source->channels();
    ForEachChannel<_OutputArray> arrays;
    ForEachChannel<std::optional<Target>> targets;
    ForEachChannel<device::Plane> planes{};
    for (int c = 0; c < channels; ++c) {
        arrays[c] = dst[c];
        checkImageTarget(call, arrays[c], source->size(), source->depth(), Misfit::RefuseView);
    }
    for (int c = 0; c < channels; ++c) {
        const Target& target = targets[c].emplace(call, arrays[c], source->size(), source->depth());
        source.keepSameOrApart(target.device());
        for (int earlier = 0; earlier < c; ++earlier)
            target.requireApartFrom(*targets[earlier]);
        planes[c] = viewOf(target.device());
    }
    if (channels == 1)
        queueCopy(call, *source, targets[0]->device());
    else
        call.check(launchSplit(pixelLaunch(call, *source, *source), planes.data()));
    for (int c = 0; c < channels; ++c)
        targets[c]->commit();
}

} // namespace

void merge(const GpuMat* src, size_t n, OutputArray dst, Stream& stream)
{
    Call call("warpcv::merge", handleOf(stream), Recordable::Yes);
    if (src == nullptr || n < 1 || n > device::kMaxChannels)
        call.fail(Error::StsBadArg,
                  cv::format("src has %zu planes; it must have 1 to 4", src == nullptr ? 0 : n));
    constexpr ForEachChannel<const char*> kNames{"src[0]", "src[1]", "src[2]", "src[3]"};
    const int channels = static_cast<int>(n);
    ForEachChannel<std::optional<Source>> sources;
    for (int c = 0; c < channels; ++c) {
        const Source& plane = sources[c].emplace(call, src[c], kNames[c]);
        plane.requireType(kEveryDepth, anyOf(1));
        plane.requireTypeOf(*sources[0]);
        plane.requireSizeOf(*sources[0]);
    }
    const GpuMat& first = **sources[0];
    Target target(call, dst, first.size(), CV_MAKETYPE(first.depth(), channels));
    ForEachChannel<device::Plane> planes{};
    for (int c = 0; c < channels; ++c) {
        sources[c]->keepSameOrApart(target.device());
        planes[c] = viewOf(**sources[c]);
    }
    if (channels == 1)
        queueCopy(call, first, target.device());
    else
        call.check(launchMerge(pixelLaunch(call, target.device(), target.device()), planes.data()));
    target.commit();
}

void merge(const std::vector<GpuMat>& src, OutputArray dst, Stream& stream)
{
    warpcv::merge(src.data(), src.size(), dst, stream);
}

void split(InputArray src, GpuMat* dst, Stream& stream)
{
    Call call("warpcv::split", handleOf(stream), Recordable::Yes);
    if (dst == nullptr)
        call.fail(Error::StsNullPtr, "dst is null");
    splitInto(call, checkedImage(call, src), dst);
}

void split(InputArray src, std::vector<GpuMat>& dst, Stream& stream)
{
    Call call("warpcv::split", handleOf(stream), Recordable::Yes);
    const Source source = checkedImage(call, src);
    const auto channels = static_cast<size_t>(source->channels());
    if (dst.size() == channels)
        return splitInto(call, source, dst.data());
    // The caller's vector changes only once nothing can fail.
    std::vector<GpuMat> planes = dst;
    planes.resize(channels);
    splitInto(call, source, planes.data());
    dst.swap(planes);
}

void detail::queueTranspose(const Call& call, const GpuMat& src, const GpuMat& dst)
{
    call.check(launchTranspose(pixelLaunch(call, src, dst)));
}

void transpose(InputArray src1, OutputArray dst, Stream& stream)
{
    Call call("warpcv::transpose", handleOf(stream), Recordable::Yes);
    Source source = checkedImage(call, src1, "src1");
    Target target(call, dst, {source->rows, source->cols}, source->type());
    source.keepApartFrom(target.device());
    queueTranspose(call, *source, target.device());
    target.commit();
}

void flip(InputArray src, OutputArray dst, int flipCode, Stream& stream)
{
    Call call("warpcv::flip", handleOf(stream), Recordable::Yes);
    Source source = checkedImage(call, src);
    Target target(call, dst, source->size(), source->type());
    source.keepSameOrApart(target.device());
    // OpenCV's tests of cv::cuda require this error.
    if (source->data == target.device().data && (source->cols % 2 != 0 || source->rows % 2 != 0))
        call.fail(Error::StsInplaceNotSupported,
                  cv::format("the output overlaps src, which is %dx%d; in place, both sides must "
                             "be even",
                             source->cols, source->rows));
    call.check(
        launchFlip(pixelLaunch(call, *source, target.device()), flipCode != 0, flipCode <= 0));
    target.commit();
}

void copyMakeBorder(InputArray src, OutputArray dst, int top, int bottom, int left, int right,
                    int borderType, Scalar value, Stream& stream)
{
    Call call("warpcv::copyMakeBorder", handleOf(stream), Recordable::Yes);
    const device::Border border = checkedBorder(call, borderType, "borderType");
    if (std::min({top, bottom, left, right}) < 0)
        call.fail(Error::StsOutOfRange,
                  cv::format("top, bottom, left and right are %d, %d, %d and %d; none may be "
                             "negative",
                             top, bottom, left, right));
    Source source = checkedImage(call, src);
    const Size2d size = Size2d(source->size()) + Size2d(left, top) + Size2d(right, bottom);
    checkOutputSize(call, size, source->type());
    Target target(call, dst, size, source->type());
    // The source may be the output's own interior, which is then rewritten with the same values.
    const GpuMat interior = target.device()(Rect({left, top}, source->size()));
    if (interior.data != source->data || viewOf(interior).step != viewOf(*source).step)
        source.keepApartFrom(target.device());
    call.check(launchBorder(pixelLaunch(call, *source, target.device()),
                            {top, left, border, PixelBytes(value, source->type()).repeated()}));
    target.commit();
}

} // namespace cv::warpcv
