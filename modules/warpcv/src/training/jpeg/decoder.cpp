// SPDX-License-Identifier: Apache-2.0
// The front end of JpegDecoder. A batch's files are shared among workers, which are host threads.
#include "arguments/images.hpp"
#include "opencv2/warpcv/jpeg.hpp"
#include "runtime/scratch.hpp"
#include "training/batch/overlap.hpp"
#include "training/jpeg/decoding.hpp"

#include <atomic>

namespace cv::warpcv {

using namespace detail;

namespace {

std::vector<Mat> filesIn(const Caller& caller, InputArrayOfArrays list)
{
    if (!list.isMatVector() && list.kind() != _InputArray::STD_VECTOR_VECTOR)
        caller.fail(Error::StsBadArg,
                    "files must be a std::vector of Mats, or of std::vectors of bytes");
    std::vector<Mat> files;
    list.getMatVector(files);
    return files;
}

/// Records an exception's message, so that one file's failure does not affect the others.
template <class Work>
void attempt(std::string& error, Work work)
{
    try {
        work();
    } catch (const cv::Exception& exception) {
        error = exception.err;
    }
}

} // namespace

struct JpegDecoder::State {
    size_t maxPixels = 0;
    std::mutex mutex;
    std::optional<Nvjpeg> nvjpeg;

    /// The caller must hold the mutex.
    const Nvjpeg& prepare(const Call& call, int workerCount)
    {
        if (call.isCapturing())
            call.fail(Error::StsBadArg, "the stream is being captured, which decoding cannot be");
        if (!nvjpeg || !nvjpeg->context().isCurrent(call))
            nvjpeg.emplace(call);
        nvjpeg->ensureWorkers(call, workerCount);
        return *nvjpeg;
    }
};

JpegDecoder::JpegDecoder(size_t maxPixels) : state_(std::make_shared<State>())
{
    state_->maxPixels = maxPixels;
}

void JpegDecoder::decode(InputArray file, cuda::GpuMat& image, int flags,
                         cuda::Stream& stream) const
{
    const Call call("warpcv::JpegDecoder::decode", handleOf(stream));
    const JpegRequest request(call, flags, state_->maxPixels);
    if (!isHostImage(file) && !isHostNumbers(file))
        call.fail(Error::StsBadArg, "the file must be one array of bytes on the host");
    const std::lock_guard lock(state_->mutex);
    const Nvjpeg& nvjpeg = state_->prepare(call, 1);
    JpegDecoding decoding(call, file.getMat(), request);
    decoding.findMemory(call, image);
    decoding.queue(call, nvjpeg, 0);
    call.finish();
    image = decoding.image();
}

void JpegDecoder::decodeBatch(InputArrayOfArrays files, std::vector<cuda::GpuMat>& images,
                              std::vector<std::string>& errors, int flags,
                              cuda::Stream& stream) const
{
    const Call call("warpcv::JpegDecoder::decodeBatch", handleOf(stream));
    const JpegRequest request(call, flags, state_->maxPixels);
    const std::vector<Mat> list = filesIn(call, files);
    const int count = static_cast<int>(list.size());
    // cudaStreamPerThread would name a different stream in each worker.
    const int threads = call.stream() == cudaStreamPerThread ? 1 : std::max(getNumThreads(), 1);
    const int workerCount = std::min(threads, count);
    const std::lock_guard lock(state_->mutex);
    const Nvjpeg& nvjpeg = state_->prepare(call, workerCount);

    const cuda::GpuMat none;
    std::vector<std::string> messages(count);
    std::vector<std::unique_ptr<JpegDecoding>> decodings(count);
    // Calls `action(file, worker)` for each file that has not failed yet.
    const auto forEachFile = [&](const auto& action) {
        std::atomic<int> next = 0;
        parallel_for_({0, workerCount}, [&](const Range& own) {
            for (int i = next++; i < count; i = next++) {
                if (messages[i].empty())
                    attempt(messages[i], [&] { action(i, own.start); });
            }
        });
    };
    forEachFile([&](int i, int /*worker*/) {
        decodings[i] = std::make_unique<JpegDecoding>(call, list[i], request);
    });
    std::vector<MemorySpan> written(count);
    for (size_t i = 0; i < list.size(); ++i) {
        if (const auto& decoding = decodings[i])
            attempt(messages[i], [&] {
                decoding->findMemory(call, i < images.size() ? images[i] : none);
                written[i] = memorySpanOf(decoding->image());
            });
    }
    requireOutputsApart(call, written);
    forEachFile([&](int i, int worker) { decodings[i]->queue(call, nvjpeg, worker); });
    call.finish();
    images.resize(count);
    for (int i = 0; i < count; ++i) {
        if (const auto& decoding = decodings[i]; decoding && messages[i].empty())
            images[i] = decoding->image();
    }
    errors = std::move(messages);
}

void JpegDecoder::decodeBatch(InputArrayOfArrays files, std::vector<cuda::GpuMat>& images,
                              int flags, cuda::Stream& stream) const
{
    std::vector<std::string> errors;
    decodeBatch(files, images, errors, flags, stream);
    std::string report;
    for (size_t i = 0; i < errors.size(); ++i) {
        if (!errors[i].empty())
            report +=
                cv::format("%sfile %zu: %s", report.empty() ? "" : "; ", i, errors[i].c_str());
    }
    if (!report.empty())
        Caller("warpcv::JpegDecoder::decodeBatch").fail(Error::StsBadArg, report);
}

} // namespace cv::warpcv
