// SPDX-License-Identifier: Apache-2.0
#include "runtime/fusion/kernels.hpp"

#include "runtime/fusion/compiler.hpp"
#include "runtime/fusion/disk_cache.hpp"
#include "runtime/fusion/watcher.hpp"
#include "runtime/optional_library.hpp"
#include "runtime/per_device.hpp"

#include <cuda.h>
#include <opencv2/core/utils/logger.hpp>

#include <unistd.h>

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <unordered_map>

namespace cv::warpcv::detail {
namespace {

constexpr size_t kMaxKernels = 1024;

/// A program that never repeats a chain must not keep the compiler busy long after it has gone on.
constexpr size_t kMaxQueued = 64;

constexpr const char* kNotReady = "their kernel is not compiled yet";

struct Driver {
    decltype(&cuLibraryLoadData) load = nullptr;
    decltype(&cuLibraryUnload) unload = nullptr;
    decltype(&cuLibraryGetKernel) getKernel = nullptr;
    decltype(&cuLaunchKernelEx) launch = nullptr;

    explicit Driver(const Caller& caller)
    {
        const std::string file = "libcuda.so.1";
        findFunction(caller, file, "cuLibraryLoadData", load);
        findFunction(caller, file, "cuLibraryUnload", unload);
        findFunction(caller, file, "cuLibraryGetKernel", getKernel);
        findFunction(caller, file, "cuLaunchKernelEx", launch);
    }
};

const Driver& driver()
{
    static const Driver functions{Caller("warpcv::Fusion")};
    return functions;
}

int currentArchitecture()
{
    [[maybe_unused]] static PerDeviceFact architecture;
    return architecture.get([](int device) {
        int major = 0;
        int minor = 0;
        cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
        cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device);
        return 10 * major + minor;
    });
}

/// A library belongs to no context, so it serves every GPU of its architecture, and outlives a
/// device reset.
class Kernel {
public:
    Kernel(FusedChain chain, int architecture)
        : chain_(std::move(chain)), architecture_(architecture)
    {
    }

    ~Kernel()
    {
        if (library_ != nullptr)
            unload_(library_);
    }

    Kernel(const Kernel&) = delete;
    Kernel& operator=(const Kernel&) = delete;

    /// Returns null, or why there is no kernel.
    const char* build(const DiskCache& disk)
    {
        const char* problem = "NVRTC is not installed";
        try {
            const std::string identity = compilerIdentity(architecture_);
            const auto usesMath = [](const FusedChain::Link& link) { return link.usesMathLibrary; };
            if (!compilerMatchesLibrary() &&
                std::any_of(chain_.links.begin(), chain_.links.end(), usesMath))
                return "NVRTC is of another version than WarpCV's compiler, and may round "
                       "otherwise";
            problem = "their kernel could not be compiled";
            const std::string source = sourceOf(chain_);
            if (const std::optional<std::string> cached = disk.read(identity + source);
                cached && load(*cached))
                return nullptr;
            const std::string code = compile(source, architecture_);
            disk.write(identity + source, code);
            return load(code) ? nullptr : "their kernel could not be loaded";
        } catch (const std::exception& error) {
            CV_LOG_INFO(nullptr, error.what());
            return problem;
        }
    }

    bool launch(const LaunchShape& shape, cudaStream_t stream, const void* arguments) const
    {
        CUlaunchAttribute overlap{};
        overlap.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
        overlap.value.programmaticStreamSerializationAllowed = 1;
        const bool overlaps = followsOwnKernelOnDefaultStream(stream) && architecture_ >= 90;
        const CUlaunchConfig config{shape.grid.x,
                                    shape.grid.y,
                                    shape.grid.z,
                                    shape.block.x,
                                    shape.block.y,
                                    shape.block.z,
                                    static_cast<unsigned>(shape.sharedBytes),
                                    stream,
                                    &overlap,
                                    overlaps ? 1U : 0U};
        void* parameters[] = {const_cast<void*>(arguments)};
        return driver().launch(&config, reinterpret_cast<CUfunction>(handle_), parameters,
                               nullptr) == CUDA_SUCCESS;
    }

    // KernelCache's mutex guards these.
    const char* problem = kNotReady;
    bool isQueued = false;
    uint64_t lastUse = 0;

private:
    bool load(const std::string& code)
    {
        const Driver& functions = driver();
        unload_ = functions.unload;
        return functions.load(&library_, code.data(), nullptr, nullptr, 0, nullptr, nullptr, 0) ==
                   CUDA_SUCCESS &&
               functions.getKernel(&handle_, library_, kFusedKernelName) == CUDA_SUCCESS;
    }

    FusedChain chain_;
    int architecture_;
    CUlibrary library_ = nullptr;
    decltype(&cuLibraryUnload) unload_ = nullptr;
    CUkernel handle_ = nullptr;
};

class KernelCache {
public:
    /// It is never destroyed, because static objects may still make calls.
    static KernelCache& instance()
    {
        static auto* const cache = new KernelCache;
        return *cache;
    }

