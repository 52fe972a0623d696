// SPDX-License-Identifier: Apache-2.0
#include "arguments/transfer_images.hpp"

namespace cv::warpcv::detail {
namespace {

void checkDelivery(const Caller& caller, const Mat& result, OutputArray output)
{
    if (!result.empty())
        checkImageTarget(caller, output, result.size(), result.type(), Misfit::DetachView);
    else if (output.fixedSize())
        caller.fail(Error::StsUnmatchedSizes,
                    "nothing was found, and the output is a view that cannot be released");
}

} // namespace

void fetchBytes(const Call& call, void* host, const void* device, size_t bytes)
{
    call.check(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, call.stream()));
    call.check(cudaStreamSynchronize(call.stream()));
}

Mat fetch(const Call& call, const cuda::GpuMat& image)
{
    Mat host = queueDownload(call, image);
    call.check(cudaStreamSynchronize(call.stream()));
    return host;
}

void deliver(Call& call, const Mat& result, OutputArray output)
{
    checkDelivery(call, result, output);
    if (result.empty()) {
        output.release();
    } else if (output.isGpuMat()) {
        Target target(call, output, result.size(), result.type());
        queueUpload(call, result, target.device());
        call.requireWait();
        target.commit();
    } else {
        result.copyTo(output);
    }
}

void deliverPair(Call& call, const Mat& result, OutputArray output, const Mat& extra,
                 OutputArray extraOutput)
{
    if (!extraOutput.needed())
        return deliver(call, result, output);
    if (output.getObj() == extraOutput.getObj())
        refuseOverlappingOutputs(call);
    checkDelivery(call, extra, extraOutput);
    deliver(call, result, output);
    deliver(call, extra, extraOutput);
}

} // namespace cv::warpcv::detail
