// SPDX-License-Identifier: Apache-2.0
#include "training/jpeg/nvjpeg.hpp"

#include "runtime/optional_library.hpp"
#include "runtime/per_context.hpp"

namespace cv::warpcv::detail {
namespace {

/// The functions used from nvJPEG's stable C interface, declared here so that the build needs no
/// nvJPEG header.
struct NvjpegLibrary {
    static constexpr unsigned kInterpolatesChroma = 1U << 5;
    static constexpr int kBadJpeg = 3;
    static constexpr int kUnsupported = 4;
    static constexpr int kIncomplete = 10;

    struct Image {
        uint8_t* channels[4];
        size_t steps[4];
    };

    int (*create)(int backend, void*, void*, unsigned flags, void** handle) = nullptr;
    int (*createState)(void* handle, void** state) = nullptr;
    int (*destroyState)(void* state) = nullptr;
    int (*decode)(void* handle, void* state, const uint8_t* file, size_t length, int format, Image*,
                  cudaStream_t) = nullptr;
    int (*startBatch)(void* handle, void* state, int count, int threads, int format) = nullptr;
    int (*decodeBatch)(void* handle, void* state, const uint8_t* const* files,
                       const size_t* lengths, Image*, cudaStream_t) = nullptr;

    explicit NvjpegLibrary(const Caller& caller)
    {
        const std::string file = cv::format("libnvjpeg.so.%d", CUDART_VERSION / 1000);
        findFunction(caller, file, "nvjpegCreateEx", create);
        findFunction(caller, file, "nvjpegJpegStateCreate", createState);
        findFunction(caller, file, "nvjpegJpegStateDestroy", destroyState);
        findFunction(caller, file, "nvjpegDecode", decode);
        findFunction(caller, file, "nvjpegDecodeBatchedInitialize", startBatch);
        findFunction(caller, file, "nvjpegDecodeBatched", decodeBatch);
    }
};

const NvjpegLibrary& library(const Caller& caller)
{
    static const NvjpegLibrary loaded(caller);
    return loaded;
}

/// Whether this is an A100, an H100, a B200 or one of their relatives. GeForce 50 cards have the
/// hardware too, but nvJPEG's batches are reported to skip images on them without an error.
bool isDataCentreGpu(const Caller& caller)
{
    const auto attribute = [&](cudaDeviceAttr name) {
        int value = 0;
        caller.check(cudaDeviceGetAttribute(&value, name, currentDevice(caller)));
        return value;
    };
    const int major = attribute(cudaDevAttrComputeCapabilityMajor);
    return major == 9 || major == 10 ||
           (major == 8 && attribute(cudaDevAttrComputeCapabilityMinor) == 0);
}

/// Returns null if the GPU lacks the back end.
void* createHandle(const Caller& caller, Nvjpeg::Backend backend)
{
    const bool needsHardware = backend == Nvjpeg::Backend::Hardware;
    if (needsHardware && !isDataCentreGpu(caller))
        return nullptr;
    void* handle = nullptr;
    // Interpolate the chroma as libjpeg does, to match cv::imread.
    const int status = library(caller).create(static_cast<int>(backend), nullptr, nullptr,
                                              NvjpegLibrary::kInterpolatesChroma, &handle);
    // A partition of such a GPU, or a container without the video driver, may still have none.
    if (needsHardware && status != 0)
        return nullptr;
    checkStatus(caller, "nvJPEG", status);
    return handle;
}

} // namespace

struct NvjpegWorker {
    NvjpegWorker(const Caller& caller, void* ofHandle) : context(caller), handle(ofHandle)
    {
        caller.check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
        const int status = library(caller).createState(handle, &state);
        if (status != 0)
            cudaStreamDestroy(stream);
        checkStatus(caller, "nvJPEG", status);
    }

    ~NvjpegWorker()
    {
        context.cleanUp([this] {
            library(Caller("warpcv")).destroyState(state);
            cudaStreamDestroy(stream);
        });
    }

    NvjpegWorker(const NvjpegWorker&) = delete;
    NvjpegWorker& operator=(const NvjpegWorker&) = delete;

    NvjpegLibrary::Image outputFor(const device::Image& image)
    {
        maxPixels = std::max(maxPixels, static_cast<size_t>(image.cols) * image.rows);
        return {{image.data}, {image.step}};
    }

