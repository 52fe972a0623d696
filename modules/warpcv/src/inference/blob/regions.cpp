// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/regions.hpp"

#include "inference/blob/geometry.hpp"
#include "inference/blob/kernels/region_geometry.hpp"

namespace cv::warpcv {
namespace {

template <class T>
void append(std::vector<double>& numbers, const std::vector<Rect_<T>>& boxes)
{
    for (const Rect2d box : boxes)
        numbers.insert(numbers.end(), {box.x, box.y, box.width, box.height});
}

template <int Rows>
void append(std::vector<double>& numbers, const std::vector<Matx<double, Rows, 3>>& matrices)
{
    for (const auto& matrix : matrices)
        numbers.insert(numbers.end(), std::begin(matrix.val), std::end(matrix.val));
}

} // namespace

Regions::Regions(RegionKind kind, size_t count) : list_(kind, nullptr, saturate_cast<int>(count))
{
    numbers_.reserve(count * kind);
}

Regions::Regions(const std::vector<Rect>& boxes) : Regions(REGION_BOX, boxes.size())
{
    append(numbers_, boxes);
}

Regions::Regions(const std::vector<Rect2f>& boxes) : Regions(REGION_BOX, boxes.size())
{
    append(numbers_, boxes);
}

Regions::Regions(const std::vector<Matx23d>& affine) : Regions(REGION_AFFINE, affine.size())
{
    append(numbers_, affine);
}

Regions::Regions(const std::vector<Matx33d>& perspective)
    : Regions(REGION_PERSPECTIVE, perspective.size())
{
    append(numbers_, perspective);
}

std::vector<BlobTransform> getRegionTransforms(const Size& imageSize, const Regions& regions,
                                               const Image2BlobParams& param)
{
    const detail::Caller caller("warpcv::getRegionTransforms");
    if (regions.onDevice())
        caller.fail(Error::StsBadArg,
                    "the regions are in device memory; use DeviceRegions::transforms");
    return detail::hostRegionTransforms(caller, detail::viewOfSize(imageSize), regions, param);
}

namespace detail {

device::Fitting regionFitting(const Caller& caller, const Image2BlobParams& param,
                              const ImageView& image)
{
    if (param.size == Size() || param.stride != 0 || param.paddingmode >= PMODE_COVER)
        caller.fail(Error::StsBadArg, "regions need a size that is given, with no stride and no "
                                      "paddingmode from PMODE_COVER on");
    return fittingFor(caller, param, &image, 1);
}

std::vector<BlobTransform> hostRegionTransforms(const Caller& caller, const ImageView& image,
                                                const Regions& regions,
                                                const Image2BlobParams& param)
{
    const device::Fitting fitting = regionFitting(caller, param, image);
    const device::Extent size{image.cols, image.rows};
    const int kind = regions.list().kind;
    const bool mapsToImage = (param.interpolation & WARP_INVERSE_MAP) != 0;
    std::vector<BlobTransform> transforms(regions.list().capacity);
    for (size_t i = 0; i < transforms.size(); ++i) {
        const double* numbers = regions.numbers().data() + i * kind;
        transforms[i] =
            kind == REGION_BOX
                ? transformOf(cutOf(numbers, size, fitting), size, fitting.canvas)
                : transformOf(device::warpOf(numbers, kind, mapsToImage), size, fitting.canvas);
        if (transforms[i].contentWidth != 0 ||
            (kind == REGION_BOX && device::holdsNoPixel(numbers)))
            continue;
        if (kind != REGION_BOX)
            caller.fail(Error::StsBadArg,
                        cv::format("matrix %zu must be finite and invertible", i));
        caller.fail(
            Error::StsBadArg,
            cv::format(
                "box %zu is %gx%g at (%g, %g); it must have no negative side, and lie within "
                "one side's length of the %dx%d image",
                i, numbers[2], numbers[3], numbers[0], numbers[1], image.cols, image.rows));
    }
    return transforms;
}

} // namespace detail
} // namespace cv::warpcv
