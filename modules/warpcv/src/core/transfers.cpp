// SPDX-License-Identifier: Apache-2.0
// GpuMat::upload and GpuMat::download.
#include "arguments/transfers.hpp"
#include "arguments/images.hpp"

namespace cv::cuda {
namespace {

using namespace warpcv::detail;

/// Returns the host matrix, for which `image` now has memory.
Mat prepareUpload(const Caller& caller, InputArray array, GpuMat& image)
{
    Mat host = array.getMat();
    if (host.dims > 2)
        caller.fail(Error::StsBadSize,
                    cv::format("the array has %d dimensions; it must have 2", host.dims));
    if (host.empty())
        image.release();
    else
        image.create(host.size(), host.type());
    return host;
}

/// Creates the output, and returns a header of it with the image's shape.
Mat prepareDownload(const Caller& caller, const GpuMat& image, OutputArray array)
{
    if (array.isGpuMat())
        caller.fail(Error::StsBadArg, "dst is a GpuMat; it must be a host array");
    if (image.empty()) {
        array.release();
        return {};
    }
    array.create(image.size(), image.type());
    // A std::vector is always one row.
    const Mat host = array.getMat();
    return host.rows == image.rows ? host : host.reshape(0, image.rows);
}

constexpr const char* kUpload = "cuda::GpuMat::upload";
constexpr const char* kDownload = "cuda::GpuMat::download";

} // namespace

void GpuMat::upload(InputArray arr)
{
    const Caller caller(kUpload);
    const Mat host = prepareUpload(caller, arr, *this);
    if (host.empty())
        return;
    caller.check(copyOnThreads(caller, host, *this, cudaMemcpyHostToDevice, nullptr)
                     ? cudaStreamSynchronize(nullptr)
                     : cudaMemcpy2D(data, step, host.data, host.step, cols * elemSize(), rows,
                                    cudaMemcpyHostToDevice));
}

void GpuMat::upload(InputArray arr, Stream& stream)
{
    const Caller caller(kUpload);
    if (const Mat host = prepareUpload(caller, arr, *this); !host.empty())
        queueTransfer(caller, host, *this, cudaMemcpyHostToDevice, handleOf(stream));
}

void GpuMat::download(OutputArray dst) const
{
    const Caller caller(kDownload);
    const Mat host = prepareDownload(caller, *this, dst);
    if (!host.empty() && !copyOnThreads(caller, host, *this, cudaMemcpyDeviceToHost, nullptr))
        caller.check(cudaMemcpy2D(host.data, host.step, data, step, cols * elemSize(), rows,
                                  cudaMemcpyDeviceToHost));
}

void GpuMat::download(OutputArray dst, Stream& stream) const
{
    const Caller caller(kDownload);
    if (const Mat host = prepareDownload(caller, *this, dst); !host.empty())
        queueTransfer(caller, host, *this, cudaMemcpyDeviceToHost, handleOf(stream));
}

} // namespace cv::cuda
