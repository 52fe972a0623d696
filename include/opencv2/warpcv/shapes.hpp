// SPDX-License-Identifier: Apache-2.0
/** @file
 * Connected components and moments, with the arguments and conventions of cv::cuda's cudaimgproc.
 *
 * A bad argument throws cv::Exception before the output is touched.
 */
#ifndef OPENCV_WARPCV_SHAPES_HPP
#define OPENCV_WARPCV_SHAPES_HPP

#include "opencv2/warpcv/cuda_imgproc_header.hpp"

namespace cv {

#ifndef OPENCV_CUDAIMGPROC_HPP
namespace cuda {

/** The labelling algorithm. Both values select the same one. */
enum ConnectedComponentsAlgorithmsTypes { CCL_DEFAULT = -1, CCL_BKE = 0 };

enum MomentsOrder { FIRST_ORDER_MOMENTS = 1, SECOND_ORDER_MOMENTS = 2, THIRD_ORDER_MOMENTS = 3 };

} // namespace cuda
#endif

namespace warpcv {

// NOLINTBEGIN(misc-unused-using-decls)
using cuda::CCL_BKE;
using cuda::CCL_DEFAULT;
using cuda::ConnectedComponentsAlgorithmsTypes;
using cuda::FIRST_ORDER_MOMENTS;
using cuda::MomentsOrder;
using cuda::SECOND_ORDER_MOMENTS;
using cuda::THIRD_ORDER_MOMENTS;
// NOLINTEND(misc-unused-using-decls)

/** Labels the connected components of the non-zero pixels.
 *
 * `image` has one channel of 8U or 8S, and fewer than 2^31 pixels. `connectivity` is 4 or 8, and
 * `ltype` is CV_32S.
 *
 * The background is 0. A component whose first pixel in row-major order is (x, y) gets the label
 * `1 + y * image.cols + x`, so labels are not consecutive.
 */
CV_EXPORTS void connectedComponents(InputArray image, OutputArray labels, int connectivity = 8,
                                    int ltype = CV_32S);
/** @overload */
CV_EXPORTS void connectedComponents(InputArray image, OutputArray labels, int connectivity,
                                    int ltype, ConnectedComponentsAlgorithmsTypes ccltype);
/** @overload */
CV_EXPORTS void connectedComponents(InputArray image, OutputArray labels, int connectivity,
                                    int ltype, Stream& stream);

/** Returns the number of spatial moments up to `order`: 3, 6 or 10. */
CV_EXPORTS int numMoments(MomentsOrder order);

/** Computes the spatial moments of a single-channel image of any depth.
 *
 * `moments` is a row of m00, m10, m01, m20, m11, m02, m30, m21, m12 and m03, up to `order`.
 * `momentsType` is CV_32F or CV_64F. A longer output keeps its length, and is padded with zeros.
 */
CV_EXPORTS void spatialMoments(InputArray src, OutputArray moments, bool binaryImage = false,
                               MomentsOrder order = THIRD_ORDER_MOMENTS, int momentsType = CV_64F,
                               Stream& stream = Stream::Null());

/** Converts a downloaded result of spatialMoments to a complete cv::Moments.
 *
 * Moments above `order` are taken as 0.
 */
CV_EXPORTS Moments convertSpatialMoments(Mat spatialMoments, MomentsOrder order, int momentsType);

/** Returns an image's moments, by spatialMoments and convertSpatialMoments on the default stream.
 */
CV_EXPORTS Moments moments(InputArray src, bool binaryImage = false,
                           MomentsOrder order = THIRD_ORDER_MOMENTS, int momentsType = CV_64F);

} // namespace warpcv
} // namespace cv

#endif
