// SPDX-License-Identifier: Apache-2.0
#include "opencv2/warpcv/blob_params.hpp"
#include "runtime/scalar_checks.hpp"

#include <cmath>

namespace cv::warpcv {

Image2BlobParams::Image2BlobParams(const Scalar& scalefactor, const Size& size, const Scalar& mean,
                                   bool swapRB, int ddepth, int datalayout, int mode,
                                   const PerChannel& borderValue)
    : scalefactor(detail::spreadOneNumber(scalefactor)), size(size),
      mean(detail::spreadOneNumber(mean)), swapRB(swapRB), ddepth(ddepth), datalayout(datalayout),
      paddingmode(mode), borderValue(borderValue)
{
}

Image2BlobParams& Image2BlobParams::setMeanStd(const Scalar& mean, const Scalar& stddev,
                                               double range)
{
    const Scalar means = detail::spreadOneNumber(mean);
    const Scalar deviations = detail::spreadOneNumber(stddev);
    Scalar shift;
    Scalar scale;
    for (int c = 0; c < Scalar::channels; ++c) {
        const bool unset = c > 0 && mean[c] == 0 && deviations[c] == 0;
        shift[c] = unset ? 0 : means[c] * range;
        scale[c] = 1 / (range * (unset ? 1 : deviations[c]));
        if (!std::isnormal(scale[c]) || !std::isfinite(means[c]))
            detail::Caller("warpcv::Image2BlobParams::setMeanStd")
                .fail(Error::StsOutOfRange,
                      cv::format("channel %d has mean %g, stddev %g and range %g; all must be "
                                 "finite, and the last two not 0",
                                 c, means[c], deviations[c], range));
    }
    this->mean = shift;
    scalefactor = scale;
    return *this;
}

Rect Image2BlobParams::blobRectToImageRect(const Rect& rBlob, const Size& imageSize) const
{
    const Rect2f box = blobToImage(getBlobTransform(imageSize, *this), Rect2f(rBlob));
    return {Point(box.tl()), Point(box.br())};
}

void Image2BlobParams::blobRectsToImageRects(const std::vector<Rect>& rBlob,
                                             std::vector<Rect>& rImg, const Size& imageSize) const
{
    std::vector<Rect> mapped;
    mapped.reserve(rBlob.size());
    for (const Rect& box : rBlob)
        mapped.push_back(blobRectToImageRect(box, imageSize));
    rImg = std::move(mapped);
}

} // namespace cv::warpcv
