// SPDX-License-Identifier: Apache-2.0
// The front end of JpegDecoder. It takes all the files of a call through each step together.
#include "arguments/host_arrays.hpp"
#include "arguments/images.hpp"
#include "opencv2/warpcv/jpeg.hpp"
#include "training/batch/overlap.hpp"
#include "training/jpeg/parallel.hpp"
#include "training/jpeg/reconstruction.hpp"

#include <mutex>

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

std::vector<JpegDecoding*> filesOn(JpegDecoding::Route route, std::vector<JpegDecoding>& files)
{
    std::vector<JpegDecoding*> found;
    for (JpegDecoding& file : files) {
        if (file.route() == route)
            found.push_back(&file);
    }
    return found;
}

/// Refuses the bad files, and finds a route for each of the others.
void checkFiles(const Caller& caller, JpegBuffers& buffers, std::vector<JpegDecoding>& files)
{
    inParallel(files.size(), [&](size_t i) { files[i].attempt([&] { files[i].read(caller); }); });
    const std::vector<JpegDecoding*> baseline = filesOn(JpegDecoding::Route::Kernels, files);
    std::vector<const JpegHeader*> headers(baseline.size());
    for (size_t i = 0; i < baseline.size(); ++i)
        headers[i] = &baseline[i]->header();
    const auto scans = indexScans(caller, buffers, headers);
    const auto doubtful = std::count(scans.begin(), scans.end(), std::nullopt);
    shareAmong(threadsFor(doubtful + 1), scans.size(), [&](size_t i, int /*thread*/) {
        baseline[i]->attempt([&] { baseline[i]->takeIndex(caller, scans[i]); });
    });
}

/// `images` has `count` GpuMats, which may be fewer than the files.
void findOutputs(const Caller& caller, std::vector<JpegDecoding>& files, const cuda::GpuMat* images,
                 size_t count)
{
    const cuda::GpuMat none;
    std::vector<MemorySpan> written(files.size());
    for (size_t i = 0; i < files.size(); ++i) {
        files[i].attempt([&] {
            files[i].findMemory(caller, i < count ? images[i] : none);
            written[i] = memorySpanOf(files[i].image());
        });
    }
    requireOutputsApart(caller, written);
}

void queueUploads(const Call& call, const Context& context, std::vector<JpegDecoding>& files)
{
    const std::vector<JpegDecoding*> decoded = filesOn(JpegDecoding::Route::Host, files);
    // cudaStreamPerThread would name a different stream in each thread.
    const int threads = call.stream() == cudaStreamPerThread ? 1 : threadsFor(decoded.size());
    shareAmong(threads, decoded.size(), [&](size_t i, int /*thread*/) {
        decoded[i]->attempt([&] {
            // This may be one of OpenCV's threads, which has neither the call's CUDA context nor
            // its capture mode.
            const Context::Scope scope(call, context);
            const OutsideCapture mayWait;
            queueUpload(call, decoded[i]->decodedOnHost(), decoded[i]->image());
        });
    });
}

} // namespace

struct JpegDecoder::State {
    size_t maxPixels = 0;
    int engine = JPEG_ENGINE_KERNELS;
    std::mutex mutex;
    std::optional<JpegResources> resources;

    /// Leaves an image or an error in each file. It changes none of the headers in `images`.
    void decode(const Call& call, std::vector<JpegDecoding>& files, const cuda::GpuMat* images,
                size_t count)
    {
        if (call.isCapturing())
            call.fail(Error::StsBadArg, "the stream is being captured, which decoding cannot be");
        const std::lock_guard lock(mutex);
        if (!resources || !resources->buffers.context().isCurrent(call))
            resources.emplace(call);
        checkFiles(call, resources->buffers, files);
        findOutputs(call, files, images, count);
        reconstruct(call, *resources, files);
        queueUploads(call, resources->buffers.context(), files);
        call.finish();
    }
};

JpegDecoder::JpegDecoder(size_t maxPixels, int engine) : state_(std::make_shared<State>())
{
    if (engine != JPEG_ENGINE_KERNELS && engine != JPEG_ENGINE_HARDWARE)
        Caller("warpcv::JpegDecoder")
            .fail(Error::StsBadFlag, cv::format("engine is %d; it must be a JpegEngine", engine));
    state_->maxPixels = maxPixels;
    state_->engine = engine;
}

void JpegDecoder::decode(InputArray file, cuda::GpuMat& image, int flags,
                         cuda::Stream& stream) const
{
    const Call call("warpcv::JpegDecoder::decode", handleOf(stream));
    const JpegRequest request(call, flags, state_->maxPixels, state_->engine);
    if (!isHostImage(file) && !isHostNumbers(file))
        call.fail(Error::StsBadArg, "the file must be one array of bytes on the host");
    std::vector<JpegDecoding> decodings{{file.getMat(), request}};
    state_->decode(call, decodings, &image, 1);
    if (const auto& error = decodings[0].error())
        throw Exception(*error);
    image = decodings[0].image();
}

void JpegDecoder::decodeBatch(InputArrayOfArrays files, std::vector<cuda::GpuMat>& images,
                              std::vector<std::string>& errors, int flags,
                              cuda::Stream& stream) const
{
    const Call call("warpcv::JpegDecoder::decodeBatch", handleOf(stream));
    const JpegRequest request(call, flags, state_->maxPixels, state_->engine);
    const std::vector<Mat> list = filesIn(call, files);
    std::vector<JpegDecoding> decodings;
    decodings.reserve(list.size());
    for (const Mat& file : list)
        decodings.emplace_back(file, request);
    state_->decode(call, decodings, images.data(), images.size());
    images.resize(list.size());
    errors.assign(list.size(), {});
    for (size_t i = 0; i < list.size(); ++i) {
        if (const auto& error = decodings[i].error())
            errors[i] = error->err;
        else
            images[i] = decodings[i].image();
    }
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
