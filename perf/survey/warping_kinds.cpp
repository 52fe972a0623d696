// SPDX-License-Identifier: Apache-2.0
// Resizes, warps, pyramids and blobs.
#include "survey/draw.hpp"

#include <opencv2/cudawarping.hpp>
#include <opencv2/warpcv.hpp>

namespace perf {
namespace {

using namespace cv;

/// The limit keeps an enlarged photograph within a small GPU's memory.
constexpr double kMostOutputPixels = 34e6;

const char* nameOf(int interpolation)
{
    constexpr const char* kNames[] = {"nearest", "linear", "cubic", "area", "Lanczos"};
    return kNames[interpolation];
}

int tapsOf(int interpolation)
{
    return interpolation == INTER_AREA ? INT_MAX : 1 << std::min(interpolation, 3);
}

/// The bytes in the 32-byte memory sectors that a resize samples.
double sampledBytes(Size2d from, Size2d to, int type, int interpolation)
{
    const double taps = tapsOf(interpolation);
    const double pixel = CV_ELEM_SIZE(type);
    return std::min(from.height, to.height * taps) *
           std::min(from.width * pixel, to.width * (taps * pixel + 31));
}

Size modelInput(Draw& draw)
{
    return draw.oneOf<Size>({{224, 224}, {256, 256}, {320, 320}, {640, 640}, {640, 384}, {64, 64}});
}

Trial resizing(Draw& draw)
{
    const int type = draw.type();
    const Size2d from = draw.size();
    const int interpolation = static_cast<int>(draw.weighted({15, 50, 12, 20, 3}));
    const double scale = std::min(
        draw.chance(0.3) ? draw.oneOf({0.25, 0.5, 0.5, 2.0}) : draw.scaleBetween(1 / 16.0, 4),
        interpolation == INTER_AREA ? 0.9 : std::sqrt(kMostOutputPixels / from.area()));
    const Size to = draw.chance(0.3)
                        ? modelInput(draw)
                        : Size(cvCeil(from.width * scale), cvCeil(from.height * scale));
    Trial trial = TRIAL(format("resize %s to %dx%d", nameOf(interpolation), to.width, to.height),
                        BOTH(resize, in.src, in.dst, to, 0, 0, interpolation));
    // cv::cuda's area interpolation is linear unless both sides shrink.
    const bool grows = to.width >= from.width || to.height >= from.height;
    trial.sourceBytesRead = sampledBytes(
        from, to, type, interpolation == INTER_AREA && grows ? INTER_LINEAR : interpolation);
    return trial;
}

int warpInterpolation(Draw& draw)
{
    return static_cast<int>(draw.weighted({15, 70, 15}));
}

int warpBorder(Draw& draw)
{
    return draw.chance(0.6) ? BORDER_CONSTANT : draw.border();
}

Trial affine(Draw& draw)
{
    const int type = draw.type();
    const Size from = draw.size();
    const int interpolation = warpInterpolation(draw);
    const int border = warpBorder(draw);
    const double angle = draw.chance(0.5) ? draw.between(-10.0, 10.0) : draw.between(-180.0, 180.0);
    const double scale = draw.chance(0.4) ? 1 : draw.scaleBetween(0.25, 2.5);
    const Size to = draw.chance(0.25) ? modelInput(draw) : from;
    Mat_<double> matrix = getRotationMatrix2D(Point2f(from / 2), angle, scale);
    matrix(0, 2) += (to.width - from.width) / 2.0;
    matrix(1, 2) += (to.height - from.height) / 2.0;
    Trial trial =
        TRIAL(format("warpAffine %s by %.0f degrees x%.2f to %dx%d, border %d",
                     nameOf(interpolation), angle, scale, to.width, to.height, border),
              BOTH(warpAffine, in.src, in.dst, matrix, to, interpolation, border, Scalar()));
    std::vector<Point2f> overlap;
    rotatedRectangleIntersection(
        {Point2f(), from, 0}, {Point2f(), Size2d(to) / scale, static_cast<float>(angle)}, overlap);
    trial.sourceBytesRead = (overlap.empty() ? 0 : contourArea(overlap)) * CV_ELEM_SIZE(type) *
                            std::min(scale * tapsOf(interpolation), 1.0);
    return trial;
}

Trial perspective(Draw& draw)
{
    const int type = draw.type();
    const Size size = draw.size();
    const int interpolation = warpInterpolation(draw);
    const int border = warpBorder(draw);
    const bool isBirdsEye = draw.chance(0.4);
    const auto width = static_cast<float>(size.width);
    const auto height = static_cast<float>(size.height);
    const std::vector<Point2f> corners{{0, 0}, {width, 0}, {width, height}, {0, height}};
    std::vector<Point2f> seen = corners;
    for (Point2f& corner : seen)
        corner +=
            Point2f(Point2d(draw.between(-0.1, 0.1) * width, draw.between(-0.1, 0.1) * height));
    if (isBirdsEye) {
        const auto inset = static_cast<float>(draw.between(0.25, 0.46));
        seen[0] = {inset * width, 0.55F * height};
        seen[1] = {(1 - inset) * width, 0.55F * height};
    }
    const Mat matrix = getPerspectiveTransform(seen, corners);
    Trial trial =
        TRIAL(format("warpPerspective %s%s, border %d", nameOf(interpolation),
                     isBirdsEye ? " to a bird's-eye view" : "", border),
              BOTH(warpPerspective, in.src, in.dst, matrix, size, interpolation, border, Scalar()));
    trial.sourceBytesRead = contourArea(seen) * CV_ELEM_SIZE(type);
    return trial;
}

/// Makes the maps at a low resolution and enlarges them, since the host would be slow. `sampled`
/// takes and returns positions from -1 to 1.
template <class Sampled>
void makeMaps(Operands& in, Sampled sampled)
{
    constexpr int kGrid = 129;
    Mat_<Vec2f> coarse(kGrid, kGrid);
    const Size2d size = in.src.size();
    coarse.forEach([&](Vec2f& position, const int* at) {
        const Point2d unit = sampled(Point2d(at[1], at[0]) * 2 / (kGrid - 1) - Point2d(1, 1));
        position = Vec2d((unit.x + 1) / 2 * size.width, (unit.y + 1) / 2 * size.height);
    });
    cuda::GpuMat fine;
    warpcv::warpAffine(coarse, fine,
                       Matx23d((kGrid - 1) / size.width, 0, 0, 0, (kGrid - 1) / size.height, 0),
                       size, INTER_LINEAR | WARP_INVERSE_MAP, BORDER_REPLICATE);
    cuda::GpuMat planes[2];
    warpcv::split(fine, planes);
    in.xmap = planes[0];
    in.ymap = planes[1];
}

Trial lens(Draw& draw)
{
    const int type = draw.type();
    const int interpolation = warpInterpolation(draw);
    const int border = warpBorder(draw);
    const size_t model = draw.weighted({55, 30, 15});
    const double bend = draw.between(-0.15, 0.1);
    const double view = draw.between(0.8, 2.5);
    constexpr const char* kModels[] = {"radial", "fisheye", "polar"};
    Trial trial =
        TRIAL(format("remap %s, %s, border %d", nameOf(interpolation), kModels[model], border),
              BOTH(remap, in.src, in.dst, in.xmap, in.ymap, interpolation, border, Scalar()));
    trial.prepare = [=](Operands& in) {
        makeMaps(in, [=](Point2d at) {
            const double radius = std::max(norm(at), 1e-9);
            if (model == 2)
                return Point2d(std::cos(at.x * CV_PI), std::sin(at.x * CV_PI)) * (at.y + 1) / 2;
            return at * (model == 0 ? 1 + bend * radius * radius
                                    : std::atan(view * radius) / (radius * std::atan(view)));
        });
    };
    return trial;
}

Trial rotation(Draw& draw)
{
    const int type = draw.type();
    const int interpolation = warpInterpolation(draw);
    const double angle = draw.between(-15.0, 15.0);
    return TRIAL(format("rotate %s by %.0f degrees", nameOf(interpolation), angle),
                 BOTH(rotate, in.src, in.dst, in.src.size(), angle, 0, 0, interpolation));
}

Trial pyramid(Draw& draw)
{
    const int type = draw.type();
    return draw.size().area() * 4.0 > kMostOutputPixels || draw.chance(0.65)
               ? TRIAL("pyrDown", BOTH(pyrDown, in.src, in.dst))
               : TRIAL("pyrUp", BOTH(pyrUp, in.src, in.dst));
}

Trial blob(Draw& draw)
{
    const int type = draw.type({CV_8U, CV_16U, CV_32F}, {1, 3, 4});
    const Size to = modelInput(draw);
    const auto interpolation = static_cast<int>(draw.weighted({10, 60, 10, 20}));
    Trial trial = blobTrial(type, draw.size(), to, interpolation);
    trial.name = format("blob %s to %dx%d", nameOf(interpolation), to.width, to.height);
    trial.sourceBytesRead = sampledBytes(draw.size(), to, type, interpolation);
    return trial;
}

} // namespace

std::vector<Kind> warpingKinds()
{
    return {{10, resizing}, {4, affine},  {3, perspective}, {4, lens},
            {1, rotation},  {2, pyramid}, {2, blob}};
}

} // namespace perf