    /// Calls `queue`, which returns nvJPEG's status, and waits for its work.
    template <class Queue>
    bool run(const Caller& caller, Queue queue)
    {
        // This may be one of OpenCV's threads, which has neither the call's CUDA context nor its
        // capture mode.
        const Context::Scope scope(caller, context);
        const OutsideCapture mayWait;
        const int status = queue(library(caller));
        caller.check(cudaStreamSynchronize(stream));
        if (status == NvjpegLibrary::kBadJpeg || status == NvjpegLibrary::kIncomplete ||
            status == NvjpegLibrary::kUnsupported)
            return false;
        checkStatus(caller, "nvJPEG", status);
        return true;
    }

    const Context context;
    void* handle;
    void* state = nullptr;
    cudaStream_t stream = nullptr;
    size_t maxPixels = 0; ///< Its buffers have grown to suit an image of this size.
};

struct SharedNvjpeg {
    struct Pool {
        void* handle; ///< It lasts as long as the context.
        std::vector<std::unique_ptr<NvjpegWorker>> idle{};
    };

    explicit SharedNvjpeg(const Caller& caller) : context(caller) {}

    const Context context;
    std::mutex mutex;
    std::map<Nvjpeg::Backend, Pool> pools;
};

Nvjpeg::Nvjpeg(const Caller& caller, Backend backend)
    : shared_(stateOfCurrentContext<SharedNvjpeg>(caller)), backend_(backend)
{
}

Nvjpeg::~Nvjpeg()
{
    // The context would otherwise hold large buffers, or very many, for the rest of the program.
    constexpr size_t kMaxKeptPixels = size_t{1} << 21;
    constexpr size_t kMaxIdleWorkers = 32;
    const std::lock_guard lock(shared_->mutex);
    for (std::unique_ptr<NvjpegWorker>& worker : workers_) {
        auto& idle = shared_->pools[backend_].idle;
        if (worker->maxPixels <= kMaxKeptPixels && idle.size() < kMaxIdleWorkers)
            idle.push_back(std::move(worker));
    }
}

bool Nvjpeg::ensureWorkers(const Caller& caller, int count)
{
    if (static_cast<int>(workers_.size()) >= count)
        return true;
    const std::lock_guard lock(shared_->mutex);
    if (shared_->pools.count(backend_) == 0)
        shared_->pools.emplace(backend_, SharedNvjpeg::Pool{createHandle(caller, backend_)});
    auto& [handle, idle] = shared_->pools[backend_];
    while (handle != nullptr && static_cast<int>(workers_.size()) < count) {
        if (idle.empty())
            idle.push_back(std::make_unique<NvjpegWorker>(caller, handle));
        workers_.push_back(std::move(idle.back()));
        idle.pop_back();
    }
    return handle != nullptr;
}

bool Nvjpeg::decode(const Caller& caller, int worker, const Picture& picture, Format format) const
{
    NvjpegWorker& own = *workers_[worker];
    NvjpegLibrary::Image output = own.outputFor(picture.image);
    return own.run(caller, [&](const NvjpegLibrary& nvjpeg) {
        return nvjpeg.decode(own.handle, own.state, picture.file.data(), picture.file.size(),
                             static_cast<int>(format), &output, own.stream);
    });
}

bool Nvjpeg::decodeBatch(const Caller& caller, int worker, const std::vector<Picture>& pictures,
                         Format format) const
{
    NvjpegWorker& own = *workers_[worker];
    std::vector<const uint8_t*> files;
    std::vector<size_t> lengths;
    std::vector<NvjpegLibrary::Image> outputs;
    for (const Picture& picture : pictures) {
        files.push_back(picture.file.data());
        lengths.push_back(picture.file.size());
        outputs.push_back(own.outputFor(picture.image));
    }
    return own.run(caller, [&](const NvjpegLibrary& nvjpeg) {
        const int status = nvjpeg.startBatch(own.handle, own.state, static_cast<int>(files.size()),
                                             1, static_cast<int>(format));
        return status != 0 ? status
                           : nvjpeg.decodeBatch(own.handle, own.state, files.data(), lengths.data(),
                                                outputs.data(), own.stream);
    });
}

} // namespace cv::warpcv::detail
