// SPDX-License-Identifier: Apache-2.0
#include "fusion/random_program.hpp"

#include "fusion/random_calls.hpp"
#include "fusion/scopes.hpp"

#include <cuda_runtime_api.h>
#include <opencv2/core/cuda_stream_accessor.hpp>
#include <opencv2/cudaarithm.hpp>

#include <condition_variable>
#include <future>
#include <optional>

namespace support {
namespace {

using namespace cv;
using warpcv::Fusion;

/// A second thread, which runs one task at a time while the caller waits.
class Helper {
public:
    Helper() = default;
    Helper(const Helper&) = delete;
    Helper& operator=(const Helper&) = delete;

    ~Helper()
    {
        run([this] { isDone_ = true; });
        thread_.join();
    }

    void run(const std::function<void()>& work)
    {
        std::unique_lock lock(mutex_);
        task_ = std::packaged_task<void()>(work);
        std::future<void> result = task_.get_future();
        lock.unlock();
        hasTask_.notify_one();
        result.get();
    }

private:
    void serve()
    {
        std::unique_lock lock(mutex_);
        while (!isDone_) {
            hasTask_.wait(lock, [this] { return task_.valid(); });
            std::exchange(task_, {})();
        }
    }

    std::mutex mutex_;
    std::condition_variable hasTask_;
    std::packaged_task<void()> task_;
    bool isDone_ = false;
    std::thread thread_{[this] { serve(); }};
};

/// It has no race of its own: it waits or records an event wherever it changes streams.
class Program {
public:
    Program(uint64_t structure, uint64_t data, int longestSide, bool fused)
        : calls_(structure, data, longestSide), fused_(fused), hasForeignWork_(chance(0.7)),
          usesHelper_(chance(0.25))
    {
    }

    ProgramRun run()
    {
        CV_Assert(cudaDeviceSynchronize() == cudaSuccess);
        if (usesHelper_)
            helper_.emplace();
        std::optional<Fusion> scope;
        open(scope);
        if (usesHelper_ && chance(0.6))
            helper_->run([&] { open(scopeOfHelper_); });
        if (hasForeignWork_ && chance(0.3))
            changeStream();
        for (int left = calls_.structure.uniform(4, 14); left > 0; --left) {
            isOnHelper_ = usesHelper_ && isOnHelper_ != chance(0.3);
            if (isOnHelper_)
                helper_->run([&] { step(); });
            else
                step();
        }
        calls_.releaseLocals();
        ProgramRun result;
        close(scope, result.report);
        if (usesHelper_)
            helper_->run([&] { close(scopeOfHelper_, result.report); });
        waitIfBusy();
        result.observed = calls_.observed;
        for (const cuda::GpuMat& image : calls_.survivors())
            result.observed.push_back(rawCopyOf(image, reader_));
        return result;
    }

private:
    bool chance(double probability) { return calls_.structure.uniform(0.0, 1.0) < probability; }

    void open(std::optional<Fusion>& scope) const
    {
        if (fused_)
            scope.emplace(kAtOnce | (hasForeignWork_ ? 0 : Fusion::NO_FOREIGN_WORK));
    }

    static void close(std::optional<Fusion>& scope, std::string& report)
    {
        if (scope) {
            scope->flush();
            report += scope->report();
        }
        scope.reset();
    }

    void call() { isBusy_ = !calls_.callOnce(*stream_) || stream_->cudaPtr() != nullptr; }

    void waitIfBusy()
    {
        if (std::exchange(isBusy_, false))
            stream_->waitForCompletion();
    }

    void step()
    {
        const double choice = calls_.structure.uniform(0.0, 1.0);
        if (choice < 0.03)
            return callInNestedScope();
        if (choice < 0.06)
            return makeBadCall();
        if (!hasForeignWork_ || choice >= 0.24)
            return call();
        if (choice < 0.12)
            return changeStream();
        if (choice < 0.18) {
            isBusy_ = true;
            return queueIncrement(calls_.anyImage(), *stream_, chance(0.3) ? 40'000 : 0);
        }
        const bool onOwnStream = chance(0.4);
        if (!onOwnStream)
            waitIfBusy();
        calls_.observed.push_back(rawCopyOf(calls_.anyImage(), onOwnStream ? *stream_ : reader_));
    }

    void callInNestedScope()
    {
        const bool throws = chance(0.5);
        try {
            std::optional<Fusion> inner;
            open(inner);
            call();
            call();
            if (throws)
                throw std::domain_error("leaves the scope");
        } catch (const std::domain_error&) {
            calls_.observed.emplace_back();
        }
    }

    void makeBadCall()
    {
        cuda::GpuMat& image = calls_.anyImage();
        try {
            cuda::add(image, cuda::GpuMat(image.rows + 1, image.cols, image.type()), image,
                      noArray(), -1, *stream_);
        } catch (const Exception& error) {
            calls_.observed.emplace_back(std::vector<char>(error.err.begin(), error.err.end()),
                                         true);
        }
    }

    void changeStream()
    {
        cuda::Stream& next = streams_[calls_.structure.uniform(0, 3)];
        if (isBusy_ && chance(0.5)) {
            cuda::Event done;
            done.record(*stream_);
            next.waitEvent(done);
        } else {
            waitIfBusy();
        }
        stream_ = &next;
    }

    RandomCalls calls_;
    bool fused_, hasForeignWork_, usesHelper_;
    bool isOnHelper_ = false;
    bool isBusy_ = false;
    cuda::Stream streams_[3] = {cuda::Stream::Null(), {}, nonBlockingStream()};
    cuda::Stream* stream_ = streams_;
    cuda::Stream reader_ = nonBlockingStream();
    std::optional<Fusion> scopeOfHelper_;
    std::optional<Helper> helper_;
};

} // namespace

ProgramRun runRandomProgram(uint64_t structure, uint64_t data, int longestSide, bool fused)
{
    // Neighbouring seeds would start cv::RNG with similar numbers.
    constexpr uint64_t kSpread = 0x9E3779B97F4A7C15;
    return Program(structure * kSpread, data * kSpread, longestSide, fused).run();
}

} // namespace support
