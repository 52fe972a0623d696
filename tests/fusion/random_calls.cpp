// SPDX-License-Identifier: Apache-2.0
#include "fusion/random_calls.hpp"

#include "support/backend.hpp"
#include "support/images.hpp"

#include <opencv2/cudaarithm.hpp>
#include <opencv2/cudafilters.hpp>
#include <opencv2/cudaimgproc.hpp>
#include <opencv2/cudawarping.hpp>

namespace support {

using namespace cv;
using cuda::GpuMat;

namespace {

constexpr size_t kMaxVariables = 12;
constexpr int kWidestPixel = 32;

int anyDepth(RNG& random)
{
    return pick(random, {CV_8U, CV_8U, CV_8U, CV_32F, CV_32F, CV_32F, CV_16U, CV_16S, CV_8S, CV_32S,
                         CV_16F, CV_64F});
}

int anyBorder(RNG& random)
{
    return pick<int>(random, {BORDER_CONSTANT, BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT,
                              BORDER_WRAP, BORDER_REFLECT_101});
}

int withDepthOf(const GpuMat& image, int depth)
{
    return CV_MAKETYPE(depth, image.channels());
}

} // namespace

RandomCalls::RandomCalls(uint64_t structureSeed, uint64_t data, int longestSide)
    : structure(structureSeed), data_(data), size_(randomSize(data_, longestSide) + Size(1, 1)),
      canvas_(Mat(2 * size_.height + 8, (size_.width + 8) * kWidestPixel, CV_8U, Scalar(1)))
{
    // Widths that are whole runs take the kernels' fast path alone.
    if (number(0, 1) < 0.3)
        size_.width = std::max(size_.width / 16 * 16, 4);
    for (const int type : {CV_8UC1, CV_MAKETYPE(anyDepth(structure), structure.uniform(1, 5)),
                           pick(structure, {CV_8UC3, CV_8UC3, CV_8UC4, CV_32FC3, CV_32FC1})}) {
        const Mat host = pixels(size_, type);
        add({chance(0.3) ? uploadAsRoi(data_, host) : GpuMat(host)});
    }
}

Mat RandomCalls::pixels(Size size, int type)
{
    Mat image = randomImage(data_, size, type);
    Mat(size, type, Scalar::all(0)).copyTo(image, randomSpeckles(data_, size, 0.05));
    return image;
}

Scalar RandomCalls::scalar()
{
    const bool isWhole = chance(0.5);
    Scalar value;
    for (double& channel : value.val)
        channel = isWhole ? std::floor(number(0, 256)) : number(-20, 200);
    return value;
}

GpuMat& RandomCalls::add(const Variable& variable)
{
    return variables_.emplace_back(variable).image;
}

GpuMat& RandomCalls::anyImage()
{
    const int count = static_cast<int>(variables_.size());
    return variables_[chance(0.7) ? count - 1 : structure.uniform(0, count)].image;
}

GpuMat RandomCalls::source(std::initializer_list<int> depths, int fewest, int most)
{
    const auto hasDepth = [&](const GpuMat& image) {
        return depths.size() == 0 || std::count(depths.begin(), depths.end(), image.depth()) != 0;
    };
    for (int tries = 0; tries < 6; ++tries) {
        const GpuMat image = anyImage();
        if (image.channels() < fewest || image.channels() > most)
            continue;
        if (hasDepth(image))
            return image;
        GpuMat converted;
        image.convertTo(converted, pick(structure, depths), *stream_);
        return converted;
    }
    return partner(size_,
                   CV_MAKETYPE(depths.size() == 0 ? CV_8U : pick(structure, depths), fewest));
}

GpuMat RandomCalls::partner(Size size, int type)
{
    for (int tries = 0; tries < 8; ++tries) {
        const int count = static_cast<int>(variables_.size());
        const GpuMat& image = variables_[structure.uniform(0, count)].image;
        if (image.size() == size && image.type() == type)
            return image;
    }
    GpuMat uploaded;
    uploaded.upload(pixels(size, type), *stream_);
    return uploaded;
}

GpuMat RandomCalls::maybeMask(Size size)
{
    return chance(0.2) ? partner(size, CV_8UC1) : GpuMat();
}

GpuMat& RandomCalls::target(const GpuMat& from, Size size, int type)
{
    const double choice = structure.uniform(0.0, 1.0);
    const int step = static_cast<int>(canvas_.step);
    if (choice < 0.3) {
        const auto same =
            std::find_if(variables_.begin(), variables_.end(),
                         [&](const Variable& one) { return one.image.data == from.data; });
        if (same != variables_.end()) {
            std::rotate(same, same + 1, variables_.end());
            return variables_.back().image;
        }
    } else if (choice < 0.36) {
        std::rotate(variables_.begin(), variables_.begin() + 1, variables_.end());
        return variables_.back().image;
    } else if (choice < 0.48 && size.height <= size_.height + 4 && size.width <= size_.width + 4) {
        // Views of the canvas often overlap, or are the same.
        const int top = pick(structure, {0, 0, 1, size_.height + 4});
        const int left = pick(structure, {0, 0, 1, 3}) * CV_ELEM_SIZE1(type);
        const int rowBytes = size.width * CV_ELEM_SIZE(type);
        const bool isDense = chance(0.3) && canvas_.isContinuous();
        return add({GpuMat(size, type, canvas_.ptr(top) + left, isDense ? rowBytes : step)});
    } else if (choice < 0.54) {
        const GpuMat whole(size + Size(5, 2), type);
        GpuMat(whole).setTo(scalar(), *stream_);
        add({whole});
        return add({whole(Rect({pick(structure, {0, 1, 4}), 1}, size))});
    } else if (choice < 0.6) {
        GpuMat owner(1, size.area(), type);
        owner.setTo(Scalar::all(0), *stream_);
        add({owner});
        return add({GpuMat(size, type, owner.data), owner});
    }
    return addEmpty();
}

void RandomCalls::arithmetic()
{
    const GpuMat a = source();
    const bool withImage = chance(0.55);
    const GpuMat image = withImage ? partner(a.size(), a.type()) : GpuMat();
    const Scalar constant = scalar();
    const _InputArray b = withImage ? _InputArray(image) : _InputArray(constant);
    const int depth = chance(0.7) ? a.depth() : anyDepth(structure);
    const int operation = structure.uniform(0, withImage ? 7 : 6);
    const GpuMat mask = operation < 3 ? maybeMask(a.size()) : GpuMat();
    const double scale = chance(0.5) ? 1 : number(0.001, 2);
    GpuMat& dst = target(a, a.size(), operation == 5 ? a.type() : withDepthOf(a, depth));
    switch (operation) {
    case 0:
        return cuda::add(a, b, dst, mask, depth, *stream_);
    case 1:
        return cuda::subtract(a, b, dst, mask, depth, *stream_);
    case 2:
        return cuda::subtract(b, a, dst, mask, depth, *stream_);
    case 3:
        return cuda::multiply(a, b, dst, scale, depth, *stream_);
    case 4:
        return cuda::divide(a, b, dst, scale, depth, *stream_);
    case 5:
        return cuda::absdiff(a, b, dst, *stream_);
    default:
        const Scalar weights = scalar() / 100;
        return cuda::addWeighted(a, weights[0], b, weights[1], weights[2], dst, depth, *stream_);
    }
}

void RandomCalls::bits()
{
    const GpuMat a = source({CV_8U, CV_8S, CV_16U, CV_16S, CV_32S});
    const GpuMat b = partner(a.size(), a.type());
    const GpuMat mask = maybeMask(a.size());
    const Scalar_<int> shifts(1, 0, data_.uniform(0, 9), 3);
    GpuMat& dst = target(a);
    switch (structure.uniform(0, 6)) {
    case 0:
        return cuda::bitwise_and(a, scalar(), dst, mask, *stream_);
    case 1:
        return cuda::bitwise_or(a, b, dst, mask, *stream_);
    case 2:
        return cuda::bitwise_xor(a, b, dst, mask, *stream_);
    case 3:
        return cuda::bitwise_not(a, dst, mask, *stream_);
    case 4:
        return cuda::lshift(a, shifts, dst, *stream_);
    default:
        return cuda::rshift(a, shifts, dst, *stream_);
    }
}

void RandomCalls::comparison()
{
    const GpuMat a = source();
    const GpuMat b = partner(a.size(), a.type());
    const Scalar level = scalar();
    const int relation = data_.uniform(0, 5);
    switch (structure.uniform(0, 6)) {
    case 0:
        return cuda::compare(a, b, target(a, a.size(), withDepthOf(a, CV_8U)), relation, *stream_);
    case 1:
        return cuda::compare(a, level, target(a, a.size(), withDepthOf(a, CV_8U)), relation,
                             *stream_);
    case 2:
        return cuda::min(a, b, target(a), *stream_);
    case 3:
        return cuda::max(a, level, target(a), *stream_);
    case 4:
        cuda::threshold(a, target(a), level[0], level[1], relation, *stream_);
        return;
    default:
        return cuda::inRange(a, level / 4, level + Scalar::all(90), target(a, a.size(), CV_8U),
                             *stream_);
    }
}

void RandomCalls::function()
{
    GpuMat a = source();
    const int operation = structure.uniform(0, 7);
    // On the emulator a NaN's sign depends on the order that the compiler gives its operands.
    if (backend::isEmulator() && operation >= 2) {
        const GpuMat anySign = std::exchange(a, GpuMat());
        cuda::max(anySign, Scalar::all(1), a, *stream_);
    }
    GpuMat& dst = target(a);
    switch (operation) {
    case 0:
        return cuda::abs(a, dst, *stream_);
    case 1:
        return cuda::sqr(a, dst, *stream_);
    case 2:
        return cuda::sqrt(a, dst, *stream_);
    case 3:
        return cuda::log(a, dst, *stream_);
    case 4:
        a.convertTo(dst, -1, 1.0 / 64, *stream_);
        return cuda::exp(dst, dst, *stream_);
    case 5:
        return cuda::pow(a, 2, dst, *stream_);
    default:
        return cuda::pow(a, number(0.3, 0.9), dst, *stream_);
    }
}

void RandomCalls::conversion()
{
    if (chance(0.15)) {
        const GpuMat a = source({CV_8U});
        const int channels = chance(0.5) ? 1 : a.channels();
        const GpuMat table = partner({256, 1}, CV_MAKETYPE(anyDepth(structure), channels));
        return cuda::createLookUpTable(table)->transform(
            a, target(a, a.size(), withDepthOf(a, table.depth())), *stream_);
    }
    const GpuMat a = source();
    const int depth = anyDepth(structure);
    const Scalar numbers = scalar() / 100;
    GpuMat& dst = target(a, a.size(), withDepthOf(a, depth));
    hasWaited_ = depth != a.depth();
    if (chance(0.3))
        a.convertTo(dst, depth, *stream_);
    else
        a.convertTo(dst, depth, numbers[0], numbers[1], *stream_);
}

void RandomCalls::colour()
{
    const int kind = structure.uniform(0, 10);
    if (kind == 0) {
        const GpuMat a = source({CV_8U, CV_16U, CV_32F}, 1, 1);
        return cuda::cvtColor(a, target(a, a.size(), CV_MAKETYPE(a.depth(), 3)), COLOR_GRAY2BGR, 0,
                              *stream_);
    }
    if (kind == 3 && chance(0.5)) {
        const Size size = Size(size_.width & -2, size_.height & -2);
        const GpuMat a = partner({size.width, size.height / 2 * 3}, CV_8U);
        const int code =
            pick<int>(data_, {COLOR_YUV2BGR_NV12, COLOR_YUV2RGB_NV21, COLOR_YUV2BGR_I420});
        return cuda::cvtColor(a, target(a, size, CV_8UC3), code, 0, *stream_);
    }
    if (kind == 1) {
        const GpuMat a = source({CV_8U, CV_32F}, 4, 4);
        const GpuMat b = partner(a.size(), a.type());
        return cuda::alphaComp(a, b, target(a), data_.uniform(0, 13), *stream_);
    }
    if (kind == 2) {
        const GpuMat a = source({CV_8U}, 2, 3);
        if (a.channels() == 3)
            return cuda::gammaCorrection(a, target(a), true, *stream_);
        return cuda::cvtColor(a, target(a, a.size(), CV_8UC3),
                              a.cols % 2 == 0 ? COLOR_YUV2BGR_YUY2 : COLOR_BGR5652BGR, 0, *stream_);
    }
    const GpuMat a = source({CV_8U, CV_32F}, 3, 4);
    const int code =
        pick<int>(structure, {COLOR_BGR2GRAY, COLOR_BGR2GRAY, COLOR_BGR2RGB, COLOR_BGR2BGRA,
                              COLOR_BGR2HSV, COLOR_HSV2BGR, COLOR_RGB2HLS, COLOR_HLS2RGB,
                              COLOR_BGR2XYZ, COLOR_XYZ2BGR, COLOR_BGR2YUV, COLOR_YCrCb2BGR,
                              COLOR_BGR2Lab, COLOR_Lab2BGR, COLOR_BGR2Luv, COLOR_Luv2RGB});
    const int channels = code == COLOR_BGR2GRAY ? 1 : code == COLOR_BGR2BGRA ? 4 : 3;
    cuda::cvtColor(a, target(a, a.size(), CV_MAKETYPE(a.depth(), channels)), code, 0, *stream_);
}

void RandomCalls::planes()
{
    const GpuMat a = source();
    std::vector<GpuMat> planes(a.channels() == 1 ? structure.uniform(2, 5) : a.channels());
    if (a.channels() == 1) {
        for (GpuMat& plane : planes)
            plane = chance(0.5) ? a : partner(a.size(), a.type());
    } else {
        cuda::split(a, planes, *stream_);
        for (const GpuMat& plane : planes)
            add({plane});
        std::reverse(planes.begin(), planes.end());
        if (chance(0.6))
            return;
    }
    const int type = CV_MAKETYPE(a.depth(), static_cast<int>(planes.size()));
    cuda::merge(planes, target(a, a.size(), type), *stream_);
}

void RandomCalls::polar()
{
    const GpuMat x = source({CV_32F, CV_32F, CV_64F});
    const GpuMat y = partner(x.size(), x.type());
    const int operation = structure.uniform(0, 4);
    if (operation == 0)
        return cuda::magnitude(x, y, target(x), *stream_);
    if (operation == 1 && x.channels() == 2)
        return cuda::mulSpectrums(x, y, target(x), 0, true, *stream_);
    GpuMat second;
    if (operation == 2)
        cuda::polarToCart(x, y, target(x), second, true, *stream_);
    else
        cuda::cartToPolar(x, y, target(x), second, true, *stream_);
    add({second});
}

void RandomCalls::copy()
{
    GpuMat a = source();
    const GpuMat mask = chance(0.5) ? partner(a.size(), CV_8UC1) : GpuMat();
    hasWaited_ = !mask.empty();
    if (chance(0.3))
        a.setTo(chance(0.5) ? scalar() : Scalar::all(0), mask, *stream_);
    else
        a.copyTo(target(a), mask, *stream_);
}

void RandomCalls::resampling()
{
    const GpuMat a = source({CV_8U, CV_8U, CV_32F, CV_16U, CV_16S, CV_16F});
    const Size size = pick(structure, {size_, size_, size_ / 2 + Size(1, 1), size_ + Size(3, 2)});
    const int interpolation =
        pick<int>(structure, {INTER_LINEAR, INTER_LINEAR, INTER_NEAREST, INTER_CUBIC});
    const int outside = anyBorder(data_);
    const Scalar value = scalar();
    const Matx33d matrix(number(0.7, 1.3), number(-0.3, 0.3), number(-4, 4), number(-0.3, 0.3),
                         number(0.7, 1.3), number(-4, 4), number(-1e-4, 1e-4), number(-1e-4, 1e-4),
                         1);
    const int operation = structure.uniform(0, 9);
    const GpuMat map = operation == 0 ? partner(size, CV_32FC2) : GpuMat();
    GpuMat& dst = operation == 1 || chance(0.5) ? addEmpty() : target(a, size, a.type());
    if (operation == 0)
        cuda::remap(a, dst, map, noArray(), interpolation, outside, value, *stream_);
    else if (operation == 1)
        cuda::warpAffine(a, dst, Mat(matrix).rowRange(0, 2), size, interpolation, outside, value,
                         *stream_);
    else if (operation == 2)
        cuda::warpPerspective(a, dst, Mat(matrix), size, interpolation, outside, value, *stream_);
    else if (operation == 3)
        cuda::resize(a, dst, size, 0, 0, pick<int>(structure, {INTER_AREA, INTER_NEAREST_EXACT}),
                     *stream_);
    else
        cuda::resize(a, dst, size, 0, 0, interpolation, *stream_);
    if (chance(0.3)) {
        const GpuMat inner = dst;
        cuda::copyMakeBorder(inner, chance(0.7) ? dst : addEmpty(), 1, 2, data_.uniform(0, 5), 1,
                             outside, value, *stream_);
    }
}

void RandomCalls::border()
{
    const GpuMat a = source();
    if (chance(0.3))
        return cuda::flip(a, addEmpty(), 1, *stream_);
    const int outside = anyBorder(data_);
    const Scalar value = scalar();
    cuda::copyMakeBorder(a, target(a, a.size() + Size(3, 2), a.type()), 2, 0, 1, 2, outside, value,
                         *stream_);
}

void RandomCalls::filter()
{
    const GpuMat a = source({CV_8U, CV_8U, CV_32F, CV_16U, CV_16S});
    const int side = pick(structure, {3, 3, 3, 5, 9});
    const int outside = anyBorder(data_);
    const int wide = withDepthOf(a, a.depth() == CV_8U && chance(0.5) ? CV_16S : CV_32F);
    Ptr<cuda::Filter> made;
    const int kind = structure.uniform(0, 7);
    if (kind == 0) {
        made = cuda::createSobelFilter(a.type(), wide, 1, 0, side, number(0.1, 2), outside);
    } else if (kind == 1) {
        made = cuda::createBoxFilter(a.type(), a.type(), {side, pick(structure, {1, 2, 3})},
                                     {-1, -1}, outside, scalar());
    } else if (kind == 2) {
        made = cuda::createLinearFilter(
            a.type(), a.type(), randomImage(data_, {side, 3}, CV_32F) / 900, {0, 1}, outside);
    } else if (kind <= 4) {
        const int operation =
            pick<int>(structure, {MORPH_ERODE, MORPH_DILATE, MORPH_DILATE, MORPH_GRADIENT});
        made = cuda::createMorphologyFilter(operation, a.type(),
                                            getStructuringElement(kind - 3, {side, side}));
    } else {
        made = cuda::createGaussianFilter(a.type(), a.type(), {side, side}, number(0.5, 2), 0,
                                          outside);
    }
    made->apply(a, target(a, a.size(), kind == 0 ? wide : a.type()), *stream_);
}

void RandomCalls::reduction()
{
    const GpuMat a = source();
    Mat result;
    if (a.channels() == 1 && chance(0.3))
        return cuda::countNonZero(a, addEmpty(), *stream_);
    if (a.channels() == 1 && chance(0.5))
        cuda::countNonZero(a, result, *stream_);
    else if (chance(0.6))
        cuda::calcSum(a, result, maybeMask(a.size()), *stream_);
    else if (chance(0.7))
        cuda::meanStdDev(a, result, *stream_);
    else
        cuda::normalize(a, target(a), 0, 100, NORM_INF, -1, noArray(), *stream_);
    observed.push_back(result);
}

void RandomCalls::view()
{
    const Variable variable = variables_.back();
    const GpuMat& a = variable.image;
    if (chance(0.5))
        add({a.reshape(1), variable.owner});
    else if (std::min(a.cols, a.rows) > 2)
        add({a(Rect(1, 1, a.cols - 2, a.rows - 1)), variable.owner});
}

void RandomCalls::transfer()
{
    GpuMat a = source();
    Mat host;
    hasWaited_ = false;
    if (chance(0.25))
        return stream_->cudaPtr() != nullptr ? a.upload(pixels(a.size(), a.type()), *stream_)
                                             : a.upload(pixels(a.size(), a.type()));
    if (chance(0.2)) {
        cuda::abs(a, host, *stream_);
    } else if (stream_->cudaPtr() != nullptr) {
        a.download(host, *stream_);
        stream_->waitForCompletion();
    } else {
        a.download(host);
    }
    observed.push_back(host);
}

bool RandomCalls::callOnce(cuda::Stream& stream)
{
    using Calls = RandomCalls;
    stream_ = &stream;
    hasWaited_ = true;
    const auto call = pick(
        structure, {&Calls::arithmetic, &Calls::arithmetic, &Calls::arithmetic, &Calls::bits,
                    &Calls::comparison, &Calls::function,   &Calls::conversion, &Calls::conversion,
                    &Calls::colour,     &Calls::colour,     &Calls::planes,     &Calls::polar,
                    &Calls::copy,       &Calls::resampling, &Calls::resampling, &Calls::border,
                    &Calls::filter,     &Calls::reduction,  &Calls::view,       &Calls::transfer});
    (this->*call)();
    while (variables_.size() > kMaxVariables || (variables_.size() > 3 && chance(0.4)))
        variables_.erase(variables_.begin() +
                         structure.uniform(0, static_cast<int>(variables_.size()) - 1));
    return hasWaited_ && call != &Calls::view;
}

void RandomCalls::releaseLocals()
{
    while (variables_.size() > 1 && chance(0.85))
        variables_.erase(variables_.end() - 2);
}

std::vector<GpuMat> RandomCalls::survivors() const
{
    std::vector<GpuMat> images{canvas_};
    for (const Variable& variable : variables_)
        images.push_back(variable.image);
    return images;
}

} // namespace support
