// SPDX-License-Identifier: Apache-2.0
// Times an algorithm object of WarpCV beside cv::cuda's, and weighs their memory.
#pragma once

#include "objects/memory_meter.hpp"

#include <opencv2/imgcodecs.hpp>

#include <cstdio>
#include <stdexcept>

/// The two ways to create an object, WarpCV's first.
#define CREATING(creation)                                                                         \
    [=](bool isStock) {                                                                            \
        return isStock ? cuda::creation : decltype(cuda::creation)(warpcv::creation);              \
    }

namespace perf {

struct Outputs {
    cv::cuda::GpuMat first, second, count;
};

using Capturable = std::function<void(Outputs&, cv::cuda::Stream&)>;

class Comparison {
public:
    /// Only scratch memory and GpuMats can be weighed.
    explicit Comparison(std::string filter, bool weighsMemory = true)
        : filter_(std::move(filter)), weighsMemory_(weighsMemory)
    {
    }

    /// `call` takes the object that `create` returns, the outputs and a stream. If it waits,
    /// `capturable` is its form that does not, by which the scratch is measured.
    template <class Create, class Call>
    void print(const std::string& name, cv::Size size, Create create, Call call,
               const Capturable& capturable = {}) const
    {
        if (name.find(filter_) == std::string::npos)
            return;
        const auto subjectFor = [&](bool isStock) {
            return Subject{[call, object = create(isStock), outputs = std::make_shared<Outputs>()](
                               size_t /*turn*/, cv::cuda::Stream& stream) {
                call(*object, *outputs, stream);
            }};
        };
        const double ours = wallMicroseconds(subjectFor(false)).call;
        const double stock = wallMicroseconds(subjectFor(true)).call;
        std::printf(R"({"call": "%s", "size": "%dx%d", "warpcv": %.1f, "stock": %.1f)",
                    name.c_str(), size.width, size.height, ours, stock);
        if (weighsMemory_) {
            Outputs counted;
            const Subject weighed = capturable ? Subject{[&](size_t, cv::cuda::Stream& stream) {
                capturable(counted, stream);
            }}
                                               : subjectFor(false);
            weighed.call(0, cv::cuda::Stream::Null());
            std::printf(R"(, "warpcv_bytes": %zu, "stock_bytes": %zu)",
                        static_cast<size_t>(scratchBytes(weighed)) +
                            peakGpuMatBytes([&] { return subjectFor(false); }),
                        peakGpuMatBytes([&] { return subjectFor(true); }));
        }
        std::puts("}");
    }

private:
    std::string filter_;
    bool weighsMemory_;
};

inline cv::Mat readPicture(const std::string& path, cv::ImreadModes mode)
{
    cv::Mat picture = cv::imread(path, mode);
    if (picture.empty())
        throw std::runtime_error("cannot read '" + path + "' as an image");
    return picture;
}

inline cv::Mat tiledTo(const cv::Mat& picture, cv::Size size)
{
    return cv::repeat(picture, cv::divUp(size.height, picture.rows),
                      cv::divUp(size.width, picture.cols))({{}, size})
        .clone();
}

} // namespace perf
