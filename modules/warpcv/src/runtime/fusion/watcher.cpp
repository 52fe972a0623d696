// SPDX-License-Identifier: Apache-2.0
#include "runtime/fusion/watcher.hpp"

#include "runtime/optional_library.hpp"

#include <array>
#include <condition_variable>
#include <mutex>
#include <string_view>
#include <thread>

namespace cv::warpcv::detail {
namespace {

// These are the values of CUpti_CallbackDomain and CUpti_ApiCallbackSite.
constexpr int kDriverApi = 1;
constexpr int kRuntimeApi = 2;
constexpr int kEntering = 0;

/// Each API has fewer functions than this, all versions counted.
constexpr uint32_t kMaxFunctions = 2048;

/// A function that is not listed below counts as Work. An Ignored one gets no callback.
enum class Effect : uint8_t { Work, Wait, None, Ignored, Probe };

/// An event that is queried or awaited was recorded before anything that is pending.
constexpr std::string_view kQueries[] = {
    "CtxGet",        "DeviceCanAccess", "DeviceGet",    "DevicePrimaryCtxGet",
    "DriverGet",     "EventElapsed",    "EventQuery",   "EventSynchronize",
    "GetDevice",     "GetError",        "GetLastError", "HostGet",
    "MemGet",        "MemHostGet",      "MemPoolGet",   "Peek",
    "PointerGet",    "RuntimeGet",      "StreamGet",    "StreamIsCapturing",
    "ThreadExchange"};

/// These touch no image either, but the runtime's versions may make any call of the driver.
constexpr std::string_view kWithoutEffect[] = {
    "CtxPop",        "CtxPush",      "CtxSetCurrent", "DevicePrimaryCtxRetain",
    "EventCreate",   "EventDestroy", "Func",          "Get",
    "HostAlloc",     "Init",         "Kernel",        "Library",
    "Link",          "Malloc",       "MemAlloc",      "MemHostAlloc",
    "MemPoolCreate", "MemPoolSet",   "Module",        "Occupancy",
    "SetDevice",     "StreamCreate"};

constexpr std::string_view kWaits[] = {"CtxSynchronize", "DeviceSynchronize", "StreamQuery",
                                       "StreamSynchronize"};

constexpr const char* kProbeName = "cuDriverGetVersion";

Effect effectOf(std::string_view name, int domain)
{
    if (name == kProbeName)
        return Effect::Probe;
    name.remove_prefix(std::min(name.size(), domain == kDriverApi ? size_t{2} : size_t{4}));
    const auto isAmong = [&](const auto& starts) {
        return std::any_of(std::begin(starts), std::end(starts), [&](std::string_view start) {
            return name.substr(0, start.size()) == start;
        });
    };
    if (isAmong(kQueries))
        return Effect::Ignored;
    if (isAmong(kWithoutEffect))
        return domain == kRuntimeApi ? Effect::None : Effect::Ignored;
    return isAmong(kWaits) ? Effect::Wait : Effect::Work;
}

thread_local bool probeWasSeen = false;

/// The runtime holds its locks while it calls the driver, so only the outer call may be held up.
thread_local int callDepth = 0;

/// CUPTI forbids CUDA calls inside a callback, so they are made on this class's own thread.
class Watcher {
public:
    explicit Watcher(const WatcherClient& client) : client_(client)
    {
        try {
            subscribe(Caller("warpcv::Fusion"));
        } catch (const Exception&) {
            // `problem_` describes the step that failed.
        }
    }

    /// A profiler can end CUPTI's callbacks for everybody, so this makes sure that one arrives.
    const char* problem() const
    {
        if (problem_ != nullptr)
            return problem_;
        int version = 0;
        probeWasSeen = false;
        probe_(&version);
        return probeWasSeen ? nullptr : "another tool has detached CUPTI";
    }

private:
    using Callback = void (*)(void* watcher, int domain, uint32_t function, const int* site);

