// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/core/image.hpp"
#include "runtime/context.hpp"

#include <memory>
#include <vector>

namespace cv::warpcv::detail {

struct NvjpegWorker;
struct SharedNvjpeg;

/// One of nvJPEG's back ends, in the CUDA context that was current at construction.
///
/// nvJPEG's handles and workers take long to create and to destroy, so the context keeps them, and
/// this object only borrows its workers. One host thread at a time may use each.
class Nvjpeg {
public:
    /// The values of nvjpegBackend_t.
    enum class Backend { Default = 0, Hardware = 3 };

    /// The values of nvjpegOutputFormat_t.
    enum class Format { Gray = 2, Rgb = 5, Bgr = 6 };

    struct Picture {
        std::vector<uint8_t> file;
        device::Image image; ///< Nothing on any stream may still be using it.
    };

    Nvjpeg(const Caller& caller, Backend backend);
    ~Nvjpeg();
    Nvjpeg(const Nvjpeg&) = delete;
    Nvjpeg& operator=(const Nvjpeg&) = delete;

    /// Borrows or creates workers until there are at least `count`. Returns false if the GPU lacks
    /// the hardware for this back end.
    bool ensureWorkers(const Caller& caller, int count);

    // These return when the work is done, or return false if nvJPEG refuses a file.
    bool decode(const Caller& caller, int worker, const Picture& picture, Format format) const;
    bool decodeBatch(const Caller& caller, int worker, const std::vector<Picture>& pictures,
                     Format format) const;

private:
    std::shared_ptr<SharedNvjpeg> shared_;
    Backend backend_;
    std::vector<std::unique_ptr<NvjpegWorker>> workers_;
};

} // namespace cv::warpcv::detail
