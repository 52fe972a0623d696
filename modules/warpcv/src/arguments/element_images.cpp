// SPDX-License-Identifier: Apache-2.0
#include "arguments/element_images.hpp"

#include "opencv2/warpcv/older_opencv.hpp"

#include <climits>
#include <cmath>
#include <cstring>

namespace cv::warpcv::detail {
namespace {

#if WARPCV_OPENCV_VERSION < 410
using hfloat = float16_t;
#endif

static_assert(device::kDepth16S == CV_16S && device::kDepth32S == CV_32S &&
              device::kDepth64F == CV_64F);

/// Calls `visit` with the value as an element of that depth.
template <class Visitor>
auto visitAsElement(double value, int depth, Visitor visit)
{
    // saturate_cast goes through an int, which it does not saturate.
    const double inRange = std::isnan(value) ? 0 : std::clamp<double>(value, INT_MIN, INT_MAX);
    switch (depth) {
    case CV_8U:
        return visit(saturate_cast<uchar>(inRange));
    case CV_8S:
        return visit(static_cast<schar>(std::clamp(cvRound(inRange), SCHAR_MIN, SCHAR_MAX)));
    case CV_16U:
        return visit(saturate_cast<ushort>(inRange));
    case CV_16S:
        return visit(static_cast<short>(std::clamp(cvRound(inRange), SHRT_MIN, SHRT_MAX)));
    case CV_32S:
        return visit(cvRound(inRange));
    case CV_16F:
        return visit(hfloat(static_cast<float>(value)));
    case CV_32F:
        return visit(static_cast<float>(value));
    default:
        return visit(value);
    }
}

} // namespace

int chosenDepth(const Caller& caller, int dtype, int usualType, const char* name)
{
    if (dtype < 0)
        return CV_MAT_DEPTH(usualType);
    const int channels = CV_MAT_CN(dtype);
    if (dtype != CV_MAT_TYPE(dtype) || !isAmong(CV_MAT_DEPTH(dtype), kEveryDepth) ||
        (channels > device::kMaxChannels && channels != CV_MAT_CN(usualType)))
        caller.fail(Error::StsUnsupportedFormat,
                    cv::format("%s is %d; it must be -1, a depth from CV_8U to CV_16F, or a type "
                               "such as CV_32FC3",
                               name, dtype));
    return CV_MAT_DEPTH(dtype);
}

device::Border checkedBorder(const Caller& caller, int mode, const char* name)
{
    static_assert(static_cast<int>(device::Border::Reflect101) == BORDER_REFLECT_101 &&
                  static_cast<int>(device::Border::Wrap) == BORDER_WRAP);
    const int border = mode & ~BORDER_ISOLATED;
    if (border < BORDER_CONSTANT || border > BORDER_REFLECT_101)
        caller.fail(Error::StsBadFlag,
                    cv::format("%s is %d; it must be BORDER_CONSTANT, REPLICATE, REFLECT, WRAP or "
                               "REFLECT_101",
                               name, mode));
    return static_cast<device::Border>(border);
}

double nearestElement(double value, int depth)
{
    return visitAsElement(value, depth, [](auto element) -> double { return element; });
}

PixelBytes::PixelBytes(const Scalar& value, int type) : size(CV_ELEM_SIZE(type))
{
    for (int c = 0; c < CV_MAT_CN(type); ++c)
        visitAsElement(value[c], CV_MAT_DEPTH(type), [&](auto element) {
            std::memcpy(bytes + c * sizeof element, &element, sizeof element);
        });
}

MaskSource::MaskSource(Call& call, InputArray array, const Source& image, Channels channels)
{
    if (array.empty())
        return;
    const Source& mask = source_.emplace(call, array, "mask");
    const bool ofEach = channels == Channels::OneOrEach && mask->channels() == image->channels();
    if (ofEach)
        mask.requireDepth(anyOf(CV_8U, CV_8S));
    else
        mask.requireType(anyOf(CV_8U, CV_8S), anyOf(1));
    mask.requireSizeOf(image);
    elementsPerByte_ = ofEach ? 1 : image->channels();
}

} // namespace cv::warpcv::detail
