// SPDX-License-Identifier: Apache-2.0
// Maps points and boxes between an image and its blob.
#include "inference/blob/geometry.hpp"
#include "opencv2/warpcv/blob_params.hpp"

#include <algorithm>

namespace cv::warpcv {
namespace {

using Matrix = float[9];

Point2f mapPoint(const Matrix& matrix, const Point2f& point)
{
    const Vec3d mapped = Matx33d(Matx33f(matrix)) * Vec3d(point.x, point.y, 1);
    return Point2d(mapped[0] / mapped[2], mapped[1] / mapped[2]);
}

/// The bounding box of the four mapped corners, which is right for any matrix.
Rect2f mapBox(const Matrix& matrix, const Rect2f& box)
{
    Point2f low = mapPoint(matrix, box.tl());
    Point2f high = low;
    for (const Point2f& corner :
         {Point2f(box.br().x, box.y), Point2f(box.x, box.br().y), box.br()}) {
        const Point2f mapped = mapPoint(matrix, corner);
        low = {std::min(low.x, mapped.x), std::min(low.y, mapped.y)};
        high = {std::max(high.x, mapped.x), std::max(high.y, mapped.y)};
    }
    return {low, high};
}

} // namespace

BlobTransform getBlobTransform(const Size& imageSize, const Image2BlobParams& param)
{
    const ImageView image = detail::viewOfSize(imageSize);
    return detail::transformsFor(detail::Caller("warpcv::getBlobTransform"), param, &image, 1)[0];
}

std::vector<BlobTransform> getBlobTransforms(const std::vector<ImageView>& images,
                                             const Image2BlobParams& param)
{
    return detail::transformsFor(detail::Caller("warpcv::getBlobTransforms"), param, images.data(),
                                 images.size());
}

Point2f blobToImage(const BlobTransform& transform, const Point2f& point)
{
    return mapPoint(transform.toImage, point);
}

Rect2f blobToImage(const BlobTransform& transform, const Rect2f& box)
{
    return mapBox(transform.toImage, box);
}

Point2f imageToBlob(const BlobTransform& transform, const Point2f& point)
{
    return mapPoint(transform.toBlob, point);
}

Rect2f imageToBlob(const BlobTransform& transform, const Rect2f& box)
{
    return mapBox(transform.toBlob, box);
}

} // namespace cv::warpcv
