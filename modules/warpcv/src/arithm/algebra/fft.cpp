// SPDX-License-Identifier: Apache-2.0
#include "arithm/algebra/fft.hpp"

#include "runtime/context.hpp"
#include "runtime/optional_library.hpp"
#include "runtime/scratch.hpp"

#include <list>
#include <memory>
#include <tuple>

namespace cv::warpcv::detail {
namespace {

/// The part of cuFFT's stable C interface that is used. It is loaded at run time, so that the build
/// needs no cuFFT header.
struct Cufft {
    using Plan = int;
    static constexpr int kComplexToComplex = 0x29;
    static constexpr int kRealToComplex = 0x2A;
    static constexpr int kComplexToReal = 0x2C;
    static constexpr int kInDouble = 0x40;

    int (*create)(Plan*) = nullptr;
    int (*destroy)(Plan) = nullptr;
    int (*setAutoAllocation)(Plan, int) = nullptr;
    int (*makePlanMany)(Plan, int rank, int* sides, int*, int, int, int*, int, int, int type,
                        int batch, size_t* workBytes) = nullptr;
    int (*setStream)(Plan, cudaStream_t) = nullptr;
    int (*setWorkArea)(Plan, void*) = nullptr;
    int (*execute)(Plan, void* in, void* out, int exponentSign) = nullptr;

    explicit Cufft(const Caller& caller)
    {
        const std::string file = cv::format("libcufft.so.%d", CUDART_VERSION / 1000 - 1);
        findFunction(caller, file, "cufftCreate", create);
        findFunction(caller, file, "cufftDestroy", destroy);
        findFunction(caller, file, "cufftSetAutoAllocation", setAutoAllocation);
        findFunction(caller, file, "cufftMakePlanMany", makePlanMany);
        findFunction(caller, file, "cufftSetStream", setStream);
        findFunction(caller, file, "cufftSetWorkArea", setWorkArea);
        findFunction(caller, file, "cufftXtExec", execute);
    }
};

struct PlanKey {
    unsigned long long context;
    int height, width; ///< A height of 1 is a transform in one dimension.
    int batch;
    int type;

    auto tied() const { return std::tie(context, height, width, batch, type); }
};

/// For such a length cuFFT uses Bluestein's algorithm, and synchronises the device while it plans.
bool hasLargePrimeFactor(int length)
{
    constexpr int kLargestRadix = 127;
    for (int factor = 2; factor <= kLargestRadix; ++factor) {
        while (length % factor == 0)
            length /= factor;
    }
    return length > 1;
}

/// A cuFFT plan. It owns no work area, so any stream can use it, one thread at a time.
class Plan {
public:
    Plan(const Caller& caller, const Cufft& cufft, const PlanKey& key) : cufft_(cufft), key_(key)
    {
        const OutsideCapture mayAllocate;
        checkStatus(caller, "cuFFT", cufft.create(&handle_));
        int sides[] = {key.height, key.width};
        const int rank = key.height == 1 ? 1 : 2;
        int status = cufft.setAutoAllocation(handle_, 0);
        if (status == 0)
            status = cufft.makePlanMany(handle_, rank, sides + 2 - rank, nullptr, 1, 0, nullptr, 1,
                                        0, key.type, key.batch, &workBytes_);
        if (status != 0) {
            cufft.destroy(handle_);
            caller.fail(Error::GpuApiCallError,
                        cv::format("cuFFT could not plan a %dx%d transform (status %d). If a graph "
                                   "is being captured, make one call of this size beforehand",
                                   key.width, key.height, status));
        }
    }

    ~Plan() { cufft_.destroy(handle_); }
    Plan(const Plan&) = delete;
    Plan& operator=(const Plan&) = delete;

    const PlanKey& key() const { return key_; }

    void queue(const Call& call, void* in, void* out, bool inverse)
    {
        const Scratch work(call, workBytes_);
        const std::lock_guard lock(mutex_);
        checkStatus(call, "cuFFT", cufft_.setStream(handle_, call.stream()));
        if (workBytes_ != 0)
            checkStatus(call, "cuFFT", cufft_.setWorkArea(handle_, work.data()));
        checkStatus(call, "cuFFT", cufft_.execute(handle_, in, out, inverse ? 1 : -1));
    }

private:
    const Cufft& cufft_;
    PlanKey key_;
    Cufft::Plan handle_ = 0;
    size_t workBytes_ = 0;
    std::mutex mutex_;
};

class PlanCache {
public:
    explicit PlanCache(const Caller& caller) : cufft_(caller) {}

    std::shared_ptr<Plan> get(const Call& call, const PlanKey& key)
    {
        const bool capturing = call.isCapturing();
        const std::lock_guard lock(mutex_);
        const auto found = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
            return entry.plan->key().tied() == key.tied();
        });
        if (found != entries_.end()) {
            entries_.splice(entries_.begin(), entries_, found);
        } else {
            if (!capturing)
                evictOldPlans(key.context);
            else if (hasLargePrimeFactor(key.width) || hasLargePrimeFactor(key.height))
                call.fail(Error::StsBadSize,
                          "a side has a prime factor over 127, for which cuFFT cannot plan during "
                          "a capture; make one call of this size beforehand");
            entries_.push_front({std::make_shared<Plan>(call, cufft_, key), false});
        }
        entries_.front().inAGraph |= capturing;
        return entries_.front().plan;
    }

private:
    static constexpr int kPlansPerContext = 64;

    struct Entry {
        std::shared_ptr<Plan> plan;
        bool inAGraph; ///< A captured graph may use the plan's tables at any later time.
    };

    /// Evicts the least recently used plans. It skips those of other contexts, which may be gone.
    void evictOldPlans(unsigned long long context)
    {
        int kept = 0;
        entries_.remove_if([&](const Entry& entry) {
            return !entry.inAGraph && entry.plan->key().context == context &&
                   ++kept >= kPlansPerContext;
        });
    }

    Cufft cufft_;
    std::mutex mutex_;
    std::list<Entry> entries_; ///< The most recently used comes first.
};

} // namespace

bool suitsFft(const cuda::GpuMat& matrix)
{
    return (matrix.rows == 1 || matrix.step == matrix.cols * matrix.elemSize()) &&
           reinterpret_cast<uintptr_t>(matrix.data) % (2 * matrix.elemSize1()) == 0;
}

void queueFft(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst, FftShape shape)
{
    // Never destroyed: the driver may be gone by then.
    static auto* const cache = new PlanCache(call);

    int type = Cufft::kComplexToComplex;
    if (src.channels() != dst.channels()) {
        shape.inverse = dst.channels() == 1;
        type = shape.inverse ? Cufft::kComplexToReal : Cufft::kRealToComplex;
    }
    type |= src.depth() == CV_64F ? Cufft::kInDouble : 0;
    PlanKey key{contextId(call), shape.size.height, shape.size.width, 1, type};
    if (shape.byRows)
        std::swap(key.height, key.batch);
    else if (key.width == 1)
        std::swap(key.height, key.width);
    cache->get(call, key)->queue(call, src.data, dst.data, shape.inverse);
}

} // namespace cv::warpcv::detail
