// SPDX-License-Identifier: Apache-2.0
#include "training/jpeg/nvjpeg.hpp"

#include "runtime/optional_library.hpp"

namespace cv::warpcv::detail {

/// The functions used from nvJPEG's stable C interface, declared here so that the build needs no
/// nvJPEG header.
struct NvjpegLibrary {
    static constexpr int kDefaultBackend = 0;
    static constexpr unsigned kInterpolatesChroma = 1U << 5;
    static constexpr int kBadJpeg = 3;
    static constexpr int kUnsupported = 4;
    static constexpr int kIncomplete = 10;

    struct Image {
        uint8_t* channels[4];
        size_t steps[4];
    };

    int (*create)(int backend, void*, void*, unsigned flags, void** handle) = nullptr;
    int (*destroy)(void* handle) = nullptr;
    int (*createState)(void* handle, void** state) = nullptr;
    int (*destroyState)(void* state) = nullptr;
    int (*decode)(void* handle, void* state, const uint8_t* file, size_t length, int format, Image*,
                  cudaStream_t) = nullptr;

    explicit NvjpegLibrary(const Caller& caller)
    {
        const std::string file = cv::format("libnvjpeg.so.%d", CUDART_VERSION / 1000);
        findFunction(caller, file, "nvjpegCreateEx", create);
        findFunction(caller, file, "nvjpegDestroy", destroy);
        findFunction(caller, file, "nvjpegJpegStateCreate", createState);
        findFunction(caller, file, "nvjpegJpegStateDestroy", destroyState);
        findFunction(caller, file, "nvjpegDecode", decode);
    }

    static const NvjpegLibrary& loaded(const Caller& caller)
    {
        static const NvjpegLibrary library(caller);
        return library;
    }
};

Nvjpeg::Nvjpeg(const Call& call) : library_(NvjpegLibrary::loaded(call)), context_(call)
{
    // Interpolate the chroma as libjpeg does, to match cv::imread.
    checkStatus(call, "nvJPEG",
                library_.create(NvjpegLibrary::kDefaultBackend, nullptr, nullptr,
                                NvjpegLibrary::kInterpolatesChroma, &handle_));
}

Nvjpeg::~Nvjpeg()
{
    context_.cleanUp([this] {
        for (const Worker& worker : workers_) {
            cudaEventSynchronize(worker.finished);
            cudaEventDestroy(worker.finished);
            library_.destroyState(worker.state);
        }
        library_.destroy(handle_);
    });
}

void Nvjpeg::ensureWorkers(const Call& call, int count)
{
    while (static_cast<int>(workers_.size()) < count) {
        Worker worker;
        call.check(cudaEventCreateWithFlags(&worker.finished, cudaEventDisableTiming));
        const int status = library_.createState(handle_, &worker.state);
        if (status != 0)
            cudaEventDestroy(worker.finished);
        checkStatus(call, "nvJPEG", status);
        workers_.push_back(worker);
    }
}

void Nvjpeg::waitForWorker(const Call& call, int worker) const
{
    call.check(cudaEventSynchronize(workers_[worker].finished));
}

bool Nvjpeg::decode(const Call& call, int worker, const std::vector<uint8_t>& file, Format format,
                    const cuda::GpuMat& image) const
{
    NvjpegLibrary::Image output{{image.data}, {image.step}};
    const int status = library_.decode(handle_, workers_[worker].state, file.data(), file.size(),
                                       static_cast<int>(format), &output, call.stream());
    call.check(cudaEventRecord(workers_[worker].finished, call.stream()));
    if (status == NvjpegLibrary::kBadJpeg || status == NvjpegLibrary::kIncomplete ||
        status == NvjpegLibrary::kUnsupported)
        return false;
    checkStatus(call, "nvJPEG", status);
    return true;
}

} // namespace cv::warpcv::detail
