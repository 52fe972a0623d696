// SPDX-License-Identifier: Apache-2.0
#include "opencv2/warpcv/patches.hpp"

#include "arguments/images.hpp"
#include "inference/patches/patches_launch.hpp"
#include "inference/postprocess/tensors.hpp"
#include "runtime/depths.hpp"
#include "runtime/launch_shape.hpp"
#include "runtime/scalar_checks.hpp"

namespace cv::warpcv {

void patchesFromBlob(const BlobInput& blob, OutputArray patches, const PatchParams& param,
                     cuda::Stream& stream)
{
    using namespace detail;
    Call call("warpcv::patchesFromBlob", handleOf(stream));
    const Cells cells = cellsOf(call, blob, DNN_LAYOUT_NCHW);
    const MemorySpan input = checkedMemory(call, blob);
    constexpr int kLargest = 1024;
    requireWithin(call, param.patchSize, 1, kLargest, "patchSize");
    requireWithin(call, param.mergeSize, 1, kLargest, "mergeSize");
    requireWithin(call, param.temporalSize, 1, kLargest, "temporalSize");
    const int multiple = param.patchSize * param.mergeSize;
    if (blob.dims != 4 || cells.cols % multiple != 0 || cells.rows % multiple != 0)
        call.fail(
            Error::StsBadSize,
            cv::format("the blob has %d dimensions and planes of %dx%d; it must be NCHW, with "
                       "sides that are multiples of %d",
                       blob.dims, cells.cols, cells.rows, multiple));
    if (cells.images == 0)
        return;
    const double area = param.patchSize * param.patchSize;
    const int times = param.isVideo ? divideUp(cells.images, param.temporalSize) : cells.images;
    const Size2d size(area * cells.planes * param.temporalSize,
                      1.0 * cells.cols * cells.rows / area * times);
    const int type = storageDepth(cells.depth);
    checkOutputSize(call, size, type);
    requireWithin(call, size.area(), 1, INT_MAX, "the number of elements in the output");
    ImageTarget output(call, patches, size, type, Misfit::RefuseView, Rows::Continuous);
    const cuda::GpuMat& rows = output.device();
    checkMemory(call, "the output", rows);
    if (rows.rows > 1 && rows.step != rows.cols * rows.elemSize())
        call.fail(Error::BadStep, "the output has padded rows; it must be continuous");
    requireApart(call, memorySpanOf(rows), input);
    call.check(launchPatches({cells.data, rows.data, cells.images, cells.planes, cells.cols,
                              cells.rows, param.patchSize, param.mergeSize, param.temporalSize,
                              param.isVideo, rows.rows},
                             elementBytes(cells.depth), call.stream()));
    output.commit();
}

} // namespace cv::warpcv
