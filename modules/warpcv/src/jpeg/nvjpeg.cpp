// SPDX-License-Identifier: Apache-2.0
#include "jpeg/nvjpeg.hpp"

#include "runtime/optional_library.hpp"

namespace cv::warpcv::detail {

/// The part of nvJPEG's stable C interface that is used, so that building needs no header of its.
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
    // As libjpeg does, and so cv::imread.
    checkStatus(call, "nvJPEG",
                library_.create(NvjpegLibrary::kDefaultBackend, nullptr, nullptr,
                                NvjpegLibrary::kInterpolatesChroma, &handle_));
}

Nvjpeg::~Nvjpeg()
{
    context_.cleanUp([this] {
        for (const Lane& lane : lanes_) {
            cudaEventSynchronize(lane.finished);
            cudaEventDestroy(lane.finished);
            library_.destroyState(lane.state);
        }
        library_.destroy(handle_);
    });
}

void Nvjpeg::provideLanes(const Call& call, int count)
{
    while (static_cast<int>(lanes_.size()) < count) {
        Lane lane;
        call.check(cudaEventCreateWithFlags(&lane.finished, cudaEventDisableTiming));
        const int status = library_.createState(handle_, &lane.state);
        if (status != 0)
            cudaEventDestroy(lane.finished);
        checkStatus(call, "nvJPEG", status);
        lanes_.push_back(lane);
    }
}

void Nvjpeg::waitForLane(const Call& call, int lane) const
{
    call.check(cudaEventSynchronize(lanes_[lane].finished));
}

bool Nvjpeg::decode(const Call& call, int lane, const std::vector<uint8_t>& file, Format format,
                    const cuda::GpuMat& image) const
{
    NvjpegLibrary::Image output{{image.data}, {image.step}};
    const int status = library_.decode(handle_, lanes_[lane].state, file.data(), file.size(),
                                       static_cast<int>(format), &output, call.stream());
    call.check(cudaEventRecord(lanes_[lane].finished, call.stream()));
    if (status == NvjpegLibrary::kBadJpeg || status == NvjpegLibrary::kIncomplete ||
        status == NvjpegLibrary::kUnsupported)
        return false;
    checkStatus(call, "nvJPEG", status);
    return true;
}

} // namespace cv::warpcv::detail
