// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "runtime/context.hpp"

#include <opencv2/core/cuda.hpp>

#include <vector>

namespace cv::warpcv::detail {

struct NvjpegLibrary;

/// nvJPEG in the context that was current when this was made. Each lane has buffers of its own, and
/// serves one thread at a time.
class Nvjpeg {
public:
    /// The values of nvjpegOutputFormat_t.
    enum class Format { Gray = 2, Rgb = 5, Bgr = 6 };

    explicit Nvjpeg(const Call& call);
    ~Nvjpeg();
    Nvjpeg(const Nvjpeg&) = delete;
    Nvjpeg& operator=(const Nvjpeg&) = delete;

    const Context& context() const { return context_; }

    /// Makes that many, unless they are there.
    void provideLanes(const Call& call, int count);

    /// Waits for the lane's last image, whose buffers it needs.
    void waitForLane(const Call& call, int lane) const;

    /// `image` has the file's size. False if nvJPEG refuses the file.
    bool decode(const Call& call, int lane, const std::vector<uint8_t>& file, Format format,
                const cuda::GpuMat& image) const;

private:
    struct Lane {
        void* state = nullptr;
        cudaEvent_t finished = nullptr;
    };

    const NvjpegLibrary& library_;
    Context context_;
    void* handle_ = nullptr;
    std::vector<Lane> lanes_;
};

} // namespace cv::warpcv::detail
