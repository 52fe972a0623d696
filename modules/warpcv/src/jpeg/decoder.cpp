// SPDX-License-Identifier: Apache-2.0
#include "batch/overlap.hpp"
#include "jpeg/decoding.hpp"
#include "opencv2/warpcv/jpeg.hpp"
#include "runtime/images.hpp"
#include "runtime/scratch.hpp"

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

/// Keeps what went wrong for one file from the others.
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
    std::mutex turn;
    std::optional<Nvjpeg> nvjpeg;

    /// For the thread whose turn it is.
    const Nvjpeg& prepare(const Call& call, int lanes)
    {
        if (call.isCapturing())
            call.fail(Error::StsBadArg, "the stream is being captured, which decoding cannot be");
        if (!nvjpeg || !nvjpeg->context().isCurrent(call))
            nvjpeg.emplace(call);
        nvjpeg->provideLanes(call, lanes);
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
    const std::lock_guard lock(state_->turn);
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
    // That handle would name another stream in each thread.
    const int threads = call.stream() == cudaStreamPerThread ? 1 : std::max(getNumThreads(), 1);
    const int lanes = std::min(threads, count);
    const std::lock_guard lock(state_->turn);
    const Nvjpeg& nvjpeg = state_->prepare(call, lanes);

    const cuda::GpuMat none;
    std::vector<std::string> messages(count);
    std::vector<std::unique_ptr<JpegDecoding>> decodings(count);
    // Calls `step(file, lane)` for each file that is still good.
    const auto forEachFile = [&](const auto& step) {
        std::atomic<int> next = 0;
        parallel_for_({0, lanes}, [&](const Range& own) {
            for (int i = next++; i < count; i = next++) {
                if (messages[i].empty())
                    attempt(messages[i], [&] { step(i, own.start); });
            }
        });
    };
    forEachFile([&](int i, int /*lane*/) {
        decodings[i] = std::make_unique<JpegDecoding>(call, list[i], request);
    });
    std::vector<Region> written(count);
    for (size_t i = 0; i < list.size(); ++i) {
        if (const auto& decoding = decodings[i])
            attempt(messages[i], [&] {
                decoding->findMemory(call, i < images.size() ? images[i] : none);
                written[i] = regionOf(decoding->image());
            });
    }
    requireOutputsApart(call, written);
    forEachFile([&](int i, int lane) { decodings[i]->queue(call, nvjpeg, lane); });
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
