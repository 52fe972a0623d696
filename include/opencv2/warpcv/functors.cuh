// SPDX-License-Identifier: Apache-2.0
/** @file
 * Runs your own device functors in WarpCV's kernels. For `.cu` files that link `WarpCV::kernels`.
 *
 * A functor is copied to the GPU as bytes, and must have a const `__device__ operator()`. The
 * functors of OpenCV's cudev module qualify. The kernels are compiled in your program, which must
 * therefore be rebuilt with each release of WarpCV, and without `--use_fast_math`.
 */
#ifndef OPENCV_WARPCV_FUNCTORS_CUH
#define OPENCV_WARPCV_FUNCTORS_CUH

#include "inference/functors/builtins.cuh"
#include "inference/functors/last_step.cuh"
#include "inference/functors/transform.cuh"
#include "opencv2/warpcv/blob.hpp"

namespace cv::warpcv {

/** Applies a functor to each pixel: `dst(y, x) = functor(src(y, x))`.
 *
 * The pixels are numbers or CUDA vectors such as `uchar3`. Name their types, as in
 * `transform<uchar3, float>(...)`, unless the images are cudev::GpuMat_, from which they are
 * deduced. `dst` is created if necessary, and may be `src` itself. Loads and stores are vectorised
 * wherever the images' alignment allows.
 */
template <class In, class Out, class Functor>
void transform(InputArray src, OutputArray dst, const Functor& functor,
               cuda::Stream& stream = cuda::Stream::Null())
{
    detail::transformImages<Out, Functor, In>(functor, {src}, dst, stream);
}

/** Applies a functor to each pair of pixels: `dst(y, x) = functor(src1(y, x), src2(y, x))`. */
template <class In1, class In2, class Out, class Functor>
void transform(InputArray src1, InputArray src2, OutputArray dst, const Functor& functor,
               cuda::Stream& stream = cuda::Stream::Null())
{
    detail::transformImages<Out, Functor, In1, In2>(functor, {src1, src2}, dst, stream);
}

/** @overload */
template <class In, class Out, class Functor>
void transform(const cudev::GpuMat_<In>& src, cudev::GpuMat_<Out>& dst, const Functor& functor,
               cuda::Stream& stream = cuda::Stream::Null())
{
    detail::transformImages<Out, Functor, In>(functor, {detail::untyped(src)}, detail::untyped(dst),
                                              stream);
}

/** @overload */
template <class In1, class In2, class Out, class Functor>
void transform(const cudev::GpuMat_<In1>& src1, const cudev::GpuMat_<In2>& src2,
               cudev::GpuMat_<Out>& dst, const Functor& functor,
               cuda::Stream& stream = cuda::Stream::Null())
{
    detail::transformImages<Out, Functor, In1, In2>(
        functor, {detail::untyped(src1), detail::untyped(src2)}, detail::untyped(dst), stream);
}

/** Makes every blob call with these parameters end with `functor`, in the same launch.
 *
 * The functor receives each normalised value, padding included, and its result is rounded to
 * `ddepth`. If it takes and returns a `float2`, `float3` or `float4`, it receives whole pixels in
 * the blob's channel order, and the blob must have that many channels. The functor may occupy up to
 * 512 bytes. With a last step, one launch processes up to 32 images.
 */
template <class Functor>
Image2BlobParams& setLastStep(Image2BlobParams& param, const Functor& functor)
{
    param.lastStep = std::make_shared<detail::FunctorLastStep<Functor>>(functor);
    return param;
}

} // namespace cv::warpcv

#endif
