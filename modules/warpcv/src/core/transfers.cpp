// SPDX-License-Identifier: Apache-2.0
// GpuMat::upload, GpuMat::download and Stream::waitForCompletion.
#include "arguments/transfers.hpp"
#include "arguments/images.hpp"
#include "runtime/fusion/session.hpp"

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

bool isCapturing(cudaStream_t stream)
{
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    return cudaStreamIsCapturing(stream, &status) != cudaSuccess ||
           status != cudaStreamCaptureStatusNone;
}

/// Unlike a Call, a transfer takes a stream of any GPU.
class TransferCall : public Caller {
public:
    TransferCall(const char* name, cudaStream_t stream) : Caller(name), stream_(stream) {}

    /// Runs `copy` after any recorded calls that it must follow.
    template <class Copy>
    auto run(const GpuMat& image, ImageUse::Role role, Copy copy)
    {
        const bool isRecordable = Session::recording() != nullptr && !isCapturing(stream_) &&
                                  isOfCurrentDevice(*this, stream_);
        recorder.start(*this, stream_, isRecordable ? Recordable::Yes : Recordable::No);
        noteUse(recorder, image, role);
        const DirectWork direct(recorder);
        return copy();
    }

    void queue(const Mat& host, const GpuMat& image, cudaMemcpyKind kind)
    {
        recorder.noteHostMemory();
        run(image, kind == cudaMemcpyHostToDevice ? ImageUse::Role::Target : ImageUse::Role::Source,
            [&] { queueTransfer(*this, host, image, kind, stream_); });
    }

    CallRecorder recorder;

private:
    cudaStream_t stream_;
};

constexpr const char* kUpload = "cuda::GpuMat::upload";
constexpr const char* kDownload = "cuda::GpuMat::download";

} // namespace

void GpuMat::upload(InputArray arr)
{
    TransferCall call(kUpload, nullptr);
    const Mat host = prepareUpload(call, arr, *this);
    if (host.empty())
        return;
    call.check(call.run(*this, ImageUse::Role::Target, [&] {
        return copyOnThreads(call, host, *this, cudaMemcpyHostToDevice, nullptr)
                   ? cudaStreamSynchronize(nullptr)
                   : cudaMemcpy2D(data, step, host.data, host.step, cols * elemSize(), rows,
                                  cudaMemcpyHostToDevice);
    }));
    // CUDA's copy waits for the work before it, but may return before its own end.
    call.recorder.postponeWait();
}

void GpuMat::upload(InputArray arr, Stream& stream)
{
    TransferCall call(kUpload, handleOf(stream));
    if (const Mat host = prepareUpload(call, arr, *this); !host.empty())
        call.queue(host, *this, cudaMemcpyHostToDevice);
}

void GpuMat::download(OutputArray dst) const
{
    TransferCall call(kDownload, nullptr);
    const Mat host = prepareDownload(call, *this, dst);
    if (host.empty())
        return;
    call.check(call.run(*this, ImageUse::Role::Source, [&] {
        return copyOnThreads(call, host, *this, cudaMemcpyDeviceToHost, nullptr)
                   ? cudaSuccess
                   : cudaMemcpy2D(host.data, host.step, data, step, cols * elemSize(), rows,
                                  cudaMemcpyDeviceToHost);
    }));
    call.recorder.noteWait();
}

void GpuMat::download(OutputArray dst, Stream& stream) const
{
    TransferCall call(kDownload, handleOf(stream));
    if (const Mat host = prepareDownload(call, *this, dst); !host.empty())
        call.queue(host, *this, cudaMemcpyDeviceToHost);
}

// NOLINTNEXTLINE(readability-make-member-function-const): OpenCV declares it.
void Stream::waitForCompletion()
{
    const Caller caller("cuda::Stream::waitForCompletion");
    Session::makeWayForWait(caller.name(), handleOf(*this));
    {
        const OwnWork own;
        caller.check(cudaStreamSynchronize(handleOf(*this)));
    }
    Session::noteWait(handleOf(*this));
}

} // namespace cv::cuda