    const char* launch(const ChainLaunch& chain, cudaStream_t stream, bool waits)
    {
        std::unique_lock lock(mutex_);
        const int architecture = currentArchitecture();
        key_.assign(chain.key()).push_back(static_cast<char>(architecture));
        auto found = kernels_.find(key_);
        const bool isNew = found == kernels_.end();
        if (isNew) {
            makeRoom();
            found =
                kernels_.emplace(key_, std::make_shared<Kernel>(chain.chain(), architecture)).first;
        }
        const std::shared_ptr<Kernel> kernel = found->second;
        kernel->lastUse = ++uses_;
        if (kernel->problem == kNotReady && !kernel->isQueued && canCompile() &&
            (waits || (!isNew && queue_.size() < kMaxQueued)))
            enqueue(kernel);
        if (waits && kernel->isQueued && canCompile())
            changed_.wait(lock, [&] { return !kernel->isQueued; });
        if (kernel->problem != nullptr)
            return kernel->problem;
        return kernel->launch(chain.shape(), stream, chain.arguments())
                   ? nullptr
                   : "their kernel could not be launched";
    }

    /// NVRTC's static objects must not be destroyed under a compilation.
    void stopCompiling()
    {
        isExiting_ = true;
        if (process_ != getpid())
            return;
        std::unique_lock lock(mutex_);
        for (const auto& kernel : queue_)
            kernel->isQueued = false;
        queue_.clear();
        changed_.notify_all();
        changed_.wait(lock, [&] { return !isBuilding_; });
    }

private:
    /// A forked process has no background thread.
    bool canCompile() const { return !isExiting_ && (process_ == 0 || process_ == getpid()); }

    void makeRoom()
    {
        if (kernels_.size() < kMaxKernels)
            return;
        const auto oldest =
            std::min_element(kernels_.begin(), kernels_.end(), [](const auto& a, const auto& b) {
                return a.second->lastUse < b.second->lastUse;
            });
        // Unloading can wait for the GPU, so the background thread does it.
        if (oldest->second->problem == nullptr) {
            evicted_.push_back(oldest->second);
            changed_.notify_all();
        }
        kernels_.erase(oldest);
    }

    void enqueue(const std::shared_ptr<Kernel>& kernel)
    {
        if (process_ == 0) {
            std::thread([this, disk = DiskCache(DiskCache::usualFolder())] {
                work(disk);
            }).detach();
            process_ = getpid();
            std::atexit([] { instance().stopCompiling(); });
        }
        kernel->isQueued = true;
        queue_.push_back(kernel);
        changed_.notify_all();
    }

    [[noreturn]] void work(const DiskCache& disk)
    {
        const OwnWork own;
        const OutsideCapture mayLoad;
        std::unique_lock lock(mutex_);
        while (true) {
            changed_.wait(lock, [&] { return !queue_.empty() || !evicted_.empty(); });
            std::vector<std::shared_ptr<Kernel>> unloaded = std::exchange(evicted_, {});
            std::shared_ptr<Kernel> kernel;
            if (!queue_.empty()) {
                kernel = std::move(queue_.front());
                queue_.pop_front();
            }
            isBuilding_ = true;
            lock.unlock();
            unloaded.clear();
            const char* problem = kernel ? kernel->build(disk) : nullptr;
            lock.lock();
            isBuilding_ = false;
            if (kernel) {
                kernel->problem = problem;
                kernel->isQueued = false;
            }
            changed_.notify_all();
        }
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::unordered_map<std::string, std::shared_ptr<Kernel>> kernels_;
    std::deque<std::shared_ptr<Kernel>> queue_;
    std::vector<std::shared_ptr<Kernel>> evicted_;
    std::string key_;
    uint64_t uses_ = 0;
    bool isBuilding_ = false;
    std::atomic<bool> isExiting_ = false;
    std::atomic<pid_t> process_ = 0; ///< The process that started the background thread.
};

/// NVRTC registers destructors while it compiles, and those run before the handler that enqueue()
/// gives to atexit. The main thread's own objects are destroyed earlier still.
struct StopsCompilingAtExit {
    ~StopsCompilingAtExit()
    {
        if (gettid() == getpid())
            KernelCache::instance().stopCompiling();
    }
};

[[maybe_unused]] const bool kLoadingThreadIsGuarded = [] {
    [[maybe_unused]] static thread_local const StopsCompilingAtExit guard;
    return true;
}();

} // namespace

const char* launchFused(const ChainLaunch& launch, cudaStream_t stream, bool waitsForCompiler)
{
    return KernelCache::instance().launch(launch, stream, waitsForCompiler);
}

} // namespace cv::warpcv::detail