    void subscribe(const Caller& caller)
    {
        problem_ = "there is no GPU";
        int devices = 0;
        caller.check(cudaGetDeviceCount(&devices));
        findFunction(caller, "libcuda.so.1", kProbeName, probe_);

        problem_ = "CUPTI is not installed";
        const std::string file = "libcupti.so." + std::to_string(CUDART_VERSION / 1000);
        int (*subscribe)(void** subscriber, Callback callback, void* data) = nullptr;
        int (*enableDomain)(uint32_t enable, void* subscriber, int domain) = nullptr;
        int (*enable)(uint32_t enable, void* subscriber, int domain, uint32_t function) = nullptr;
        int (*getName)(int domain, uint32_t function, const char** name) = nullptr;
        findFunction(caller, file, "cuptiSubscribe", subscribe);
        findFunction(caller, file, "cuptiEnableDomain", enableDomain);
        findFunction(caller, file, "cuptiEnableCallback", enable);
        findFunction(caller, file, "cuptiGetCallbackName", getName);

        problem_ = "CUPTI is in use by a profiler or a debugger, or does not support this GPU";
        void* subscriber = nullptr;
        checkStatus(caller, "CUPTI", subscribe(&subscriber, onCall, this));
        std::thread([this] { serve(); }).detach();
        for (const int domain : {kDriverApi, kRuntimeApi}) {
            auto& effects = effects_[domain - kDriverApi];
            for (uint32_t function = 1; function < kMaxFunctions; ++function) {
                const char* name = nullptr;
                if (getName(domain, function, &name) == 0 && name != nullptr)
                    effects[function] = effectOf(name, domain);
            }
            checkStatus(caller, "CUPTI", enableDomain(1, subscriber, domain));
            for (uint32_t function = 1; function < kMaxFunctions; ++function) {
                if (effects[function] == Effect::Ignored)
                    enable(0, subscriber, domain, function);
            }
        }
        problem_ = nullptr;
    }

    /// `site` is the first member of CUpti_CallbackData.
    static void onCall(void* watcher, int domain, uint32_t function, const int* site)
    {
        auto& self = *static_cast<Watcher*>(watcher);
        if (domain != kDriverApi && domain != kRuntimeApi)
            return;
        const Effect effect =
            function < kMaxFunctions ? self.effects_[domain - kDriverApi][function] : Effect::Work;
        if (effect == Effect::Probe)
            probeWasSeen = true;
        if (effect >= Effect::Ignored || OwnWork::isUnderWay())
            return;
        if (*site == kEntering) {
            if (callDepth++ == 0 && effect != Effect::None && self.client_.isAnythingPending())
                self.waitForWay();
        } else if ((callDepth = std::max(callDepth - 1, 0)) == 0 && effect == Effect::Work) {
            ++workEpoch;
        }
    }

    void waitForWay()
    {
        std::unique_lock lock(mutex_);
        const uint64_t ticket = ++requested_;
        wanted_.notify_one();
        done_.wait(lock, [&] { return served_ >= ticket; });
    }

    [[noreturn]] void serve()
    {
        const OwnWork own;
        std::unique_lock lock(mutex_);
        while (true) {
            wanted_.wait(lock, [&] { return requested_ != served_; });
            const uint64_t ticket = requested_;
            lock.unlock();
            client_.makeWay();
            lock.lock();
            served_ = ticket;
            done_.notify_all();
        }
    }

    WatcherClient client_;
    const char* problem_ = nullptr;
    int (*probe_)(int* version) = nullptr;
    std::array<std::array<Effect, kMaxFunctions>, 2> effects_{};

    std::mutex mutex_;
    std::condition_variable wanted_, done_;
    uint64_t requested_ = 0, served_ = 0;
};

} // namespace

const char* watchForeignWork(const WatcherClient& client)
{
    static const auto* const watcher = new Watcher(client);
    return watcher->problem();
}

} // namespace cv::warpcv::detail
