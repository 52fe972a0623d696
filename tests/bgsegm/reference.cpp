// SPDX-License-Identifier: Apache-2.0
#include "bgsegm/reference.hpp"

#include <cfloat>
#include <cmath>

namespace support {
namespace {

using namespace cv;
using Mode = ReferenceSubtractor::Mode;
using Modes = ReferenceSubtractor::Modes;
using warpcv::detail::Mog2Settings;
using warpcv::detail::MogSettings;

/// Of the first three channels. Those that a frame lacks are 0.
float productOf(const Vec4f& a, const Vec4f& b)
{
    return std::fma(a[2], b[2], std::fma(a[0], b[0], a[1] * b[1]));
}

Vec4f fused(const Vec4f& a, float scale, const Vec4f& b)
{
    Vec4f result;
    for (int c = 0; c < 4; ++c)
        result[c] = std::fma(a[c], scale, b[c]);
    return result;
}

float totalOf(const Vec3f& values)
{
    return values[0] + values[1] + values[2];
}

Vec3f squaresOf(const Vec4f& values)
{
    return {values[0] * values[0], values[1] * values[1], values[2] * values[2]};
}

void reinforce(Mode& mode, const Vec4f& colour, int compared, float rate, float sigma)
{
    const Vec3f squares = squaresOf(colour - mode.mean);
    for (int c = 0; c < compared; ++c)
        mode.variance[c] = std::max(std::fma(squares[c] - mode.variance[c], rate, mode.variance[c]),
                                    sigma * sigma);
    mode.mean = fused(colour - mode.mean, rate, mode.mean);
    mode.key = mode.weight / std::sqrt(totalOf(mode.variance));
    mode.weight = std::fma(1 - mode.weight, rate, mode.weight);
}

uchar stepOfMog(const MogSettings& settings, Modes& modes, const Vec4f& colour, int compared,
                float rate)
{
    const int count = settings.nmixtures;
    modes.resize(count);
    float total = 0;
    bool fits = false;
    int place = 0;
    for (; place < count; ++place) {
        total += modes[place].weight;
        if (modes[place].weight < FLT_EPSILON)
            break;
        fits =
            totalOf(squaresOf(colour - modes[place].mean)) < 6.25F * totalOf(modes[place].variance);
        if (fits)
            break;
    }
    if (fits) {
        const int from = place;
        total -= modes[from].weight;
        reinforce(modes[from], colour, compared, rate, settings.noiseSigma);
        if (from > 0 && modes[from - 1].key < modes[from].key)
            std::swap(modes[from], modes[--place]);
        for (int i = from; i < count; ++i)
            total += modes[i].weight;
    } else {
        place = std::min(place, count - 1);
        total += 0.05F - modes[place].weight;
        modes[place] = {0.05F, 0.05F / 30, colour, {}};
        std::fill_n(modes[place].variance.val, compared, 900);
    }
    float stronger = 0;
    int backgroundModes = 0;
    for (int i = 0; i < count; ++i) {
        modes[i].key *= 1 / total;
        stronger += modes[i].weight *= 1 / total;
        if (backgroundModes == 0 && stronger > settings.backgroundRatio)
            backgroundModes = i + 1;
    }
    return place < backgroundModes ? 0 : 255;
}

/// Returns the mode's new place.
size_t sortUp(Modes& modes, size_t place, float weight)
{
    for (; place > 0 && weight >= modes[place - 1].weight; --place)
        std::swap(modes[place], modes[place - 1]);
    return place;
}

bool isShadow(const Mog2Settings& settings, const Modes& modes, const Vec4f& colour)
{
    float stronger = 0;
    for (const Mode& mode : modes) {
        const float along = productOf(colour, mode.mean);
        const float length = productOf(mode.mean, mode.mean);
        if (length == 0)
            return false;
        const float shade = along / length;
        const Vec4f offset = fused(mode.mean, shade, -colour);
        if (along <= length && along >= settings.shadowThreshold * length &&
            productOf(offset, offset) < settings.varThreshold * mode.variance[0] * shade * shade)
            return true;
        stronger += mode.weight;
        if (stronger > settings.backgroundRatio)
            return false;
    }
    return false;
}

void addMode(const Mog2Settings& settings, Modes& modes, const Vec4f& colour, float rate)
{
    if (static_cast<int>(modes.size()) == settings.nmixtures)
        modes.pop_back();
    for (Mode& mode : modes)
        mode.weight *= 1 - rate;
    modes.push_back({modes.empty() ? 1 : rate, 0, colour, {settings.varInit, 0, 0}});
    sortUp(modes, modes.size() - 1, rate);
}

uchar stepOfMog2(const Mog2Settings& settings, Modes& modes, const Vec4f& colour, double exactRate)
{
    const auto rate = static_cast<float>(exactRate);
    const auto loss = static_cast<float>(exactRate * settings.complexityReductionThreshold);
    modes.resize(std::min<size_t>(modes.size(), settings.nmixtures));
    size_t seen = modes.size();
    float total = 0;
    bool fits = false;
    bool isBackground = false;
    for (size_t i = 0; i < seen; ++i) {
        float weight = std::fma(1 - rate, modes[i].weight, -loss);
        const Vec4f offset = modes[i].mean - colour;
        const float distance = productOf(offset, offset);
        const float variance = modes[i].variance[0];
        isBackground |= !fits && total < settings.backgroundRatio &&
                        distance < settings.varThreshold * variance;
        size_t place = i;
        if (!fits && distance < settings.varThresholdGen * variance) {
            fits = true;
            weight += rate;
            modes[i].mean = fused(offset, -(rate / weight), modes[i].mean);
            modes[i].variance[0] =
                std::clamp(std::fma(distance - variance, rate / weight, variance), settings.varMin,
                           settings.varMax);
            place = sortUp(modes, i, weight);
        }
        seen -= weight < loss ? 1 : 0;
        total += modes[place].weight = weight < loss ? 0 : weight;
    }
    for (size_t i = 0; i < seen; ++i)
        modes[i].weight *= total > FLT_EPSILON ? 1 / total : 0;
    if (!fits)
        addMode(settings, modes, colour, rate);
    if (isBackground)
        return 0;
    return settings.detectShadows && isShadow(settings, modes, colour) ? settings.shadowValue : 255;
}

} // namespace

Mat ReferenceSubtractor::apply(const Mat& frame, double rate)
{
    size_ = frame.size();
    type_ = frame.type();
    pixels_.resize(frame.total());
    if (++frames_ == 1 || rate < 0)
        rate = 1.0 /
               (isSecond_ ? std::min(2 * frames_, mog2.history) : std::min(frames_, mog.history));
    Mat floats;
    frame.convertTo(floats, CV_32F);
    Mat mask(size_, CV_8U);
    for (size_t i = 0; i < pixels_.size(); ++i) {
        Vec4f colour;
        std::copy_n(floats.ptr<float>() + i * frame.channels(), frame.channels(), colour.val);
        mask.data[i] = isSecond_ ? stepOfMog2(mog2, pixels_[i], colour, rate)
                                 : stepOfMog(mog, pixels_[i], colour, std::min(frame.channels(), 3),
                                             static_cast<float>(rate));
    }
    return mask;
}

Mat ReferenceSubtractor::background() const
{
    Mat image(size_, CV_32FC(CV_MAT_CN(type_)));
    for (size_t i = 0; i < pixels_.size(); ++i) {
        Vec4f sum;
        float total = 0;
        for (const Mode& mode : pixels_[i]) {
            sum = fused(mode.mean, mode.weight, sum);
            total += mode.weight;
            if (total > (isSecond_ ? mog2.backgroundRatio : mog.backgroundRatio))
                break;
        }
        sum *= 1 / total;
        std::copy_n(sum.val, image.channels(), image.ptr<float>() + i * image.channels());
    }
    image.convertTo(image, type_);
    return image;
}

} // namespace support
