// SPDX-License-Identifier: Apache-2.0
#include "support/operations.hpp"

#include "support/checks.hpp"
#include "support/images.hpp"

namespace support {

cv::Mat Operation::randomSource(cv::RNG& random, cv::Size size, int type) const
{
    return randomImage(random,
                       {cv::divUp(size.width, granule.width) * granule.width,
                        cv::divUp(size.height, granule.height) * granule.height},
                       type);
}

testing::AssertionResult Operation::agrees(const cv::Mat& actual, const cv::Mat& expected) const
{
    return approximate ? withinRounding(actual, expected) : identical(actual, expected);
}

const std::vector<Operation>& operations()
{
    static const std::vector<Operation> table = [] {
        std::vector<Operation> all;
        for (const auto& family : {blobOperations(), colorOperations(), warpingOperations()})
            all.insert(all.end(), family.begin(), family.end());
        return all;
    }();
    return table;
}

} // namespace support
