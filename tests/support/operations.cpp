// SPDX-License-Identifier: Apache-2.0
#include "support/operations.hpp"

#include "support/checks.hpp"
#include "support/images.hpp"

namespace support {

cv::Mat Operation::randomSource(cv::RNG& random, cv::Size size, int type) const
{
    return sourceOf(size, [&](cv::Size shape) { return randomImage(random, shape, type); });
}

cv::Mat Operation::sourceOf(cv::Size size, const std::function<cv::Mat(cv::Size)>& make) const
{
    const cv::Mat source = make({cv::divUp(size.width, granule.width) * granule.width,
                                 cv::divUp(size.height, granule.height) * granule.height});
    cv::Mat shaped = readsOneRow ? source.reshape(0, 1) : source;
    if (prepareSource)
        prepareSource(shaped);
    return shaped;
}

testing::AssertionResult Operation::agrees(const cv::Mat& actual, const cv::Mat& expected) const
{
    if (absoluteTolerance != 0)
        return within(actual, expected, absoluteTolerance);
    if (relativeTolerance != 0)
        return withinShare(actual, expected, relativeTolerance);
    return approximate ? withinRounding(actual, expected) : identical(actual, expected);
}

std::vector<Operation> joined(const std::vector<std::vector<Operation>>& lists)
{
    std::vector<Operation> all;
    for (const auto& list : lists)
        all.insert(all.end(), list.begin(), list.end());
    return all;
}

std::vector<Operation> newOperations()
{
    return joined({algebraOperations(),   analysisOperations(),    elementwiseOperations(),
                   augmentOperations(),   blobOperations(),        colorOperations(),
                   cornerOperations(),    drawingOperations(),     edgeOperations(),
                   frameOperations(),     matchingOperations(),    filterOperations(),
                   histogramOperations(), houghOperations(),       jpegOperations(),
                   layoutOperations(),    postprocessOperations(), reduceOperations(),
                   shapeOperations(),     smoothingOperations(),   warpingOperations(),
                   featureOperations(),   flowOperations(),        stereoOperations(),
                   backgroundOperations()});
}

const std::vector<Operation>& operations()
{
    static const std::vector<Operation> table = newOperations();
    return table;
}

} // namespace support
