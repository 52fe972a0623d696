// SPDX-License-Identifier: Apache-2.0
/** @file
 * The type of WarpCV's own parameters that have a value for each channel.
 */
#ifndef OPENCV_WARPCV_PER_CHANNEL_HPP
#define OPENCV_WARPCV_PER_CHANNEL_HPP

#include <opencv2/core.hpp>

namespace cv {
namespace warpcv {

/** A Scalar in which one number stands for every channel.
 *
 * `114` means `Scalar::all(114)`, where a plain Scalar would make it (114, 0, 0, 0). A Scalar
 * argument is taken unchanged.
 */
struct PerChannel : Scalar {
    PerChannel() = default;
    PerChannel(double every) : Scalar(Scalar::all(every)) {}
    PerChannel(double first, double second, double third = 0, double fourth = 0)
        : Scalar(first, second, third, fourth)
    {
    }

    template <class T, int Channels>
    PerChannel(const Vec<T, Channels>& each) : Scalar(each)
    {
    }
};

} // namespace warpcv
} // namespace cv

#endif
