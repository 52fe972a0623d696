// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "runtime/context.hpp"

#include <opencv2/core/cuda.hpp>

#include <vector>

namespace cv::warpcv::detail {

struct NvjpegLibrary;

/// An nvJPEG handle in the CUDA context that was current at construction. Each worker has its own
/// decoder state and buffers, which one host thread uses at a time.
class Nvjpeg {
public:
    /// The values of nvjpegOutputFormat_t.
    enum class Format { Gray = 2, Rgb = 5, Bgr = 6 };

    explicit Nvjpeg(const Call& call);
    ~Nvjpeg();
    Nvjpeg(const Nvjpeg&) = delete;
    Nvjpeg& operator=(const Nvjpeg&) = delete;

    const Context& context() const { return context_; }

    /// Creates workers until there are at least `count`.
    void ensureWorkers(const Call& call, int count);

    /// Waits for the worker's previous image, so that its buffers can be reused.
    void waitForWorker(const Call& call, int worker) const;

    /// `image` must have the file's size. Returns false if nvJPEG refuses the file.
    bool decode(const Call& call, int worker, const std::vector<uint8_t>& file, Format format,
                const cuda::GpuMat& image) const;

private:
    struct Worker {
        void* state = nullptr;
        cudaEvent_t finished = nullptr;
    };

    const NvjpegLibrary& library_;
    Context context_;
    void* handle_ = nullptr;
    std::vector<Worker> workers_;
};

} // namespace cv::warpcv::detail
